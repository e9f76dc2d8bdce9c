// The one answer to a question. It comes from the public view, so every door carries the same text.
import { memoize } from "../../../../base/memoize.js";
import type { Statement, StatementCorrection } from "../../ledger.js";
import { type PublicView, type Turn, turnsOf } from "../../state.js";
import type { Slip } from "../../sums.js";
import { standsAlone } from "./chair-draft.js";
import { draftOf, editionOf, hasWriter, revisionTurn, textsOf, type Written } from "./editions.js";
import { chairPart } from "./minutes.js";
import { bestStatement } from "./results.js";
import { errorsOf, latestChecks, type NamedError, type Point, pointsOf } from "./stances.js";
import { standingOf } from "./standing.js";
import { checkersOf } from "./writing.js";

/** How far the answer has been checked. */
export interface Checking {
  /** Every seat that could have checked it. */
  seats: string[];
  /** Those whose check of this answer, or of its draft, could be read. */
  done: string[];
  /** The latest check of each other seat that was asked: it failed, or could not be read. */
  lacking: Turn[];
  /** Some of them checked it before it was revised. */
  revisedSince: boolean;
  /** The writer's turn to revise, if it had one and the draft still stands. */
  unrevised?: Turn;
}

export interface Answer {
  text: string;
  /** `synthesis` by a writer, `recommendation` by a public chair, or one seat's own `statement`. */
  source: "synthesis" | "recommendation" | "statement";
  writer: string;
  cut: boolean;
  /** It is from before the latest pass or ruling, after which nobody managed to write it again. */
  earlier: boolean;
  /** Set if it is one. */
  statement?: Statement;
  /** Those that bear on it. */
  corrections: StatementCorrection[];
  points: Point[];
  errors: NamedError[];
  /** The one figure that a writer's text arrives at. */
  result?: string;
  /** The sums that it gets wrong. */
  slips?: Slip[];
  checking?: Checking;
}

function synthesised(view: PublicView, written: Written, corrections: StatementCorrection[]): Answer {
  const { turn, text, cut } = written;
  const checks = latestChecks(view, written);
  const current = checks.filter(({ seen }) => seen.turn.pass === turn.pass);
  const done = current.map((check) => check.turn.seat);
  const asked = turnsOf(view, ({ kind, pass, seat }) => kind === "check" && pass >= turn.pass && !done.includes(seat));
  const draft = draftOf(view, turn.pass);
  return {
    text,
    source: "synthesis",
    writer: turn.seat,
    cut,
    earlier: turn.pass < editionOf(view).number,
    corrections,
    points: pointsOf(view, written, checks, corrections),
    errors: errorsOf(written, checks),
    result: turn.reply?.reading?.result,
    slips: turn.reply?.reading?.slips,
    checking: {
      seats: checkersOf(view, turn.seat).map(({ key }) => key),
      done,
      lacking: [...new Map(asked.map((check) => [check.seat, check])).values()],
      revisedSince: current.some(({ seen }) => seen.turn !== turn),
      unrevised: draft?.turn === turn ? revisionTurn(view, draft) : undefined,
    },
  };
}

/** None if no seat has given a public statement. */
export const answerOf = memoize((view: PublicView): Answer | undefined => {
  const { statements } = standingOf(view);
  const corrections = statements.flatMap((statement) => statement.corrections);
  const written = textsOf(view).at(-1);
  if (written) return synthesised(view, written, corrections);

  const unchecked = { points: [], errors: [] };
  const chair = hasWriter(view) ? undefined : chairPart(view);
  if (chair && view.setup.chair && standsAlone(chair.recommendation)) {
    const { recommendation: text, cut = false, earlier = false } = chair;
    return { ...unchecked, text, source: "recommendation", writer: view.setup.chair, cut, earlier, corrections };
  }
  const best = bestStatement(view);
  if (!best) return undefined;
  const { cut = false, reading } = view.turns.get(best.turn)?.reply ?? {};
  const own = { statement: best, corrections: best.corrections, slips: reading?.slips, writer: best.seat };
  return { ...unchecked, ...own, text: best.text, source: "statement", cut, earlier: false };
});
