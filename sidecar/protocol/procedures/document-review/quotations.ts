import type { Paragraph } from "./chapters.js";

/** The paragraph in which a quotation begins, or undefined if the text does not hold it. */
export type Locate = (quotation: string, near: number) => number | undefined;

const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{Sc}%]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{M}\p{N}]){1,64}/gu;
const OMISSION = /\.\s?\.\s?\.|…/;
/** How much of the text an ellipsis may stand for, in characters. */
const LONGEST_OMISSION = 1500;
const MOST_STARTS_TRIED = 200;

/** The words alone: letter case, quotation marks, dashes, emphasis marks and line ends make no difference. */
export function wordsOf(text: string): string[] {
  return (
    text
      .normalize("NFKC")
      .toLowerCase()
      .replace(/['’‘ʼ\u00ad]/g, "")
      .match(WORD) ?? []
  );
}

/** Of several places that hold a quotation, the first from paragraph `near` onwards is given. */
export function locator(paragraphs: readonly Paragraph[]): Locate {
  const pieces = paragraphs.map((paragraph) => ` ${wordsOf(paragraph.text).join(" ")}`.trimEnd());
  const whole = `${pieces.join("")} `;
  let length = 0;
  const starts = pieces.map((piece) => {
    length += piece.length;
    return length - piece.length;
  });

  return (quotation, near) => {
    const parts = quotation
      .split(OMISSION)
      .map((part) => ` ${wordsOf(part).join(" ")} `)
      .filter((part) => part.trim() !== "");
    const from = starts[near - (paragraphs[0]?.number ?? 1)] ?? 0;
    const at = find(whole, parts, from) ?? find(whole, parts, 0);
    return at === undefined ? undefined : paragraphs[starts.findLastIndex((start) => start <= at)]?.number;
  };
}

function find(whole: string, [first, ...rest]: readonly string[], from: number): number | undefined {
  if (first === undefined) return undefined;
  let at = whole.indexOf(first, from);
  for (let tried = 0; at >= 0 && tried < MOST_STARTS_TRIED; tried++) {
    if (follow(whole, rest, at + first.length - 1)) return at;
    at = whole.indexOf(first, at + 1);
  }
  return undefined;
}

function follow(whole: string, parts: readonly string[], from: number): boolean {
  let end = from;
  for (const part of parts) {
    const gap = whole.slice(end, end + LONGEST_OMISSION + part.length).indexOf(part);
    if (gap < 0) return false;
    end += gap + part.length - 1;
  }
  return true;
}
