import { memoize } from "../../../../base/memoize.js";
import { wordsOf } from "./quotations.js";
import type { Evidence } from "./readings.js";

const LEAST_SHARED_QUOTATION = 0.6;
const LEAST_SHARED_TERMS = 0.2;
/** So that "contradicts" and "contradiction" are one term. */
const STEM_LENGTH = 5;
const FILLERS = new Set(
  `the and but not was are has had her his its she who for yet can that this there which with from have been were here
  than they their does text should`.split(/\s+/),
);

interface Finding {
  words: string;
  evidence?: Evidence;
}

const isTerm = (word: string): boolean => !FILLERS.has(word) && (word.length > 2 || /[^a-z]/.test(word));

const vocabularyOf = memoize(({ words, evidence }: Finding) => ({
  quoted: new Set(wordsOf(evidence?.quotation ?? "")),
  terms: new Set(
    wordsOf(words)
      .filter(isTerm)
      .map((word) => word.replace(/(?<=...)(?:s|ed|ing)$/, "").slice(0, STEM_LENGTH)),
  ),
}));

/** As a share of the smaller set. */
const shared = (one: Set<string>, other: Set<string>): number =>
  [...one].filter((word) => other.has(word)).length / Math.max(1, Math.min(one.size, other.size));

/** Whether two findings fault the same words of the same paragraph, in terms that meet. */
export function isSameFinding(one: Finding, other: Finding): boolean {
  if (!one.evidence?.found || !other.evidence?.found || one.evidence.paragraph !== other.evidence.paragraph)
    return false;
  const [first, second] = [vocabularyOf(one), vocabularyOf(other)];
  return (
    shared(first.quoted, second.quoted) >= LEAST_SHARED_QUOTATION &&
    shared(first.terms, second.terms) >= LEAST_SHARED_TERMS
  );
}
