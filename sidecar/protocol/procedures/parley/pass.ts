import { unmarked } from "../../opening-lines.js";
import { BUT } from "../../vote-words.js";

/** Room for a sentence or two of courtesy. More is a speech. */
const LONGEST_PASS = 240;

const BEGINS =
  /^[^\p{L}\p{N}>]*(?:I(?: will|['’]ll)? )?pass(?: (?:for now|this (?:time|turn|round)))?(?:$| ?[.,:;!(。–—]| -|[\])"”]+\.?$)/iu;
const ENDS = /[.!。:,–—] ?(?:PASS|(?:so )?I(?: will|['’]ll)? [Pp]ass)[.!]?$/;
const SAYS_MORE = new RegExp(`\\?|(?<!\\p{L})(?!with|if|mit|avec|con)${BUT}`, "iu");

/** True of a speech that yields the turn, alone or with a courtesy such as "I have nothing further to add". */
export function isPass(speech: string): boolean {
  if (speech.length > LONGEST_PASS) return false;
  const words = unmarked(speech.replace(/(?<=[\p{L}*])\n/gu, ". "));
  return (BEGINS.test(words) || ENDS.test(words)) && !SAYS_MORE.test(words);
}
