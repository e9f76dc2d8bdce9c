import type { RoundView, TurnView } from "../../../present/view.js";
import type { Tally } from "../../../protocol/ledger.js";
import type { Question } from "./questions.js";
import type { Finished } from "./standing.js";

export const MARKS = ["right", "wrong", "tied", "abstained", "unreadable", "unavailable"] as const;
export type Mark = (typeof MARKS)[number];

/** One way of answering one question, with all that it took. */
export interface Try {
  mark: Mark;
  /** Read and written, as the providers counted them. */
  tokens: number;
  seconds: number;
}

/** What one finished round says about its question. */
export interface Result extends Finished {
  file: string;
  place: string;
  options: number;
  alone: (Try & { seat: string; name: string })[];
  first: Try;
  second: Try;
  /** Seats' ballots, first and second, that were cast for no option. */
  uncast: Mark[];
}

type Choice = Tally["choices"][number]["choice"];

const NO_VOTE = { ABSTAIN: "abstained", UNREADABLE: "unreadable", UNAVAILABLE: "unavailable" } as const;

function markOf(choice: Choice | undefined, answer: Question["answer"]): Mark {
  if (typeof choice !== "number") return NO_VOTE[choice ?? "UNAVAILABLE"];
  return choice === answer ? "right" : "wrong";
}

function tallyMark(tally: Tally | undefined, answer: Question["answer"]): Mark {
  const [leader, rival] = tally?.leaders ?? [];
  if (rival !== undefined) return "tied";
  const answered = tally?.choices.find(({ choice }) => choice !== "UNAVAILABLE");
  return markOf(leader ?? answered?.choice, answer);
}

/** The time in which any of these turns ran: turns side by side count once, and a pause between them does not count. */
export function secondsOf(turns: readonly TurnView[]): number {
  const spans = turns
    .flatMap(({ started, ended }) => (started && ended ? [{ from: Date.parse(started), to: Date.parse(ended) }] : []))
    .sort((one, other) => one.from - other.from);
  let reached = 0;
  let milliseconds = 0;
  for (const { from, to } of spans) {
    milliseconds += Math.max(0, to - Math.max(from, reached));
    reached = Math.max(reached, to);
  }
  return milliseconds / 1000;
}

const tryOf = (mark: Mark, turns: readonly TurnView[]): Try => ({
  mark,
  tokens: turns.reduce((sum, { reply }) => sum + (reply ? reply.usage.input + reply.usage.output : 0), 0),
  seconds: secondsOf(turns),
});

/** Nothing until the round has gone as far as it can. The minutes are no part of the score. */
export function resultOf({ file, place, options, answer }: Question, view: RoundView): Result | undefined {
  const { first, second } = view.ballots ?? {};
  const allVoted = second?.choices.length === view.seats.length;
  if (view.status !== "ended" && !(view.status === "closed" && allVoted)) return undefined;
  const turns = view.turns.filter(({ kind }) => kind !== "minutes");
  const openings = turns.filter(({ kind }) => kind === "opening");
  const alone = view.seats.map(({ key, name }) => {
    const mark = markOf(first?.choices.find(({ seat }) => seat === key)?.choice, answer);
    const own = openings.filter(({ seat }) => seat === key);
    return { seat: key, name, ...tryOf(mark, own) };
  });
  return {
    ...{ file, place, round: view.id, options: options.length, alone },
    first: tryOf(tallyMark(first, answer), openings),
    second: tryOf(tallyMark(second, answer), turns),
    uncast: [first, second]
      .flatMap((tally) => tally?.choices ?? [])
      .flatMap(({ choice }) => (typeof choice === "number" ? [] : [NO_VOTE[choice]])),
    failures: turns.flatMap(({ seat, failure }) => (failure ? [`${seat}: ${failure.message}`] : [])),
  };
}
