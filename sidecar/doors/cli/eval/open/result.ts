import { withoutMarks } from "../../../../present/turns.js";
import type { RoundView, TurnView } from "../../../../present/view.js";
import { costOfBill } from "../../../../protocol/budget.js";
import { type Final, readFinal } from "../../../../protocol/final-answer.js";
import { findsFault } from "../../../../protocol/procedures/round/check.js";
import type { Question } from "../questions.js";
import { type Mark, secondsOf, type Try } from "../result.js";
import { sum } from "../score.js";
import type { Finished } from "../standing.js";
import { judge, kindOfFinal } from "./marking.js";

export interface Effort extends Omit<Try, "mark"> {
  calls: number;
  /** Of the seats that have a price. */
  cost: number;
}

export interface Attempt extends Effort {
  mark: Mark;
  /** What was read as its final answer. */
  final?: Final;
}

/** What one finished round says about its open question. */
export interface OpenResult extends Finished {
  file: string;
  place: string;
  known: Final;
  alone: (Attempt & { seat: string; name: string })[];
  majority: Attempt;
  answer: Attempt;
  /** The key of the seat whose words the answer is. */
  writer: string | null;
  /** The answer as it stood before the check, if there was one. */
  draft?: Attempt & { faulted: boolean };
  /** The seats whose cost is not known. */
  unpriced: string[];
}

export function effortOf({ seats }: RoundView, turns: readonly TurnView[]): Effort {
  const bills = seats.flatMap((seat) =>
    turns.flatMap(({ seat: key, reply }) => (key === seat.key && reply ? { seat, usage: reply.usage } : [])),
  );
  return {
    calls: turns.length,
    tokens: sum(bills.map(({ usage }) => usage.input + usage.output)),
    seconds: secondsOf(turns),
    cost: sum(bills.map(({ seat, usage }) => costOfBill(seat, usage))),
  };
}

export function markText({ text, answer }: Question, reply: string | undefined): Pick<Attempt, "mark" | "final"> {
  if (reply === undefined) return { mark: "unavailable" };
  const final = readFinal(reply, kindOfFinal(answer), text);
  return { mark: judge(final, answer), final };
}

/** A reply that was cut short may end in the middle of its working, or of a figure. */
export function markTurn(question: Question, turn: TurnView | undefined): Pick<Attempt, "mark" | "final"> {
  const { text, cut } = turn?.reply ?? {};
  if (!cut || !text) return markText(question, text);
  const whole = text.slice(0, text.lastIndexOf("\n") + 1);
  return /answer/i.test(whole) ? markText(question, whole) : { mark: "unreadable" };
}

/** The final answer that most of these gave. */
export function voteOf(attempts: readonly Attempt[], known: Final): Pick<Attempt, "mark" | "final"> {
  const finals = attempts.flatMap(({ final }) => final ?? []);
  const votes = (final: Final): number => finals.filter((other) => other === final).length;
  const [final, rival] = [...new Set(finals)].sort((one, other) => votes(other) - votes(one));
  if (final === undefined)
    return { mark: attempts.some(({ mark }) => mark === "unreadable") ? "unreadable" : "unavailable" };
  return rival !== undefined && votes(rival) === votes(final) ? { mark: "tied" } : { mark: judge(final, known), final };
}

export const failuresOf = (turns: readonly TurnView[]): string[] =>
  turns.flatMap(({ seat, failure }) => (failure ? [`${seat}: ${failure.message}`] : []));

/** Nothing until the round has ended. */
export function openResultOf(question: Question, view: RoundView): OpenResult | undefined {
  if (view.status !== "ended") return undefined;
  const turnsOf = (...kinds: string[]): TurnView[] => view.turns.filter(({ kind }) => kinds.includes(kind));
  const alone = view.seats.map(({ key, name }) => {
    const own = turnsOf("opening").filter(({ seat }) => seat === key);
    return { seat: key, name, ...markTurn(question, own[0]), ...effortOf(view, own) };
  });
  const written = turnsOf("synthesis").findLast(({ seat }) => seat === view.writer);
  const checks = turnsOf("check").flatMap(({ reply }) => reply?.reading?.check ?? []);
  const drafting = effortOf(view, turnsOf("opening", "review", "synthesis"));
  return {
    file: question.file,
    place: question.place,
    round: view.id,
    known: question.answer,
    alone,
    majority: { ...voteOf(alone, question.answer), ...effortOf(view, turnsOf("opening")) },
    answer: {
      ...markText(question, view.writer && view.answer ? withoutMarks(view.answer) : undefined),
      ...effortOf(view, view.turns),
    },
    writer: view.writer,
    draft:
      checks.length > 0 ? { ...markTurn(question, written), ...drafting, faulted: checks.some(findsFault) } : undefined,
    unpriced: view.seats.filter(({ price, local }) => !price && !local).map(({ name }) => name),
    failures: failuresOf(view.turns.filter(({ kind }) => kind !== "minutes" || view.depth === "classic")),
  };
}
