import fc from "fast-check";
import { expect, test } from "vitest";
import {
  type RichText,
  richText,
  split,
  telegramMarkup,
} from "../../../../sidecar/adapters/handoff/telegram/rich-text.js";

const marked = ({ text, entities }: RichText) =>
  entities.map(({ type, offset, length }) => [type, text.slice(offset, offset + length)]);

test("Markdown becomes text with entities beside it", () => {
  const rich = richText(
    "### Answer\n\n> Use **tea** & `milk`\n\n- [ ] Buy a\\*b\n- [x] Boil\n\n3. Pour\n\n| Seat | Says |\n|---|---|\n| ann | yes |\n\n```js\nif (a < b) {}\n```",
  );
  expect(rich.text).toBe(
    "Answer\n\nUse tea & milk\n\n☐ Buy a*b\n☑ Boil\n\n3. Pour\n\nSeat · Says\nann · yes\n\nif (a < b) {}",
  );
  expect(marked(rich)).toEqual([
    ["bold", "Answer"],
    ["blockquote", "Use tea & milk"],
    ["bold", "tea"],
    ["code", "milk"],
    ["italic", "Seat · Says"],
    ["pre", "if (a < b) {}"],
  ]);
});

test("a link cannot hide where it leads, and a fold shows a prompt exactly", () => {
  expect(richText("[your bank](https://example.com) <b>x</b>")).toEqual({
    text: "[your bank](https://example.com) <b>x</b>",
    entities: [],
  });
  const prompt = "**Not bold**\n\n```\n> not a quotation\n```\n\n  indented";
  expect(marked(richText(telegramMarkup.verbatim("The prompt", prompt)))).toContainEqual([
    "expandable_blockquote",
    prompt,
  ]);
});

test("whatever a model writes is split into messages that Telegram takes, with nothing lost", () => {
  const piece = fc.constantFrom(
    "word ",
    "🍵",
    "\n",
    "\n\n",
    "**b** ",
    "`c` ",
    "> ",
    "```\n",
    "- ",
    "|",
    "x".repeat(3000),
    "🍵".repeat(1501),
    "*i* ".repeat(150),
  );
  const solid = (text: string) => text.replace(/\s/g, "");
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30, size: "max" }), (pieces) => {
      const whole = richText(pieces.join(""));
      const parts = split(whole);
      expect(solid(parts.map(({ text }) => text).join(""))).toBe(solid(whole.text));
      for (const { text, entities } of parts) {
        expect(text).toMatch(/^\P{Surrogate}+$/u);
        expect(text.length).toBeLessThanOrEqual(4096);
        expect(entities.length).toBeLessThanOrEqual(100);
        expect(
          entities.every(({ offset, length }) => offset >= 0 && length > 0 && offset + length <= text.length),
        ).toBe(true);
      }
    }),
    { seed: 8, numRuns: 60 },
  );
});
