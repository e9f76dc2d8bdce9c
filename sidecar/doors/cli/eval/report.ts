import { paragraphs } from "../../../../base/text.js";
import { listed } from "../../../present/labels.js";
import { blockMarkdown, plain } from "../../../present/markdown.js";
import { count } from "../../../present/style.js";
import { MARKS, type Result } from "./result.js";
import { type Gain, type Row, type Score, scoreOf } from "./score.js";

export interface Evaluation {
  version: 1;
  table: string;
  questions: number;
  done: number;
  /** Null until a question is done. */
  score: Score | null;
  results: Result[];
}

export function evaluationOf(table: string, questions: number, results: Result[]): Evaluation {
  return { version: 1, table, questions, done: results.length, score: scoreOf(results) ?? null, results };
}

export const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;
export const points = (share: number): string => `${share > 0 ? "+" : ""}${(share * 100).toFixed(1)}`;
export const table = (head: string[], rows: string[][]): string => blockMarkdown({ type: "table", head, rows });

function verdictOf({ over_first, over_seats, second, chance }: Score): string {
  const first = {
    gain: "Deliberation beat the first ballot.",
    loss: "Deliberation did worse than the first ballot.",
    neither: "These questions show neither a gain nor a loss from deliberation.",
  }[over_first.shown];
  const better = over_seats.filter(({ shown }) => shown === "loss").map(({ over }) => over);
  const seats = over_seats.every(({ shown }) => shown === "gain")
    ? "The table beat every seat alone."
    : better.length > 0
      ? `The table did worse than ${listed(better)}.`
      : "The table is not shown to beat its best seat alone.";
  const guessing = second.interval[0] > chance ? "" : " Its score is not shown to be better than guessing.";
  return plain(`${first} ${seats}${guessing}`);
}

export const rowCells = (row: Row, done: number): string[] => [
  row.name,
  `${row.right} (${percent(row.share)})`,
  row.interval.map(percent).join(" to "),
  MARKS.flatMap((mark) => (mark !== "right" && row[mark] > 0 ? [`${row[mark]} ${mark}`] : [])).join(", "),
  count(Math.round(row.tokens / done)),
  (row.seconds / done).toFixed(1),
];

export const gainCells = ({ over, won, lost, difference, interval, shown }: Gain): string[] => [
  over,
  `${won}`,
  `${lost}`,
  points(difference),
  interval.map(points).join(" to "),
  shown,
];

function sharesTable({ alone, first, second }: Score, done: number): string {
  const head = ["Who answers", "Right", "95% interval", "The rest", "Tokens a question", "Seconds a question"];
  return table(
    head,
    [...alone, first, second].map((row) => rowCells(row, done)),
  );
}

function gainsTable({ over_first, over_seats }: Score): string {
  const head = ["After deliberation, against", "Won", "Lost", "Points", "95% interval", "Shown"];
  return table(head, [over_first, ...over_seats].map(gainCells));
}

function filesTable(results: readonly Result[]): string | undefined {
  const files = [...new Set(results.map(({ file }) => file))].sort();
  if (files.length < 2) return undefined;
  const rows = files.map((file) => {
    const own = results.filter((result) => result.file === file);
    const right = (ballot: "first" | "second"): number => own.filter((one) => one[ballot].mark === "right").length;
    return [file, `${own.length}`, `${right("first")}`, `${right("second")}`];
  });
  return table(["File", "Questions", "Right on the first ballot", "Right after deliberation"], rows);
}

export function evaluationMarkdown({ table: key, questions, done, score, results }: Evaluation): string {
  const title = `## Table ${plain(key)}: ${count(done)} of ${count(questions)} questions`;
  if (!score) return paragraphs(title, "No question is done yet with the table as it is now set up.");
  const { abstained, unreadable, unavailable } = score.uncast;
  return paragraphs(
    title,
    verdictOf(score),
    score.thinned > 0 && `A seat failed on ${count(score.thinned)} of them, so that is not the full table's score.`,
    sharesTable(score, done),
    `Guessing would get ${percent(score.chance)} right. A tie is not a right answer. ` +
      `Of the seats' ballots, ${unreadable} could not be read, ${abstained} abstained and ${unavailable} failed.`,
    gainsTable(score),
    filesTable(results),
  );
}
