import { cosine, type Vector } from "./vectors.js";

/**
 * Sentences with nothing in common, embedded once for each index. They show how alike unrelated texts look to the
 * embedder (near 0 for some models, over 0.4 for others), and whether the model behind a name has changed.
 */
export const LANDMARKS = [
  "The ferry leaves the harbour twice a day in winter.",
  "Whisk the egg whites until they form stiff peaks.",
  "A prime number has exactly two divisors.",
  "The tenant shall give thirty days' notice in writing.",
  "She tuned the cello before the second movement.",
  "Restart the router if the light keeps blinking.",
  "Basalt forms when lava cools quickly.",
  "The goalkeeper was sent off in extra time.",
] as const;

/** The same weights differ in their last digits from one processor to another. */
const SAME_MODEL = 0.98;

export const isSameModel = (before: Vector | undefined, now: Vector | undefined): boolean =>
  before !== undefined && before.length === now?.length && cosine(before, now) >= SAME_MODEL;

/** The cosine that two unrelated texts have on average. */
export function backgroundOf(landmarks: readonly Vector[]): number {
  const cosines = landmarks.flatMap((one, index) => landmarks.slice(index + 1).map((other) => cosine(one, other)));
  return cosines.reduce((sum, value) => sum + value, 0) / cosines.length;
}
