import type { Item } from "../protocol/ledger.js";
import {
  anyOf,
  FILLER,
  FINISH,
  holds,
  holdsNoWord,
  LONGEST_PHRASE,
  REVIEW_AGAIN,
  simplified,
  THANKED,
  VERDICTS,
  type Verdict,
} from "./phrases.js";

/** An item as the reader saw it. */
export interface Listed extends Pick<Item, "id" | "text"> {
  seatName: string;
  isQuestion: boolean;
}

/** One clause of a reply, every word of which is understood. With no field set, it is only polite. */
export interface Clause {
  verdict?: Verdict;
  /** The items that it names. "rest" is all that the reply has not named before. */
  items?: Listed[] | "rest";
  order?: "minutes" | "another_pass";
}

/** A clause as it stands in the text. */
export interface Part {
  words: string;
  /** Where it begins, and what joins it to the part before. */
  at: number;
  joint: string;
  clause: Clause | undefined;
}

const BETWEEN_CLAUSES = /(\s*[,;!\n]\s*(?:(?:and|but|because) )?|\.(?:\s+|$)|\s+(?:[-–—/]|and|but|then|because)\s+)/i;
const ORDINALS = ["first|1st|former", "second|2nd", "third|3rd", "fourth|4th", "fifth|5th"];
const CHANGE = "amendment|change|suggestion|proposal|idea|point|claim|edit|fix";
const NOUN = `(?:${CHANGE}|question|item|one)s?`;
const REST = anyOf(`the (?:rest|others?|remaining)(?: ${NOUN})?|everything else`);
const EVERY = anyOf("all|both|everything|each");
const NEITHER = anyOf("neither|none");
const NOT_THAT_ONE = anyOf("^not(?= (?:the|#?\\d))");
const WORD = /[\p{L}\d]+/gu;
const PROPOSAL =
  /^(?:use|add|include|choose|buy) (.+?)(?: (?:in place|instead|rather|not|over|for|to|so|with(?:out)?)\b|[,.;]|$)/;
const NUMBER = anyOf(`(?:(?:${NOUN}|number|nr) )?#?(p?\\d{1,4})`);
const TOPIC = anyOf(`the (\\p{L}{4,}) (?:${CHANGE}|one)`);

export function clausesOf(text: string, listed: readonly Listed[]): Part[] {
  const pieces = text.split(BETWEEN_CLAUSES);
  return pieces.flatMap((words, index) => {
    if (index % 2 === 1 || !words) return [];
    const at = pieces.slice(0, index).join("").length;
    return [{ words, at, joint: pieces[index - 1] ?? "", clause: readClause(words, listed) }];
  });
}

/** Undefined if the clause holds any word that is not understood, or names an item that is not there. */
export function readClause(words: string, listed: readonly Listed[]): Clause | undefined {
  let rest = simplified(words);
  const take = (phrases: RegExp): RegExpExecArray[] => {
    const found = [...rest.matchAll(phrases)];
    rest = rest.replace(phrases, " ");
    return found;
  };
  const has = (phrases: RegExp): boolean => take(phrases).length > 0;

  const order = has(REVIEW_AGAIN) ? "another_pass" : has(FINISH) ? "minutes" : undefined;
  take(THANKED);
  const verdicts = new Set(VERDICTS.filter(([, phrases]) => has(phrases)).map(([verdict]) => verdict));
  const isNeither = has(NEITHER);
  if (isNeither || has(NOT_THAT_ONE)) verdicts.add("reject");
  const named = has(REST) ? "rest" : itemsNamed(take, listed, isNeither);
  const left = rest.replace(FILLER, " ");
  const isPlain = holdsNoWord(left);
  const items = isPlain ? named : named ? [] : proposing(left, listed);
  if (items?.length === 0 || verdicts.size > 1) return undefined;
  // In "no need for another review" and "skip to the final answer", the verdict is on the order and on no item.
  if (order && verdicts.size > 0) return verdicts.has("reject") || items ? undefined : { order };
  return { verdict: [...verdicts][0], items, order };
}

/** Each way of naming narrows the list, as in "Claude's second change". Undefined if the words name nothing. */
function itemsNamed(
  take: (phrases: RegExp) => RegExpExecArray[],
  listed: readonly Listed[],
  isNeither: boolean,
): Listed[] | undefined {
  let items: Listed[] | undefined;
  const narrow = (keep: (item: Listed, at: number, all: Listed[]) => boolean): void => {
    items = (items ?? [...listed]).filter(keep);
  };
  const seats = [...new Set(listed.map(({ seatName }) => seatName))]
    .sort((one, other) => other.length - one.length)
    .filter((name) => take(anyOf(`${literal(simplified(name))}(?:'?s)?`)).length > 0);
  if (seats.length > 0) narrow(({ seatName }) => seats.includes(seatName));

  const numbers = take(NUMBER).map(([, id = ""]) => id.toUpperCase());
  if (numbers.some((id) => !listed.some((item) => item.id === id))) return [];
  if (numbers.length > 0) narrow(({ id }) => numbers.includes(id));

  const places = ORDINALS.flatMap((words, at) => (take(anyOf(words)).length > 0 ? [at] : []));
  if (places[0] === 0 && take(anyOf("two")).length > 0) places.push(1);
  const isLast = take(anyOf("last|latter")).length > 0;
  const isEvery = take(EVERY).length > 0 || isNeither;
  const topics = take(TOPIC).map(([, word = ""]) => anyOf(literal(word)));
  for (const topic of topics) narrow(({ text }) => holds(simplified(text), topic));
  const nouns = take(anyOf(NOUN)).map(([noun]) => noun);
  const kinds = nouns.filter((noun) => !/^(?:item|one)/.test(noun));
  for (const noun of kinds) narrow(({ isQuestion }) => isQuestion === noun.startsWith("question"));
  if (places.length > 0 || isLast) narrow((_, at, all) => places.includes(at) || (isLast && at === all.length - 1));
  if (isEvery) return items ?? [...listed];

  // "The amendment" names nothing where there are two, and "one" by itself could be a number.
  const mayBeSeveral = numbers.length > 1 || places.length > 1 || nouns.some((noun) => noun.endsWith("s"));
  if (!items) return nouns.length > 0 ? [] : undefined;
  return items.length > 1 && !mayBeSeveral ? [] : items;
}

/** The one change that proposes what the words name, as "Use RAIDZ2 in place of RAIDZ1" does "RAIDZ2". */
function proposing(words: string, listed: readonly Listed[]): Listed[] {
  const named = words.match(WORD) ?? [];
  const items = listed.filter(({ text, isQuestion }) => {
    const proposed: string[] = PROPOSAL.exec(simplified(text.slice(0, LONGEST_PHRASE)))?.[1]?.match(WORD) ?? [];
    return !isQuestion && named.some((word) => word.length > 3) && named.every((word) => proposed.includes(word));
  });
  return items.length === 1 ? items : [];
}

const literal = (words: string): string => words.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
