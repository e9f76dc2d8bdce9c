// The figures that the seats reached alone. Two seats seldom make the same mistake unprompted, but a reviewer or a
// writer is easily talked into another's. So a shared result counts for more than a bare vote.
import { differInUnit, figureValue } from "../../figures.js";
import type { Statement } from "../../ledger.js";
import { actsOf, type PublicView } from "../../state.js";
import { ranked, standingOf } from "./standing.js";
import { currentPass } from "./statements.js";

/** How far a rounded figure may be from the exact one, as a share of it. */
const ROUNDING = 0.02;

interface Reached {
  /** As the first of its statements writes it. */
  figure: string;
  statements: Statement[];
}

function isRounded(round: number, exact: number): boolean {
  const digits = round.toExponential().replace(/e.*|\D/g, "").length;
  return Number(exact.toPrecision(digits)) === round && Math.abs(exact - round) <= exact * ROUNDING;
}

export function isSameResult(one: string, other: string): boolean {
  const [a, b] = [figureValue(one), figureValue(other)];
  return !differInUnit(one, other) && (isRounded(a, b) || isRounded(b, a));
}

/** The openings by their results, the commonest first. Empty unless most of the seats reached the same one. */
export function resultsOf(view: PublicView): Reached[] {
  const openings = standingOf(view).statements.filter(({ turn }) => view.turns.get(turn)?.kind === "opening");
  const results: Reached[] = [];
  for (const statement of openings) {
    const { reading, cut } = view.turns.get(statement.turn)?.reply ?? {};
    const figure = reading?.result;
    if (!figure || cut) continue;
    const same = results.find((reached) => isSameResult(reached.figure, figure));
    if (same) same.statements.push(statement);
    else results.push({ figure, statements: [statement] });
  }
  results.sort((a, b) => b.statements.length - a.statements.length);
  const most = results[0]?.statements.length ?? 0;
  return most > 1 && most > openings.length / 2 ? results : [];
}

/**
 * The result that most seats reached alone, while it stands. It falls once a review objects or amends, a review or code
 * faults a statement that holds it, all its authors leave it, or the operator says anything that could change it.
 */
export function sharedResult(view: PublicView): Reached | undefined {
  const [shared] = resultsOf(view);
  if (!shared) return undefined;
  const { ledger } = standingOf(view);
  const isFaulted = ({ corrections, turn }: Statement): boolean =>
    corrections.length > 0 || view.turns.get(turn)?.reply?.reading?.slips !== undefined;
  const hasLeft = ({ seat }: Statement): boolean =>
    ledger.some(
      (each) =>
        each.seat === seat &&
        each.disposition === "SUPPORT" &&
        !shared.statements.some(({ letter }) => each.supports.includes(letter)),
    );
  const falls =
    ledger.some(({ disposition }) => disposition === "OBJECTION" || disposition === "AMENDMENT") ||
    shared.statements.some(isFaulted) ||
    shared.statements.every(hasLeft) ||
    actsOf(view, "remarked", "released", "ruled").length > 0;
  return falls ? undefined : shared;
}

/**
 * What this writer may not change: a shared result of its own that has come through a review. Any other writer is the
 * operator's choice, and at `quick` nobody has had the chance to name an error.
 */
export function resultToKeep(view: PublicView, writer: string): string | undefined {
  const shared = currentPass(view) > 0 ? sharedResult(view) : undefined;
  return shared?.statements.some(({ seat }) => seat === writer) ? shared.figure : undefined;
}

/** What a writer with no statement of its own starts from, and what stands if nobody writes. */
export const bestStatement = (view: PublicView): Statement | undefined =>
  ranked(sharedResult(view)?.statements ?? standingOf(view).statements).best;
