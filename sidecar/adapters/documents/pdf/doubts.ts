import type { Box } from "../order.js";
import { symbolFont } from "../symbols.js";
import { type Drawing, type Font, heightOf, isTex, widthOf } from "./drawing.js";
import type { Run } from "./runs.js";

/** What may be wrong with the text of some pages. */
export const DOUBTS = {
  blank: "No text was found on PAGES. A scan needs text recognition (OCR) first.",
  recognised:
    "The text on PAGES is not the print itself but an unseen layer, as from text recognition (OCR), and may have mistakes.",
  table: "The columns of a table or form on PAGES could not be told apart, and are kept by spacing only.",
  headings:
    "Some headings of a table on PAGES span several columns or stand apart, and may not be over the right ones.",
  merged: "Some cells of a table on PAGES span several rows, and are given in only one of them.",
  continued:
    "A table on PAGES is read in parts with different numbers of columns, so its cells may not line up with the header.",
  order: "The columns or boxes of text on PAGES may be out of order.",
  letters: "Some letters or signs on PAGES could not be read, or may be wrong.",
  script: "Letters or words in a right-to-left, upright or Indian script on PAGES may be out of order.",
  form: "What was filled in on PAGES is listed after the page's text, by the names of the fields, not beside its labels.",
  doubled: "Letters on PAGES are printed over each other, so words or figures may be doubled.",
  spaced: "Some words on PAGES are read with spaces between their letters.",
  struck: "A line is drawn through words on PAGES. They are marked ~~so~~, but the marks may be a word out.",
  chart: "A chart on PAGES is not read, only its labels.",
  drawn:
    "What is drawn on PAGES, such as a chart, a diagram, a tick box or a logo, is not read. Its labels may be out of order.",
  maths: "Equations on PAGES may have lost their shape.",
};

export type Doubts = Partial<Record<keyof typeof DOUBTS, boolean>>;

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]{2}/u;
/** These print some vowels before the letter that they follow. */
const REORDERED = /[\u0900-\u0dff\u1000-\u109f\u1780-\u17ff]/;
const SIGN_FONT = /Dingbat|Ornament|Rupee|Icons|Awesome|Pi(Std|LT|-|$)/;
/** In points. A smaller shape is a bullet. */
const SMALLEST_SHAPE = 5.5;
const LARGEST_TICK_BOX = 16;

export function doubtsOf(runs: readonly Run[], drawing: Drawing): Doubts {
  const holds = (signs: RegExp): boolean => runs.some((run) => signs.test(run.text.replace(/^\p{Co} /u, "")));
  const chart = hasAxis(runs) || hasBars(drawing, runs);
  const isBroken = (run: Run, index: number): boolean =>
    RIGHT_TO_LEFT.test(run.text) && Math.abs((runs[index - 1]?.baseline ?? 0) - run.baseline) < 1;
  return {
    recognised: drawing.unseen > 20,
    doubled: runs.some((run) => run.isOverprinted),
    spaced: holds(/(?<!\S)([A-Za-z] ){4}[A-Za-z](?!\S)/),
    struck: runs.some((run) => run.isCrossed),
    chart,
    drawn: !chart && hasFigure(drawing, runs),
    letters:
      holds(/[\ufffd\p{Co}\p{Cc}]/u) ||
      drawing.fonts.some(isUnsound) ||
      hasUnderscore(drawing, runs) ||
      hasDrawnSign(drawing, runs),
    // PDF.js turns round the letters of a ligature with the rest of a right-to-left line.
    script:
      holds(REORDERED) ||
      runs.some(isBroken) ||
      drawing.fonts.some(({ letters }) => [...letters.values()].some((each) => RIGHT_TO_LEFT.test(each))),
    maths:
      holds(/[∑∏∫√∂\u{1d400}-\u{1d7ff}]/u) ||
      drawing.fonts.some(({ name }) => /CMEX|MathExt|MT-?Extra/i.test(name)) ||
      hasFraction(drawing, runs),
  };
}

/** Whether some of a font's glyphs are likely to be taken for the wrong letters. */
function isUnsound({ name, isUnmapped, isComposite, letters, widths }: Font): boolean {
  const count = (kind: RegExp): number => [...letters.values()].filter((letter) => kind.test(letter)).length;
  // PDF.js gives no glyphs for a font that it cannot load.
  if (letters.size === 0) return name === "";
  if (symbolFont(name)) return isComposite && !/symbol/i.test(name) && count(/[!-\xff]/) > 0;
  if (SIGN_FONT.test(name)) return count(/[!-~]/) > 0;
  const isPlain = (sign: string): boolean => letters.get(sign.charCodeAt(0)) === sign;
  const codes = [...letters.keys()]
    .map((code) => String.fromCharCode(code))
    .filter((sign) => /[A-Za-z\d.,]/.test(sign));
  const strays = codes.filter((sign) => !isPlain(sign)).length;
  const hasStrays = strays > 0 && codes.length > strays * 4;
  // The one glyph for fi may be given as i alone, and is far wider than the true i.
  const small = [...letters].filter(([, letter]) => /^[a-z]$/.test(letter));
  const hasCutLigature = small.some(([code, letter]) =>
    small.some(([other, same]) => same === letter && (widths.get(code) ?? 0) > (widths.get(other) || Number.NaN) * 1.4),
  );
  // A font that numbers its glyphs as they come, and names none, gives these first.
  const isNumbered = [..."!\"#$%&'()*+"].every(isPlain);
  return (isUnmapped && count(/\S/) > 0) || count(/^\s*$/) > 3 || hasStrays || hasCutLigature || isNumbered;
}

/** A shape as small as a letter, in or just after a line of text. Before a line it would be a bullet. */
function hasDrawnSign({ shapes }: Drawing, runs: readonly Run[]): boolean {
  const isIn = (shape: Box, { left, right, baseline, size }: Run): boolean =>
    shape.left > left &&
    shape.left < right + size * 1.5 &&
    shape.foot > baseline - size * 0.3 &&
    shape.top < baseline + size &&
    widthOf(shape) < size;
  return shapes.some((shape) => runs.some((run) => isIn(shape, run)));
}

/** TeX draws an underscore as a short rule. */
function hasUnderscore({ rules, fonts }: Drawing, runs: readonly Run[]): boolean {
  const isOn = (rule: Box, run: Run): boolean =>
    Math.abs(rule.foot - run.baseline) < 0.5 &&
    widthOf(rule) < run.size * 0.6 &&
    rule.left > run.left &&
    rule.right < run.right;
  return fonts.some(isTex) && rules.some((rule) => runs.some((run) => isOn(rule, run)));
}

/** A chart's scale: lone numbers in even steps, drawn one after another from 0. */
function hasAxis(runs: readonly Run[]): boolean {
  const values = runs.map(({ text }) =>
    /^[$€£]?[\d.,]+ ?%?$/.test(text) ? Number(text.replace(/\D/g, "")) : Number.NaN,
  );
  const counts = (at: number, way: number): boolean => {
    const step = values[at + way] ?? 0;
    return step > 0 && [2, 3].every((times) => values[at + way * times] === step * times);
  };
  return values.some((value, at) => value === 0 && (counts(at, 1) || counts(at, -1)));
}

const isEmpty = (box: Box, runs: readonly Run[]): boolean =>
  !runs.some(
    (run) => run.left < box.right && run.right > box.left && run.baseline >= box.foot - 1 && run.baseline < box.top,
  );

/** Filled boxes with no words in them, equally thick, that reach from one line to different lengths. */
function hasBars({ boxes }: Drawing, runs: readonly Run[]): boolean {
  const bars = boxes.filter((box) => box.isFilled && isEmpty(box, runs));
  const lengths = new Map<string, Set<number>>();
  for (const bar of bars) {
    const [width, height] = [Math.round(widthOf(bar)), Math.round(heightOf(bar))];
    for (const [key, length] of [
      [`up ${Math.round(bar.foot)} ${width}`, height],
      [`across ${Math.round(bar.left)} ${height}`, width],
    ] as const)
      lengths.set(key, (lengths.get(key) ?? new Set()).add(length));
  }
  return runs.every(({ angle }) => angle === 0) && [...lengths.values()].some(({ size }) => size > 2);
}

function hasFigure({ boxes, shapes }: Drawing, runs: readonly Run[]): boolean {
  const isSquare = (box: Box): boolean =>
    Math.abs(widthOf(box) - heightOf(box)) < 1 && widthOf(box) >= SMALLEST_SHAPE && widthOf(box) <= LARGEST_TICK_BOX;
  return (
    shapes.some((shape) => Math.max(widthOf(shape), heightOf(shape)) >= SMALLEST_SHAPE) ||
    boxes.some((box) => isSquare(box) && isEmpty(box, runs))
  );
}

/** A short rule with text centred close above and close below it, and about as wide as the wider of the two. */
function hasFraction({ rules }: Drawing, runs: readonly Run[]): boolean {
  return rules.some((rule) => {
    const isCentred = (run: Run): boolean =>
      Math.abs(run.left + run.right - rule.left - rule.right) < 3 && run.right - run.left < widthOf(rule) + 2;
    const below = runs.find(
      (run) => isCentred(run) && run.baseline < rule.foot && rule.foot - run.baseline < run.size * 1.1,
    );
    const above =
      below &&
      runs.find(
        (run) =>
          run.right > rule.left &&
          run.left < rule.right &&
          run.baseline > rule.top &&
          run.baseline - rule.top < run.size * 0.6,
      );
    return (
      !!above &&
      below.walls.length === 0 &&
      widthOf(rule) < Math.max(above.right - above.left, below.right - below.left) + 4
    );
  });
}
