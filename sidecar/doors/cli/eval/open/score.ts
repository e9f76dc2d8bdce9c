import type { Depth } from "../../../../protocol/setup.js";
import { type Interval, shareInterval } from "../intervals.js";
import { type Gain, gainOf, isRight, type Row, rowOf, sum } from "../score.js";
import type { Extra } from "./extras.js";
import { type Attempt, type OpenResult, voteOf } from "./result.js";

export interface OpenRow extends Row {
  questions: number;
  calls: number;
  cost: number;
}

/** The table's answer against another way. It is `mended` from wrong to right, and `spoiled` from right to wrong. */
export interface Comparison extends Gain {
  questions: number;
  mended: number;
  spoiled: number;
}

export interface Share {
  count: number;
  of: number;
  interval: Interval;
}

export interface SeatScore extends OpenRow {
  seat: string;
  seat_name: string;
  /** Questions that no other seat got right. */
  only_right: Share;
  wrote: number;
  table: Comparison;
  /** It is shown to be right more often than every other seat. */
  leads: boolean;
}

export interface CheckScore {
  caught: Share;
  right_faulted: Share;
  /** Checks that failed or could not be read. */
  unreadable: number;
}

export interface OpenScore {
  alone: SeatScore[];
  /** The key of the seat that was right most often. */
  best: string;
  majority: OpenRow;
  answer: OpenRow;
  any: Share;
  over_majority: Comparison;
  over_writer: Comparison;
  over_draft?: Comparison;
  /** Other depths, on the questions that earlier runs put at them. */
  depths: (OpenRow & { depth: Depth; table: Comparison })[];
  rival?: OpenRow & { table: Comparison };
  /** What the rounds' own checks made of the drafts. */
  own_checks?: Omit<CheckScore, "unreadable">;
  planted?: CheckScore;
  unpriced: string[];
  /** Questions on which a seat's turn failed. */
  thinned: number;
}

type Way = (result: OpenResult) => Attempt | undefined;

const aloneOf =
  (key: string | null): Way =>
  ({ alone }) =>
    alone.find(({ seat }) => seat === key);
const answerOf: Way = ({ answer }) => answer;

function shareOf<T>(all: readonly T[], holds: (each: T) => boolean): Share {
  const count = all.filter(holds).length;
  return { count, of: all.length, interval: shareInterval(count, all.length) };
}

function openRowOf(name: string, results: readonly OpenResult[], way: Way): OpenRow {
  const attempts = results.flatMap((result) => way(result) ?? []);
  const [calls, cost] = [sum(attempts.map(({ calls }) => calls)), sum(attempts.map(({ cost }) => cost))];
  return { ...rowOf(name, attempts), questions: attempts.length, calls, cost };
}

function compare(over: string, results: readonly OpenResult[], other: Way, own = answerOf): Comparison {
  const pairs = results.flatMap((result) => {
    const [ours, theirs] = [own(result), other(result)];
    return ours && theirs ? [[ours, theirs] as const] : [];
  });
  const moved = (from: string, to: string): number =>
    pairs.filter(([ours, theirs]) => theirs.mark === from && ours.mark === to).length;
  return {
    ...gainOf(over, pairs),
    questions: pairs.length,
    mended: moved("wrong", "right"),
    spoiled: moved("right", "wrong"),
  };
}

/** The first in table order, of those that are level. */
export function bestSeatOf(results: readonly OpenResult[]): OpenResult["alone"][number] | undefined {
  const rights = ({ seat }: { seat: string }): number => results.map(aloneOf(seat)).filter(isRight).length;
  return results[0]?.alone.toSorted((one, other) => rights(other) - rights(one))[0];
}

/** The vote of the rival's tries, once they are all in. */
const rivalWay =
  (extras: readonly Extra[]): Way =>
  ({ round, answer, known }) => {
    const tries = extras.flatMap((extra) => (extra.kind === "rival" && extra.of === round ? extra : []));
    if (tries.length < answer.calls) return undefined;
    const total = (figure: "tokens" | "seconds" | "cost"): number => sum(tries.map((one) => one[figure]));
    return {
      ...voteOf(tries, known),
      calls: tries.length,
      tokens: total("tokens"),
      seconds: total("seconds"),
      cost: total("cost"),
    };
  };

/** One checker's fault is enough, as it is in a round. */
function plantedScore(extras: readonly Extra[]): CheckScore | undefined {
  const checks = extras.flatMap((extra) => (extra.kind === "rival" ? [] : extra));
  const rounds = [...new Set(checks.map(({ of }) => of))];
  if (rounds.length === 0) return undefined;
  const faulted = (version: Extra["kind"]): Share =>
    shareOf(rounds, (round) =>
      checks.some(({ of, kind, verdict }) => of === round && kind === version && verdict === "faulted"),
    );
  const unreadable = checks.filter(({ verdict }) => verdict === "unreadable").length;
  return { caught: faulted("planted"), right_faulted: faulted("untouched"), unreadable };
}

function ownChecks(results: readonly OpenResult[]): OpenScore["own_checks"] {
  const drafts = results.flatMap(({ draft }) => draft ?? []);
  const faulted = (mark: string): Share =>
    shareOf(
      drafts.filter((draft) => draft.mark === mark),
      (draft) => draft.faulted,
    );
  return drafts.length > 0 ? { caught: faulted("wrong"), right_faulted: faulted("right") } : undefined;
}

function seatScores(results: readonly OpenResult[]): SeatScore[] {
  const seats = results[0]?.alone ?? [];
  return seats.map(({ seat, name }) => ({
    seat,
    seat_name: name,
    ...openRowOf(`${name} alone`, results, aloneOf(seat)),
    only_right: shareOf(results, ({ alone }) => alone.every((each) => isRight(each) === (each.seat === seat))),
    wrote: results.filter(({ writer }) => writer === seat).length,
    table: compare(`${name} alone`, results, aloneOf(seat)),
    leads: seats.every(
      (other) =>
        other.seat === seat || compare(other.name, results, aloneOf(other.seat), aloneOf(seat)).shown === "gain",
    ),
  }));
}

/** Nothing if there are no results. `elsewhere` gives a result's counterpart at each other depth. */
export function openScoreOf(
  results: readonly OpenResult[],
  extras: readonly Extra[],
  elsewhere: ReadonlyMap<Depth, Way>,
): OpenScore | undefined {
  const best = bestSeatOf(results);
  if (!best) return undefined;
  const scored = (name: string, way: Way): (OpenRow & { table: Comparison }) | undefined =>
    results.some(way) ? { ...openRowOf(name, results, way), table: compare(name, results, way) } : undefined;
  return {
    alone: seatScores(results),
    best: best.seat,
    majority: openRowOf("The majority", results, ({ majority }) => majority),
    answer: openRowOf("The table's answer", results, answerOf),
    any: shareOf(results, ({ alone }) => alone.some(isRight)),
    over_majority: compare("The majority", results, ({ majority }) => majority),
    over_writer: compare("Its writer alone", results, (result) => aloneOf(result.writer)(result) ?? result.answer),
    over_draft: scored("Its draft, before the check", ({ draft }) => draft)?.table,
    depths: [...elsewhere].flatMap(([depth, way]) => {
      const row = scored(`The table at ${depth}`, way);
      return row ? { ...row, depth } : [];
    }),
    rival: scored(`${best.name}, asked as often as the table calls`, rivalWay(extras)),
    own_checks: ownChecks(results),
    planted: plantedScore(extras),
    unpriced: [...new Set(results.flatMap(({ unpriced }) => unpriced))],
    thinned: results.filter(({ failures }) => failures.length > 0).length,
  };
}
