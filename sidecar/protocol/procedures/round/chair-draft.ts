import { oneLine, paragraphs } from "../../../../base/text.js";
import { objectSchema, WORDS_SCHEMA } from "../../prompt.js";
import { afterReasoning, jsonReply, proseOf, wordsIn } from "../../reply.js";
import type { Participant } from "../../setup.js";

/** The chair's part of the minutes, as the chair wrote it and before code has checked it. */
export interface ChairDraft {
  recommendation: string;
  agreement: string[];
  questions: string[];
  actions: { action: string; owner?: string; quotation?: string }[];
}

const listOf = (items: unknown): unknown => ({ type: "array", items, maxItems: 5 });

export const MINUTES_SCHEMA = objectSchema({
  recommendation: WORDS_SCHEMA,
  agreement: listOf(WORDS_SCHEMA),
  open_questions: listOf(WORDS_SCHEMA),
  actions: listOf(objectSchema({ action: WORDS_SCHEMA, owner: { type: "string" }, quotation: { type: "string" } })),
});

export function minutesForm(chair: Participant): string {
  const task =
    "As the chair, write your part of the minutes. The recommendation is a complete answer to the question. Invent " +
    "no name, date, vote or figure. Give an action an owner only with the exact words above that assign it.";
  const inFull =
    "Write the recommendation out in full sentences: its reader has not seen the statements or their letters.";
  return chair.constrained
    ? `${task} Reply in JSON: "recommendation", "agreement", "open_questions" and "actions". ${inFull}`
    : `${task} ${inFull} Use the headings "Recommendation", "Agreement", "Open questions" and "Actions". Write each ` +
        'action on one line: - what to do | owner: who | quotation: "the exact words"';
}

type Part = keyof ChairDraft;
const HEADINGS: [RegExp, Part][] = [
  [/^(?:final )?recommendations?$/, "recommendation"],
  [/^(?:(?:points|areas) of )?agreements?$/, "agreement"],
  [/^(?:open|unresolved)(?: questions?)?$/, "questions"],
  [/^(?:actions?(?: items?)?|next steps)$/, "actions"],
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

/** Words under no known heading belong to the recommendation, so a chair that ignores the form loses nothing. */
export function readDraft(prose: string): ChairDraft {
  const parts: Record<Part, string[]> = { recommendation: [], agreement: [], questions: [], actions: [] };
  let part: Part = "recommendation";
  for (const line of prose.replace(/\n{3,}/g, "\n\n").split(/\r?\n/)) {
    const [lead = "", name = ""] = /^[#*\d. ]{0,8}([A-Za-z _]{4,24})\*{0,2}(?::\*{0,2}|$)/.exec(line) ?? [];
    const named = partNamed(name);
    part = named ?? (/^#{1,6} /.test(line) ? "recommendation" : part);
    const words = named ? line.slice(lead.length).trim() : line;
    if (words || !named) parts[part].push(words);
  }
  const entries = (lines: string[]): string[] =>
    lines.map((line) => line.trim().replace(/^(?:[-*•]|\d+[.)])\s+/, "")).filter(isSomething);
  return {
    recommendation: parts.recommendation.join("\n").trim(),
    agreement: entries(parts.agreement),
    questions: entries(parts.questions),
    actions: entries(parts.actions).map(readAction),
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
  return prose || reply;
}
