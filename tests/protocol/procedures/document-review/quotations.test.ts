import { expect, test } from "vitest";
import { locator } from "../../../../sidecar/protocol/procedures/document-review/quotations.js";

const locate = locator(
  [
    "“It’s _not_ mine,” said Ada—twice.\nThe well-known ﬁgure was £3.50.",
    "* * *",
    "She said no more, and the boat left.",
    "彼は船に乗った。",
    "She said no more.",
  ].map((text, index) => ({ number: index + 1, text })),
);

test.each([
  [`"it's not mine", said Ada -- twice. The well known figure`, 1],
  ["said Ada ... was £3.50", 1],
  ["was £3.50. She said", 1],
  ["the boat left", 3],
  ["船に乗った", 4],
  ["It's mine", undefined],
  ["was £350", undefined],
  ["was $3.50", undefined],
  ["he said no more", undefined],
  ["the boat … said Ada", undefined],
  ["...", undefined],
])("%j is in paragraph %s", (quotation, paragraph) => {
  expect(locate(quotation, 1)).toBe(paragraph);
});

test("words that recur are placed at or after the paragraph given", () => {
  expect([1, 4].map((near) => locate("She said no more", near))).toEqual([3, 5]);
});
