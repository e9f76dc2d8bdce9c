import { oneLine, paragraphs } from "../../../../base/text.js";
import type { Correction } from "../../events.js";
import { bare, linesOf } from "../../fences.js";
import { type Figure, figuresIn, valuesIn } from "../../figures.js";
import { firstQuotation, holds } from "../../quotation.js";

const MOST_CORRECTIONS = 12;
/** Plain prose is searched for corrections this far. */
const PROSE_LENGTH = 20_000;

const BEST = /^BEST(?: statement)?\s?[:=]?\s*\(?([A-Z]{1,2})(?![\p{L}\p{N}'’])/u;
const CORRECTION =
  /^(?:CORRECTION|Correction)(?: to| for| on)?(?: [Ss]tatement)? \(?([A-Z]{1,2})\)?\s?[:：–—-]?\s*(.*)/u;
const FAULTS =
  /(?<!\p{L})(?:wrong|incorrect|errors?|mistak\p{L}+|miscalculat\p{L}+|corrections?|typo|bug|should (?:be|read)|falsch\p{L}*|irrt|fehler|korrektur\p{L}*|überholt|faux|fausse|erreur|erróne[oa]|incorrect[oa]|errat[oa]|sbagliat[oa]|errad[oa]|ошиб\p{L}+|неверн\p{L}+)(?!\p{L})|错误|有误|誤り|間違/iu;
const DENIES_FAULTS = /(?<!\p{L})(?:no|not any|nothing|without|kein\p{L}*|nichts|aucune?|sans|sin)(?: \p{L}+){0,2} $/iu;
/** What stands between two figures when the first is the right one, and when the second is. */
const RIGHT_THEN_WRONG =
  /^\P{N}{0,24}?(?<!\p{L})(?:not|instead of|rather than|nicht|statt|au lieu de|pas|en vez de|не) \P{N}{0,3}$/iu;
const WRONG_THEN_RIGHT = /^\P{N}{0,48}?(?:should (?:be|read)|sondern|devrait être|debería ser|→|->) ?\P{N}{0,3}$/iu;

/** A capital alone, but not the article that begins "A figure is wrong", nor "I". */
const LETTER = /(?<![\p{L}\p{N}])[A-HJ-Z](?![\p{L}\p{N}])(?<!^A(?= (?!is |has |was )\p{Ll}))/gu;
const CLAUSE_END = /(?<=[.!?。])\s+(?=\p{Lu})|[;—–] |,? (?:but|while|whereas) /u;
/** A paragraph, or one entry of a list or a table. */
const UNIT_END = /\n{2,}|\n(?=\s*(?:[-*•|]|\d+\.) )/;

interface Target {
  letter: string;
  text: string;
}

/** What a review says besides its disposition. */
export interface Remarks {
  best?: string;
  corrections?: Correction[];
}

/** A figure that these words replace in so many words, as in "$181,758, not $201,758". */
function namedSwap(words: string, isWrong: (figure: Figure) => boolean): Correction["figure"] {
  const figures = figuresIn(words);
  for (const [index, second] of figures.entries()) {
    const first = figures[index - 1];
    if (!first || first.value === second.value) continue;
    const between = words.slice(first.index + first.text.length, second.index);
    if (isWrong(second) && RIGHT_THEN_WRONG.test(between)) return { from: second.text, to: first.text };
    if (isWrong(first) && WRONG_THEN_RIGHT.test(between)) return { from: first.text, to: second.text };
  }
  return undefined;
}

/** The one figure of the quoted words that the correction replaces, if that is plain. */
function replacedFigure(words: string, right: string, given: Set<number>): Correction["figure"] {
  const quoted = valuesIn(words);
  const named = namedSwap(right, ({ value }) => quoted.has(value) && !given.has(value));
  if (named) return named;
  const kept = valuesIn(right);
  const dropped = figuresIn(words).filter(({ value }) => !kept.has(value) && !given.has(value));
  const added = figuresIn(right).filter(({ value }) => !quoted.has(value) && !given.has(value));
  const result = added.find(({ index }) => /=\W{0,4}$/.test(right.slice(0, index)));
  const to = added.length === 1 ? added[0] : result;
  return dropped.length === 1 && dropped[0] && to ? { from: dropped[0].text, to: to.text } : undefined;
}

function fromLine(letter: string, rest: string, targets: readonly Target[], given: Set<number>): Correction[] {
  const quotation = firstQuotation(rest);
  const named = targets.find((target) => target.letter === letter);
  if (!named || !rest) return [];
  // Words that the statement does not hold correct nothing, but the line is still the seat's word on it.
  if (!quotation?.after || !holds(named.text, quotation.words)) return fromProse(rest, [named], given, true);
  const { words, after: right } = quotation;
  return [{ letter, words, right, figure: replacedFigure(words, right, given) }];
}

/** The statement that a clause faults: the one letter before the word that faults, or else the first after it. */
function faultedIn(clause: string): string | undefined {
  const cue = FAULTS.exec(clause);
  if (!cue || DENIES_FAULTS.test(clause.slice(0, cue.index))) return undefined;
  const before = new Set(clause.slice(0, cue.index).match(LETTER));
  return before.size > 1 ? undefined : ([...before][0] ?? clause.slice(cue.index).match(LETTER)?.[0]);
}

/** Many reviews correct in plain prose. Such a paragraph stands beside the statement whole, as the seat wrote it. */
function fromProse(paragraph: string, targets: readonly Target[], given: Set<number>, named = false): Correction[] {
  const swaps = targets.flatMap(({ letter, text }): Correction[] => {
    const stated = valuesIn(text);
    const figure = namedSwap(paragraph, ({ value }) => stated.has(value) && !given.has(value));
    return figure && !stated.has(figuresIn(figure.to)[0]?.value ?? 0) ? [{ letter, right: paragraph, figure }] : [];
  });
  if (swaps.length > 0) return swaps;
  const letters = paragraph.split(CLAUSE_END).map(faultedIn);
  return targets.flatMap(({ letter }) => (named || letters.includes(letter) ? [{ letter, right: paragraph }] : []));
}

/** `given` is what the seats were asked, whose figures no review can replace. */
export function readRemarks(review: string, targets: readonly Target[], given: string): Remarks {
  const fixed = valuesIn(given);
  const corrections: Correction[] = [];
  const prose: string[] = [];
  let best: string | undefined;
  for (const { text, code } of linesOf(review.slice(0, PROSE_LENGTH))) {
    const line = code || /^\s*>/.test(text) ? "" : bare(text);
    const [, letter, rest = ""] = CORRECTION.exec(line) ?? [];
    best ??= BEST.exec(line)?.[1];
    if (letter) corrections.push(...fromLine(letter, rest, targets, fixed));
    prose.push(line && !letter ? text : "");
  }
  for (const paragraph of prose.join("\n").split(UNIT_END))
    corrections.push(...fromProse(oneLine(paragraph), targets, fixed));
  return {
    best: targets.some(({ letter }) => letter === best) ? best : undefined,
    corrections: corrections.length > 0 ? corrections.slice(0, MOST_CORRECTIONS) : undefined,
  };
}

/** The `best` and `corrections` of a reply under a schema, as the lines that they stand for. */
export function remarkLines({ best, corrections }: Record<string, unknown>): string {
  const lines = (Array.isArray(corrections) ? corrections : []).flatMap((entry: Record<string, unknown> | null) => {
    const { statement, words, right } = entry ?? {};
    const isWhole = typeof statement === "string" && typeof words === "string" && typeof right === "string";
    return isWhole ? [`CORRECTION ${statement}: “${oneLine(words).replace(/[“”]/g, '"')}” ${oneLine(right)}`] : [];
  });
  return paragraphs(typeof best === "string" && best && `BEST ${best}`, ...lines);
}
