import { readFileSync } from "node:fs";
import wordListPath from "word-list";

/** Stands where a line ended in a hyphen, until the whole text is known. */
export const BREAK = "\uffff";
const BROKEN_WORD = /(?<![\p{L}-])([\p{L}-]{1,60})-\uffff(\p{L}+)/gu;
const PREFIX = /^(self|well|non|half|cross|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)$/i;

/** As in "pre- and post-war". */
export const CONJUNCTION = /^(and|or|to|und|oder)\b/;
/** Some programs print a space after the one glyph for fi or fl. */
const SPLIT_LIGATURE = /(?<![\p{L}-])(\p{L}{0,30}f[il]) (\p{Ll}+)/gu;

let english: Set<string> | undefined;

function isEnglish(word: string): boolean {
  english ??= new Set(readFileSync(wordListPath, "utf8").split("\n"));
  return english.has(word.toLowerCase());
}

/** A hyphen at a line's end goes, unless the rest of the text or the words themselves show it to belong. */
export function withWholeWords(text: string): string {
  const known = new Set(
    text
      .replace(BROKEN_WORD, " ")
      .toLowerCase()
      .match(/[\p{L}-]+/gu),
  );
  const has = (word: string): boolean => known.has(word.toLowerCase());
  const isWord = (word: string): boolean => word.length > 2 && (has(word) || isEnglish(word));
  function belongs(head: string, tail: string): boolean {
    if (has(head + tail)) return false;
    if (has(`${head}-${tail}`) || head.includes("-") || head.length === 1 || !/^\p{Ll}/u.test(tail)) return true;
    return (
      !isEnglish(head + tail) &&
      (PREFIX.test(head) || /\p{Lu}$/u.test(head) || (head.length > 3 && isWord(head) && isWord(tail)))
    );
  }
  function joined(_: string, head: string, tail: string): string {
    if (CONJUNCTION.test(tail) && !isWord(head + tail)) return `${head}- ${tail}`;
    return head + (belongs(head, tail) ? "-" : "") + tail;
  }
  const whole = text.replace(BROKEN_WORD, joined).replaceAll(BREAK, "");
  return whole.replace(SPLIT_LIGATURE, (all, head: string, tail: string) =>
    isEnglish(head + tail) ? head + tail : all,
  );
}
