// What became of the reviews' corrections in the answer.
import { joined, linesOf } from "../../fences.js";
import { figuresIn, figureValue, valuesIn } from "../../figures.js";
import type { StatementCorrection } from "../../ledger.js";
import { finderIn, holds } from "../../quotation.js";
import { folded } from "../../reply.js";

/** A figure with fewer digits than this means many things in one text, so it is marked only among its own words. */
const DISTINCT_DIGITS = 3;
const HELD_SHARE = 0.7;

/** One correction, and every seat that made it. */
export interface Mend {
  from: string;
  to: string;
  isFigure: boolean;
  seats: string[];
}

/** A seat that names both figures in a correction of the same statement has made that correction too. */
export function mendsOf(corrections: readonly StatementCorrection[]): Mend[] {
  const mends = new Map<string, Mend>();
  for (const { seat, letter, figure, words, right } of corrections) {
    const { from, to } = figure ?? { from: words, to: right };
    if (!from) continue;
    const values = [from, to].map(figureValue);
    const alike = corrections.filter(
      (other) => figure && other.letter === letter && values.every((value) => valuesIn(other.right).has(value)),
    );
    const key = figure ? values.join(" ") : folded(`${from} ${to}`);
    const seats = [...(mends.get(key)?.seats ?? []), seat, ...alike.map((other) => other.seat)];
    mends.set(key, { from, to, isFigure: Boolean(figure), seats: [...new Set(seats)] });
  }
  return [...mends.values()];
}

/**
 * Puts `markOf` after each replaced figure in the prose. Code is left as it is, and so is a line that holds the right
 * figure too.
 */
export function marked(
  text: string,
  corrections: readonly StatementCorrection[],
  markOf: (mend: Mend) => string,
): string {
  const mends = mendsOf(corrections).filter(({ isFigure }) => isFigure);
  if (mends.length === 0) return text;
  const appliesTo = (line: string, { from, to }: Mend): boolean =>
    !valuesIn(line).has(figureValue(to)) &&
    (from.replace(/\D/g, "").length >= DISTINCT_DIGITS ||
      corrections.some(({ figure, words }) => figure?.from === from && words && holds(line, words)));
  const mark = (line: string): string =>
    figuresIn(line).reduceRight((rest, { text: figure, value, index }) => {
      const mend = mends.find((each) => figureValue(each.from) === value && appliesTo(line, each));
      const isCode = mend && line.slice(0, index).split("`").length % 2 === 0;
      const end = index + figure.length;
      return mend && !isCode ? `${rest.slice(0, end)} ${markOf(mend)}${rest.slice(end)}` : rest;
    }, line);
  return joined(linesOf(text).map((line) => (line.code ? line : { ...line, text: mark(line.text) })));
}

/** `made` only if the answer holds what is right and not what was faulted. `kept` are words that it still holds. */
export function fateOf(text: string, corrections: readonly StatementCorrection[]): { made: Mend[]; kept: Mend[] } {
  const inAnswer = finderIn(text);
  const figures = valuesIn(text);
  const mends = mendsOf(corrections);
  const holdsRight = ({ to, isFigure }: Mend): boolean => {
    if (isFigure) return figures.has(figureValue(to));
    const words = folded(to)
      .split(" ")
      .filter((word) => word.length > 3);
    return inAnswer(to) || (words.length > 0 && words.filter(inAnswer).length >= words.length * HELD_SHARE);
  };
  const isKept = (mend: Mend): boolean => {
    if (!mend.isFigure) return inAnswer(mend.from) && !(holds(mend.to, mend.from) && inAnswer(mend.to));
    const alike = corrections.filter(({ figure }) => figure?.from === mend.from);
    return marked(text, alike, () => "") !== text;
  };
  return { made: mends.filter((mend) => holdsRight(mend) && !isKept(mend)), kept: mends.filter(isKept) };
}
