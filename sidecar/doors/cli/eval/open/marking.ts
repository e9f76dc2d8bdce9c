// How a final answer is asked for, and compared with the known one.
import type { Final, FinalKind } from "../../../../protocol/final-answer.js";

/** Follows every question, for the table and for a seat alone. */
export const ASK_FOR_FINAL = 'Give the final answer on a line of its own, as "Answer: …", with nothing else on it.';

export const kindOfFinal = (final: Final): FinalKind => (typeof final === "number" ? "number" : "words");

/** "Paris, France" for "Paris" needs a judge, as does "2.400" for 2400, so neither is called right or wrong. */
export function judge(final: Final | undefined, known: Final): "right" | "wrong" | "unreadable" {
  if (final === undefined) return "unreadable";
  if (final === known) return "right";
  if (typeof final === "string" || typeof known === "string")
    return ` ${final} `.includes(` ${known} `) || ` ${known} `.includes(` ${final} `) ? "unreadable" : "wrong";
  const isGrouping = (small: number, large: number): boolean =>
    !Number.isInteger(small) && Math.abs(small) >= 1 && Math.abs(small * 1000 - large) < 1e-6;
  return isGrouping(final, known) || isGrouping(known, final) ? "unreadable" : "wrong";
}
