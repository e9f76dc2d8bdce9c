import type { Box } from "../order.js";
import { symbolFont } from "../symbols.js";
import { type Drawing, type Font, heightOf, widthOf } from "./drawing.js";
import type { Run } from "./runs.js";

/** One column of level prose in sound fonts is read as it stands. Each of these takes guesswork. */
export const DOUBTS = {
  layout: "columns or tables",
  turned: "turned text",
  overprinted: "overlapping or cut-off text",
  unseen: "hidden or scanned text",
  letters: "unusual fonts or signs",
  script: "right-to-left or Asian scripts",
  maths: "formulas",
  code: "program code (its indents are lost)",
  struck: "struck words",
  form: "form fields",
  drawn: "charts or drawings (not read)",
};

export type Doubts = Partial<Record<keyof typeof DOUBTS, boolean>>;

/** The others are printed right to left, or print some vowels before the letter that they follow. */
const OTHER_SCRIPT =
  /(?![\p{sc=Latn}\p{sc=Grek}\p{sc=Cyrl}\p{sc=Hani}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Zyyy}])\p{L}/u;
/** No character, a loose accent, spaced letters, fused words, or the jumbled case that small capitals can give. */
const ODD_LETTERS =
  /[\ufffd\p{Co}\p{Cc}\p{M}¨¯¸ˆˇ˘-˝]|(?<!\S)([A-Za-z] ){4}[A-Za-z](?!\S)|(?<!\S)[A-Z]?[a-z]{32}|\b\p{Ll}{3,}\p{Lu}{2}/u;
const MATHS = /(?![+<=>|~±×÷−≤≥→∙∗◻◼])[\p{Sm}\u{1d400}-\u{1d7ff}]/u;
const MATHS_FONT = /CM(EX|MI)|Math(?!Symbols)|MT-?Extra/i;
const SIGN_FONT = /Dingbat|Ornament|Rupee|Icons|Awesome|Pi(Std|LT|-|$)/;
const CODE = /[{}]|\w\(\S|\w ?= ?\S|^[a-z_]+:$/;
/** In points. */
const LARGEST_BULLET = 5.5;
const SHORTEST_UNDERLINE = 15;
const NARROWEST_BAND = 400;

export function doubtsOf(runs: readonly Run[], drawing: Drawing): Doubts {
  const text = runs.map((run) => run.text.replace(/^\p{Co} /u, "")).join(" ");
  const count = (words: string): number => words.normalize("NFKC").match(/[\p{L}\p{N}]/gu)?.length ?? 0;
  const isTyped = drawing.fonts.some(({ widths }) => widths.size > 12 && new Set(widths.values()).size === 1);
  return {
    turned: runs.some(({ angle }) => angle !== runs[0]?.angle),
    // PDF.js passes over what is printed beyond the page's edge, and we over what is printed twice.
    overprinted: runs.some((run) => run.isOverprinted) || count(drawing.printed) > count(text),
    unseen: drawing.hasUnseen,
    letters: ODD_LETTERS.test(text) || runs.some(hasJumbledCase) || drawing.fonts.some(isUnsound),
    script: OTHER_SCRIPT.test(text),
    maths:
      MATHS.test(text) || runs.some((run) => run.isFormula) || drawing.fonts.some(({ name }) => MATHS_FONT.test(name)),
    code: isTyped && runs.some((run) => CODE.test(run.text)),
    struck: runs.some((run) => run.isCrossed),
    drawn: hasDrawing(drawing, runs),
  };
}

/** As "RangeRs in the ClassRoom": a letter that is a capital once in a line of small capitals is one throughout. */
function hasJumbledCase({ text }: Run): boolean {
  const within = text.match(/(?<=\p{Ll})\p{Lu}/gu) ?? [];
  const isAlways = (capital: string) => !text.includes(capital.toLowerCase()) && ` ${text}`.includes(` ${capital}`);
  return within.filter(isAlways).length > 2;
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
  // One of two unlike glyphs for a letter is something else, such as a ligature or a small capital.
  const glyphs = [...letters].filter(([, letter]) => /^\p{L}$/u.test(letter));
  const widthByLetter = new Map(glyphs.map(([code, letter]) => [letter, widths.get(code)]));
  const hasTwins = glyphs.some(([code, letter]) => widthByLetter.get(letter) !== widths.get(code));
  // A font that numbers its glyphs as they come, and names none, gives these first.
  const isNumbered = [..."!\"#$%&'()*+"].every(isPlain);
  return (isUnmapped && count(/\S/) > 0) || count(/^\s*$/) > 3 || hasStrays || hasTwins || isNumbered;
}

/** Prose has bullets before its lines, long rules, bands across the page and boxes around words. All else may say something. */
function hasDrawing({ shapes, boxes, rules }: Drawing, runs: readonly Run[]): boolean {
  const beside = ({ top, foot }: Box): Run[] =>
    runs.filter(({ baseline, size }) => baseline < top + size * 0.2 && baseline + size * 0.7 > foot);
  const length = (box: Box): number => Math.max(widthOf(box), heightOf(box));
  const isBullet = (box: Box): boolean =>
    length(box) < LARGEST_BULLET && beside(box).length > 0 && beside(box).every(({ left }) => left > box.left);
  const isEmpty = (box: Box): boolean => !beside(box).some(({ left, right }) => left < box.right && right > box.left);
  return (
    shapes.some((shape) => !isBullet(shape)) ||
    boxes.some((box) => widthOf(box) < NARROWEST_BAND && !isBullet(box) && (isEmpty(box) || length(box) < 16)) ||
    rules.some((rule) => widthOf(rule) > heightOf(rule) && widthOf(rule) < SHORTEST_UNDERLINE && !isBullet(rule))
  );
}
