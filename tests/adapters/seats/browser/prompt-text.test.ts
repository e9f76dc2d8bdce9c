import { expect, test } from "vitest";
import { compareSent } from "../../../../sidecar/adapters/seats/browser/prompt-text.js";

const PROMPT = `# Task\n\n1. Compare *both* plans.\n${"Give reasons for each. ".repeat(40)}`;

test.each([
  [PROMPT.replace("# ", "").replace("1. ", "").replaceAll("*", ""), "same"],
  [PROMPT.replaceAll("*", "\\*"), "escaped"],
  [PROMPT.slice(0, 200), "shortened"],
  [`Old draft ${PROMPT}`, "different"],
  [PROMPT + PROMPT, "different"],
  ["Are five chefs in a race?", "different"],
])("a sent message is told from the prompt (%#)", (shown, verdict) => {
  expect(compareSent(PROMPT, shown)).toBe(verdict);
});
