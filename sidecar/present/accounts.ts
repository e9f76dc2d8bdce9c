// What every procedure's result says of its seats: who is missing, who did more than answer, and what each spent.

import { counted } from "../../base/text.js";
import { LEFT } from "../protocol/attendance.js";
import { spendingOf } from "../protocol/budget.js";
import type { Outcome } from "../protocol/events.js";
import { kindOf } from "../protocol/kinds.js";
import { labelOf } from "../protocol/setup.js";
import { actsOf, type Turn, turnsOf, type View } from "../protocol/state.js";
import { nameOf, turnTitle } from "./labels.js";
import { list, notices, type Section, section, table, text } from "./sections.js";

export const heardOf = (heard: number, seats: number): string => `${heard} of ${counted(seats, "seat")}`;

export const outcomeSection = (words: string): Section[] => section("Outcome", [text(words)]);

export const outcomeLine = (outcome: Outcome, heard: number, seats: number): string =>
  `${outcome}, ${heardOf(heard, seats)}`;

/** Public and private lines apart, so that the mark falls only on what is private. */
export const noticesOn = (turns: readonly Turn[], lineOf: (turn: Turn) => string | string[]): Section[] =>
  (["public", "private"] as const).flatMap((label) =>
    notices(turns.filter((turn) => turn.label === label).flatMap(lineOf), label),
  );

/** What a reader must not miss: each seat that dropped out of the debate, and each that did more than answer. */
export function warnings(view: View): Section[] {
  const debate = turnsOf(view, ({ kind }) => kindOf(view.setup, kind).debate);
  const isLatest = (turn: Turn): boolean => debate.findLast(({ seat }) => seat === turn.seat) === turn;
  const missing = (turn: Turn): string => {
    if (turn.failure?.cause === LEFT) return turn.failure.message;
    const spoke = debate.some(({ seat, reply }) => seat === turn.seat && reply);
    return `${nameOf(view.setup, turn.seat)} ${spoke ? `gave no ${turnTitle(turn)}` : "is missing"}. ${turn.failure?.message}`;
  };
  const acted = (turn: Turn): string[] =>
    (turn.actions ?? []).map(
      (action) => `FLAGGED: ${nameOf(view.setup, turn.seat)} acted during its ${turnTitle(turn)}: ${action}`,
    );
  return [
    ...noticesOn(
      debate.filter((turn) => turn.failure && isLatest(turn)),
      missing,
    ),
    ...noticesOn(turnsOf(view), acted),
  ];
}

function failures(view: View): Section[] {
  const turns = turnsOf(view, ({ failure }) => failure !== undefined && failure.cause !== LEFT);
  const lines = turns.map(
    (turn) =>
      `${nameOf(view.setup, turn.seat)} was UNAVAILABLE for its ${turnTitle(turn)} (${turn.failure?.cause}): ${turn.failure?.message}`,
  );
  return section("Turns that failed", list(lines), { label: labelOf(turns) });
}

function changedSeats(view: View): string[] {
  return actsOf(view, "reseated").map(({ seat, was, order }) => {
    const turns = turnsOf(view, (turn) => turn.seat === seat.key && turn.prompt !== undefined && turn.order < order);
    const when = turns.length > 0 ? `after ${counted(turns.length, "turn")}` : "before its first turn";
    const [from, to] = [was, seat].map(({ model, kind }) => model ?? kind);
    return `${seat.name} ${from === to ? "moved to another address" : `changed from ${from} to ${to}`} ${when}.`;
  });
}

/** The title of the last fold of every result. */
export const RECORD_FOLD = "Minutes, cost and record";

/** The closing parts of that fold. */
export function accounts(view: View): Section[] {
  const turns = turnsOf(view);
  const noted = turns.filter((turn) => turn.notes?.length);
  const notes = noted.flatMap((turn) => (turn.notes ?? []).map((note) => `${nameOf(view.setup, turn.seat)}: ${note}`));
  const redacted = view.acts.filter((act) => act.notes?.length);
  notes.push(...redacted.flatMap((act) => act.notes ?? []));
  const rows = view.setup.seats.map((seat) => {
    if (view.audience === "public" && view.withheld && seat.key === view.setup.chair) {
      return [seat.name, "WITHHELD", "", "", ""];
    }
    const { tokens, input, output, estimated, cost } = spendingOf(view, seat);
    const about = estimated ? "about " : "";
    return [seat.name, String(tokens), `${about}${input}`, `${about}${output}`, cost?.toFixed(4) ?? "no price set"];
  });
  return [
    ...failures(view),
    ...section("Seats that changed", list(changedSeats(view))),
    ...section("Notes on the turns", list([...new Set(notes)]), { label: labelOf([...noted, ...redacted]) }),
    ...section("Tokens and cost", table(["Seat", "Tokens said", "Billed in", "Billed out", "Cost"], rows)),
  ];
}
