// What the cost cap has done to a round, or is likely to.
import type { Audience, State, Turn } from "../protocol/state.js";
import type { Possible, PossibleForSeat } from "./possible.js";

export interface Unpaid {
  /** What is missing. The answer comes before its check. */
  lacks: "answer" | "check" | "turn";
  /** The cap has been set anew since, so the turns are worth trying again. */
  raised: boolean;
}

/** The turns that the cap had no room for, as far as they can still be taken. */
export function unpaidIn(
  state: State,
  audience: Audience,
  seats: readonly (PossibleForSeat & { key: string })[],
  { commands }: Possible,
): Unpaid | undefined {
  const canRetry = ({ seat }: Turn): boolean => seats.some(({ key, can }) => key === seat && can.includes("retry"));
  const turns = [...state[audience].turns.values()].filter(
    (turn) => turn.failure?.cause === "budget" && (canRetry(turn) || commands.includes("retry")),
  );
  if (turns.length === 0) return undefined;
  const last = state.events.findLast(
    (event) =>
      event.type === "budget_set" || (event.type === "turn_failed" && turns.some(({ turn }) => turn === event.turn)),
  );
  const has = (kind: string): boolean => turns.some((turn) => turn.kind === kind);
  const lacks = has("synthesis") && commands.includes("retry") ? "answer" : has("check") ? "check" : "turn";
  return { lacks, raised: last?.type === "budget_set" };
}

export function overCapWarning(estimate: number | undefined, cap: number | undefined): string | undefined {
  if (estimate === undefined || cap === undefined || estimate <= cap) return undefined;
  return `The estimate, ${estimate.toFixed(4)}, is over the cost cap of ${cap}, so the round may stop early, or leave the answer unwritten or unchecked.`;
}
