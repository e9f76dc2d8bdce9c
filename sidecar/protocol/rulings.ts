import { Refusal } from "../../base/refusal.js";
import type { CommandOf } from "./commands.js";
import type { Event, Ruling } from "./events.js";
import { kindOf } from "./kinds.js";
import { type Item, isOpen, rulingWord } from "./ledger.js";
import { procedureOf } from "./procedures/all.js";
import { standingAmendment } from "./procedures/round/statements.js";
import { hasFirstRules } from "./setup.js";
import { type Audience, actsOf, isSettled, type PublicView, type State, turnsOf } from "./state.js";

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

/** Accepting a seat's question would close it unanswered. */
const needsAnswer = ({ public: view }: State, { kind }: Item): boolean =>
  kind === "REQUEST FOR CLARIFICATION" && !hasFirstRules(view.setup);

const unanswered = ({ id }: Item): Refusal =>
  new Refusal(
    "conflict",
    `Item ${id} is a question, so it stays open. Say "answer ${id}: …", or "reject ${id}" to drop it.`,
  );

function allItems(state: State, audience: Audience, ruling: Ruling): Item[] {
  const open = itemsOf(state, audience).filter(isOpen);
  const items = open.filter((item) => !(ruling === "accept" && (item.unfounded || needsAnswer(state, item))));
  if (items.length > 0) return items;
  if (!open[0]) throw new Refusal("conflict", "No item is open.");
  if (needsAnswer(state, open[0])) throw unanswered(open[0]);
  const ids = open.map(({ id }) => id).join(", ");
  throw new Refusal(
    "conflict",
    `The open claims (${ids}) quote nothing that is in the text. Accept one by its number.`,
  );
}

/** What a ruling changes on the docket: it takes back an amendment that no longer stands, or adds a released one. */
function docketChanges(view: PublicView, item: Item, { ruling, wording }: CommandOf<"rule">): Event[] {
  if (item.kind !== "AMENDMENT" || view.setup.procedure !== "round") return [];
  const standing = standingAmendment(view, item.turn);
  if (standing) {
    if (ruling === "accept" && (item.label === "private" || (wording ?? item.wording ?? item.text) === standing.text))
      return [];
    const seen =
      turnsOf(view, ({ kind, order }) => kindOf(view.setup, kind).usesLetters === true && order > standing.order)
        .length > 0;
    return [{ type: "withdrawn", label: "public", turn: item.turn, seen }];
  }
  // Wording that is already out becomes a proposal the moment it is accepted.
  const out = actsOf(view, "released").findLast(({ turn }) => turn === item.turn);
  return out && ruling === "accept"
    ? [{ type: "released", label: "public", turn: item.turn, as: "amendment", text: out.text }]
    : [];
}

/** A ruling on an item that already has one takes its place. */
export function rule(state: State, audience: Audience, command: CommandOf<"rule">): Event[] {
  const { note, wording, chair_only: chairOnly } = command;
  const all = command.item.toLowerCase() === "all";
  const items = all ? allItems(state, audience, command.ruling) : [itemNamed(state, audience, command.item)];
  if (wording && (command.ruling !== "accept" || items.some(({ kind }) => kind !== "AMENDMENT")))
    throw new Refusal("invalid", "Only an amendment that you accept takes a wording. Give these words as the note.");
  if (command.ruling === "answer" && !note)
    throw new Refusal("invalid", `An answer needs its words, as in "answer ${items[0]?.id}: …".`);

  const events = items.flatMap((item): Event[] => {
    const answers = command.ruling === "accept" && needsAnswer(state, item);
    if (answers && !note) throw unanswered(item);
    const ruling = answers ? "answer" : command.ruling;
    const label = chairOnly ? "private" : item.label;
    const before = item.ruling;
    if (before?.ruling === ruling && before.note === note && before.wording === wording && before.label === label)
      return [];
    const known = chairOnly && itemsOf(state, "public").find(({ id }) => id === item.id);
    if (known && !isOpen(known))
      throw new Refusal(
        "conflict",
        `Item ${item.id} is already ${rulingWord(known)} for every seat. Change that for all, or give the chair a remark of its own.`,
      );
    const changes = docketChanges(state.public, item, command).filter(({ type }) => !chairOnly || type === "withdrawn");
    const ruled: Event = { type: "ruled", label, item: item.id, ruling, note, wording };
    return item.label === "public" ? [...changes, ruled] : [ruled, ...changes];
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
  const out = released.filter((act) => act.turn === turn.turn && act.as === as);
  if (out.some((act) => act.text === words)) return [];
  if (out.length > 0 && text === undefined && !raised?.ruling?.wording)
    throw new Refusal(
      "conflict",
      "You have released that in your own wording, so the rest stays private. To release more, give the words.",
    );
  return [{ type: "released", label: "public", turn: turn.turn, as, text: words }];
}
