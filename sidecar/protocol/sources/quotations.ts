// Finds a quotation in a source, as a person would who had the file before them.
import { memoize } from "../../../base/memoize.js";
import type { Source } from "./source.js";

const MOST_QUOTED_WORDS = 120;
const CELL_END = "\x1f";
/** A currency or a per cent sign belongs to its figure. A dollar sign after one may only close a formula. */
const WORD = /[\p{L}\p{N}]+|\p{Sc}(?= ?\d)|(?<=\d ?)(?!\$)[\p{Sc}%]/gu;
/** The marks of the file readers: first for what is struck out, then for what stands in or beside the running text. */
const MARK =
  /(~~[^~\n]{1,5000}~~|\[deleted: [^[\]]{0,5000}\])|\[inserted: ([^[\]]{0,5000})\]|\[Comment[ :][^[\]]{0,5000}\]|\[\^\d+\]/g;

export interface Place {
  at: number;
  /** The words are there only if struck ones are counted. */
  isStruck: boolean;
}

/** A mark's span in the source, and where the text goes on after it once the marks are resolved. */
interface Cut {
  start: number;
  end: number;
  resumes: number;
  isStruck: boolean;
}

/** Where commas part a table's cells, `40,12` is two figures. The text keeps its length. */
function withCellEnds({ name, text }: Source): string {
  if (!/\.csv$/i.test(name) || /^.*[;\t|]/.test(text)) return text;
  return text.replace(/"[^"]*"|,/g, (found) => (found === "," ? CELL_END : found));
}

/** The text with its changes accepted, and without comments and footnote marks. */
const runningText = memoize((source: Source) => {
  const cuts: Cut[] = [];
  let removed = 0;
  const text = withCellEnds(source).replace(MARK, (mark, struck: string | undefined, inserted = "", start: number) => {
    removed += mark.length - inserted.length;
    cuts.push({ start, end: start + mark.length, resumes: start + mark.length - removed, isStruck: !!struck });
    return inserted;
  });
  return { text, cuts };
});

const knownPlaces = memoize((_source: Source) => new Map<string, Place | undefined>());

export function placeOf(source: Source, quotation: string): Place | undefined {
  const known = knownPlaces(source);
  if (!known.has(quotation)) {
    const marked = quotation.replace(/[⁰¹²³⁴-⁹₀-₉]+/g, (figures) => `^${figures.normalize("NFKC")}`);
    known.set(quotation, search(source, quotation) ?? (marked === quotation ? undefined : search(source, marked)));
  }
  return known.get(quotation);
}

function search(source: Source, quotation: string): Place | undefined {
  const { text, cuts } = runningText(source);
  const [running] = spansOf(quotation, text);
  if (running) {
    const cut = cuts.findLast(({ resumes }) => resumes <= running.start);
    return { at: running.start + (cut ? cut.end - cut.resumes : 0), isStruck: false };
  }
  const spans = cuts.length > 0 ? spansOf(quotation, source.text) : [];
  const isOwnedUp = /~~|\[deleted: /.test(quotation);
  const isStruck = spans.some(({ start, end }) =>
    cuts.some((cut) => cut.isStruck && cut.start < end && start < cut.end),
  );
  return spans[0] && { at: spans[0].start, isStruck: isStruck && !isOwnedUp };
}

/** Where each part stands, or nothing if one is missing. An ellipsis may leave words out. */
function spansOf(quotation: string, text: string): { start: number; end: number }[] {
  const spans: { start: number; end: number }[] = [];
  for (const pattern of quotation.split(/…|\.{3}/).flatMap((part) => patternOf(part) ?? [])) {
    pattern.lastIndex = spans.at(-1)?.end ?? 0;
    const match = pattern.exec(text);
    if (!match) return [];
    spans.push({ start: match.index, end: pattern.lastIndex });
  }
  return spans;
}

/** Letter case, spacing and punctuation make no difference, except between digits. */
function patternOf(part: string): RegExp | undefined {
  const words = [...part.matchAll(WORD)].slice(0, MOST_QUOTED_WORDS);
  const body = words
    .map(({ 0: word, index }, at) => {
      const isInFigure = /\d$/.test(words[at - 1]?.[0] ?? "") && /^\d/.test(word);
      const point = isInFigure && /\d([.,])$/.exec(part.slice(0, index))?.[1];
      const gap = point ? `[${point === "," ? `,${CELL_END}` : point}]` : `[^\\p{L}\\p{N}]{${isInFigure ? 1 : 0},20}`;
      return (at > 0 ? gap : "") + (word === "$" ? "\\$" : word);
    })
    .join("");
  const [before, after] = [/^\d/.test(body) ? "(?<!\\d[.,]?)" : "", /\d$/.test(body) ? "(?![.,]?\\d)" : ""];
  return body ? new RegExp(before + body + after, "giu") : undefined;
}
