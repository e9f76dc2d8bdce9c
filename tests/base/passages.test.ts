import fc from "fast-check";
import { expect, test } from "vitest";
import { chunksOf, piecesOf } from "../../base/passages.js";
import { termsOf } from "../../tokenspace/terms.js";

test("pieces fit their size, split no character and lose nothing", () => {
  const part = fc.constantFrom("word", " ", "\n", "\n\n", ". ", "。", "😀", "x".repeat(30));
  fc.assert(
    fc.property(fc.array(part, { maxLength: 80, size: "max" }), fc.integer({ min: 4, max: 60 }), (parts, size) => {
      const pieces = piecesOf(parts.join(""), size);
      expect(pieces.join("")).toBe(parts.join(""));
      expect(pieces.filter((piece) => piece.length > size || !piece.isWellFormed())).toEqual([]);
    }),
    { seed: 1 },
  );
});

test("a passage stays in its section and carries the headings above it", () => {
  const text = "Intro\n# House\n\n## Roof\nIt leaks.\n```sh\n# a comment\n```\n## Cellar\n# Car\nIt runs.";
  expect(chunksOf(text)).toEqual([
    "Intro",
    "# House\n## Roof\nIt leaks.\n```sh\n# a comment\n```",
    "# House\n## Cellar",
    "# Car\nIt runs.",
  ]);
});

test("paragraphs stay whole where they fit, and a long one breaks after a sentence", () => {
  const paragraph = "This sentence has exactly forty letters. ".repeat(15).trim();
  expect(chunksOf(`${paragraph}\n\n${paragraph}`)).toEqual([paragraph, paragraph]);
  const chunks = chunksOf(`${paragraph} ${paragraph}`);
  expect(chunks.map((chunk) => chunk.slice(-8))).toEqual(["letters.", "letters."]);
});

test.each([
  ["The CAFÉS weren’t running Ana's", ["cafe", "run", "ana"]],
  ["ZX-4471, ﬁles", ["zx", "4471", "file"]],
  ["東京都に", ["東京", "京都", "都に"]],
  ["Привет, हिन्दी", ["привет", "हिन्दी"]],
])("the terms of %s", (text, terms) => expect(termsOf(text)).toEqual(terms));
