import fc from "fast-check";
import { expect, test } from "vitest";
import { splitChapters } from "../../../../sidecar/protocol/procedures/document-review/chapters.js";

const PROSE = "The tide came in over the flats, as it did each day, and the\nboats rose with it one by one.";
const book = (...blocks) => blocks.map((block) => (block === "." ? PROSE : block)).join("\n\n");
const titlesOf = (text) => splitChapters(text).chapters.map((chapter) => chapter.title);

test.each([
  [
    "Markdown, at the level that repeats",
    book("# Tides", "## Ebb", ".", "### Aside", ".", "## Flood", "."),
    ["Ebb", "Flood"],
  ],
  [
    "no chapter in a title page",
    book("# Tides", "Ada Lane", "# I. Ebb", ".", "# II. Flood", "."),
    ["I. Ebb", "II. Flood"],
  ],
  ["underlined headings", book("Ebb\n===", ".", "Flood\n=====", "."), ["Ebb", "Flood"]],
  [
    "chapters in words",
    book("Prologue", ".", "CHAPTER ONE", "Ebb", ".", "Chapter Twenty-Two: Flood", "."),
    ["Prologue", "CHAPTER ONE. Ebb", "Chapter Twenty-Two: Flood"],
  ],
  [
    "a title on the next line",
    book("CHAPTER I.\nEbb", ".", "CHAPTER II.\nFlood", "."),
    ["CHAPTER I. Ebb", "CHAPTER II. Flood"],
  ],
  [
    "parts that count again",
    book("Part I", "Chapter 1", ".", "Chapter 2", ".", "Part II", "Chapter 1", "."),
    ["Part I: Chapter 1", "Chapter 2", "Part II: Chapter 1"],
  ],
  ["roman numerals, and not the pronoun", book("I", ".", "I Went Home", ".", "II", "."), ["I", "II"]],
  [
    "numbered sections, and not a list",
    book("1. Scope", ".", "1. Oil\n2. Rope\n3. Tar", "2. Fees", "2.1 Late Fees", "."),
    ["1. Scope", "2. Fees"],
  ],
  [
    "articles",
    book("ARTICLE I - RENT", ".", "ARTICLE II - REPAIRS", "."),
    ["ARTICLE I - RENT", "ARTICLE II - REPAIRS"],
  ],
  ["other languages", book("第一章 潮", ".", "第二章 船", "."), ["第一章 潮", "第二章 船"]],
  ["no blank lines", "Chapter 1\nShe left.\nChapter 2\nHe stayed.", ["Chapter 1", "Chapter 2"]],
  [
    "no mention of a chapter",
    book(
      "Chapter 1",
      "Chapter 2 tells of the flood.",
      "The long account of the flood is to be found in\nChapter 3",
      "Chapter 2",
      ".",
    ),
    ["Chapter 1", "Chapter 2"],
  ],
  ["no comment in code", book("# Ebb", "```sh\n# one\nls\n# two\n```", "# Flood", "."), ["Ebb", "Flood"]],
  [
    "text before the first chapter",
    book("For Ada, who rowed.", "Chapter 1", ".", "Chapter 2", "."),
    ["Opening", "Chapter 1", "Chapter 2"],
  ],
  ["no headings", book(".", "."), ["The text"]],
  ["nothing", " \n", []],
])("finds %s", (_, text, titles) => {
  expect(titlesOf(text)).toEqual(titles);
});

test.each([
  ["CONTENTS\n\n I Ebb\n II Flood\n III Calm", ["I\n\nEbb", "II\n\nFlood", "III\n\nCalm"]],
  ["Chapter 1 Ebb ..... 3\nChapter 2 Flood ..... 9\nChapter 3 Calm ..... 20", ["Chapter 1", "Chapter 2", "Chapter 3"]],
  ["## Contents\n\n- [Ebb](#ebb)\n- [Flood](#flood)\n- [Calm](#calm)", ["## Ebb", "## Flood", "## Calm"]],
  ["Contents\n\nChapter 1\n\nChapter 2\n\nChapter 3", ["Chapter 1", "Chapter 2", "Chapter 3"]],
])("sets aside the licence, the title page and the contents %j", (contents, headings) => {
  const { chapters, setAside } = splitChapters(
    book(
      "Free for all.\n*** START OF THE PROJECT GUTENBERG EBOOK TIDES ***",
      "Tides",
      contents,
      ...headings.flatMap((heading) => [heading, "."]),
      "*** END OF THE PROJECT GUTENBERG EBOOK TIDES ***\n\nSection 1. Terms\n\nNone.\n\nSection 2. More\n\nNone.",
    ),
  );
  expect(chapters.map((chapter) => chapter.paragraphs)).toEqual([1, 2, 3].map((number) => [{ number, text: PROSE }]));
  expect(setAside.map((each) => each.what)).toEqual(["licence text", "title page", "table of contents"]);
});

test("whatever surrounds it, each sentence of the body is in one paragraph, in order", () => {
  const marks = [
    "",
    "",
    "",
    "Contents",
    "Chapter 1",
    "Chapter 2: Ebb",
    "Chapter 3",
    "# Ebb",
    "## Flood",
    "I",
    "II",
    "1. Ebb",
    "2. Flood",
    "Part One",
    "Epilogue",
    "```",
    "---",
    "Ebb",
  ];
  const line = fc.oneof(fc.constantFrom(...marks), fc.constantFrom("Body", "1. Body", "I Body", "Chapter 4 body"));
  fc.assert(
    fc.property(fc.array(line, { maxLength: 60, size: "max" }), (drawn) => {
      const lines = drawn.map((text, at) =>
        /body$/i.test(text) ? `${text} sentence of the tale is mark${at}.` : text,
      );
      const { chapters } = splitChapters(lines.join("\n"));
      const kept = chapters.flatMap((chapter) => [chapter.title, ...chapter.paragraphs.map((each) => each.text)]);
      expect(kept.join(" ").match(/mark\d+/g)).toEqual(lines.join(" ").match(/mark\d+/g));
      const numbers = chapters.flatMap((chapter) => chapter.paragraphs.map((each) => each.number));
      expect(numbers).toEqual(numbers.map((_, at) => at + 1));
    }),
    { seed: 7, numRuns: 500 },
  );
});
