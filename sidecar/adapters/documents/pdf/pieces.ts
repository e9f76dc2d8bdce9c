import { struck } from "../marks.js";
import type { Box } from "../order.js";
import { shownIn, symbolFont } from "../symbols.js";
import { type Drawing, type Font, heightOf, turned, widthOf } from "./drawing.js";
import type { Line } from "./paragraphs.js";

/** A piece of text as PDF.js gives it. */
export interface Item {
  str: string;
  dir: string;
  width: number;
  transform: number[];
  fontName: string;
}

export interface Piece extends Line {
  /** In whole degrees. Its place is measured along and across that direction. */
  angle: number;
  isRightToLeft: boolean;
  followsSpace: boolean;
  /** Where upright rules cross its line. */
  walls: number[];
  /** A level rule runs through it. */
  isCrossed?: boolean;
}

/** How many letters on each side find a place in the text. */
const CONTEXT = 8;

/** The page's text with what its drawing adds: signs for the letters of symbol fonts, cuts at rules, and strikes. */
export function piecesOf(items: readonly Item[], drawing: Drawing): Piece[] {
  const pieces = [...placed(withSigns(withHyphens(items, drawing.printed), drawing.fonts))];
  const rules = new Map(
    [...new Set(pieces.map(({ angle }) => angle))]
      .filter((angle) => angle % 90 === 0)
      .map((angle) => [angle, drawing.rules.map((rule) => turned(rule, angle))]),
  );
  return pieces.flatMap((piece) => {
    const { baseline, size, angle } = piece;
    const crossing =
      rules.get(angle)?.filter(({ top, foot }) => top > baseline + size * 0.15 && foot < baseline + size * 0.45) ?? [];
    const walls = crossing
      .filter((rule) => heightOf(rule) > Math.max(size * 0.9, widthOf(rule)))
      .map(({ left, right }) => (left + right) / 2);
    const strikes = crossing.filter(
      (rule) =>
        widthOf(rule) > heightOf(rule) &&
        rule.left < piece.right &&
        rule.right > piece.left &&
        endsInText(rule, piece, pieces),
    );
    return cutAtWalls({ ...piece, walls }).map((part) => withStrikes(part, strikes));
  });
}

/** Some fonts give their hyphen as a soft one, which PDF.js drops: 1-12 would be 112. Each goes back between its neighbours. */
function withHyphens(items: readonly Item[], printed: string): readonly Item[] {
  if (!printed.includes("\u00ad")) return items;
  const letters = items.flatMap(({ str }, item) =>
    str.split("").flatMap((letter, at) => (letter.trim() ? [{ letter, item, at }] : [])),
  );
  const text = letters.map(({ letter }) => letter).join("");
  const stretches = printed.replace(/[\ufb00-\ufb06]/g, (glyph) => glyph.normalize("NFKC")).split("\u00ad");
  const texts = items.map(({ str }) => str.split(""));
  let from = 0;
  for (const [index, after] of stretches.slice(1).entries()) {
    const before = stretches[index]?.slice(-CONTEXT) ?? "";
    const found = text.indexOf(before + after.slice(0, CONTEXT), from);
    if (found < 0) continue;
    from = found + before.length;
    // A minus sign goes with the figure after it.
    const [last, next] = [letters[from - 1], letters[from]];
    const leads =
      !last ||
      (/\d/.test(next?.letter ?? "") &&
        !/\p{L}/u.test(last.letter) &&
        (last.item !== next?.item || next.at > last.at + 1));
    const { item = 0, at = 0 } = (leads ? next : last) ?? {};
    const letter = texts[item]?.[at];
    texts[item]?.splice(at, 1, leads ? `-${letter}` : `${letter}-`);
  }
  return items.map((item, index) => ({ ...item, str: texts[index]?.join("") ?? "" }));
}

/** PDF.js names fonts apart for text and for drawing, so a font is known by the letters that it prints on the page. */
function withSigns(items: readonly Item[], fonts: Font[]): readonly Item[] {
  const keyOf = (text: string): string => [...new Set(text.replace(/\s/g, ""))].sort().join("");
  const symbols = new Map(
    fonts.filter(({ name }) => symbolFont(name)).map((font) => [keyOf([...font.letters.values()].join("")), font]),
  );
  if (symbols.size === 0) return items;
  const printed = new Map<string, string>();
  for (const { fontName, str } of items) printed.set(fontName, (printed.get(fontName) ?? "") + str);
  const byId = new Map([...printed].map(([id, text]) => [id, symbols.get(keyOf(text))]));
  return items.map((item) => {
    const { name = "", isComposite } = byId.get(item.fontName) ?? {};
    // A private character is a key of the font. So is a letter, unless it is a glyph's number or PDF.js has mapped it.
    const str = item.str.replace(isComposite || /symbol/i.test(name) ? /\p{Co}/gu : /./gu, (sign) =>
      shownIn(name, sign),
    );
    return { ...item, str };
  });
}

function* placed(items: readonly Item[]): Generator<Piece> {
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
    const piece = { ...place, text, size, isRightToLeft: dir === "rtl", followsSpace, walls: [] };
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

/** A strike begins and ends with words. A table's rule or a chart's grid runs on past them. */
function endsInText(rule: Box, { baseline, size }: Piece, pieces: Piece[]): boolean {
  const line = pieces.filter((other) => Math.abs(other.baseline - baseline) < size * 0.3);
  return [rule.left, rule.right].every((end) =>
    line.some(({ left, right }) => end > left - size * 0.6 && end < right + size * 0.6),
  );
}

/** PDF.js gives no places for single letters, so they are taken to be equally wide. */
const placeAt = ({ left, right, text, isRightToLeft }: Piece, index: number): number =>
  left + (right - left) * (isRightToLeft ? 1 - index / text.length : index / text.length);

/** PDF.js joins the cells of a tight table. */
function cutAtWalls(piece: Piece): Piece[] {
  const { text, size } = piece;
  const wall = Math.min(
    ...piece.walls.filter((each) => each > piece.left + size * 0.3 && each < piece.right - size * 0.3),
  );
  if (wall === Number.POSITIVE_INFINITY || piece.isRightToLeft) return [piece];
  const distance = (index: number): number => Math.abs(placeAt(piece, index + 0.5) - wall);
  const [space] = [...text.matchAll(/ /g)]
    .map(({ index }) => index)
    .sort((one, other) => distance(one) - distance(other));
  if (!space || distance(space) > size) return [piece];
  const rest = { ...piece, text: text.slice(space + 1), left: wall + 0.1, followsSpace: true };
  return [{ ...piece, text: text.slice(0, space), right: wall - 0.1 }, ...cutAtWalls(rest)];
}

function withStrikes(piece: Piece, strikes: Box[]): Piece {
  if (strikes.length === 0) return piece;
  const text = piece.text.replace(/\S+/g, (word, index: number) => {
    const middle = placeAt(piece, index + word.length / 2);
    return strikes.some(({ left, right }) => left < middle && middle < right) ? struck(word) : word;
  });
  return { ...piece, text, isCrossed: true };
}
