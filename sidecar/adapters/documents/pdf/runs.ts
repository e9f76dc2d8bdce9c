import { lowered, raised } from "../marks.js";
import type { Line } from "./paragraphs.js";

/** A piece of text as PDF.js gives it. */
export interface Item {
  str: string;
  dir: string;
  width: number;
  transform: number[];
}

/** Words that stand together on one line: a line of a column, or a cell of a table. */
export interface Run extends Line {
  /** In whole degrees. Its place is measured along and across that direction. */
  angle: number;
  /** Some of its letters are printed over others. */
  isOverprinted?: boolean;
}

interface Piece extends Run {
  isRightToLeft: boolean;
  followsSpace: boolean;
}

const LIST_MARKER = /^([•●◦▪–\p{Co}]|\(?(\d{1,3}|[a-z]|[ivx]+)[.)]|\d+(\.\d+)+\.|\.\d+)$/iu;

/** In the order in which the file draws them, which for running text is the order of reading. */
export function runsOf(items: readonly Item[]): Run[] {
  const groups: { pieces: Piece[]; box: Piece }[] = [];
  for (const piece of piecesOf(items)) {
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
    box.isOverprinted ||=
      !piece.isRightToLeft &&
      piece.text.length > 1 &&
      piece.left > box.left &&
      box.right - piece.left > piece.size * 0.7;
    box.text += piece.text;
    box.left = Math.min(box.left, piece.left);
    box.right = Math.max(box.right, piece.right);
    box.isRightToLeft ||= piece.isRightToLeft;
    pieces.push(piece);
  }
  return groups.map(({ box, pieces }) => ({ ...box, text: plainLetters(textOf(pieces, box)).trim() }));
}

function* piecesOf(items: readonly Item[]): Generator<Piece> {
  const drawn = new Map<string, Piece[]>();
  let followsSpace = false;
  for (const { str: text, dir, width, transform } of items) {
    if (text.trim() === "") {
      followsSpace ||= text !== "";
      continue;
    }
    const [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0] = transform;
    const turn = Math.atan2(b, a);
    const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
    const left = x * cos + y * sin;
    const size = Math.round(Math.abs(d * cos - c * sin) * 2) / 2;
    const place = { left, right: left + width, baseline: y * cos - x * sin, angle: Math.round((turn * 180) / Math.PI) };
    const piece = { ...place, text, size, isRightToLeft: dir === "rtl", followsSpace };
    // Some programs make bold type by printing the same words again, a hair to the side.
    const same = drawn.get(text) ?? [];
    const slack = Math.min(size * 0.1, width * 0.3);
    if (same.slice(-50).some((other) => Math.hypot(other.left - left, other.baseline - piece.baseline) <= slack))
      continue;
    same.push(piece);
    drawn.set(text, same);
    followsSpace = false;
    yield piece;
  }
}

function adjoins(box: Piece, last: Piece, piece: Piece): boolean {
  const size = Math.max(box.size, piece.size);
  if (box.angle !== piece.angle || Math.abs(box.baseline - piece.baseline) >= size * 0.7) return false;
  const mayGoLeft = box.isRightToLeft || piece.isRightToLeft;
  if (!mayGoLeft && piece.left < last.left - size) return false;
  const gap = Math.max(piece.left - box.right, box.left - piece.right);
  const betweenFigures = /\d$/.test(last.text) && /^[\d$€£-]/.test(piece.text);
  // Justified lines stretch the space after a stop or comma the most.
  const betweenClauses = /\p{Ll}{3}[.,;?!]$/u.test(last.text) && /^\p{L}/u.test(piece.text);
  return gap < size * (LIST_MARKER.test(box.text) ? 5 : betweenClauses ? 1.8 : betweenFigures ? 0.5 : 1);
}

function textOf(drawn: Piece[], box: Piece): string {
  const pieces = box.isRightToLeft ? inReadingOrder(drawn) : drawn;
  const spans: { text: string; shift: number }[] = [];
  for (const [index, piece] of pieces.entries()) {
    const before = pieces[index - 1];
    const gap = before ? Math.max(piece.left - before.right, before.left - piece.right) : 0;
    const startsAnew =
      before?.size !== piece.size && /\p{Ll}$/u.test(before?.text ?? "") && /^\p{Lu}\p{Ll}/u.test(piece.text);
    const space = startsAnew || gap > box.size * 0.15 || (piece.followsSpace && !box.isRightToLeft) ? " " : "";
    const rise = (piece.baseline - box.baseline) / box.size;
    const shift = piece.size < box.size * 0.9 && (rise > 0.15 || rise < -0.08) ? Math.sign(rise) : 0;
    const span = spans.at(-1);
    if (span?.shift === shift) span.text += space + piece.text;
    else spans.push({ text: space + piece.text, shift });
  }
  const marked = spans.map(({ text, shift }, index) => {
    if (shift === 0) return text;
    const runsOn = /^[\p{L}\p{N}]/u.test(spans[index + 1]?.text ?? "");
    return (shift > 0 ? raised : lowered)(text) + (runsOn ? " " : "");
  });
  return marked.join("");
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

/** Fonts map some glyphs to ligatures, joined forms or radicals, which look like the letters but match no search. */
function plainLetters(text: string): string {
  return text
    .replace(/[\ufb00-\ufdff\ufe70-\ufefc\u2f00-\u2fdf]/g, (glyph) => glyph.normalize("NFKC"))
    .replaceAll("\0", "\ufffd");
}
