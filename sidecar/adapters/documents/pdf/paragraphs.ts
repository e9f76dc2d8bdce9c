import { BREAK, CONJUNCTION, withWholeWords } from "./hyphens.js";

/** One printed line. Lengths are in points, and `baseline` counts up the page. With no size, it is a block apart. */
export interface Line {
  text: string;
  left: number;
  right: number;
  baseline: number;
  size: number;
}

interface Measures {
  bodySize: number;
  /** From one baseline to the next within a paragraph of body text. */
  leading: number;
  /** Largest first. */
  headingSizes: number[];
}

const LONGEST_HEADING = 120;
/** In type sizes. Shorter lines, as on a receipt, were ended on purpose. */
const NARROWEST_COLUMN = 20;
const SENTENCE_END = /[.!?:…。]["'”’)\]]*$/;
/** The dots that lead to a page number or a price. Such a line fills the column, yet it was ended on purpose. */
const LEADER = /([.·_] ?){5}|(… ?){2}/;

/** A PDF holds only placed lines. Its paragraphs and headings are told from their spacing and size. */
export function layOut(printed: Line[][]): string {
  const measures = measure(printed);
  const pieces: string[] = [];
  let previous: Line | undefined;
  for (const [index, lines] of withoutPageNumbers(printed).entries()) {
    if (printed[index]?.length === 0) {
      pieces.push(`\n\n[Page ${index + 1} has no text: it is scanned or blank.]`);
      previous = undefined;
    }
    const margin = lines.reduce((widest, line) => Math.max(widest, line.right), 0);
    for (const [at, line] of lines.entries()) {
      if (previous && continues(previous, line, margin, measures)) {
        pieces.push(
          joint(previous, line, margin, isWrapped([lines[at - 2], previous, line, lines[at + 1]], margin)),
          line.text,
        );
      } else {
        pieces.push("\n\n", headingMark(line, measures), line.text);
      }
      previous = line;
    }
  }
  return `${withWholeWords(pieces.join("")).replaceAll("\u00ad", "").replace(/^\n+/, "").trimEnd()}\n`;
}

function measure(pages: Line[][]): Measures {
  const lines = pages.flat();
  const bodySize = commonest(lines.map((line) => [line.size, line.size && line.text.length])) ?? 0;
  const drops = lines.flatMap((line, index): [number, number][] => {
    const above = lines[index - 1];
    const isWithinSentence = above?.size === bodySize && line.size === bodySize && !SENTENCE_END.test(above.text);
    return isWithinSentence && above.baseline > line.baseline ? [[Math.round(above.baseline - line.baseline), 1]] : [];
  });
  const large = lines.filter(
    (line) => line.size > 0 && line.size >= bodySize * 1.15 && line.text.length <= LONGEST_HEADING,
  );
  return {
    bodySize,
    leading: commonest(drops) ?? bodySize * 1.2,
    headingSizes: [...new Set(large.map((line) => line.size))].sort((one, other) => other - one),
  };
}

function commonest(weighted: [value: number, weight: number][]): number | undefined {
  const totals = new Map<number, number>();
  for (const [value, weight] of weighted) totals.set(value, (totals.get(value) ?? 0) + weight);
  return [...totals].sort((one, other) => other[1] - one[1])[0]?.[0];
}

function headingMark(line: Line, { headingSizes }: Measures): string {
  const rank = line.text.length <= LONGEST_HEADING ? headingSizes.indexOf(line.size) : -1;
  return rank < 0 ? "" : `${"#".repeat(Math.min(6, rank + 1))} `;
}

function continues(above: Line, line: Line, margin: number, measures: Measures): boolean {
  if (Math.abs(above.size - line.size) > 0.5 || line.size === 0) return false;
  const drop = above.baseline - line.baseline;
  if (headingMark(line, measures) !== "") return drop > 0 && drop < line.size * 1.6;
  const hasEnded = SENTENCE_END.test(above.text);
  const isNewPageOrColumn = drop <= 0;
  if (isNewPageOrColumn) return !hasEnded && (isFull(above, margin) || /^\p{Ll}/u.test(line.text));
  if (drop > Math.min(measures.leading * 1.25, line.size * 2.7)) return false;
  const isIndented = line.left - above.left > line.size * 0.8;
  return !(hasEnded && (isIndented || !isFull(above, margin)));
}

/** The longest line of a list has no room for the next word either, so the lines around it must be as full. */
function isWrapped(
  [before, above, line, after]: [Line | undefined, Line, Line, Line | undefined],
  margin: number,
): boolean {
  const lead = (text: string): number => (/^([\u3000-\u9fff]|\S*)/.exec(text)?.[0].length ?? 0) + 3;
  const isTight = (one: Line, { text, left, right }: Line): boolean =>
    isFull(one, margin) && one.right + (lead(text) * (right - left)) / text.length > margin;
  const isClose = (one: Line, next: Line): boolean =>
    one.size === next.size && Math.abs(one.baseline - next.baseline) < above.baseline - line.baseline + 1;
  const isLoose = (one?: Line, next?: Line): boolean =>
    !!one && !!next && isClose(one, next) && !SENTENCE_END.test(one.text) && !isTight(one, next);
  const isJustified = [before, line].some((other) => other && Math.abs(other.right - above.right) < 0.1);
  if (isJustified && above.right - above.left > above.size * 10) return true;
  return isTight(above, line) && !isLoose(before, above) && !isLoose(line, after);
}

/** A break that is kept does prose no harm, but a lost one mixes the entries of a list. So a capital or a figure starts a line. */
function joint(above: Line, line: Line, margin: number, wraps: boolean): string {
  const isUnspaced = /[\u3000-\u9fff]$/.test(above.text) && wraps;
  if ((isUnspaced || /\p{L}-$/u.test(above.text)) && /^\p{L}/u.test(line.text)) return BREAK;
  if (
    /\d[-–]$/.test(above.text) &&
    /^[\p{L}\d]/u.test(line.text) &&
    !CONJUNCTION.test(line.text) &&
    isFull(above, margin)
  )
    return "";
  const goesOn = /^(?!\S+[:)](\s|$))[\p{Ll}\p{Lo}]/u.test(line.text);
  return wraps && goesOn && !LEADER.test(above.text) ? " " : "\n";
}

function isFull(line: Line, margin: number): boolean {
  return line.right > margin - line.size * 8 && line.right - line.left > line.size * NARROWEST_COLUMN;
}

/** A bare number at the head or foot of a page is its page number if the page before or after counts on from it. */
function withoutPageNumbers(pages: Line[][]): Line[][] {
  const numbers = pages.map((lines) => [lines[0], lines.at(-1)].filter((line) => line && /^\d{1,4}$/.test(line.text)));
  const countsOn = (line: Line, page: number, step: number): boolean =>
    numbers[page + step]?.some(
      (other) =>
        Number(other?.text) === Number(line.text) + step && Math.abs((other?.baseline ?? 0) - line.baseline) < 2,
    ) ?? false;
  return pages.map((lines, page) =>
    lines.filter((line) => !(numbers[page]?.includes(line) && (countsOn(line, page, 1) || countsOn(line, page, -1)))),
  );
}
