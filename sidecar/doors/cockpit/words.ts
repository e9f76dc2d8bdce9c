import { capital, turnTitle as titleOfTurn } from "../../present/labels.js";
import type { TurnView } from "../../present/view.js";

export type Tone = "good" | "bad" | "warn" | "ask" | "private" | "live" | "plain";

const TONES: Record<Exclude<Tone, "plain">, string[]> = {
  good: ["SUPPORT", "CONSENSUS", "ADVICE", "PREPARED", "accept", "answer", "agreed"],
  bad: ["OBJECTION", "UNAVAILABLE", "NO_QUORUM", "reject", "damaged", "disputed"],
  warn: [
    "AMENDMENT",
    "MIXED",
    "DEFERRED",
    "TOPIC_DEFERRED_BUDGET",
    "defer",
    "paused",
    "awaiting",
    "gated",
    "interrupted",
  ],
  ask: ["REQUEST FOR CLARIFICATION", "POINT OF ORDER"],
  private: ["WITHHELD"],
  live: ["running"],
};

/** The colour of a disposition, outcome, ruling or status. */
export const toneOf = (word: string): Tone =>
  (Object.keys(TONES) as (keyof typeof TONES)[]).find((tone) => TONES[tone].includes(word)) ?? "plain";

export const spaced = (outcome: string): string => outcome.replaceAll("_", " ");

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;

const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export const when = (time?: string): string => (time && Date.parse(time) ? DATES.format(Date.parse(time)) : "");

export function duration(ms: number): string {
  const seconds = Math.max(0, Math.round(ms / 1000));
  if (ms > 0 && ms < 950) return `${Math.max(0.1, ms / 1000).toFixed(1)} s`;
  if (seconds < 60) return `${seconds} s`;
  return seconds < 7200 ? `${(seconds / 60).toFixed(seconds < 600 ? 1 : 0)} min` : `${Math.round(seconds / 3600)} h`;
}

export const isUnderWay = ({ status }: TurnView): boolean => status === "running" || status === "relayed";

/** How long the turn took, or has taken so far. */
export function timeOf(turn: TurnView | undefined, now: number): string {
  if (!turn?.started || !(turn.ended || isUnderWay(turn))) return "";
  return duration((turn.ended ? Date.parse(turn.ended) : now) - Date.parse(turn.started));
}

export const turnTitle = (turn: Pick<TurnView, "kind" | "pass" | "turn">): string => capital(titleOfTurn(turn));
