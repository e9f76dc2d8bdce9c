import { countedWithCommas } from "../../base/text.js";
import { type Block, list, text } from "./sections.js";

/** How many of the latest rounds are read, unless the user says. */
export const STATS_ROUNDS = 500;

/** Counts of rounds, down to `wrote`. */
export interface SeatRecord {
  seat: string;
  name: string;
  model?: string;
  rounds: number;
  /** A turn of its failed, or the round went on without it. */
  missing: number;
  /** Another seat reviewed its answer, which is what `backed` and `corrected` are out of. */
  reviewed: number;
  backed: number;
  corrected: number;
  wrote: number;
  /** Other seats' answers that it corrected, and those on which another seat bore it out. */
  corrections: number;
  upheld: number;
  /** The calls that it answered, and their time in all. */
  calls: number;
  seconds: number;
  tokens: number;
  /** Absent for a seat with no price. */
  cost?: number;
}

export interface Stats {
  version: 1;
  rounds: number;
  left_out: { vault: number; damaged: number; older: number };
  seats: SeatRecord[];
}

const HEAD = [
  "Seat",
  "Backed",
  "Corrected",
  "Right to correct",
  "Missing",
  "Wrote the answer",
  "Seconds a call",
  "Tokens",
  "Cost",
];

const KEY = [
  "Backed: another seat supported its answer. Corrected: another seat named a fault in it. Both are out of the questions on which it was reviewed.",
  "Right to correct: of the answers that it corrected, those where another seat made the same correction or wrote it into the table's answer.",
  "Missing: a call to it failed, or you went on without it.",
  'This is what the seats said of each other, and they can all be wrong. "roundtable eval" measures them against known answers.',
];

const outOf = (some: number, all: number): string => (all === 0 ? "–" : `${some} of ${all}`);

const cellsOf = (seat: SeatRecord): string[] => [
  seat.model && seat.model !== seat.name ? `${seat.name} (${seat.model})` : seat.name,
  outOf(seat.backed, seat.reviewed),
  outOf(seat.corrected, seat.reviewed),
  outOf(seat.upheld, seat.corrections),
  outOf(seat.missing, seat.rounds),
  outOf(seat.wrote, seat.rounds),
  seat.calls === 0 ? "–" : (seat.seconds / seat.calls).toFixed(1),
  seat.tokens.toLocaleString("en-US"),
  seat.cost?.toFixed(4) ?? "no price",
];

export function statsBlocks({ rounds, left_out: { vault, damaged, older }, seats }: Stats): Block[] {
  const omitted = [
    vault > 0 && `${countedWithCommas(vault, "round")} in the vault`,
    damaged > 0 && countedWithCommas(damaged, "damaged round"),
    older > 0 && countedWithCommas(older, "older round"),
  ].filter(Boolean);
  const leftOut = omitted.length > 0 ? ` Left out: ${omitted.join(", ")}.` : "";
  if (rounds === 0) return [text(`No seat has a record yet. Ask the table a question first.${leftOut}`)];
  const table: Block = { type: "table", head: HEAD, rows: seats.map(cellsOf) };
  return [text(`From ${countedWithCommas(rounds, "round")}.${leftOut}`), table, ...list(KEY)];
}
