import { entriesOf, fieldOf, jsonWithin, plainLines, unquoted } from "./findings.js";

/** A seat's word on one claim. */
export interface Stance {
  claim: string;
  disposition: "SUPPORT" | "OBJECTION" | "AMENDMENT" | "PASS";
  /** The reason, or an amendment's new wording. */
  words: string;
  quotation?: string;
}

const WORDS: [Stance["disposition"], string][] = [
  ["SUPPORT", "support(?:ed)?|agreed?"],
  ["OBJECTION", "object(?:ion)?|disputed?|disagree|withdrawn?"],
  ["AMENDMENT", "amend(?:ment|ed)?"],
  ["PASS", "pass"],
];
const WORD = WORDS.map(([, words]) => words).join("|");
const CLAIM = "(?:claims? ?|C|#)?\\d{1,6}(?!\\d)";
const CLAIMS = `${CLAIM}(?:(?:, ?| and |, and )${CLAIM}){0,50}`;
const SEPARATOR = "[\\s:.)|–—-]{0,6}";
const WORD_FIRST = new RegExp(
  `^(?<word>${WORD})${SEPARATOR}(?:to |on )?(?<claims>${CLAIMS})${SEPARATOR}(?<rest>.*)`,
  "i",
);
/** Here the word must stand alone, for "3. Support for this is thin" takes no stance. */
const CLAIM_FIRST = new RegExp(
  `^\\|? ?(?<claims>${CLAIMS})(?: \\([^)]{1,20}\\))?${SEPARATOR}(?<word>${WORD})(?:$| ?[:.,|–—-]${SEPARATOR}(?<rest>.*))`,
  "i",
);
const QUOTE = /\b(?:QUOTE|QUOTATION|PARAGRAPH):/i;
const MOST_STANCES = 400;
const LONGEST_REASON = 4000;

/** A reply that takes no stance that can be read, and is not a PASS on the whole, gives undefined. */
export function readStances(reply: string): Stance[] | undefined {
  const json = jsonWithin(reply);
  const stances = (json && "positions" in json ? entriesOf(json.positions).flatMap(fromJson) : fromProse(reply))
    .slice(0, MOST_STANCES)
    .map(withQuotation);
  const passes = (Array.isArray(json?.positions) && json.positions.length === 0) || /^\W{0,6}PASS\b/.test(reply);
  return stances.length > 0 || passes ? stances : undefined;
}

function stancesOf(word = "", claims = "", words = ""): Stance[] {
  const disposition = WORDS.find(([, pattern]) => new RegExp(`^(?:${pattern})$`, "i").test(word))?.[0];
  return disposition ? (claims.match(/\d{1,6}/g) ?? []).map((claim) => ({ claim, disposition, words })) : [];
}

function fromJson(entry: unknown): Stance[] {
  return stancesOf(fieldOf(entry, "disposition"), fieldOf(entry, "claim", "id"), fieldOf(entry, "reason"));
}

function fromProse(reply: string): Stance[] {
  const stances: Stance[] = [];
  let open: Stance[] = [];
  for (const line of reply.split(/\r?\n/)) {
    const words = plainLines(line)
      .map((part) => part.words)
      .join(" ");
    const withNumber = line.slice(0, LONGEST_REASON).replace(/\*\*/g, "").trim();
    const groups = (WORD_FIRST.exec(words) ?? CLAIM_FIRST.exec(words) ?? CLAIM_FIRST.exec(withNumber))?.groups;
    if (groups) {
      open = stancesOf(groups.word, groups.claims, groups.rest);
      if (stances.push(...open) > MOST_STANCES) break;
    } else if (words === "") open = open.filter((stance) => stance.words === "");
    else for (const stance of open) stance.words = `${stance.words} ${words}`.trim().slice(0, LONGEST_REASON);
  }
  return stances;
}

function withQuotation(stance: Stance): Stance {
  const [words = "", quotation] = stance.words.split(QUOTE);
  const amendsQuotation = stance.disposition === "AMENDMENT" && quotation;
  return amendsQuotation ? { ...stance, words: words.trim(), quotation: unquoted(quotation) } : stance;
}
