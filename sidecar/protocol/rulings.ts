import { Refusal } from "../../base/refusal.js";
import type { CommandOf } from "./commands.js";
import type { Event, Ruling } from "./events.js";
import { kindOf } from "./kinds.js";
import { type Item, isOpen, rulingWord } from "./ledger.js";
import { procedureOf } from "./procedures/all.js";
import { type Audience, actsOf, isSettled, type State, turnsOf } from "./state.js";

const itemsOf = (state: State, audience: Audience): Item[] => procedureOf(state).items?.(state[audience]) ?? [];

export function itemNamed(state: State, audience: Audience, id: string): Item {
  const items = itemsOf(state, audience);
  const item = items.find((candidate) => candidate.id.toLowerCase() === id.toLowerCase());
  if (item) return item;
  const open = items.filter(isOpen).map((candidate) => candidate.id);
  throw new Refusal(
    "invalid",
    `There is no item ${id}. ${open.length > 0 ? `Open: ${open.join(", ")}.` : "No item is open."}`,
  );
}

/** What must be on the record before the chair is told something that the others are not. */
export function confide({ public: view }: State): Event[] {
  const { chair, procedure } = view.setup;
  if (!chair || procedure === "review") {
    throw new Refusal("invalid", "Every seat here reads the same, so nothing can be for the chair only.");
  }
  if (view.withheld) return [];
  // A public turn of the chair's that landed after the others had stopped waiting for it would shift their letters.
  if (turnsOf(view, (turn) => turn.seat === chair && !isSettled(turn)).length > 0) {
    throw new Refusal("conflict", "The chair is in the middle of a public turn. Let it finish, then say that again.");
  }
  return [{ type: "chair_withheld", label: "public" }];
}

function allItems(state: State, audience: Audience, ruling: Ruling): Item[] {
  const open = itemsOf(state, audience).filter(isOpen);
  const items = open.filter(({ unfounded }) => !(unfounded && ruling === "accept"));
  if (items.length > 0) return items;
  if (open.length === 0) throw new Refusal("conflict", "No item is open.");
  const ids = open.map(({ id }) => id).join(", ");
  throw new Refusal(
    "conflict",
    `The open claims (${ids}) quote nothing that is in the text. Accept one by its number.`,
  );
}

export function rule(state: State, audience: Audience, command: CommandOf<"rule">): Event[] {
  const { ruling, note, wording, chair_only: chairOnly } = command;
  const all = command.item.toLowerCase() === "all";
  const items = all ? allItems(state, audience, ruling) : [itemNamed(state, audience, command.item)];
  if (wording && (ruling !== "accept" || items.some(({ kind }) => kind !== "AMENDMENT")))
    throw new Refusal("invalid", "Only an amendment that you accept takes a wording. Give these words as the note.");
  if (ruling === "answer" && !note)
    throw new Refusal("invalid", `An answer needs its words, as in "answer ${items[0]?.id}: …".`);

  const events = items.flatMap((item): Event[] => {
    if (item.ruling?.ruling === ruling && item.ruling.note === note && item.ruling.wording === wording) return [];
    if (!isOpen(item))
      throw new Refusal("conflict", `Item ${item.id} is already ${rulingWord(item)}, and a ruling stands.`);
    const label = chairOnly ? "private" : item.label;
    const ruled: Event = { type: "ruled", label, item: item.id, ruling, note, wording };
    // Wording that is already out becomes a proposal the moment it is accepted.
    const out = actsOf(state.public, "released").findLast(({ turn }) => turn === item.turn);
    const proposes = out && !chairOnly && ruling === "accept" && item.kind === "AMENDMENT";
    return proposes
      ? [ruled, { type: "released", label: "public", turn: item.turn, as: "amendment", text: out.text }]
      : [ruled];
  });
  return chairOnly ? [...confide(state), ...events] : events;
}

/** Makes one private text public, in the operator's wording if they give one. */
export function release(state: State, { what, text }: CommandOf<"release">): Event[] {
  const items = itemsOf(state, "operator").filter((item) => item.label === "private");
  const turns = turnsOf(state.operator, (turn) => turn.label === "private" && turn.reply !== undefined);
  const released = actsOf(state.public, "released");
  const binds = (item: Item): boolean => item.kind === "AMENDMENT" && item.ruling?.ruling === "accept";
  const name = what?.toLowerCase();

  const item = name
    ? items.find(({ id }) => id.toLowerCase() === name)
    : items.find((candidate) => binds(candidate) && !released.some(({ turn }) => turn === candidate.turn));
  const turn = turns.findLast((candidate) =>
    item ? candidate.turn === item.turn : !name || candidate.turn === what || candidate.kind === name,
  );
  if (!turn?.reply) {
    const choices = [...items.map(({ id }) => id), ...new Set(turns.map(({ kind }) => kind))];
    throw new Refusal(
      "invalid",
      choices.length > 0 ? `Name what to release: ${choices.join(", ")}.` : "Nothing in this round is private.",
    );
  }
  const raised = items.find((candidate) => candidate.turn === turn.turn);
  const as = raised && binds(raised) ? "amendment" : (kindOf(state.public.setup, turn.kind).releasedAs ?? "remark");
  const words =
    text ??
    (as === "amendment" ? (raised?.ruling?.wording ?? raised?.wording ?? raised?.text) : item?.text) ??
    turn.reply.text;
  const isOut = released.some((act) => act.turn === turn.turn && act.as === as && act.text === words);
  return isOut ? [] : [{ type: "released", label: "public", turn: turn.turn, as, text: words }];
}
