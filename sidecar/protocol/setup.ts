import { z } from "zod";
import type { Offer, Source } from "./sources/source.js";

/** Private text reaches only the chair and the operator. */
export type Label = "public" | "private";

export const labelOf = (parts: readonly { label: Label }[]): Label =>
  parts.some((part) => part.label === "private") ? "private" : "public";

export const PROCEDURES = ["round", "parley", "mentor", "review", "preparation"] as const;
export type ProcedureName = (typeof PROCEDURES)[number];

export const DEPTHS = ["quick", "full", "classic"] as const;
export type Depth = (typeof DEPTHS)[number];

export const budgetSchema = z.strictObject({
  tokens: z.int().positive().optional().describe("What each seat may say in all, in GPT-2 tokens"),
  turn_tokens: z.int().positive().optional().describe("What a seat may say in one turn"),
  turns: z.int().positive().optional().describe("How often each seat may speak"),
  passes: z.int().positive().optional().describe("Review passes, or a parley's trips around the table"),
  cost: z.number().positive().optional().describe("What the whole round may cost, at the seats' configured prices"),
});
export type Budget = z.infer<typeof budgetSchema>;

export interface Participant {
  key: string;
  name: string;
  kind: string;
  model?: string;
  destination: string;
  local: boolean;
  context_tokens: number;
  conversation: boolean;
  constrained: boolean;
  vision?: boolean;
  /** The settings that shape its answers, such as a temperature, so that two records can be compared. */
  tuning?: Record<string, unknown>;
  role?: { name: string; brief: string };
  price?: { input: number; output: number; cached?: number };
  caution?: string;
  monitor?: boolean;
}

/** The operator, once they take a seat. */
export const HUMAN: Participant = {
  key: "operator",
  name: "Operator",
  kind: "human",
  destination: "you",
  local: true,
  context_tokens: 1_000_000,
  conversation: false,
  constrained: false,
};

export interface Passage {
  text: string;
  source: string;
}

export interface Charter {
  text: string;
  language: string;
  /** Room names by seat. */
  names: Record<string, string>;
  /** Whether the seats first review the charter and choose their own room names. */
  naming: boolean;
}

/** An earlier round of the same thread, from its public view. */
export interface EarlierRound {
  id: string;
  question: string;
  /** The answer with its disputes. Under the first rules, this and the question were cut to 2,000 characters. */
  decree: string;
  /** What the operator ruled and remarked. */
  rulings?: string[];
  /** The chair's words that the operator released. */
  released?: string[];
}

/** A review's packet runs from character `from` of paragraph `first` up to character `to` of paragraph `last`. */
export interface PacketBounds {
  title: string;
  first: number;
  last: number;
  from: number;
  to: number;
}

/** What a withheld chair told the operator alone in an earlier round of the thread. */
export interface EarlierNote {
  round: string;
  /** See `identityOf` in thread.ts. */
  chair: string;
  text: string;
  /** It adds to the answer or changes it, and had not been released when this round was convened. */
  unseen: boolean;
}

/** Everything fixed when a round is convened. All of it is public. */
export interface Setup {
  /** The version of the rules, which a round keeps for life. Absent, it is 1. */
  rules?: number;
  procedure: ProcedureName;
  table: string;
  table_name: string;
  agenda: string;
  form: "question" | "motion" | "ballot";
  /** Which stages follow the openings of a round. Absent, it is `classic`. */
  depth?: Depth;
  /** The seat that writes the answer, if the table names one. */
  writer?: string;
  /** A ballot's options. */
  options: string[];
  /** The chair comes first. */
  seats: Participant[];
  chair?: string;
  memory: boolean;
  anonymous: boolean;
  quorum: number;
  pause: "all" | "clarifications" | "never";
  step: boolean;
  budget: Budget;
  /** Its sources: files, pictures, web pages and search results. */
  files: Source[];
  offer?: Offer;
  /** Each page or search that was asked for and could not be had, with the cause. */
  left_out?: string[];
  thread: EarlierRound[];
  charter?: Charter;
  deliverable?: { text: string; seat: string };
  /** How a review divides its document. Under the first rules it is worked out afresh. */
  reading?: { packets: PacketBounds[]; packet_tokens: number; continuity_tokens: number };
}

/** The rules under which a new round is convened. */
export const RULES = 2;

/** A round of the first release must go on with the calls and prompts that it would have had then. */
export const hasFirstRules = ({ rules = 1 }: Setup): boolean => rules === 1;

export function participant(setup: Setup, key: string): Participant {
  const seat = key === HUMAN.key ? HUMAN : setup.seats.find((candidate) => candidate.key === key);
  if (!seat) throw new Error(`The record names a seat, "${key}", that was never at its table.`);
  return seat;
}
