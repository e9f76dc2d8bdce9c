import type { Budget, EarlierNote, Label, Participant, Passage, Setup } from "./setup.js";
import type { Source } from "./sources/source.js";
import type { Slip } from "./sums.js";

export const DISPOSITIONS = [
  "SUPPORT",
  "OBJECTION",
  "AMENDMENT",
  "REQUEST FOR CLARIFICATION",
  "POINT OF ORDER",
  "PASS",
] as const;
export type Disposition = (typeof DISPOSITIONS)[number];

export type Outcome =
  | "NO_QUORUM"
  | "DEFERRED"
  | "CONSENSUS"
  | "MIXED"
  | "STOPPED"
  | "TOPIC_DEFERRED_BUDGET"
  /** A quick round: the seats did not review each other. */
  | "UNREVIEWED"
  /** A mentor answered. */
  | "ADVICE"
  /** A summons was drafted. */
  | "PREPARED";

export const RULINGS = ["accept", "reject", "answer", "defer"] as const;
export type Ruling = (typeof RULINGS)[number];

export interface Prompt {
  messages: { role: "user" | "assistant"; content: string }[];
  schema?: Record<string, unknown>;
  max_tokens?: number;
  /** The hashes of the pictures that go with the first message. The round's sources hold them. */
  images?: string[];
  /** How many characters of the first message the seat's other prompts begin with too. */
  shared?: number;
}

/** A fault that a review finds in a statement. */
export interface Correction {
  letter: string;
  /** The statement's own words, if the review quotes them. */
  words?: string;
  /** What the seat says is right. */
  right: string;
  /** The figure that it replaces, where that is plain. Both are as they were written. */
  figure?: { from: string; to: string };
}

export interface Verdict {
  /** Counted from 1. */
  point: number;
  verdict: "AGREE" | "DISAGREE" | "UNSURE";
  /** With AGREE, the seat's quotation of itself. Otherwise its reason. */
  words?: string;
}

/** What a seat made of the writer's answer. */
export interface Check {
  verdicts: Verdict[];
  errors: { words: string; right: string }[];
  /** It says that it found no error. */
  clean?: boolean;
  /** The answer meets what its review held against it. */
  resolved?: boolean;
}

/** What code made of a reply. It is recorded, so a later change to a parser cannot rewrite an old ledger. */
export interface Reading {
  disposition?: Disposition | "UNCLASSIFIED";
  /** The letters of the statements endorsed. */
  endorses?: string[];
  /** The disposition came with a "but". */
  qualified?: boolean;
  /** The words after the disposition. */
  reason?: string;
  /** The earlier turn that this one merely repeats. */
  repeats?: string;
  /** An option's number, counted from 1. */
  choice?: number | "ABSTAIN" | "UNREADABLE";
  room_name?: string;
  /** The letter of the statement that a review calls the best. */
  best?: string;
  corrections?: Correction[];
  /** The motion as an amendment would have it. */
  wording?: string;
  /** The one figure that an opening or an answer arrives at, as written, with its unit. */
  result?: string;
  /** The sums that an opening or an answer gets wrong. */
  slips?: Slip[];
  /** What a writer puts up for checking. */
  points?: string[];
  /** Every statement gave code and this answer gives none, so it is worse than any of them. */
  lost_code?: boolean;
  /** This answer gives up the result that most seats reached alone, in which no review found an error. */
  lost_result?: boolean;
  check?: Check;
}

/** Which turn: `stage` names the pass that it is part of, in which every seat speaks once. */
export interface TurnName {
  turn: string;
  seat: string;
  kind: string;
  pass: number;
  stage: string;
}

/** What a call was billed: the provider's own counts, or estimates where it gave none. */
export interface Usage {
  input: number;
  output: number;
  /** The parts of `input` that were read from the provider's cache, and written to it. */
  cached?: number;
  cache_written?: number;
  prompt_ms?: number;
  estimated?: boolean;
}

export interface Reply {
  /** As the seat gave it. */
  raw: string;
  /** What people and dockets get: decoded, and held to the budget. */
  text: string;
  reading?: Reading;
  reasoning?: string;
  cut?: boolean;
  /** The length of `text` in GPT-2 tokens. */
  tokens: number;
  usage: Usage;
}

export interface Failure {
  cause: string;
  message: string;
  partial?: string;
  wakes?: string;
}

/** Facts about a turn besides its words. `actions` are whatever the seat did other than answer. */
export interface TurnNotes {
  notes?: string[];
  actions?: string[];
}

/** What the operator did that a procedure may act on. */
export type Act =
  | { type: "ruled"; item: string; ruling: Ruling; note?: string; wording?: string }
  | { type: "pass_ordered"; pass: number }
  /** With `rewrite`, the answer is written again, since something public has changed. */
  | { type: "minutes_ordered"; pass: number; rewrite?: boolean }
  /** `seat` is a person or a relay seat who is to check as well. */
  | { type: "check_ordered"; seat?: string }
  /** A `note` is the chair's on an earlier answer of the thread, and its `turn` is that round's id. */
  | {
      type: "released";
      turn: string;
      as: "statement" | "amendment" | "remark" | "minutes" | "summons" | "note";
      text: string;
    }
  | { type: "remarked"; text: string }
  | { type: "corrected"; item: string; text: string }
  /** The chair writes its part of the minutes again, having read what came after it. */
  | { type: "minutes_renewed" }
  /** A changed ruling takes back the amendment of this turn. If a review has `seen` it, its letter stays taken. */
  | { type: "withdrawn"; turn: string; seen: boolean }
  | { type: "went_without"; seat: string }
  /** The seat is called again. It takes the `late` stages after the round has gone past them. */
  | { type: "retry_ordered"; seat: string; late: string[] }
  /** The config gave a seat another model or address. Calls from here on go to `seat`, and earlier ones to `was`. */
  | { type: "reseated"; seat: Participant; was: Participant }
  /** `reopens` are the turns that the operator had given up. */
  | { type: "seat_taken"; reopens?: string[] }
  | { type: "seat_left" }
  | { type: "handed_off"; target: string; text: string }
  | { type: "delivered"; target: string; ok: boolean; reply?: string };

export interface Opened {
  type: "opened";
  id: string;
  owner: string;
  setup: Setup;
  /** What the preflight had to say, such as a seat that is not ready. */
  notices: string[];
  /** What the operator expected, recorded before a series. No seat sees it. */
  prediction?: string;
}

type EventBody =
  | Opened
  | Act
  /** From here on the chair has read private text, so whatever it writes is private. */
  | { type: "chair_withheld" }
  | { type: "recalled"; passages: Passage[]; problem?: string }
  | { type: "reminded"; earlier: EarlierNote[] }
  | { type: "confided"; files: Source[] }
  /** GO. In step mode it grants just the `turns` whose prompts were on show. */
  | { type: "went"; turns: string[]; unattended: boolean; not_before?: string }
  | { type: "paused" }
  | { type: "stopped" }
  | { type: "interrupted" }
  | { type: "closed" }
  | { type: "budget_set"; budget: Budget }
  | ({ type: "turn_started"; prompt: Prompt } & TurnName)
  /** The answer will come from the operator's hand, until `due`. */
  | { type: "turn_relayed"; turn: string; message: string; due: string }
  | ({ type: "turn_finished"; turn: string; seat: string } & Reply & TurnNotes)
  | ({ type: "turn_failed" } & TurnName & Failure & TurnNotes & { usage?: Usage })
  | { type: "turn_interrupted"; turn: string }
  /** The bill of a call that was cut off, which comes after its turn has ended. */
  | { type: "billed"; seat: string; usage: Usage }
  | { type: "turn_reopened"; turn: string }
  | { type: "ended"; outcome: Outcome; minutes: string };

export type Event = EventBody & { label: Label };

/** An event as the record holds it. Only views for people read `time`. */
export type Recorded = Event & { seq?: number; time?: string };

/** Whatever is not labelled public is private. */
export const isPublic = (event: { label?: string }): boolean => event.label === "public";
