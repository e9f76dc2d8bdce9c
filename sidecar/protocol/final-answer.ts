// Reads the final answer out of a reply. It is told only whether that is a number or words.
import { oneLine } from "../../base/text.js";
import { linesOf } from "./fences.js";
import { figuresIn, unitAt } from "./figures.js";

/** A number, or words with their case and punctuation folded away. */
export type Final = number | string;
export type FinalKind = "number" | "words";

const LONGEST_ANSWER = 80;
const LONGEST_SENTENCE = 1000;
/** In words. */
const SHORT_SENTENCE = 10;
const LONGEST_WORKING = 20_000;
const SMALL = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const SCALES: Record<string, number> = { k: 1e3, thousand: 1e3, million: 1e6, billion: 1e9 };
const LABEL = /^(?:#{1,6} |[-•] )?(?:the |my )?(final |correct )?answer(?: is\b:?| ?[:：=]| [–—-] |$)(.*)/i;
const STATED = /\b(?:the|my) (final |correct )?answer is\b:?(.*)/i;
const CONCLUDES = /^(?:so|therefore|thus|hence|in (?:total|all|conclusion|summary)|altogether|conclusion)\b/i;
const ASIDE = /\b(?:check|verif|confirm|note|would|alternativ)/i;
const DOUBTS =
  /\b(?:not|or|if|unless|either|between|cannot|maybe|(?:more|less|fewer) than|at (?:least|most))\b|n[’']t\b|\?/i;
const ASKS_FOR_FIGURE =
  /\bhow (?:many|much|long|far|old|big|large|tall|high|heavy|fast|often)\b|\b(?:calculate|total|average|percent\w*|number of|amount|costs?)\b/i;
const LONE_NUMBER = /^[-−]?[$€£¥]? ?[-−]?\.?\d[\d.,'\u202f]*(?:\/\d+)? ?[%€]?(?: [\p{L} /]+)?\.?$/u;

const folded = (text: string): string =>
  oneLine(
    text
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[*_`"“”„'’.,;:!()]/g, " "),
  ).replace(/^(?:the|an?) /, "");

const withoutTex = (text: string): string =>
  text
    .replace(/\\[dt]?frac\{(\d+)\}\{(\d+)\}/g, "$1/$2")
    .replace(/\{,\}|(?<=\d)\\,(?=\d{3})/g, ",")
    .replace(/\\(?:text|textbf|mathbf|mathrm)\{([^{}]*)\}/g, "$1")
    .replace(/\\[()[\]!]|\$\$|\\(?=[$%])/g, "");

/** Each with its sign, its denominator and its scale. */
function numbersIn(words: string): number[] {
  const text = words
    .replace(/(?<=(?<![\d.,])\d{1,3}(?: \d{3})*)\s(?=\d{3}(?!\d))/g, "\u202f")
    .replace(/(?<![\w.])\.(?=\d)/g, "0.");
  const figures = figuresIn(text);
  const parts = figures.map(({ text: written, value, index }) => {
    const [before, after] = [text.slice(0, index), text.slice(index + written.length)];
    const scale = SCALES[/^(?:k| thousand| million| billion)\b/i.exec(after)?.[0].trim().toLowerCase() ?? ""] ?? 1;
    const size = /^\D?\d+\.\d{3}%?$/.test(written) ? Number(written.replace(/[^\d.]/g, "")) : value;
    return { value: size * scale * (/(?:^|[\s(*$:=])[-−]$/.test(before) ? -1 : 1), divides: /\d\/$/.test(before) };
  });
  return parts.flatMap(({ value, divides }, at) => {
    const next = parts[at + 1];
    return divides ? [] : Number((next?.divides ? value / next.value : value).toPrecision(12));
  });
}

const only = <T>(values: readonly T[]): T | undefined => (new Set(values).size === 1 ? values[0] : undefined);
const sentencesOf = (line: string): string[] => line.split(/(?<=[.!?]\**)\s+(?=\**\p{Lu})/u);
const boldIn = (sentence: string): string =>
  [...sentence.matchAll(/\*\*(.+?)\*\*/g)].map(([, bold]) => bold).join("; ");

/** The one number that a sentence arrives at. `given` are the question's own, which a sentence often repeats. */
function numberIn(sentence: string, given: readonly number[]): number | undefined {
  const claim = sentence.replace(/(?<=\d.*)\([^()]*\)|,\**\s+(?:not|because|since|rather than)\b.*/gi, "");
  if (DOUBTS.test(claim) || /\d ?[-–] ?\$?\d|\d to \$?\d/.test(claim.split("=").at(-1) ?? "")) return undefined;
  const bold = numbersIn(boldIn(claim).replace(/[^;]*=/g, ""));
  const all = numbersIn(claim.split("=").at(-1) ?? "");
  return only(bold) ?? only(all) ?? only(all.filter((number) => !given.includes(number)));
}

function valueIn(said: string, kind: FinalKind, given: readonly number[]): Final | undefined {
  const [sentence = ""] = kind === "number" ? sentencesOf(said.trim()) : [said];
  const words = folded(sentence.replace(/\([^()]*\)\W*$/, "")) || folded(sentence);
  if (kind === "words") return words && words.length <= LONGEST_ANSWER ? words : undefined;
  if (/\d/.test(sentence)) return numberIn(sentence, given);
  const spelt = SMALL.indexOf(
    /^(\p{L}+)(?: (?!hundred|thousand|million|dozen|half|third|quarter)\p{L}+)?$/u.exec(words)?.[1] ?? "",
  );
  return spelt < 0 ? undefined : spelt;
}

/** What the reply itself calls its answer. `rank` is highest where it says so most plainly. */
function labelled(lines: readonly string[]): { said: string; rank: number }[] {
  return lines.flatMap((line, at) => {
    const bare = line.replace(/\*\*|__/g, "");
    const label = LABEL.exec(bare) ?? LABEL.exec(sentencesOf(bare).at(-1) ?? "");
    const [, final, rest] = label ?? STATED.exec(bare) ?? [];
    const boxed = /\\boxed\{([^{}]*)\}|^#### ?([-$\d.,/]+)$/.exec(line);
    if (boxed) return [{ said: boxed[1] ?? boxed[2] ?? "", rank: 1 }];
    if (rest === undefined) return [];
    const said = rest.trim() || (lines[at + 1] ?? "").replace(/\\boxed\{([^{}]*)\}/, "$1");
    return [{ said, rank: label ? (final?.toLowerCase() === "final " ? 2 : 1) : 0 }];
  });
}

/** "Answer:" can also head the whole working, which goes on for sentences, or begins with the question's own figures. */
function beginsWorking(said: string, given: readonly number[]): boolean {
  const [first = "", ...rest] = sentencesOf(said.trim());
  if (first.split(" ").length <= SHORT_SENTENCE) return false;
  return rest.some((sentence) => /\d/.test(sentence)) || numbersIn(first).every((number) => given.includes(number));
}

const proseOf = (reply: string): string[] =>
  linesOf(withoutTex(reply)).flatMap(({ text, code }) =>
    code || /^\s*(?:>|$)/.test(text) ? [] : text.trim().slice(0, LONGEST_SENTENCE),
  );

const sentencesIn = (lines: readonly string[]): string[] =>
  lines.filter((line) => !/^(?:#|\|)/.test(line)).flatMap((line) => sentencesOf(line.replace(/^\d+[.)] /, "")));

const isMarked = (sentence: string): boolean =>
  CONCLUDES.test(sentence.replace(/\*/g, "")) || /\d/.test(boldIn(sentence));

/** The first and the last sentence, where they read as a conclusion. A remark with no figure may follow the last. */
function conclusionsIn(sentences: readonly string[]): string[] {
  const [first = "", last = ""] = [sentences[0], sentences.at(-1)];
  const closing = isMarked(last) || /\d/.test(last) ? last : (sentences.at(-2) ?? "");
  return [first, closing].filter(isMarked);
}

/** With no label, a reply gives its conclusion first or last. Where those two differ, either could be the working. */
function concluded(sentences: readonly string[], given: readonly number[]): Final | undefined {
  const [first = "", last = ""] = [sentences[0], sentences.at(-1)];
  const marked = conclusionsIn(sentences).map((sentence) => numberIn(sentence, given));
  if (marked.length > 0) return only(marked);
  if (sentences.length === 1) return valueIn(first, "number", given);
  const [opening, closing] = [first, last].map((sentence) => {
    const number = numberIn(sentence, given);
    const isRepeated = number !== undefined && given.includes(number) && !sentence.includes("=");
    return isRepeated || ASIDE.test(sentence) ? undefined : number;
  });
  if (opening === undefined || first.includes("=")) return closing;
  const reached = /\d/.test(last) ? closing : numbersIn(sentences.join("; ")).at(-1);
  return opening === reached ? opening : undefined;
}

/** Nothing unless the reply settles on one answer. */
export function readFinal(reply: string, kind: FinalKind, question: string): Final | undefined {
  const lines = proseOf(reply);
  const given = numbersIn(question);
  const labels = labelled(lines).filter(({ said }) => kind === "words" || !beginsWorking(said, given));
  const top = Math.max(...labels.map(({ rank }) => rank));
  const values = labels.filter(({ rank }) => rank === top).map(({ said }) => valueIn(said, kind, given));
  if (values.length > 0) return top === 2 ? values.at(-1) : only(values);
  if (kind === "number") return concluded(sentencesIn(lines), given);
  const [first = ""] = sentencesOf(lines[0] ?? "");
  const said = boldIn(first) || (first.split(" ").length <= 3 ? first : "");
  return DOUBTS.test(first) || /;|:\W*$/.test(said) ? undefined : valueIn(said, kind, given);
}

/**
 * The one figure that a reply to any question arrives at, as it is written there, with its unit. Advice is full of
 * numbers, so the reply must give a bare figure as its answer, or conclude with one where the question asks for one.
 */
export function readResult(reply: string, question: string): string | undefined {
  if (reply.length > LONGEST_WORKING) return undefined;
  const lines = proseOf(reply);
  const isPlain = ({ said }: { said: string }): boolean => LONE_NUMBER.test(said.replace(/\*/g, "").trim());
  const labels = labelled(lines);
  const concludes = labels.length > 0 || conclusionsIn(sentencesIn(lines)).length > 0;
  if (!labels.some(isPlain) && !(concludes && ASKS_FOR_FIGURE.test(question))) return undefined;
  const final = readFinal(reply, "number", question);
  const prose = lines.join("\n");
  const mentions = figuresIn(prose).filter(({ value }) => value === final);
  const unit = mentions.map(({ text, index }) => unitAt(prose, index + text.length)).findLast(Boolean);
  return mentions.at(-1)?.text.concat(unit ? ` ${unit}` : "");
}

/** A file's answer: a number, a few words, or worked steps that end in "#### 18" or "Answer: 18". */
export function knownFinal(answer: string): Final | undefined {
  const marked = /(?:^|\s)####(.+)$/.exec(answer)?.[1] ?? labelled(answer.split("\n")).at(-1)?.said;
  const said = withoutTex(marked ?? answer).trim();
  if (said.includes("\n") || said.length > LONGEST_ANSWER) return undefined;
  const isNumber = LONE_NUMBER.test(said.replace(/(?<=\d)\s(?=\d{3}\b)/g, ""));
  return (isNumber ? only(numbersIn(said)) : undefined) ?? (folded(said) || undefined);
}
