// What a round can take again after a failure, and whom it can still call.
import { type CatchUp, isLate } from "../../attendance.js";
import { type Call, turnId, viewFor } from "../../procedure.js";
import { isSettled, type State, type Turn, turnsOf, type View } from "../../state.js";
import { attemptsAt, draftOf, editionOf, hasEnoughToMerge, hasWriter } from "./editions.js";
import { minutesTurn } from "./minutes.js";
import { currentPass, hasStatements } from "./statements.js";

/** The openings if there is none, the writers if none wrote, and the chair's part of the minutes. */
export function retryable(view: View): Turn[] {
  const edition = editionOf(view).number;
  const writers = draftOf(view, edition) ? [] : attemptsAt(view, edition);
  const turns = hasStatements(view)
    ? [...writers, minutesTurn(view)]
    : turnsOf(view, (turn) => turn.kind === "opening");
  return turns.filter((turn): turn is Turn => turn?.status === "failed");
}

/** The seat's opening, and its part in the latest pass and the latest answer, as far as they failed. */
export function catchUp(view: View, seat: string): CatchUp {
  if (!hasStatements(view)) return { turns: [], late: [] };
  const pass = currentPass(view);
  const { number, check } = editionOf(view);
  const debate = ["opening/0", `review/${pass}`, `ballot/${pass}`];
  const stages = [...debate, `check/${check}`, `revision/${number}`];
  const own = turnsOf(view, (turn) => turn.seat === seat);
  const hasSpoken = (stage: string): boolean => own.some((turn) => turn.stage === stage && turn.reply);
  // An opening that was given has its letter, whatever became of a second asking.
  const turns = own.filter(
    ({ stage, kind, failure }) => failure && stages.includes(stage) && !(kind === "opening" && hasSpoken(stage)),
  );
  const missed = turns.map(({ stage }) => stage).filter((stage) => debate.includes(stage));
  const satOut = missed.includes("opening/0") && pass === 1 && !hasSpoken("review/1") ? ["review/1"] : [];
  return { turns, late: [...new Set([...missed, ...satOut])] };
}

/** Nobody's turn follows the minutes, or a withheld chair's own turns. A seat that catches up sets no other going. */
export function follows(state: State, due: readonly Call[]): string[] | undefined {
  const view = state.public;
  const { chair = "" } = view.setup;
  const open = due.filter(({ label, kind }) => label === "public" && kind !== "minutes");
  const draft = draftOf(view, editionOf(view).number);
  if (open.length === 0) return [];
  if (open.every(({ kind }) => kind === "revision")) return [chair];
  if (draft && open.every(({ kind }) => kind === "check")) return [draft.turn.seat, chair];
  const isWritten = !hasWriter(view) || !hasEnoughToMerge(view) || draft?.cut === false;
  if (!isWritten || !open.every((call) => isLate(view, call)) || !isAllElseDone(view, open)) return undefined;
  return isSettled(minutesTurn(viewFor(state, chair))) ? [] : [chair];
}

/** Whether nothing has been ordered since these seats began to catch up, and none owes more than its late turns. */
function isAllElseDone(view: View, calls: readonly Call[]): boolean {
  const last = view.acts.findLast(({ label }) => label === "public");
  const { check } = editionOf(view);
  const owesCheck = (seat: string): boolean =>
    check > editionOf(view).number && !view.turns.get(turnId("check", check, seat))?.reply;
  return last?.type === "retry_ordered" && calls.every(({ seat }) => seat === last.seat && !owesCheck(seat));
}
