import type { Statement, StatementCorrection } from "../protocol/ledger.js";
import { marked } from "../protocol/procedures/round/mends.js";
import type { Turn } from "../protocol/state.js";
import { nameOf, namesOf, type Seated, turnTitle } from "./labels.js";
import { type Block, text } from "./sections.js";

export const CUT_SHORT = "cut short by a length cap";

/** The text with each figure that a review replaced marked, so that none can be read as if it stood. */
export const withMarks = (seated: Seated, words: string, corrections: readonly StatementCorrection[]): string =>
  marked(
    words,
    corrections,
    ({ seats, to }) => `(⚠️ ${namesOf(seated, seats)} ${seats.length > 1 ? "say" : "says"} ${to})`,
  );

/** The words as their seat wrote them. */
export const withoutMarks = (words: string): string => words.replace(/ \(⚠️ .*? says? [^()\s]+\)/g, "");

export const correctionBlocks = (seated: Seated, corrections: readonly StatementCorrection[]): Block[] =>
  corrections.map(({ seat, words, right, label }) => ({
    type: "quote",
    by: `${nameOf(seated, seat)} corrects ${words ? `“${words}”` : "it"}`,
    text: right,
    label,
  }));

export function quoteTurn(turn: Turn, by: string, words = turn.reply?.text ?? ""): Block {
  return { type: "quote", by: turn.reply?.cut ? `${by} (${CUT_SHORT})` : by, text: words, label: turn.label };
}

/** One turn, wherever turns are listed. A statement has its corrections beside it. */
export function turnBlocks(seated: Seated, turn: Turn, statements: readonly Statement[] = []): Block[] {
  const statement = statements.find((each) => each.turn === turn.turn && each.text === turn.reply?.text);
  const letter = statement ? ` (statement ${statement.letter})` : "";
  const by = `${nameOf(seated, turn.seat)}: ${turnTitle(turn)}${letter}${turn.label === "private" ? " (private)" : ""}`;
  if (!turn.reply)
    return [text(`${by}: ${turn.failure ? `failed (${turn.failure.cause}). ${turn.failure.message}` : turn.status}`)];
  const { corrections = [] } = statement ?? {};
  const isAnswer = turn.reply.reading?.points !== undefined;
  const marks = isAnswer ? statements.flatMap((each) => each.corrections) : corrections;
  return [quoteTurn(turn, by, withMarks(seated, turn.reply.text, marks)), ...correctionBlocks(seated, corrections)];
}
