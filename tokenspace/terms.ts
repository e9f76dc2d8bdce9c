import { stemmer } from "stemmer";

const STOP_WORDS = new Set(
  `a about above after again against all also am an and any are as at be because been before being below between both but
  by can could did do does doing down during each few for from further had has have having he her here hers herself him
  himself his how i if in into is it its itself just me more most my myself no nor not of off on once only or other our
  ours ourselves out over own same she should so some such than that the their theirs them themselves then there these
  they this those through to too under until up very was we were what when where which while who whom whose why will
  with would you your yours yourself yourselves`.split(/\s+/),
);

const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}ー";
const UNSPACED_RUN = new RegExp(`[${UNSPACED}]+`, "gu");
const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]{0,63}/gu;
const ACCENTS = /[\u0300-\u036f]/g;
const CONTRACTIONS = /\b[a-z]{1,6}n['’]t\b|['’](?:s|d|m|ll|re|ve)\b/g;

/**
 * The words by which a text is found: without case, accents or stop words, and stemmed.
 * Stored passages hold the result, so a change here needs a new version of the store.
 */
export function termsOf(text: string): string[] {
  const plain = text.normalize("NFKD").replace(ACCENTS, "").normalize("NFC").toLowerCase();
  const words = plain.replace(CONTRACTIONS, " ").replace(UNSPACED_RUN, pairs).match(WORD) ?? [];
  return words.filter((word) => !STOP_WORDS.has(word)).map(stemmer);
}

/** Scripts that do not set words apart are found by their pairs of characters. */
function pairs(run: string): string {
  const characters = [...run];
  const found = characters.slice(1).map((character, index) => characters[index] + character);
  return ` ${found.join(" ") || run} `;
}
