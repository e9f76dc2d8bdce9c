import { DISPOSITIONS, type Disposition, type Reading } from "./events.js";
import { afterReasoning, jsonReply, wordsIn } from "./reply.js";

/** A disposition leads its reply, so only this much is looked at. */
const HEAD_LENGTH = 2000;
const LINE_LENGTH = 300;
const PREAMBLE_LINES = 2;
/** This many different dispositions in a row are the menu, echoed. */
const MENU_SIZE = 3;

const TOKEN = DISPOSITIONS.join("|");
const LEADING_TOKEN = new RegExp(`^(${TOKEN})(?![\\p{L}\\p{N}])`, "iu");
const ANOTHER_TOKEN = new RegExp(`^\\s*(?:[/|]|,? ?or )\\s*(?:${TOKEN})\\b`, "i");
const MENU = new RegExp(`^(?:(?:${TOKEN})\\W{1,4}(?:or )?){2}(?:${TOKEN})`, "i");
const LABEL = /^(?:my |final |leading )?(?:disposition|verdict|position|vote|review)(?: is)?\s*(?:[:=–—-]\s*|$)/i;
const TARGETS_LABEL = /^(?:targets?|endorses?|supports|statements?|letters?)\s*:/i;
const QUALIFIER = /^\W*(?:but|with|however|provided|if|subject to|though|although|except|only if)\b/i;
/** After a token in capitals, words that make it a stance rather than the start of a sentence. */
const STANCE_GOES_ON =
  /^ (?:to|on|against|about|regarding|with|but|because|the (?:motion|draft)|\p{Lu}|(?:for )?(?:[Ss]tatement|[A-Z]\b))/u;
const LETTER_LIST_ENDS = /^(?:$|\s*[^\s\p{L}\p{N}'’]|\s+(?:and|but|because|since|as|with|only|though|although|if)\b)/u;

interface Line {
  /** Without Markdown, bullets, emoji or a label. */
  words: string;
  labelled: boolean;
  /** Where it lies in the reply. */
  start: number;
  end: number;
}

/** The reply's opening lines that could hold its verdict: not blank, quoted from another seat, or an unticked box. */
export function openingLines(reply: string, label: RegExp): Line[] {
  const lines: Line[] = [];
  let labelAbove = false;
  for (const { 0: line, index } of reply.slice(0, HEAD_LENGTH).matchAll(/[^\r\n]+/g)) {
    if (/^\s*(?:>|```|~~~|(?:[-*] )?(?:\[ \]|☐))/.test(line) && !/^\s*```[^`]+```/.test(line)) continue;
    const bare = (words: string): string => words.replace(/^(?:\[x\]|\d\. |[^\p{L}\p{N}])+/iu, "").trim();
    const cleaned = bare(line.slice(0, LINE_LENGTH).normalize("NFKC").replace(/[*`]/g, "").replace(/_/g, " "));
    const words = cleaned.replace(label, "");
    const labelled: boolean = labelAbove || words !== cleaned;
    labelAbove = labelled && words === "";
    if (words) lines.push({ words: bare(words) || words, labelled, start: index, end: index + line.length });
  }
  return lines;
}

/** The letters that directly follow SUPPORT. Order of mention elsewhere never counts. */
function leadingLetters(rest: string): { letters: string[]; after: string } {
  const letters: string[] = [];
  let after = rest;
  for (;;) {
    const joint =
      letters.length === 0 ? /^[\s:([\]–—-]*(?:for )?/ : /^[\])]?\s*(?:,\s*(?:and )?|and |[&+/]\s*|(?<=\s))/;
    const from = joint.exec(after)?.[0];
    if (from === undefined) break;
    const match = /^((?:[Ss]tatements?|STATEMENTS?|[Pp]roposals?) )?\[?([A-Z]{1,2})(?![\p{L}\p{N}'’])/u.exec(
      after.slice(from.length),
    );
    if (!match?.[2]) break;
    const remainder = after.slice(from.length + match[0].length);
    // "A" and "I" are also words: "SUPPORT: A good plan" names no statement.
    const plainlyLetter = match[1] !== undefined || (letters.length === 0 && from === " " && match[2] !== "I");
    if (!plainlyLetter && !LETTER_LIST_ENDS.test(remainder) && !/^ [A-Z]\b/.test(remainder)) break;
    letters.push(match[2]);
    after = remainder;
  }
  return /^ or [A-Z]\b/.test(after) ? { letters: [], after: rest } : { letters, after };
}

function stanceOf({ words, labelled }: Line): { disposition: Disposition; rest: string; marked: boolean } | undefined {
  const token = LEADING_TOKEN.exec(words)?.[0];
  if (!token) return undefined;
  const disposition = token.toUpperCase() as Disposition;
  const rest = words.slice(token.length);
  const marked = labelled || token === disposition;
  const standsAlone = /^(?:\s*$|\s*[^\s\p{L}\p{N}'’?-]|\s+-|-\s)/u.test(rest);
  const named = disposition === "SUPPORT" && /^ (?:[Ss]tatements? )?[A-Z](?:$|[,.:]| and )/.test(rest);
  return standsAlone || named || labelled || (marked && STANCE_GOES_ON.test(rest))
    ? { disposition, rest, marked }
    : undefined;
}

/** How many lines from the start are the menu, echoed one entry to a line. */
function menuLength(lines: Line[]): number {
  const end = lines.findIndex((line, index) => stanceOf(line)?.disposition !== DISPOSITIONS[index] || !stanceOf(line));
  const length = end === -1 ? lines.length : end;
  return length >= MENU_SIZE && !leadingLetters(stanceOf(lines[0] as Line)?.rest ?? "").letters.length ? length : 0;
}

function readProse(reply: string): Reading {
  const lines = openingLines(reply, LABEL).filter((line) => !MENU.test(line.words));
  let preamble = 0;
  for (let index = 0; index < lines.length && preamble <= PREAMBLE_LINES; index++) {
    index += menuLength(lines.slice(index));
    const line = lines[index];
    const stance = line && stanceOf(line);
    if (!line || !stance || (preamble > 0 && !stance.marked)) {
      preamble++;
      continue;
    }
    if (ANOTHER_TOKEN.test(stance.rest)) break;
    const { disposition } = stance;
    const { letters, after } =
      disposition === "SUPPORT" ? leadingLetters(stance.rest) : { letters: [], after: stance.rest };
    const below = lines[index + 1]?.words ?? "";
    if (disposition === "SUPPORT" && letters.length === 0 && TARGETS_LABEL.test(below)) {
      letters.push(...leadingLetters(below.replace(TARGETS_LABEL, ":")).letters);
    }
    const reason = /\p{L}/u.test(after)
      ? withoutToken(reply.slice(line.start), disposition)
      : reply.slice(line.end).trim();
    return {
      disposition,
      endorses: [...new Set(letters)],
      reason,
      ...(QUALIFIER.test(after) ? { qualified: true } : {}),
    };
  }
  return { disposition: "UNCLASSIFIED" };
}

function withoutToken(words: string, disposition: Disposition): string {
  const lead = new RegExp(`^.{0,40}?${disposition.replaceAll(" ", "[ _]")}[*_\\]]*\\s?[:：.,–—-]+[*_]*`, "i");
  return words.replace(lead, "").trim();
}

/** A JSON reply as the prose it stands for, so that one grammar reads both. */
function jsonAsProse(fields: Record<string, unknown>): string {
  const { disposition, ...others } = fields;
  const isTargets = (key: string): boolean => /^(?:targets?|endorse[sd]?|supports?|statements|letters)$/.test(key);
  const valuesWhere = (test: (key: string) => boolean): string[] =>
    Object.entries(others).flatMap(([key, value]) => (test(key) ? wordsIn(value) : []));
  const lead = wordsIn(disposition).join(" ");
  const letters = /^support$/i.test(lead) ? valuesWhere(isTargets).join(", ") : "";
  return [`${lead} ${letters}`.trim(), ...valuesWhere((key) => !isTargets(key))].filter(Boolean).join("\n\n");
}

/** Reads the leading disposition of a review. What cannot be read is UNCLASSIFIED, never a guess. */
export function readDisposition(raw: string): { text: string; reading: Reading } {
  const read = (reply: string): { text: string; reading: Reading } => {
    const fields = jsonReply(reply);
    const text = fields ? jsonAsProse(fields) : reply;
    return { text: text || raw.trim(), reading: readProse(text) };
  };
  const answer = afterReasoning(raw);
  const result = read(answer);
  // A review that only mentions a closing tag has no reasoning block to skip.
  const mentionsTag = result.reading.disposition === "UNCLASSIFIED" && answer !== "" && !/^\s*[<[]/.test(raw);
  return mentionsTag ? read(raw.trim()) : result;
}
