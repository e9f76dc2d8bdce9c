// What a reading says besides its findings: how much each one matters, and what the seat made of the packet.
import { oneLine } from "../../../../base/text.js";
import { head } from "../../tokens.js";
import { type Finding, fieldOf, jsonWithin } from "./findings.js";

/** The lightest first. */
export const WEIGHTS = ["minor", "medium", "major"] as const;
export type Weight = (typeof WEIGHTS)[number];

const WORDS = ["minor|low", "medium|moderate", "major|high|critical"];
const WORD = `(${WORDS.join("|")})`;
const LEADS = new RegExp(`^(?:[[(]${WORD}[\\])]:?|${WORD}(?:[:.,]| [|–—-]))\\s+`, "i");
const ENDS = new RegExp(`\\s(?:[[(]${WORD}[\\])]|(?:weight|severity): ${WORD})\\.?$`, "i");
const IMPRESSION = /^[\s#*-]{0,8}impression[*\s]{0,4}[:：][*\s]{0,4}(.*)$/im;
const LONGEST_IMPRESSION = 600;

/** A finding's words without the mark of its weight. */
export function weighed({ claim, weight: given }: Finding): { claim: string; weight?: Weight } {
  const mark = LEADS.exec(claim) ?? ENDS.exec(claim);
  const word = (given ?? mark?.[1] ?? mark?.[2] ?? "").toLowerCase();
  const weight = WEIGHTS[WORDS.findIndex((words) => words.split("|").includes(word))];
  return { claim: mark ? claim.replace(mark[0], "") : claim, weight };
}

/** The middle one of the weights given, or the heavier of the middle two. */
export function middleWeight(weights: readonly Weight[]): Weight | undefined {
  const sorted = weights.toSorted((one, other) => WEIGHTS.indexOf(one) - WEIGHTS.indexOf(other));
  return sorted[Math.floor(sorted.length / 2)];
}

/** `rest` is the reply without that line, which would otherwise run on from the entry above it. */
export function splitImpression(reply: string): { impression?: string; rest: string } {
  const json = jsonWithin(reply);
  const words = oneLine(json ? fieldOf(json, "impression") : (IMPRESSION.exec(reply)?.[1] ?? ""));
  return {
    impression: words === "" || words.startsWith("<") ? undefined : head(words, LONGEST_IMPRESSION),
    rest: json ? reply : reply.replace(IMPRESSION, ""),
  };
}
