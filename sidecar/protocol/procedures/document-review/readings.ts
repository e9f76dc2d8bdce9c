import type { Reading } from "../../events.js";
import { afterReasoning } from "../../reply.js";
import { hasFirstRules } from "../../setup.js";
import type { Turn, View } from "../../state.js";
import { type Fact, jsonWithin, readNotes } from "./findings.js";
import { spanOf } from "./packets.js";
import { type ReviewPlan, reviewPlan } from "./plan.js";
import { readStances, type Stance } from "./stances.js";
import { splitImpression, type Weight, weighed } from "./weights.js";

/** A quotation once code has looked for it. */
export interface Evidence {
  quotation: string;
  found: boolean;
  /** Where it was found. Failing that, where the seat said it was, if that is in the packet. */
  paragraph?: number;
}

/** Recorded with the turn, so the ledger is built from what was read then, whatever a later parser would make of it. */
export interface ReviewReading extends Reading {
  findings?: { claim: string; evidence: Evidence; weight?: Weight }[];
  /** How the packet bears on what the operator asks. */
  impression?: string;
  facts?: Fact[];
  threads?: string[];
  closed?: string[];
  stances?: (Omit<Stance, "quotation"> & { evidence?: Evidence; sameAs?: string })[];
}

export const READING = "reading";
export const CROSS_CHECK = "cross-check";
export const VERDICT = "verdict";

const SAME_AS = /^\W{0,4}(?:the )?(?:same as|duplicate of) (?:claim )?#?(\d{1,6})\b/i;

export const readingOf = (turn: Pick<Turn, "reply"> | undefined): ReviewReading => turn?.reply?.reading ?? {};

export function readReply(view: View, turn: Turn, raw: string): { text: string; reading?: ReviewReading } {
  const reply = afterReasoning(raw);
  if (turn.kind === VERDICT) return { text: reply || raw.trim() };
  const plan = reviewPlan(view.setup);
  const isFirst = hasFirstRules(view.setup);
  const reading =
    turn.kind === READING ? ofNotes(plan, turn.pass, reply, isFirst) : ofStances(plan, turn.pass, reply, isFirst);
  if (!reading) return { text: reply || raw.trim(), reading: { disposition: "UNCLASSIFIED" } };
  return { text: jsonWithin(reply) ? proseOf(reading) : reply, reading };
}

function within(plan: ReviewPlan, pass: number, paragraph: number | undefined): number | undefined {
  const packet = plan.packets[pass - 1];
  return packet?.paragraphs.some(({ number }) => number === paragraph) ? paragraph : undefined;
}

/** Words that recur in the book are placed where the seat said, or else in its packet, before anywhere else. */
function check(plan: ReviewPlan, pass: number, quotation: string, said?: number): Evidence {
  const packet = plan.packets[pass - 1];
  const stated = within(plan, pass, said);
  const asStated = stated !== undefined && plan.locate(quotation, stated) === stated;
  const paragraph = asStated ? stated : plan.locate(quotation, packet ? spanOf(packet).first : 1);
  return { quotation, found: paragraph !== undefined, paragraph: paragraph ?? stated };
}

function ofNotes(plan: ReviewPlan, pass: number, reply: string, isFirst: boolean): ReviewReading | undefined {
  const { impression, rest } = isFirst ? { impression: undefined, rest: reply } : splitImpression(reply);
  const notes = readNotes(rest);
  if (!notes) return undefined;
  return {
    disposition: notes.findings.length > 0 ? "OBJECTION" : "PASS",
    findings: notes.findings.map((finding) => ({
      ...(isFirst ? { claim: finding.claim } : weighed(finding)),
      evidence: check(plan, pass, finding.quotation, finding.paragraph),
    })),
    impression,
    facts: notes.facts.map(({ text, paragraph }) => ({ text, paragraph: within(plan, pass, paragraph) })),
    threads: notes.threads,
    closed: notes.closed,
  };
}

function ofStances(plan: ReviewPlan, pass: number, reply: string, isFirst: boolean): ReviewReading | undefined {
  const stances = readStances(reply);
  if (!stances) return undefined;
  const strongest = (["OBJECTION", "AMENDMENT", "SUPPORT"] as const).find((word) =>
    stances.some(({ disposition }) => disposition === word),
  );
  return {
    disposition: strongest ?? "PASS",
    stances: stances.map(({ quotation, ...stance }) => ({
      ...stance,
      evidence: quotation ? check(plan, pass, quotation) : undefined,
      sameAs: isFirst || stance.disposition !== "SUPPORT" ? undefined : SAME_AS.exec(stance.words)?.[1],
    })),
  };
}

export function evidenceWords({ quotation, found, paragraph }: Evidence): string {
  if (quotation === "") return "NO QUOTATION GIVEN";
  return found ? `“${quotation}” (¶${paragraph})` : `“${quotation}” (NOT IN THE TEXT)`;
}

/** In the lines that a seat with no schema writes, since a reply held to the budget is read again from these. */
function proseOf({ findings, impression, facts = [], threads = [], closed = [], stances = [] }: ReviewReading): string {
  const cited = (evidence: Evidence | undefined): string => {
    if (!evidence?.quotation) return "";
    return `\nQUOTE: “${evidence.quotation}”\nPARAGRAPH: ${evidence.found ? evidence.paragraph : "NOT IN THE TEXT"}`;
  };
  const lines = [
    ...(findings?.length === 0 ? ["NO FINDINGS"] : []),
    ...(findings ?? []).map(
      ({ claim, evidence, weight }) => `FINDING: ${weight ? `[${weight}] ` : ""}${claim}${cited(evidence)}`,
    ),
    ...(impression ? [`IMPRESSION: ${impression}`] : []),
    ...facts.map(({ text, paragraph }) => `FACT: ${text}${paragraph ? ` (¶${paragraph})` : ""}`),
    ...threads.map((thread) => `THREAD: ${thread}`),
    ...closed.map((label) => `CLOSED: ${label}`),
    ...stances.map(({ disposition, claim, words, evidence }) => `${disposition} ${claim}: ${words}${cited(evidence)}`),
  ];
  return lines.join("\n\n") || "PASS";
}
