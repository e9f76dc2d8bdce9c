// How a final answer is asked for, and compared with the known one.
import type { Final, FinalKind } from "../../../../protocol/final-answer.js";

/** Follows every question, for the table and for a seat alone. */
export const ASK_FOR_FINAL = 'Give the final answer on a line of its own, as "Answer: …", with nothing else on it.';

export const kindOfFinal = (final: Final): FinalKind => (typeof final === "number" ? "number" : "words");

const ALIKE: Record<string, string> = { true: "yes", false: "no" };
const DATE = /^(?=.*\b\d{4}\b)(?:\d+[-/ ]\d+[-/ ]\d+|\d{1,2} \p{L}+ \d{4}|\p{L}+ \d{1,2} \d{4})$/u;

/** "4/5/2020" is in April or in May, so a known date of that form shows no other to be wrong. */
function judgeDate(final: string, known: string): "right" | "wrong" | "unreadable" {
  const [given, meant] = [Date.parse(`${final} UTC`), Date.parse(`${known} UTC`)];
  const isEitherWay = /^(?:0?\d|1[0-2])[-/ ](?:0?\d|1[0-2])[-/ ]/.test(known);
  if (isEitherWay || Number.isNaN(given + meant)) return "unreadable";
  return given === meant ? "right" : "wrong";
}

/** "Paris, France" for "Paris" needs a judge, as does "2.400" for 2400, so neither is called right or wrong. */
export function judge(final: Final | undefined, known: Final): "right" | "wrong" | "unreadable" {
  if (final === undefined) return "unreadable";
  if (final === known || ALIKE[final] === known || ALIKE[known] === final) return "right";
  if (DATE.test(`${known}`)) return judgeDate(`${final}`, `${known}`);
  if (typeof final === "string" || typeof known === "string")
    return ` ${final} `.includes(` ${known} `) || ` ${known} `.includes(` ${final} `) ? "unreadable" : "wrong";
  const isGrouping = (small: number, large: number): boolean =>
    !Number.isInteger(small) && Math.abs(small) >= 1 && Math.abs(small * 1000 - large) < 1e-6;
  return isGrouping(final, known) || isGrouping(known, final) ? "unreadable" : "wrong";
}
