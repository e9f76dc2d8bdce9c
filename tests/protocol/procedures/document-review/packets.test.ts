import fc from "fast-check";
import { expect, test } from "vitest";
import { numbered, packetsOf } from "../../../../sidecar/protocol/procedures/document-review/packets.js";
import { countTokens } from "../../../../sidecar/protocol/tokens.js";

const chapterOf = (texts, title = "Ebb") => ({
  title,
  paragraphs: texts.map((text, index) => ({ number: index + 1, text })),
});

test("packets keep their bound and every character, whatever the paragraphs", () => {
  const run = fc.tuple(
    fc.constantFrom("The tide rose. ", "word ", "x", "潮", "🌊", "\n", "9,"),
    fc.integer({ min: 1, max: 300 }),
  );
  const paragraph = fc
    .array(run, { minLength: 1, maxLength: 3 })
    .map((runs) => runs.map(([unit, times]) => unit.repeat(times)).join(""));
  fc.assert(
    fc.property(
      fc.array(paragraph, { minLength: 1, maxLength: 5 }),
      fc.integer({ min: 180, max: 600 }),
      (texts, tokens) => {
        const packets = packetsOf([chapterOf(texts)], tokens);
        const joined = texts.map(() => "");
        for (const { number, text } of packets.flatMap((packet) => packet.paragraphs)) {
          expect(text.isWellFormed()).toBe(true);
          joined[number - 1] += text;
        }
        expect(joined).toEqual(texts);
        for (const packet of packets) expect(countTokens(numbered(packet.paragraphs))).toBeLessThanOrEqual(tokens);
      },
    ),
    { seed: 7, numRuns: 40 },
  );
});

test("a long paragraph is cut after a sentence, and no packet spans two chapters", () => {
  const packets = packetsOf(
    [chapterOf(["The tide rose over the flats. ".repeat(40)]), chapterOf(["Calm."], "Flood")],
    200,
  );
  expect(packets.map(({ title }) => title)).toEqual(["Ebb, part 1 of 2", "Ebb, part 2 of 2", "Flood"]);
  expect(packets[0].paragraphs[0].text).toMatch(/flats\. $/);
});
