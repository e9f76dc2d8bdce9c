import { describe, expect, test } from "vitest";
import { readNotes } from "../../../../sidecar/protocol/procedures/document-review/findings.js";
import { readStances } from "../../../../sidecar/protocol/procedures/document-review/stances.js";

const APRIL = { claim: "April has 30 days.", quotation: "on the 31st of April", paragraph: 4 };
const JSON_APRIL = JSON.stringify({ findings: [APRIL], facts: [], threads: [], closed: [] });

describe("findings", () => {
  test.each([
    'FINDING: April has 30 days.\nQUOTE: "on the 31st of April"\nPARAGRAPH: 4',
    "Here is my review.\r\n\r\n1. **Finding:** April has\r\n30 days.\r\n   - **Quote:** “on the 31st of April”\r\n   - **Paragraph:** ¶4",
    "PARAGRAPH: 4\nQUOTE: on the 31st of April\nFINDING: April has 30 days.",
    'Finding 1: April has 30 days. | QUOTE: "on the 31st of April" | PARAGRAPH: 4',
    '### Finding 1\nApril has 30 days.\n\nQuote: "on the 31st of April" (¶4)\n\nI hope that helps.',
    JSON_APRIL,
    `Here you are:\n\`\`\`json\n${JSON_APRIL}\n\`\`\`\nAnything else?`,
    `${JSON_APRIL.split("]")[0]},{"quotation":"cut sh`,
  ])("are read from %j", (reply) => {
    expect(readNotes(reply)?.findings).toEqual([APRIL]);
  });

  test("a list that cites paragraphs and quotes them needs no labels", () => {
    expect(readNotes('Some problems.\n- In paragraph 4, "on the 31st of April" cannot be.')?.findings).toMatchObject([
      { quotation: APRIL.quotation, paragraph: 4 },
    ]);
  });

  test("facts and threads are read one to a line or as lists", () => {
    const reply = "NO FINDINGS\nFACTS:\n- Ada has one arm (¶2)\n- Ада — врач\n\nTHREAD: Who rang?\nCLOSED: t1, T3";
    expect(readNotes(reply)).toEqual({
      findings: [],
      facts: [{ text: "Ada has one arm", paragraph: 2 }, { text: "Ада — врач" }],
      threads: ["Who rang?"],
      closed: ["T1", "T3"],
    });
  });

  test.each(["No findings.", "FINDING: None\nQUOTE: N/A", "PASS", '{"findings": []}'])("%j finds nothing", (reply) => {
    expect(readNotes(reply)?.findings).toEqual([]);
  });

  test.each(["A fine chapter, I thought.", "FINDING: <what is wrong, and why>\nFACT: <a fact> (¶<number>)", "{}"])(
    "%j cannot be read",
    (reply) => {
      expect(readNotes(reply)).toBeUndefined();
    },
  );
});

describe("stances", () => {
  const read = (reply) =>
    readStances(reply)?.map(({ disposition, claim, words }) => `${disposition} ${claim} ${words}`.trim());

  test.each([
    "SUPPORT 3\nOBJECTION 4: It is a dream.",
    "My view:\n- **SUPPORT** claim 3\n- **OBJECTION 4** — It is\na dream.",
    "Claim 3: SUPPORT\nClaim 4: Disagree. It is a dream.",
    "3. SUPPORT\n\n4. OBJECTION\nIt is a dream.",
    '{"positions":[{"claim":"3","disposition":"SUPPORT"},{"claim":4,"disposition":"objection","reason":"It is a dream."}]}',
  ])("are read from %j", (reply) => {
    expect(read(reply)).toEqual(["SUPPORT 3", "OBJECTION 4 It is a dream."]);
  });

  test("one disposition may cover several claims, and an amendment may mend the quotation", () => {
    expect(read("SUPPORT 1, 2 and 5")).toEqual(["SUPPORT 1", "SUPPORT 2", "SUPPORT 5"]);
    expect(readStances('AMENDMENT 2: June has 30 days.\nQUOTE: "the 31st of June"')).toEqual([
      { claim: "2", disposition: "AMENDMENT", words: "June has 30 days.", quotation: "the 31st of June" },
    ]);
  });

  test.each(["3. Support for this is thin.", "I do not support 3.", "SUPPORT A"])("%j takes none", (reply) => {
    expect(readStances(reply)).toBeUndefined();
  });
});
