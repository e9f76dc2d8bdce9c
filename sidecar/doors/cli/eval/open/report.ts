import { paragraphs } from "../../../../../base/text.js";
import { listed } from "../../../../present/labels.js";
import { blockMarkdown, plain } from "../../../../present/markdown.js";
import { count } from "../../../../present/style.js";
import type { Depth } from "../../../../protocol/setup.js";
import { gainCells, percent, rowCells, table } from "../report.js";
import type { OpenResult } from "./result.js";
import type { Comparison, OpenRow, OpenScore, Share } from "./score.js";

export interface OpenEvaluation {
  version: 1;
  form: "open";
  table: string;
  depth: Depth;
  questions: number;
  done: number;
  /** Null until a question is done. */
  score: OpenScore | null;
  advice: string[];
  results: OpenResult[];
}

const shareWords = ({ count: hits, of, interval }: Share): string =>
  of === 0 ? "0 of 0" : `${hits} of ${of} (${interval.map(percent).join(" to ")})`;

function sharesTable({ alone, majority, answer, any, depths, rival }: OpenScore): string {
  const cells = (row: OpenRow): string[] => [
    ...rowCells(row, row.questions),
    (row.calls / row.questions).toFixed(1),
    (row.cost / row.questions).toFixed(4),
  ];
  const anyRight = [`${any.count} (${percent(any.count / any.of)})`, any.interval.map(percent).join(" to ")];
  return table(
    ["Who answers", "Right", "95% interval", "The rest", "Tokens", "Seconds", "Calls", "Cost"],
    [
      ...[...alone, majority, answer, ...depths, ...(rival ? [rival] : [])].map(cells),
      ["Any seat was right", ...anyRight, "", "", "", "", ""],
    ],
  );
}

function gainsTable({ alone, over_majority, over_writer, over_draft, depths, rival }: OpenScore): string {
  const others = [over_majority, over_writer, over_draft, ...depths.map((row) => row.table), rival?.table];
  const cells = (gain: Comparison): string[] => [
    ...gainCells(gain),
    `${gain.mended}`,
    `${gain.spoiled}`,
    `${gain.questions}`,
  ];
  return table(
    ["The table's answer, against", "Won", "Lost", "Points", "95% interval", "Shown", "Mended", "Spoiled", "Questions"],
    [...alone.map((seat) => seat.table), ...others].flatMap((gain) => (gain ? [cells(gain)] : [])),
  );
}

function mendWords({ alone, best, over_writer: own }: OpenScore): string {
  const [seat] = alone.filter(({ seat }) => seat === best);
  return [
    seat &&
      `Of the answers of ${plain(seat.seat_name)}, its best seat, the table mended ${seat.table.mended} and spoiled ${seat.table.spoiled}.`,
    `Of its writer's own, it mended ${own.mended} and spoiled ${own.spoiled}.`,
    "Mended is from wrong to right, and spoiled from right to wrong; won and lost also count ties, and replies that",
    "were missing or unreadable.",
  ].join(" ");
}

function checkWords({ own_checks: own, planted }: OpenScore): string {
  return paragraphs(
    own &&
      own.caught.of + own.right_faulted.of > 0 &&
      `In the rounds, the check faulted ${shareWords(own.caught)} wrong drafts, and ${shareWords(own.right_faulted)} right ones.`,
    planted &&
      `With a wrong result planted in right answers, it caught ${shareWords(planted.caught)}. It faulted ` +
        `${shareWords(planted.right_faulted)} of the same answers left untouched. ` +
        `Checks that failed or could not be read: ${planted.unreadable}.`,
  );
}

export function openMarkdown({ table: key, depth, questions, done, score, advice }: OpenEvaluation): string {
  const title = `## Table ${plain(key)} at depth ${depth}: ${count(done)} of ${count(questions)} questions`;
  if (!score) return paragraphs(title, "No question is done yet with the table as it is now set up.");
  return paragraphs(
    title,
    score.thinned > 0 && `A seat failed on ${count(score.thinned)} of them, so that is not the full table's score.`,
    "### Advice",
    blockMarkdown({ type: "list", items: advice }),
    "### Scores",
    sharesTable(score),
    "Tokens, seconds, calls and cost are for one question. A tie or an unreadable reply is not a right answer." +
      (score.unpriced.length > 0 ? plain(` No price is set for ${listed(score.unpriced)}.`) : ""),
    gainsTable(score),
    "Points are questions in 100. An interval is where the true figure probably lies, and a gain or a loss is shown " +
      "only if its interval leaves out zero.",
    mendWords(score),
    checkWords(score),
  );
}
