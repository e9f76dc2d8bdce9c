// The commands that concern one seat: going on without it, and letting it catch up.
import { Refusal } from "../../base/refusal.js";
import { isLeftOut, LEFT, WENT_WITHOUT } from "./attendance.js";
import type { Event, TurnName } from "./events.js";
import { planOf } from "./plan.js";
import { isSecondAsking, viewFor } from "./procedure.js";
import { procedureOf } from "./procedures/all.js";
import { humanIsSeated, publicSeats } from "./procedures/round/statements.js";
import { HUMAN, hasFirstRules, type Label, type Participant } from "./setup.js";
import { type Audience, isSettled, isUnderWay, type State, type Turn, turnsOf } from "./state.js";
import { failed } from "./turns.js";

type Owed = TurnName & { label: Label };

const labelFor = (state: State, seat: string): Label =>
  viewFor(state, seat).audience === "public" ? "public" : "private";

function seatNamed(state: State, audience: Audience, key: string): Participant {
  const { seats } = state.public.setup;
  const seat = seats.find((each) => each.key === key);
  if (!seat)
    throw new Refusal(
      "invalid",
      `This round has no seat "${key}". Use one of: ${seats.map((each) => each.key).join(", ")}.`,
    );
  if (audience === "public" && labelFor(state, key) === "private")
    throw new Refusal(
      "forbidden",
      `${seat.name}'s turns are private, so only the operator's own doors can handle them.`,
    );
  return seat;
}

/** The turns that have begun and not ended, and those that are due. */
function owed(state: State): Owed[] {
  const begun = turnsOf(state.operator, (turn) => !isSettled(turn));
  return [...begun, ...planOf(state).due.filter(({ turn }) => !state.operator.turns.has(turn))];
}

export const isAwaited = (state: State, key: string): boolean => owed(state).some(({ seat }) => seat === key);

const leaveOut = (state: State, seat: string): Event => ({ type: "went_without", label: labelFor(state, seat), seat });

export function goWithout(state: State, audience: Audience, key: string): Event[] {
  const { name } = seatNamed(state, audience, key);
  if (isLeftOut(state.operator, key)) return [];
  const turns = owed(state).filter(({ seat }) => seat === key);
  if (turns.length === 0) throw new Refusal("conflict", `The round is not waiting for ${name}.`);
  return [...turns.map((turn) => failed(turn, WENT_WITHOUT)), leaveOut(state, key)];
}

/** After STOP, the minutes are made of what has been said. A seat that had not answered is not waited for again. */
export function leaveOutTheStopped(state: State): Event[] {
  if (state.gate !== "stopped" || hasFirstRules(state.public.setup)) return [];
  const stages = new Set(turnsOf(state.public).map(({ stage }) => stage));
  const isCutOff = (turn: Owed): boolean =>
    state.operator.turns.has(turn.turn) || (stages.has(turn.stage) && !isSecondAsking(turn));
  const turns = owed(state).filter(isCutOff);
  const seats = [...new Set(turns.map(({ seat }) => seat))].filter((seat) => seat !== HUMAN.key);
  // If all were stopped alike, none of them is the slow one, and someone must still write.
  const isEveryone = publicSeats(state.public).every(({ key }) => seats.includes(key));
  return [
    ...turns.map((turn) => failed(turn, WENT_WITHOUT)),
    ...(isEveryone ? [] : seats.map((seat) => leaveOut(state, seat))),
  ];
}

/** A prompt that was too long to send would be just as long again. */
const neverFits = ({ prompt, failure }: Turn): boolean => !prompt && failure?.cause === "too_long";

const reopen = ({ turn, label }: Turn): Event => ({ type: "turn_reopened", label, turn });

const recall = (state: State, seat: string, late: string[] = []): Event => ({
  type: "retry_ordered",
  label: labelFor(state, seat),
  seat,
  late,
});

const retryable = (state: State, audience: Audience): Turn[] =>
  (procedureOf(state).retryable?.(state[audience]) ?? []).filter((turn) => !neverFits(turn));

/** Takes again the failed turns that the round cannot do without. */
export function retry(state: State, audience: Audience): Event[] {
  const turns = retryable(state, audience);
  if (turns.length === 0) {
    const missing = turnsOf(state[audience], ({ seat, failure }) => seat !== HUMAN.key && failure !== undefined).at(-1);
    const mend =
      missing && procedureOf(state).catchUp ? ` To let one seat catch up, name it: "retry ${missing.seat}".` : "";
    throw new Refusal("conflict", `There is no failed turn that can be taken again.${mend}`);
  }
  const out = [...new Set(turns.map(({ seat }) => seat))].filter((seat) => isLeftOut(state.operator, seat));
  return [...out.map((seat) => recall(state, seat)), ...turns.map(reopen)];
}

export function retrySeat(state: State, audience: Audience, key: string): Event[] {
  const { name } = seatNamed(state, audience, key);
  const needed = retryable(state, audience).filter(({ seat }) => seat === key);
  const { turns: missed = [], late = [] } = procedureOf(state).catchUp?.(viewFor(state, key), key) ?? {};
  const turns = [...new Map([...missed, ...needed].map((turn) => [turn.turn, turn])).values()];
  if (turns.some(neverFits))
    throw new Refusal(
      "conflict",
      `The prompt is too long for ${name}, and would be again. Raise its context_tokens and ask anew.`,
    );
  if (turns.length === 0 && !isLeftOut(state.operator, key))
    throw new Refusal("conflict", `${name} has no failed turn that can be taken again.`);
  if (late.length > 0 && !planOf(state).rest)
    throw new Refusal("conflict", `${name} can catch up once the others have finished. Let the round go on first.`);
  return [recall(state, key, late), ...turns.map(reopen)];
}

export function takeSeat({ public: view }: State): Event[] {
  if (view.setup.procedure !== "round")
    throw new Refusal("invalid", "You can take a seat only in a round. Here, interject instead.");
  if (humanIsSeated(view)) return [];
  const givenUp = turnsOf(view, ({ seat, failure }) => seat === HUMAN.key && failure !== undefined);
  const reopens = givenUp.length > 0 && !hasFirstRules(view.setup) ? givenUp.map(({ turn }) => turn) : undefined;
  return [{ type: "seat_taken", label: "public", reopens }];
}

export function leaveSeat(state: State, cause = LEFT, message = "The operator left the seat."): Event[] {
  if (!humanIsSeated(state.public)) return [];
  const waiting = turnsOf(state.public, (turn) => turn.seat === HUMAN.key && isUnderWay(turn));
  return [...waiting.map((turn) => failed(turn, { cause, message })), { type: "seat_left", label: "public" }];
}
