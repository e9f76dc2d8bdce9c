import type { Listed } from "./clauses.js";
import { anyOf, courtesyOf, simplified } from "./phrases.js";

/** A seat states its question near the start of its words. */
const QUESTION_CHARACTERS = 1000;
const YES_OR_NO_QUESTION =
  /(?:^|[.?!:,\n] *)(?:do|does|did|is|are|was|were|can|could|will|would|should|have|has|must)\b[^.?!]*\?/i;
const OPEN_QUESTION = /\b(?:what|which|how|who|where|when|why)\b/i;
const WANTS_A_FIGURE = /\bhow (?:many|much|big|large|long|old|often)\b|\bbudget\b/i;
const FIGURE =
  /(?<![\p{L}\d])\d+|\b(?:two|three|four|five|six|ten|dozen|(?:twen|thir|for|fif)ty|hundred|thousand)s?\b/giu;
const REQUEST =
  /^\W*(?:what|why|how|which|who|where|explain|write|tell|show|give|list|compare|make|help|can you|please|let'?s|i don'?t (?:understand|get|follow))\b/i;
const COMMON = anyOf(
  "what|which|many|much|will|would|does|have|with|that|this|your|there|should|from|they|chair|only|keep|private",
  "about|around|roughly|approximately|maybe|most|least",
);

const start = ({ text }: Listed): string => text.slice(0, QUESTION_CHARACTERS);

export const asksYesOrNo = (item: Listed): boolean => YES_OR_NO_QUESTION.test(start(item));

/** Whether a bare yes or no could be meant for it. Neither answers "How many?". */
export const mayTakeVerdict = (item: Listed): boolean =>
  !item.isQuestion || asksYesOrNo(item) || !OPEN_QUESTION.test(start(item));

/** Thanks answer no question, and nor does a request of the person's own. */
export const couldAnswer = (words: string): boolean => !courtesyOf(words) && !REQUEST.test(simplified(words));

/** The seat's question that free words answer. Among several items, they must bear on that one alone. */
export function itemAnswered(words: string, among: readonly Listed[]): Listed | undefined {
  const [item, rival] = among.length === 1 ? among : among.filter((each) => bearsOn(words, each, among));
  return item?.isQuestion && !rival && couldAnswer(words) ? item : undefined;
}

const keywords = (text: string): string[] =>
  Array.from(
    simplified(text)
      .replace(COMMON, " ")
      .matchAll(/\p{L}{4,}\d*/gu),
    ([word]) => word.replace(/s$/, ""),
  );

/** Whether the words name what a change would do away with, as RAIDZ1 in "RAIDZ2 in place of RAIDZ1". */
export function namesTheOldWay(words: string, item: Listed): boolean {
  const old = keywords(/\b(?:in place of|instead of|rather than|not|replace) ([^,.]+)/i.exec(start(item))?.[1] ?? "");
  return keywords(words).some((word) => old.includes(word));
}

function bearsOn(words: string, item: Listed, among: readonly Listed[]): boolean {
  const [said, own] = [keywords(words), keywords(start(item))];
  const shared = said.filter((word) => own.includes(word));
  const figures: string[] = words.match(FIGURE) ?? [];
  if (!item.isQuestion) return shared.length > 0 || figures.includes(item.id);
  if (!WANTS_A_FIGURE.test(start(item))) return shared.length > 0;
  if (shared.length > 0) return figures.length > 0;
  const isNoItem = figures.some((figure) => !among.some(({ id }) => id === figure));
  return isNoItem && said.length < 2 && !/^(?:yes|no|accept|reject)\b/i.test(words);
}
