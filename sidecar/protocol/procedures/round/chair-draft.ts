import { oneLine, paragraphs } from "../../../../base/text.js";
import { joined, type Line, linesOf } from "../../fences.js";
import { objectSchema, WORDS_SCHEMA } from "../../prompt.js";
import { afterReasoning, jsonReply, proseOf, wordsIn } from "../../reply.js";
import type { Participant } from "../../setup.js";

/** The chair's part of the minutes, as the chair wrote it and before code has checked it. */
export interface ChairDraft {
  /** Its own answer or, where another seat wrote the answer, its private note. */
  recommendation: string;
  agreement: string[];
  questions: string[];
  actions: { action: string; owner?: string; quotation?: string }[];
}

const listOf = (items: unknown): unknown => ({ type: "array", items, maxItems: 5 });

/** What the chair writes besides open questions and actions. `same` is the note of a chair that was told nothing private. */
type Lead = "recommendation" | "note" | "same" | "none";

export function minutesSchema(lead: Lead): Record<string, unknown> {
  const leads = {
    recommendation: { recommendation: WORDS_SCHEMA, agreement: listOf(WORDS_SCHEMA) },
    note: { verdict: { type: "string", enum: ["SAME", "DIFFERENT"] }, note: { type: "string" } },
    same: { verdict: { type: "string", enum: ["SAME"] } },
    none: {},
  };
  return objectSchema({
    ...leads[lead],
    open_questions: listOf(WORDS_SCHEMA),
    actions: listOf(objectSchema({ action: WORDS_SCHEMA, owner: { type: "string" }, quotation: { type: "string" } })),
  });
}

const TASK = "As the chair, write your part of the minutes.";
const NO_INVENTIONS =
  "Invent no name, date, vote or figure. Give an action an owner only with the exact words above that assign it.";
const ACTION_FORM = 'Write each action on one line: - what to do | owner: who | quotation: "the exact words"';

const LEADS = {
  note: {
    task:
      "Only you have read the operator's private notes and words. Say SAME if they neither change the table's answer " +
      "nor add to it. Otherwise say DIFFERENT, and tell the operator in a few sentences what they add or change.",
    fields: '"verdict", "note", ',
  },
  same: { task: "The operator's notes hold nothing on this question, so say SAME.", fields: '"verdict", ' },
  none: { task: undefined, fields: "" },
};

export function minutesForm({ constrained }: Participant, lead: Lead): string {
  if (lead === "recommendation") {
    const task = `${TASK} The recommendation is a complete answer to the question. ${NO_INVENTIONS}`;
    const inFull =
      "Write the recommendation out in full sentences: its reader has not seen the statements or their letters.";
    return constrained
      ? `${task} Reply in JSON: "recommendation", "agreement", "open_questions" and "actions". ${inFull}`
      : `${task} ${inFull} Use the headings "Recommendation", "Agreement", "Open questions" and "Actions". ${ACTION_FORM}`;
  }
  const { task, fields } = LEADS[lead];
  const form = constrained
    ? `Reply in JSON: ${fields}"open_questions" and "actions". A list may be empty.`
    : `${task ? "Begin with that word. Then use" : "Use"} the headings "Open questions" and "Actions". ${ACTION_FORM}`;
  return paragraphs(`${TASK} The answer is written: write no second one.`, task, `${NO_INVENTIONS} ${form}`);
}

/** Whether a note says that the operator's notes change nothing. Any doubt counts as DIFFERENT. */
export const isSame = (note: string): boolean =>
  /^[#*_\s]{0,8}(?:[Nn]ote:?[*\s]{0,4})?SAME[*_]{0,2}(?:[.:–—]|\s-|[ \t]*(?:\n|$))(?![\s*]*(?:[Bb]ut|[Ee]xcept|[Hh]owever)\b)/.test(
    note,
  ) && !note.includes("DIFFERENT");

/** A note without the word that begins it. */
export const noteWords = (note: string): string =>
  note.replace(/^[#*_\s]{0,8}(?:[Nn]ote:?[*\s]{0,4})?DIFFERENT[*_]{0,2}[\s.:–—-]*(?:\*\*\s)?/, "");

type Part = keyof ChairDraft;
const HEADINGS: [RegExp, Part][] = [
  [/^(?:final )?recommendations?$/, "recommendation"],
  [/^(?:(?:points|areas) of )?agreements?$/, "agreement"],
  [/^(?:open|unresolved)(?: questions?)?$/, "questions"],
  [/^actions?(?: items?)?$/, "actions"],
];

const partNamed = (name: string): Part | undefined =>
  HEADINGS.find(([pattern]) => pattern.test(name.toLowerCase().replaceAll("_", " ").trim()))?.[1];

/** A small model that a schema holds to a field may fill it with punctuation, or with JSON that holds nothing. */
const hasWords = (text: string): boolean => /[\p{L}\p{N}]/u.test(jsonReply(text) ? proseOf(text) : text);

const LETTERS_ALONE = /^\p{P}{0,4}(?:(?:SUPPORT|[Ss]tatements?) )?[A-Z](?:(?:, ?| and )[A-Z]){0,24}\p{P}{0,4}$/u;

/** Whether a recommendation can lead the minutes. One that only names statements tells its reader nothing. */
export const standsAlone = (recommendation: string): boolean =>
  hasWords(recommendation) && !LETTERS_ALONE.test(recommendation);

const isSomething = (entry: string): boolean =>
  hasWords(entry) && !/^(?:none|n\/a|nothing|unassigned)\.?$/i.test(entry);

function readAction(line: string): ChairDraft["actions"][number] {
  const plainLine = line.replaceAll("**", "");
  const owner = /\bowner\s?[:=]\s?([^|;,()"“]*)/i.exec(plainLine);
  const quotation = /\b(?:quotation|quote|evidence)\s?[:=]\s?["“]?([^|”"]*)/i.exec(plainLine);
  const end = Math.min(owner?.index ?? plainLine.length, quotation?.index ?? plainLine.length);
  const action = plainLine
    .slice(0, end)
    .trimEnd()
    .replace(/\s?[|(;,–—-]$/, "");
  return {
    action: action || plainLine,
    owner: owner?.[1]?.trim().replace(/\.$/, ""),
    quotation: quotation?.[1]?.trim(),
  };
}

/** One of the form's headings, and any words after it. A key in lower case, as in YAML, is none. */
function headingIn({ text, code }: Line): { part: Part; words: string } | undefined {
  const [lead = "", name = ""] = /^(?! )[#*\d. ]{0,8}([A-Za-z _]{4,24})\*{0,2}(?::\*{0,2}|\s*$)/.exec(text) ?? [];
  const part = code || /^[a-z]/.test(text) ? undefined : partNamed(name);
  return part && { part, words: text.slice(lead.length).trim() };
}

/** Takes from the end each list that stands under one of the form's headings, and gives the lines above them. */
function withoutLists(lines: Line[], lists: Map<Part, string[]>): Line[] {
  let end = lines.length;
  for (const [at, line] of [...lines.entries()].reverse()) {
    const heading = headingIn(line);
    if (heading && !lists.has(heading.part) && heading.part !== "recommendation") {
      lists.set(heading.part, [heading.words, ...lines.slice(at + 1, end).map(({ text }) => text)]);
      end = at;
    } else if (heading || line.code || /^(?:#{1,6} |\|)/.test(line.text)) break;
  }
  return lines.slice(0, end);
}

/**
 * The lists are taken only from around the recommendation, so it stays whole whatever headings or code it holds, and
 * a chair that ignores the form loses nothing.
 */
export function readDraft(prose: string): ChairDraft {
  const lines = linesOf(prose.replace(/\r\n/g, "\n"));
  const lists = new Map<Part, string[]>();
  const at = lines.findIndex((line) => headingIn(line)?.part === "recommendation");
  const above = at > 0 ? withoutLists(lines.slice(0, at), lists) : [];
  const words = lines[at] && headingIn(lines[at])?.words;
  const below = withoutLists(lines.slice(at + 1), lists);
  const entries = (part: Part): string[] =>
    (lists.get(part) ?? []).map((line) => line.trim().replace(/^(?:[-*•]|\d+[.)])\s+/, "")).filter(isSomething);
  return {
    recommendation: joined([...above, ...(words ? [{ text: words, code: false }] : []), ...below]).trim(),
    agreement: entries("agreement"),
    questions: entries("questions"),
    actions: entries("actions").map(readAction),
  };
}

function actionLine(value: unknown): string {
  const { owner, quotation, quote, evidence, ...rest } = (
    typeof value === "object" ? { ...value } : { value }
  ) as Record<string, unknown>;
  const [who, words] = [wordsIn(owner)[0], wordsIn([quotation, quote, evidence])[0]];
  return [wordsIn(rest).join(", "), who && `owner: ${who}`, words && `quotation: "${words}"`]
    .filter(Boolean)
    .join(" | ");
}

/** The chair's reply in the headed form, whether it came as that or as JSON. */
export function draftProse(raw: string): string {
  const reply = afterReasoning(raw) || raw.trim();
  const fields = Object.entries(jsonReply(reply) ?? {});
  const valuesOf = (part: Part): unknown[] =>
    fields.flatMap(([key, value]) => ((partNamed(key) ?? "recommendation") === part ? value : []));
  const listed = (heading: string, lines: string[]): string | false =>
    lines.length > 0 && `## ${heading}\n${lines.map((line) => `- ${oneLine(line)}`).join("\n")}`;
  const prose = paragraphs(
    ...wordsIn(valuesOf("recommendation")),
    listed("Agreement", wordsIn(valuesOf("agreement"))),
    listed("Open questions", wordsIn(valuesOf("questions"))),
    listed("Actions", valuesOf("actions").map(actionLine).filter(Boolean)),
  );
  const isBare = fields.length > 0 && fields.every(([, value]) => Array.isArray(value));
  return prose || (isBare ? "## Open questions\nNone." : reply);
}
