import { oneLine } from "../../../../base/text.js";
import { jsonReply, wordsIn } from "../../reply.js";

export interface Finding {
  claim: string;
  /** Empty if the seat gave none. */
  quotation: string;
  paragraph?: number;
  /** As a reply in JSON gave it. */
  weight?: string;
}

export interface Fact {
  text: string;
  paragraph?: number;
}

/** What a seat made of a packet. */
export interface Notes {
  findings: Finding[];
  facts: Fact[];
  threads: string[];
  /** The labels of threads, such as "T2". */
  closed: string[];
}

type Field = "finding" | "quote" | "paragraph" | "fact" | "thread" | "closed";

interface Entry {
  field: Field;
  words: string;
}

const FIELDS: [Field, string][] = [
  ["finding", "findings?|claims?|errors?|issues?|problems?"],
  ["quote", "quotes?|quotations?|evidence"],
  ["paragraph", "paragraphs?|location|place"],
  ["fact", "facts?"],
  ["thread", "(?:open |new )?threads?"],
  ["closed", "closed(?: threads?)?"],
];
const LABEL = new RegExp(
  `^(?:${FIELDS.map(([, words]) => `(${words})`).join("|")})(?: #?\\d{1,3})?( ?\\([^)]{1,20}\\))?\\s?(?:[:：]|$| [–—-] )`,
  "i",
);
const LABEL_WITHIN_LINE = /(?<=[^\s*•-])[ |;]{1,3}(?=\**(?:QUOTE|QUOTATION|PARAGRAPH|Quote|Paragraph)\**:)/;
const BULLET = /^\s{0,8}(?:[-*•]|\d{1,3}[.)])\s+/;
const NOTHING =
  /^\W*(?:none(?: found)?|nothing(?: to report)?|n\/a|no (?:findings?|errors?|issues?|problems?)(?: found)?)?\W*$/i;
const NOTHING_FOUND =
  /^\W{0,6}(?:PASS\b|(?:I (?:found|find|have) |there are )?no (?:findings|errors|issues|problems)\b)/im;
const PLACE = /(?:¶|\bpara(?:graph|\.)?) ?(\d{1,7})/i;
const QUOTED = /“([^“”]{8,600})”|"([^"]{8,600})"/;
/** Bounds on what one reply can add to the ledger, far above what is asked for. */
const MOST_ENTRIES = 40;
const LONGEST_LINE = 4000;

/** Reads JSON or labelled lines. A reply that holds neither, and does not say that it found nothing, gives undefined. */
export function readNotes(reply: string): Notes | undefined {
  const json = jsonWithin(reply);
  const notes = json && "findings" in json ? fromJson(json) : fromProse(reply);
  return (
    notes && {
      findings: notes.findings
        .filter(({ claim }) => saysSomething(claim))
        .slice(0, MOST_ENTRIES)
        .map(completed),
      facts: notes.facts.filter(({ text }) => saysSomething(text)).slice(0, MOST_ENTRIES),
      threads: notes.threads.filter(saysSomething).slice(0, MOST_ENTRIES),
      closed: [...new Set(notes.closed.flatMap((words) => words.toUpperCase().match(/\bT\d{1,6}\b/g) ?? []))],
    }
  );
}

/** Also where a sentence or two come before the JSON. */
export function jsonWithin(reply: string): Record<string, unknown> | undefined {
  const start = reply.search(/^\{/m);
  return jsonReply(reply) ?? (start > 0 ? jsonReply(reply.slice(start).split("\n```")[0] ?? "") : undefined);
}

export const entriesOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : value ? [value] : []);

/** The first of the named fields that an entry has, as one line of text. */
export function fieldOf(entry: unknown, ...names: string[]): string {
  const fields = typeof entry === "object" && entry !== null ? Object.entries(entry) : [];
  const found = names.map((name) => fields.find(([key]) => key.toLowerCase() === name)).find(Boolean);
  return lineOf(found?.[1]);
}

/** The reply's lines without bullets or emphasis, and with a label that follows on the same line moved to its own. */
export function plainLines(reply: string): { words: string; isItem: boolean }[] {
  return reply
    .split(/\r?\n/)
    .flatMap((line) => line.slice(0, LONGEST_LINE).split(LABEL_WITHIN_LINE))
    .map((line) => ({
      words: line
        .replace(BULLET, "")
        .replace(/^[\s#>]+|\*\*|__|`/g, "")
        .replace(BULLET, "")
        .trim(),
      isItem: BULLET.test(line),
    }));
}

export const unquoted = (words: string): string =>
  words.trim().replace(/^(?:¶\d+:? )?["“„«'‘]?|["”“»'’]?(?: ?\(¶ ?\d+\)\.?)?$/g, "");

const lineOf = (value: unknown): string => oneLine(wordsIn(value).join(" ")).slice(0, LONGEST_LINE);

/** Not "none", nor the form's own placeholder echoed. */
const saysSomething = (words: string): boolean => /\p{L}/u.test(words) && !isNothing(words) && !/^<[^>]*>/.test(words);

const isNothing = (words: string): boolean => words.length < 40 && /^[ -~]*$/.test(words) && NOTHING.test(words);

const numberIn = (words: string): number | undefined => Number(/\d{1,7}/.exec(words)?.[0]) || undefined;

const placeIn = (words: string): number | undefined => Number(PLACE.exec(words)?.[1]) || undefined;

const factOf = (words: string): Fact => ({
  text: words.replace(/ ?\(?¶ ?\d+\)?:?/, "").trim(),
  paragraph: placeIn(words),
});

function completed({ claim, quotation, paragraph, weight }: Finding): Finding {
  const [, curly, straight] = QUOTED.exec(claim) ?? [];
  return {
    claim,
    quotation: unquoted(quotation || (curly ?? straight ?? "")),
    paragraph: paragraph ?? placeIn(quotation) ?? placeIn(claim),
    weight,
  };
}

function fromJson(json: Record<string, unknown>): Notes {
  return {
    findings: entriesOf(json.findings).map((entry) => ({
      claim:
        typeof entry === "string" ? lineOf(entry) : fieldOf(entry, "claim", "finding", "issue", "problem", "error"),
      quotation: fieldOf(entry, "quotation", "quote", "evidence"),
      paragraph: numberIn(fieldOf(entry, "paragraph")),
      weight: fieldOf(entry, "weight", "severity") || undefined,
    })),
    facts: entriesOf(json.facts).map((entry) =>
      typeof entry === "string"
        ? factOf(lineOf(entry))
        : { text: fieldOf(entry, "fact", "text"), paragraph: numberIn(fieldOf(entry, "paragraph")) },
    ),
    threads: entriesOf(json.threads).map(lineOf),
    closed: entriesOf(json.closed).map(lineOf),
  };
}

function fromProse(reply: string): Notes | undefined {
  const entries = labelled(reply);
  const valuesOf = (wanted: Field): string[] =>
    entries.filter(({ field }) => field === wanted).map(({ words }) => words);
  const findings = gathered(entries);
  const saysNone = NOTHING_FOUND.test(reply) || valuesOf("finding").some(isNothing);
  if (!saysNone && !findings.some(({ claim }) => saysSomething(claim))) {
    const cited = plainLines(reply).filter(({ words, isItem }) => isItem && QUOTED.test(words) && PLACE.test(words));
    const facts = valuesOf("fact").filter(saysSomething);
    if (facts.length === 0 && cited.length === 0) return undefined;
    if (facts.length === 0)
      findings.push(...cited.slice(0, MOST_ENTRIES).map(({ words }) => ({ claim: words, quotation: "" })));
  }
  return { findings, facts: valuesOf("fact").map(factOf), threads: valuesOf("thread"), closed: valuesOf("closed") };
}

/** A finding's three fields may come in any order, so a new one begins where the reply's first field comes again. */
function gathered(entries: readonly Entry[]): Finding[] {
  const own = entries.filter(({ field }) => field === "finding" || field === "quote" || field === "paragraph");
  const groups: Partial<Record<Field, string>>[] = [];
  for (const { field, words } of own) {
    const last = groups.at(-1);
    if (!last || field === own[0]?.field || (field === "finding" && last.finding)) groups.push({ [field]: words });
    else last[field] ??= words;
  }
  return groups.map(({ finding = "", quote = "", paragraph = "" }) => ({
    claim: finding,
    quotation: quote,
    paragraph: numberIn(paragraph),
  }));
}

/** A label alone on its line heads a list, and a line with no label goes on with the entry above it. */
function labelled(reply: string): Entry[] {
  const entries: Entry[] = [];
  let heading: Field | undefined;
  let isFirstUnderHeading = false;
  let open: { words: string } | undefined;
  for (const { words, isItem } of plainLines(reply)) {
    const match = LABEL.exec(words);
    const field = match ? FIELDS.find((_, index) => match[index + 1])?.[0] : undefined;
    const rest = match ? `${words.slice(match[0].length)}${match[FIELDS.length + 1] ?? ""}`.trim() : words;
    if (field && rest === "") heading = field;
    const own = field ?? (isItem || isFirstUnderHeading ? heading : undefined);
    isFirstUnderHeading = rest === "" && (isFirstUnderHeading || field !== undefined);
    if (rest === "" || NOTHING_FOUND.test(words)) open = undefined;
    else if (own) {
      const entry = { field: own, words: rest };
      entries.push(entry);
      open = entry;
    } else if (open && open.words.length < LONGEST_LINE) open.words += ` ${rest}`;
  }
  return entries;
}
