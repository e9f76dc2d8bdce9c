// The calls that are made on request. Each is a consultation of one seat, so it is on the record and never made twice.
import type { RoundView } from "../../../../present/view.js";
import { figuresIn, valuesIn } from "../../../../protocol/figures.js";
import { checkPrompt } from "../../../../protocol/procedures/round/answer-prompts.js";
import { findsFault, isReadable, readCheck } from "../../../../protocol/procedures/round/check.js";
import { textsOf } from "../../../../protocol/procedures/round/editions.js";
import { checkersOf, isModel } from "../../../../protocol/procedures/round/writing.js";
import { textOf } from "../../../../protocol/prompt.js";
import type { PublicView } from "../../../../protocol/state.js";
import type { Question } from "../questions.js";
import type { Finished, Task } from "../standing.js";
import { ASK_FOR_FINAL } from "./marking.js";
import { type Attempt, effortOf, failuresOf, markText, markTurn, type OpenResult } from "./result.js";

/** `of` is the id of the table's round. */
export type Extra = Finished & { of: string } & (
    | ({ kind: "rival" } & Attempt)
    | { kind: "planted" | "untouched"; seat: string; verdict: "faulted" | "passed" | "unreadable" }
  );

export const agendaOf = ({ text }: Question): string => `${text}\n\n${ASK_FOR_FINAL}`;

const finished = (view: RoundView, of: string): (Finished & { of: string }) | undefined =>
  view.status === "ended" ? { of, round: view.id, failures: failuresOf(view.turns) } : undefined;

/** The seat is asked afresh every time: its opening helped to make it the best, so counting that would flatter it. */
export function rivalTasks(question: Question, { round, answer }: OpenResult, seat: string): Task<Extra>[] {
  return Array.from({ length: answer.calls }, (_, index) => ({
    key: `eval/rival/1/${round}/${seat}/${index}`,
    request: { agenda: agendaOf(question), procedure: "mentor", seats: [seat] },
    read(view) {
      const done = finished(view, round);
      return done && { ...done, kind: "rival", ...markTurn(question, view.turns[0]), ...effortOf(view, view.turns) };
    },
    tell: () => `${question.file}, ${question.place}: the rival's try ${index + 1}`,
  }));
}

/** The round with every mention of the right figure in its answer changed to a near one that nobody gave. */
function withError(view: PublicView, right: number): PublicView | undefined {
  const { turn, text, points } = textsOf(view).at(-1) ?? { text: "", points: [] };
  if (!turn?.reply) return undefined;
  const taken = valuesIn(`${view.setup.agenda} ${text}`);
  let wrong = Math.floor(Math.abs(right) * 1.1) + 1;
  while (taken.has(wrong)) wrong++;
  const plant = (words: string): string =>
    figuresIn(words)
      .filter(({ value }) => value === Math.abs(right))
      .reduceRight(
        (all, { text: figure, index }) =>
          all.slice(0, index) + figure.replace(/\d(?:.*\d)?/, `${wrong}`) + all.slice(index + figure.length),
        words,
      );
  const reply = { ...turn.reply, text: plant(text), reading: { points: points.map(plant) } };
  return { ...view, turns: new Map(view.turns).set(turn.turn, { ...turn, reply }) };
}

/** Each checker gets a right answer twice, in the check's own prompt: as it was written, and with a wrong result. */
export function checkTasks(question: Question, { round, answer, writer }: OpenResult, view: PublicView): Task<Extra>[] {
  const planted = answer.mark === "right" && typeof question.answer === "number" && withError(view, question.answer);
  const written = planted ? textsOf(planted).at(-1) : undefined;
  if (!planted || !writer || !written || markText(question, written.text).mark !== "wrong") return [];
  const versions = [["planted", planted] as const, ["untouched", view] as const];
  return checkersOf(view, writer)
    .filter(isModel)
    .flatMap((seat) =>
      versions.map(
        ([kind, shown]): Task<Extra> => ({
          key: `eval/${kind}/1/${round}/${seat.key}`,
          request: {
            // A consultation has no schema, so the seat is asked for lines.
            agenda: textOf(checkPrompt(shown, { ...seat, constrained: false })),
            procedure: "mentor",
            seats: [seat.key],
          },
          read(consultation) {
            const done = finished(consultation, round);
            const { check } = readCheck(consultation.turns[0]?.reply?.text ?? "", written.points.length);
            const verdict = findsFault(check) ? "faulted" : isReadable(check) ? "passed" : "unreadable";
            return done && { ...done, kind, seat: seat.key, verdict };
          },
          tell: () => `${question.file}, ${question.place}: ${seat.name} checks the ${kind} answer`,
        }),
      ),
    );
}
