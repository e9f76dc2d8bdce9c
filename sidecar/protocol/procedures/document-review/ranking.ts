import { memoize } from "../../../../base/memoize.js";
import type { View } from "../../state.js";
import { type Claim, claimsLedger } from "./claims.js";
import { reviewPlan } from "./plan.js";
import { WEIGHTS } from "./weights.js";

/** Where a claim goes in the result. */
export type Group = "upheld" | "disputed" | "unconfirmed" | "unfounded" | "dropped" | "repeated";

/** The operator's ruling outweighs the seats, and a quotation that is not there outweighs their agreement. */
export function groupOf({ status, evidence, ruling }: Claim): Group {
  if (status === "repeated") return status;
  if (ruling?.ruling === "accept") return "upheld";
  if (ruling?.ruling === "reject" || status === "withdrawn") return "dropped";
  if (!evidence.found) return "unfounded";
  return status === "agreed" ? "upheld" : status;
}

const weightOf = ({ weight = "medium" }: Claim): number => WEIGHTS.indexOf(weight);

/** The weightiest first, then the best supported, then in the order of the text. */
export const rankedClaims = memoize((view: View): Claim[] =>
  claimsLedger(view).claims.toSorted(
    (one, other) =>
      weightOf(other) - weightOf(one) ||
      other.supporters.length - one.supporters.length ||
      (one.evidence.paragraph ?? 0) - (other.evidence.paragraph ?? 0),
  ),
);

/** Such as "Chapter 2, ¶14". A quotation may come from an earlier chapter than the packet that drew the claim. */
export function placeOf(view: View, { evidence: { paragraph, found }, packet }: Claim): string {
  const { chapters, packets } = reviewPlan(view.setup);
  const chapter = chapters.findLast(({ paragraphs }) => (paragraphs[0]?.number ?? 0) <= (paragraph ?? 0));
  return found && chapter ? `${chapter.title}, ¶${paragraph}` : (packets[packet - 1]?.title ?? "");
}
