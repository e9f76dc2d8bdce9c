import { isSecondAsking, turnId } from "../../procedure.js";
import type { Participant } from "../../setup.js";
import { isSettled, type Turn, type View } from "../../state.js";
import { READING } from "./readings.js";

/** A seat that fails so many packets in a row is not called again, so that a hung one does not cost a deadline each. */
export const MOST_FAILURES = 3;

export const firstTurn = (view: View, kind: string, pass: number, seat: string): Turn | undefined =>
  view.turns.get(turnId(kind, pass, seat));

/** The number of the last packet that any seat was asked about. */
export function packetsBegun(view: View): number {
  let last = 0;
  for (const turn of view.turns.values()) if (turn.kind === READING) last = Math.max(last, turn.pass);
  return last;
}

/** The seats that are asked to read the packet. */
export function readersOf(view: View, pass: number): Participant[] {
  const recent = Array.from({ length: MOST_FAILURES }, (_, back) => pass - back - 1);
  return view.setup.seats.filter(
    ({ key }) => pass <= MOST_FAILURES || recent.some((earlier) => firstTurn(view, READING, earlier, key)?.reply),
  );
}

/** The seats that did read it, and so can judge the claims made of it. */
export const checkersOf = (view: View, pass: number): Participant[] =>
  view.setup.seats.filter(({ key }) => firstTurn(view, READING, pass, key)?.reply);

/**
 * The turns of a stage that the ledger may take in, in an order that only ever grows at its end, so that a claim's
 * number never changes: nothing until every seat has had its turn, then those, then second askings as they settle.
 */
export function turnsIn(view: View, kind: string, pass: number, all: readonly Turn[]): Turn[] {
  const seats = kind === READING ? readersOf(view, pass) : checkersOf(view, pass);
  const firsts = seats.map(({ key }) => firstTurn(view, kind, pass, key));
  if (!firsts.every(isSettled)) return [];
  const seconds = all.filter((turn) => turn.kind === kind && isSecondAsking(turn));
  const waiting = seconds.findIndex((turn) => !isSettled(turn));
  return [...firsts, ...(waiting < 0 ? seconds : seconds.slice(0, waiting))].filter((turn) => turn !== undefined);
}
