import { type Interval, pairedInterval, shareInterval } from "./intervals.js";
import { MARKS, type Mark, type Result, type Try } from "./result.js";

export interface Row extends Record<Mark, number> {
  name: string;
  share: number;
  interval: Interval;
  /** Over all the questions. */
  tokens: number;
  seconds: number;
}

/** The table, against another way of answering the same questions. */
export interface Gain {
  over: string;
  /** Right only at the table. */
  won: number;
  /** Right only the other way. */
  lost: number;
  difference: number;
  interval: Interval;
  shown: "gain" | "loss" | "neither";
}

export interface Score {
  /** The share that guessing would get right. */
  chance: number;
  alone: (Row & { seat: string })[];
  first: Row;
  second: Row;
  over_first: Gain;
  over_seats: Gain[];
  /** Seats' ballots that were cast for no option. */
  uncast: Record<"abstained" | "unreadable" | "unavailable", number>;
  /** Questions on which a seat's turn failed. */
  thinned: number;
}

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
export const isRight = (one: Try | undefined): boolean => one?.mark === "right";

export function rowOf(name: string, tries: readonly Try[]): Row {
  const counts = MARKS.map((mark) => [mark, tries.filter((one) => one.mark === mark).length]);
  const marks = Object.fromEntries(counts) as Record<Mark, number>;
  return {
    name,
    ...marks,
    share: marks.right / tries.length,
    interval: shareInterval(marks.right, tries.length),
    tokens: sum(tries.map(({ tokens }) => tokens)),
    seconds: sum(tries.map(({ seconds }) => seconds)),
  };
}

/** Each pair is the table's try at a question, and the other way's. */
export function gainOf(over: string, pairs: readonly (readonly [Try, Try | undefined])[]): Gain {
  const won = pairs.filter(([ours, theirs]) => isRight(ours) && !isRight(theirs)).length;
  const lost = pairs.filter(([ours, theirs]) => !isRight(ours) && isRight(theirs)).length;
  const interval = pairedInterval(won, lost, pairs.length);
  const shown = interval[0] > 0 ? "gain" : interval[1] < 0 ? "loss" : "neither";
  return { over, won, lost, difference: (won - lost) / pairs.length, interval, shown };
}

const gainOver = (over: string, results: readonly Result[], other: (result: Result) => Try | undefined): Gain =>
  gainOf(
    over,
    results.map((result) => [result.second, other(result)]),
  );

/** Nothing if there are no results. */
export function scoreOf(results: readonly Result[]): Score | undefined {
  const seats = results[0]?.alone;
  if (!seats) return undefined;
  const aloneOf = (key: string) => (result: Result) => result.alone.find(({ seat }) => seat === key);
  const triesOf = (way: (result: Result) => Try | undefined): Try[] => results.flatMap((result) => way(result) ?? []);
  const firstOf = ({ first }: Result): Try => first;
  const secondOf = ({ second }: Result): Try => second;
  const uncast = (mark: Mark): number =>
    results.flatMap((result) => result.uncast).filter((one) => one === mark).length;
  return {
    chance: sum(results.map(({ options }) => 1 / options)) / results.length,
    alone: seats.map(({ seat, name }) => ({ seat, ...rowOf(`${name} alone`, triesOf(aloneOf(seat))) })),
    first: rowOf("First ballot", triesOf(firstOf)),
    second: rowOf("After deliberation", triesOf(secondOf)),
    over_first: gainOver("First ballot", results, firstOf),
    over_seats: seats.map(({ seat, name }) => gainOver(`${name} alone`, results, aloneOf(seat))),
    uncast: { abstained: uncast("abstained"), unreadable: uncast("unreadable"), unavailable: uncast("unavailable") },
    thinned: results.filter(({ failures }) => failures.length > 0).length,
  };
}
