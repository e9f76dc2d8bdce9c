import { Refusal } from "../../base/refusal.js";
import { goWithout, leaveOutTheStopped, leaveSeat, retry, retrySeat, takeSeat } from "./absences.js";
import { debateOf, fullTurn, spendingOf, totalCost } from "./budget.js";
import type { Command, CommandOf } from "./commands.js";
import type { Event } from "./events.js";
import { planOf } from "./plan.js";
import { viewFor } from "./procedure.js";
import { procedureOf } from "./procedures/all.js";
import { confide, itemNamed, release, rule } from "./rulings.js";
import { type Budget, HUMAN } from "./setup.js";
import { type Audience, evolve, isUnderWay, type State, turnsOf } from "./state.js";
import { releaseNote } from "./thread.js";
import { failed, finished, interruptions } from "./turns.js";

export interface Circumstances {
  /** The public may command a round, but never with or about private text. */
  audience: Audience;
  /** When the last sleeping seat wakes, if any sleeps. */
  wakes?: string;
}

const announce = (type: "paused" | "stopped" | "closed"): Event => ({ type, label: "public" });

/** The events that carry a command out: none if it is already so. It throws a Refusal if it is out of order. */
export function decide(state: State, command: Command, { audience, wakes }: Circumstances): Event[] {
  const { status, rest } = planOf(state);
  if (status === "closed") {
    if (command.type === "close" || command.type === "stop") return [];
    throw new Refusal("conflict", "This round is closed, and only its record remains. Ask again to start a new one.");
  }
  const isPrivate = command.type === "release" || ("chair_only" in command && command.chair_only);
  if (isPrivate && audience === "public")
    throw new Refusal("forbidden", "Only the operator's own doors can handle private text.");
  const underWay = turnsOf(state.operator, isUnderWay);

  switch (command.type) {
    case "go":
      return go(state, command, wakes);
    case "pause":
      return state.gate === "open" && !rest && status !== "halted" ? [announce("paused")] : [];
    case "stop":
      return status === "ended" || state.gate === "stopped" ? [] : [...interruptions(underWay), announce("stopped")];
    case "close":
      return [...interruptions(underWay), announce("closed")];
    case "rule":
      mustBeAtRest(state);
      return rule(state, audience, command);
    case "correct":
      mustBeAtRest(state);
      if (state.public.setup.procedure !== "review")
        throw new Refusal("invalid", "Only a document review has claims to correct.");
      return [
        { type: "corrected", label: "public", item: itemNamed(state, "public", command.item).id, text: command.text },
      ];
    case "release":
      if (status === "preflight" && state.public.setup.thread.length > 0) return releaseNote(state, command);
      mustBeAtRest(state);
      return release(state, command);
    case "pass":
      return order(state, "pass");
    case "minutes":
      return minutes(state, audience);
    case "check":
      return check(state, command);
    case "retry":
      mustBeAtRest(state);
      return command.seat === undefined ? retry(state, audience) : retrySeat(state, audience, command.seat);
    case "go_without":
      mustHaveBegun(state);
      return goWithout(state, audience, command.seat);
    case "remark":
      if (!command.chair_only) return [{ type: "remarked", label: "public", text: command.text }];
      return [...confide(state), { type: "remarked", label: "private", text: command.text }];
    case "speak":
      return speak(state, command);
    case "take_seat":
      return takeSeat(state);
    case "leave_seat":
      return leaveSeat(state);
    case "budget":
      return [{ type: "budget_set", label: "public", budget: renewed(state, command.budget) }];
  }
}

function mustBeAtRest(state: State): void {
  if (planOf(state).status === "running") {
    throw new Refusal("conflict", "Seats are still speaking. Wait for them, or pause the round first.");
  }
  mustHaveBegun(state);
}

function mustHaveBegun(state: State): void {
  if (!state.events.some(({ type }) => type === "went")) {
    throw new Refusal("conflict", 'This round has not begun. Read the preflight, then say "go".');
  }
}

function go(state: State, { no_pause: unattended = false, wait }: CommandOf<"go">, wakes: string | undefined): Event[] {
  const { status, upcoming, shortfall } = planOf(state);
  // This is recorded even after the end, or the public record would tell whether a private item had paused the round.
  const givesUpPauses = unattended && !state.public.unattended && ["paused", "awaiting", "ended"].includes(status);
  if (status === "ended" && !givesUpPauses) return [];
  if (state.gate === "open" && !givesUpPauses) {
    if (status === "halted")
      throw new Refusal("conflict", `${shortfall?.reason} Give the round a new budget to go on.`);
    if (status === "paused") {
      const mend = 'Rule on an item, or say "another pass" or "minutes"';
      throw new Refusal("conflict", `The round waits for your rulings. ${mend}.`);
    }
    if (status !== "gated" && status !== "waiting") return [];
  }
  // The event is public, so it names no private turn: the chair's GO is a private event of its own.
  const turns = state.public.setup.step && status !== "running" ? upcoming : [];
  const went = { type: "went", unattended, not_before: wait ? wakes : undefined } as const;
  const open: Event = {
    ...went,
    label: "public",
    turns: turns.filter(({ label }) => label === "public").map(({ turn }) => turn),
  };
  return turns.some(({ label }) => label === "private")
    ? [open, { ...went, label: "private", turns: turns.map(({ turn }) => turn) }]
    : [open];
}

function minutes(state: State, audience: Audience): Event[] {
  const { rewrites, isChairBehind } = procedureOf(state);
  const rewrite = rewrites?.(state.public);
  const chairView = viewFor(state, state.public.setup.chair ?? "");
  const isPrivate = chairView.audience === "operator";
  const renewal: Event[] =
    !rewrite && !(isPrivate && audience === "public") && isChairBehind?.(chairView)
      ? [{ type: "minutes_renewed", label: isPrivate ? "private" : "public" }]
      : [];
  // An order that rewrites is recorded even after the end, or a private pause would decide who is called.
  if (!rewrite && planOf(state).status === "ended") return renewal;
  const leftOut = leaveOutTheStopped(state);
  return [...leftOut, ...order(evolve(state, leftOut), "minutes", rewrite), ...renewal];
}

function order(state: State, what: "pass" | "minutes", rewrite?: boolean): Event[] {
  mustBeAtRest(state);
  const pass = procedureOf(state).order?.(state.public, what);
  if (pass === undefined) throw new Refusal("invalid", `A ${state.public.setup.procedure} takes no such order.`);
  const ordered: Event =
    what === "pass"
      ? { type: "pass_ordered", label: "public", pass }
      : { type: "minutes_ordered", label: "public", pass, ...(rewrite ? { rewrite } : {}) };
  return [...giveUpWaiting(state), ordered];
}

const giveUpWaiting = (state: State): Event[] =>
  turnsOf(state.operator, isUnderWay).map((turn) =>
    failed(turn, { cause: "absent", message: "The round went on without this turn." }),
  );

function check(state: State, { seat }: CommandOf<"check">): Event[] {
  mustBeAtRest(state);
  const { mustHaveAnswer } = procedureOf(state);
  if (!mustHaveAnswer) throw new Refusal("invalid", `A ${state.public.setup.procedure} has no answer to check.`);
  mustHaveAnswer(state.public, seat);
  return [...giveUpWaiting(state), { type: "check_ordered", label: "public", seat }];
}

function speak(state: State, { text, seat }: CommandOf<"speak">): Event[] {
  const waiting = turnsOf(
    state.operator,
    (turn) => turn.status === "relayed" && (seat === undefined || turn.seat === seat),
  );
  const [turn] = waiting;
  if (!turn) throw new Refusal("conflict", "No turn is waiting for your words.");
  if (waiting.length > 1)
    throw new Refusal("invalid", `Say whose turn this is: ${waiting.map((other) => other.seat).join(", ")}.`);
  return [
    finished(state, turn, {
      text,
      ...(turn.seat === HUMAN.key ? {} : { notes: ["The operator relayed this answer by hand."] }),
    }),
  ];
}

/** A new budget counts from what is already spent, and stays the same for every seat. */
function renewed(state: State, more: Budget): Budget {
  const view = state.public;
  const spent = view.setup.seats.map((seat) => spendingOf(view, seat));
  const turns = Math.max(...spent.map((spending) => spending.turns));
  const withheld = view.withheld ? turns * (fullTurn(view.budget) ?? 0) : 0;
  const used = {
    tokens: Math.max(withheld, ...spent.map(({ tokens }) => tokens)),
    turns,
    passes: Math.max(0, ...debateOf(view).map(({ pass }) => pass)),
    cost: totalCost(view),
    turn_tokens: 0,
  };
  const keys = (Object.keys(used) as (keyof Budget)[]).filter((key) => more[key] !== undefined);
  return { ...view.budget, ...Object.fromEntries(keys.map((key) => [key, used[key] + (more[key] ?? 0)])) };
}
