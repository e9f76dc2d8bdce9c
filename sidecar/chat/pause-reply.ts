import { isMarkedPrivate } from "../clerk/private-mark.js";
import { asksYesOrNo, couldAnswer, itemAnswered, mayTakeVerdict, namesTheOldWay } from "./answers.js";
import { type Clause, clausesOf, type Listed, type Part, readClause } from "./clauses.js";
import type { ChatCommand, Ruling } from "./commands.js";
import { anyOf, holds, simplified, VERDICTS, type Verdict, YES_OR_NO } from "./phrases.js";

/** A longer message is rather a new question. */
const LONGEST_REPLY = 1000;
const NUMBERED =
  /(?:^|(?<=[\n,;/]|\. | and |\d\W? (?:yes|no|ok|skip) ))\s*#?(p?\d{1,4})(?:( ?[.):=]| [-–—](?! ?\d))(?=\s|\p{L})|(?=\s))/giu;
const ADDRESSED = /^(?:(?:to |in )?answer(?:ing)?(?: to)? |re |about |as for )?([^:\n]+):(.+)$/is;
const CONDITION = anyOf(
  "but|if|unless|only|except|instead|provided|as long as|although|though|however|not|\\S+n't|never|no|wait|maybe",
  "stay|stick|keep|original",
);

interface Ruled {
  item: Listed;
  ruling: Ruling;
  note?: string;
}

/**
 * The commands that a reply in plain words comes to, or undefined if its meaning is at all unsure. Seats are called
 * only if the words ask for it. `listed` is in the order shown. With `byName`, an item counts only if it is named.
 */
export function readPauseReply(message: string, listed: readonly Listed[], byName = false): ChatCommand[] | undefined {
  const text = message.trim();
  const reply = new PauseReply(listed, byName);
  if (text.length > LONGEST_REPLY || !reply.read(text)) return undefined;
  // The mark covers all of the person's own words in the reply. A bare yes or no beside them holds none.
  const isPrivate = isMarkedPrivate(text);
  const rulings = reply.ruled.map(({ item, ruling, note }): ChatCommand => {
    return { type: "rule", ruling, items: [item.id], note, chairOnly: isPrivate && note !== undefined };
  });
  const commands = reply.order ? [...rulings, { type: reply.order }] : rulings;
  const rulesTwice = new Set(reply.ruled.map(({ item }) => item)).size < rulings.length;
  // "Accept it?" wonders, but "Can they look again?" asks for something.
  const wonders = /[?？]/.test(text) && !(/^(?:can|could)\b/i.test(text) && reply.order);
  return commands.length === 0 || rulesTwice || wonders ? undefined : commands;
}

/** Each method says whether it understood its words. */
class PauseReply {
  readonly ruled: Ruled[] = [];
  order: Clause["order"];

  constructor(
    private readonly listed: readonly Listed[],
    private readonly byName: boolean,
  ) {}

  read(text: string): boolean {
    const marks = [...text.matchAll(NUMBERED)].filter(([, id]) => this.numbered(id));
    const parts = marks.map((mark, at) => trimmed(text.slice(mark.index + mark[0].length, marks[at + 1]?.index)));
    // "2 users" is no list, and "1 and 2 are fine" has no words of its own for each number.
    const isList = marks[0]?.index === 0 && (marks.length > 1 || marks[0][2] !== undefined) && parts.every(Boolean);
    if (isList) return marks.every(([, id], at) => this.readAbout(this.numbered(id), parts[at] ?? ""));
    const [, head = "", words] = ADDRESSED.exec(text) ?? [];
    const { items, verdict } = readClause(head, this.listed) ?? {};
    if (words && !verdict && Array.isArray(items) && items.length === 1)
      return this.readAbout(items[0], trimmed(words));
    return this.readClauses(text, this.listed, !this.byName);
  }

  private numbered(id = ""): Listed | undefined {
    return this.listed.find((item) => item.id === id.toUpperCase());
  }

  private unruled(among: readonly Listed[]): Listed[] {
    return among.filter((item) => !this.ruled.some((ruled) => ruled.item === item));
  }

  /** Words that the reply itself ties to one item. */
  private readAbout(item: Listed | undefined, words: string): boolean {
    if (!item) return false;
    const skips = readClause(words, [item])?.verdict === "defer";
    return item.isQuestion && !skips ? this.answer(item, words) : this.readClauses(words, [item], true);
  }

  private readClauses(text: string, among: readonly Listed[], mayImply: boolean): boolean {
    const parts = clausesOf(text, among);
    const rest = parts.find(({ clause }) => !clause);
    const understood = rest ? parts.slice(0, parts.indexOf(rest)) : parts;
    const first = understood.find(({ clause }) => clause?.verdict);
    const [order, otherOrder] = new Set(understood.flatMap(({ clause }) => clause?.order ?? []));
    if (otherOrder || (order && rest)) return false;
    if (!first && !order) return mayImply && this.answer(itemAnswered(text, among), text);

    const [only] = among;
    if (only?.isQuestion && among.length === 1 && !order && !first?.clause?.items) {
      const isYesOrNo = asksYesOrNo(only) && holds(simplified(first?.words ?? ""), YES_OR_NO);
      if (isYesOrNo || (rest && couldAnswer(rest.words))) return mayImply && this.answer(only, text);
    }
    this.order ??= order;
    const before = this.ruled.length;
    const meant = isNod(parts) ? understood.slice(1) : understood;
    if (!this.ruleOn(meant, among, mayImply)) return false;
    return !rest || this.readRest(text.slice(rest.at), rest.joint, this.ruled.slice(before), among);
  }

  private ruleOn(parts: readonly Part[], among: readonly Listed[], mayImply: boolean): boolean {
    const clauses = parts.map(({ clause, joint, words }) => ({ ...clause, joint, words }));
    const named = clauses.filter(({ items }) => items);
    const [loose, otherLoose] = new Set(clauses.flatMap(({ verdict, items }) => (items ? [] : (verdict ?? []))));
    if (otherLoose || named.some(({ verdict }) => verdict && loose && verdict !== loose)) return false;
    if (named.length === 0) {
      if (!loose) return true;
      const possible = among.filter((item) => loose === "defer" || mayTakeVerdict(item));
      return mayImply && possible.length === 1 && this.rule(possible, loose);
    }
    // "No, the second one" corrects, where "the second one, no" rules.
    const shared = clauses[0]?.verdict === "reject" && !clauses[0].items ? undefined : loose;
    return named.every(({ items = [], verdict, joint }, at) => {
      const earlier = named.slice(0, at).findLast((each) => each.verdict);
      const plural = named.find((each) => each.verdict && /\bare\b/i.test(each.words));
      const meant = verdict ?? (/but/i.test(joint) ? undefined : (shared ?? (earlier ?? plural)?.verdict));
      return meant !== undefined && this.rule(items === "rest" ? this.unruled(among) : items, meant);
    });
  }

  /** A seat's question takes no yes or no here, so it stays open. */
  private rule(items: readonly Listed[], verdict: Verdict): boolean {
    const meant = items.filter(({ isQuestion }) => verdict === "defer" || !isQuestion);
    this.ruled.push(...meant.map((item) => ({ item, ruling: verdict })));
    return meant.length > 0;
  }

  /** Words after a verdict answer an open question, or give the reason, unless they could take the verdict back. */
  private readRest(words: string, joint: string, ruled: readonly Ruled[], among: readonly Listed[]): boolean {
    const [last, ...others] = ruled.toReversed();
    const said = simplified(`${joint} ${words}`);
    if (!last || (last.ruling === "accept" && (holds(said, CONDITION) || namesTheOldWay(said, last.item))))
      return false;
    if (this.unruled(among).some(({ isQuestion }) => isQuestion) && !/because/i.test(joint))
      return this.answer(itemAnswered(words, among), words);
    const contradicts = VERDICTS.some(([verdict, phrases]) => verdict !== last.ruling && holds(said, phrases));
    if (contradicts || !couldAnswer(words) || others.length > 0 || last.ruling === "defer" || /\bbut\b/.test(said))
      return false;
    last.note = words;
    return this.unruled(among).length === 0 || /because/i.test(joint);
  }

  private answer(item: Listed | undefined, words: string): boolean {
    if (item) this.ruled.push({ item, ruling: "answer", note: words });
    return item !== undefined;
  }
}

const trimmed = (words: string): string => words.trim().replace(/\s*(?:[,;/]|\band)$/, "");

/** "Ok, skip it" and "ok, explain that" begin with a nod that rules on nothing. */
const isNod = ([first, ...others]: readonly Part[]): boolean =>
  /^(?:ok|okay|alright|fine)\b(?! with)/i.test(first?.words ?? "") &&
  !first?.clause?.items &&
  !first?.clause?.order &&
  others.some(({ clause }) => !clause || clause.order || clause.verdict);
