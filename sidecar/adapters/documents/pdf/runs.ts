import { lowered, raised } from "../marks.js";
import type { Piece } from "./pieces.js";

/** Words that stand together on one line: a line of a column, or a cell of a table. */
export interface Run extends Piece {
  /** Some of its letters are printed over others. */
  isOverprinted?: boolean;
  /** More is raised or lowered than a figure, an ordinal's ending or a footnote's sign. */
  isFormula?: boolean;
}

/** TeX prints an accent, steps back, and prints the letter. */
const ACCENTS: Record<string, string> = {
  "´": "\u0301",
  "`": "\u0300",
  "¨": "\u0308",
  ˆ: "\u0302",
  "˜": "\u0303",
  ˇ: "\u030c",
  "¸": "\u0327",
  "˚": "\u030a",
  "˘": "\u0306",
  "˙": "\u0307",
  "˝": "\u030b",
};

const LIST_MARKER = /^([•·◦◼◻–\p{Co}\p{So}-]|\(?(\d{1,3}|[a-z]|[ivx]+)[.)]|\d+(\.\d+)+\.|\.\d+)$/iu;

/** In the order in which the file draws them, which for running text is the order of reading. */
export function runsOf(all: readonly Piece[], isFromTex: boolean): Run[] {
  const groups: { pieces: Piece[]; box: Run }[] = [];
  for (const piece of all) {
    const group = groups.at(-1);
    if (!group || !adjoins(group.box, group.pieces.at(-1) ?? piece, piece)) {
      groups.push({ pieces: [piece], box: { ...piece } });
      continue;
    }
    const { box, pieces } = group;
    // The size of most of the line is its size: a drop capital makes no heading, a footnote mark no small print.
    const isMain =
      piece.text.length > box.text.length &&
      (piece.size > box.size || piece.size < box.size * 0.5 || piece.baseline === box.baseline);
    if (isMain || (piece.size > box.size && box.text.length < 3))
      Object.assign(box, { size: piece.size, baseline: piece.baseline });
    box.isOverprinted ||= !piece.isRightToLeft && piece.left > box.left && box.right - piece.left > piece.size * 0.3;
    box.isCrossed ||= piece.isCrossed;
    box.text += piece.text;
    box.left = Math.min(box.left, piece.left);
    box.right = Math.max(box.right, piece.right);
    box.isRightToLeft ||= piece.isRightToLeft;
    pieces.push(piece);
  }
  const spelt = isFromTex ? withAccents : String;
  return groups.map(({ box, pieces }) => {
    const { text, isFormula } = textOf(pieces, box);
    return { ...box, text: spelt(plainLetters(text)).trim(), isFormula };
  });
}

function adjoins(box: Piece, last: Piece, piece: Piece): boolean {
  const size = Math.max(box.size, piece.size);
  if (box.angle !== piece.angle || Math.abs(box.baseline - piece.baseline) >= size * 0.7) return false;
  const mayGoLeft = box.isRightToLeft || piece.isRightToLeft;
  if (!mayGoLeft && piece.left < last.left - size) return false;
  const gap = Math.max(piece.left - box.right, box.left - piece.right);
  if (
    piece.walls.some(
      (wall) => wall > Math.min(box.right, piece.right) - 0.5 && wall < Math.max(box.left, piece.left) + 0.5,
    )
  )
    return false;
  // A dash or a number before a figure is a cell of its own.
  const isListItem = LIST_MARKER.test(box.text) && /^[\p{L}"“‘(](?!\d)/u.test(piece.text);
  const betweenFigures = /(\d[%)]?|^[–-])$/.test(last.text) && /^[\d$€£(–-]/.test(piece.text);
  // Justified lines stretch the space after a stop or comma the most.
  const betweenClauses = /\p{Ll}{3}[.,;?!]$/u.test(last.text) && /^\p{L}/u.test(piece.text);
  return (
    gap <
    Math.min(size, box.size * 1.5, piece.size * 1.5) *
      (isListItem ? 5 : betweenClauses ? 1.8 : betweenFigures ? 0.5 : 1)
  );
}

function textOf(drawn: Piece[], box: Piece): { text: string; isFormula: boolean } {
  const pieces = box.isRightToLeft ? inReadingOrder(drawn) : drawn;
  const spans: { text: string; shift: number }[] = [];
  for (const [index, piece] of pieces.entries()) {
    const before = pieces[index - 1];
    const gap = before ? Math.max(piece.left - before.right, before.left - piece.right) : 0;
    const startsAnew =
      before?.size !== piece.size && /\p{Ll}$/u.test(before?.text ?? "") && /^\p{Lu}\p{Ll}/u.test(piece.text);
    const space = startsAnew || gap > box.size * 0.15 || (piece.followsSpace && !box.isRightToLeft) ? " " : "";
    const rise = (piece.baseline - box.baseline) / box.size;
    const isShifted =
      piece.size < box.size * 0.9
        ? rise > 0.15 || rise < -0.04
        : Math.abs(rise) > 0.25 && !space && /^\d{1,2}$/.test(piece.text);
    const shift = isShifted ? Math.sign(rise) : 0;
    const span = spans.at(-1);
    const isStacked = before?.size === piece.size && Math.abs(before.baseline - piece.baseline) > piece.size * 0.45;
    if (span?.shift === shift) span.text += (isStacked ? " " : space) + piece.text;
    else spans.push({ text: space + piece.text, shift });
  }
  const marked = spans.map(({ text, shift }, index) => {
    if (shift === 0) return text;
    const runsOn = /^[\p{L}\p{N}]/u.test(spans[index + 1]?.text ?? "");
    return (shift > 0 ? raised : lowered)(text) + (runsOn ? " " : "");
  });
  const isFormula = spans.some(
    ({ text, shift }) => shift !== 0 && !/^\s*([\d,]+|st|nd|rd|th|[®™©*∗†‡]+)\s*$/.test(text),
  );
  return { text: marked.join("").replace(/~~( ?)~~/g, "$1"), isFormula };
}

/** PDF.js orders the letters within a piece, but not the pieces. Words of the other direction keep their own order. */
function inReadingOrder(drawn: Piece[]): Piece[] {
  const weight = (piece: Piece): number => (piece.text.match(/\p{L}/gu)?.length ?? 0) * (piece.isRightToLeft ? 1 : -1);
  const fromRight = drawn.reduce((sum, piece) => sum + weight(piece), 0) > 0;
  const stretches: Piece[][] = [];
  let isAgainst = false;
  for (const piece of drawn.toSorted((one, other) => (one.left - other.left) * (fromRight ? -1 : 1))) {
    const goesAgainst = fromRight ? !piece.isRightToLeft && /[\p{L}\p{N}]/u.test(piece.text) : piece.isRightToLeft;
    if (goesAgainst && isAgainst) stretches.at(-1)?.unshift(piece);
    else stretches.push([piece]);
    isAgainst = goesAgainst;
  }
  return stretches.flat();
}

const withAccents = (text: string): string =>
  text.replace(/([´`¨ˆ˜ˇ¸˚˘˙˝]) ?([a-zı])/gi, (_, accent: string, letter: string) =>
    (letter.replace("ı", "i") + ACCENTS[accent]).normalize(),
  );

/** Fonts map some glyphs to ligatures, joined forms or radicals, which look like the letters but match no search. */
function plainLetters(text: string): string {
  return text
    .replace(/[\ufb00-\ufdff\ufe70-\ufefc\u2f00-\u2fdf]/g, (glyph) => glyph.normalize("NFKC"))
    .replace(/\s+/g, " ")
    .replaceAll("\0", "\ufffd");
}
