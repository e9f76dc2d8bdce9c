// The replies here are synthetic: they restate, with our six dispositions, shapes seen in public model debates.
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readDisposition } from "../../sidecar/protocol/disposition.js";
import { DISPOSITIONS } from "../../sidecar/protocol/events.js";
import { draftProse, readDraft } from "../../sidecar/protocol/procedures/round/chair-draft.js";
import { readChoice } from "../../sidecar/protocol/procedures/round/choice.js";

const MENU = DISPOSITIONS.join(" / ");

describe("a review's leading disposition", () => {
  it.each([
    ["SUPPORT\nBecause.", "SUPPORT"],
    ["DISPOSITION: SUPPORT", "SUPPORT"],
    ["**Disposition:** Support", "SUPPORT"],
    ["## Disposition: **SUPPORT**", "SUPPORT"],
    ["### Disposition\nOBJECTION\nIt costs too much.", "OBJECTION"],
    ["**\nOBJECTION", "OBJECTION"],
    ["Thought: I should weigh the cost.\nOBJECTION", "OBJECTION"],
    ["✅ SUPPORT", "SUPPORT"],
    ["[SUPPORT]", "SUPPORT"],
    ["- SUPPORT.", "SUPPORT"],
    ["```\nSUPPORT\n```", "SUPPORT"],
    ["\uFEFFobjection: no\r\nMore.", "OBJECTION"],
    ["Disposition：POINT_OF_ORDER", "POINT OF ORDER"],
    ["REQUEST FOR CLARIFICATION — which budget?", "REQUEST FOR CLARIFICATION"],
    ["<think>\nOBJECTION\n</think>\nSUPPORT", "SUPPORT"],
    ["<thinking>OBJECTION</thinking>SUPPORT", "SUPPORT"],
    ["[THINK]OBJECTION[/THINK]\nSUPPORT", "SUPPORT"],
    ["OBJECTION, maybe\n</think>\nSUPPORT", "SUPPORT"],
    ["OBJECTION\nIt prints </think> in its answer.", "OBJECTION"],
    ["OBJECTION (not a POINT OF ORDER)", "OBJECTION"],
    ["OBJECTION to B", "OBJECTION"],
    ["[ ] SUPPORT\n[x] OBJECTION", "OBJECTION"],
    ["- [ ] SUPPORT\n- [X] OBJECTION", "OBJECTION"],
    ['{"disposition": "AMENDMENT", "reason": "Use ZFS."}', "AMENDMENT"],
    ['```json\n{"Disposition": "point_of_order", "reason": "cut sho', "POINT OF ORDER"],
    [`${MENU}\nPASS`, "PASS"],
    [`${DISPOSITIONS.map((word) => `- ${word}`).join("\n")}\n\nOBJECTION`, "OBJECTION"],
    ["> SUPPORT\nOBJECTION", "OBJECTION"],
    ["<think>\nSUPPORT\nor perhaps", "UNCLASSIFIED"],
    [MENU, "UNCLASSIFIED"],
    ["I cannot support this", "UNCLASSIFIED"],
    ["Support for IPv6 is missing", "UNCLASSIFIED"],
    ["SUPPORT for IPv6 is missing", "UNCLASSIFIED"],
    ["Pass the token in a header", "UNCLASSIFIED"],
    ["Pass-through costs are high", "UNCLASSIFIED"],
    ["SUPPORT or OBJECTION, depending on cost", "UNCLASSIFIED"],
    ["One.\nTwo.\nThree.\nFour.\nSUPPORT", "UNCLASSIFIED"],
    ["SUPPORTING evidence is thin", "UNCLASSIFIED"],
  ])("reads %j as %s", (reply, disposition) => {
    expect(readDisposition(reply).reading.disposition).toBe(disposition);
  });

  it.each([
    ["SUPPORT A, C", ["A", "C"]],
    ["**SUPPORT A and C**: both hold.", ["A", "C"]],
    ["SUPPORT: B", ["B"]],
    ["SUPPORT (A, B)", ["A", "B"]],
    ["SUPPORT A B", ["A", "B"]],
    ["SUPPORT Statement B because it is cheap", ["B"]],
    ["SUPPORT A, not B", ["A"]],
    ["SUPPORT A, B is wrong", ["A"]],
    ["SUPPORT B, I think", ["B"]],
    ["SUPPORT\nTargets: A, C", ["A", "C"]],
    ['{"disposition":"SUPPORT","targets":["A","C"],"reason":"x"}', ["A", "C"]],
    ['{"disposition":"SUPPORT A, C","reason":"x"}', ["A", "C"]],
    ["SUPPORT: A good plan all round", []],
    ["SUPPORT. I agree", []],
    ["SUPPORT A or B", []],
    ["SUPPORT\nB is wrong, and A is right.", []],
    ["PASS A", []],
  ])("finds in %j the letters %j", (reply, letters) => {
    expect(readDisposition(reply).reading.endorses).toEqual(letters);
  });

  it("marks support that is qualified at once", () => {
    expect(readDisposition("**SUPPORT**, but with two amendments").reading).toMatchObject({
      disposition: "SUPPORT",
      qualified: true,
    });
    expect(readDisposition("SUPPORT A\nBut B is fine too.").reading.qualified).toBeUndefined();
  });

  it("keeps an amendment's wording, and gives people prose rather than JSON", () => {
    expect(readDisposition("**AMENDMENT:** Use ZFS.\nWith mirrors.").reading.reason).toBe("Use ZFS.\nWith mirrors.");
    expect(readDisposition('{"disposition":"AMENDMENT","reason":"Use \\"ZFS\\"."}').text).toBe(
      'AMENDMENT\n\nUse "ZFS".',
    );
  });
});

describe("a ballot's choice", () => {
  const options = ["ZFS", "Btrfs", "ext4"];
  it.each([
    ["CHOICE: 2\nBecause.", 2],
    ["**Choice:** 1 (ZFS)", 1],
    ["3", 3],
    ["2. Btrfs", 2],
    ["CHOICE: btrfs", 2],
    ['{"choice":"3","reason":"Old."}', 3],
    ["CHOICE: ABSTAIN", "ABSTAIN"],
    ["CHOICE: 1 or 2", "UNREADABLE"],
    ["CHOICE: 4", "UNREADABLE"],
    ["1. Consider the cost first", "UNREADABLE"],
    ["ZFS is worse than Btrfs", "UNREADABLE"],
  ])("reads %j as %s", (reply, choice) => {
    expect(readChoice(options, reply).reading.choice).toBe(choice);
  });
});

describe("the readers of replies", () => {
  const pieces = [
    ...DISPOSITIONS,
    "A",
    ", ",
    "\n",
    "**",
    "```",
    "<think>",
    "</think>",
    '{"disposition":',
    "{\n",
    '"',
    "[",
    " ",
    "owner:",
    "## Actions\n",
  ];
  const readAll = (reply: string) => {
    expect([...DISPOSITIONS, "UNCLASSIFIED"]).toContain(readDisposition(reply).reading.disposition);
    expect([1, 2, "ABSTAIN", "UNREADABLE"]).toContain(readChoice(["x", "y"], reply).reading.choice);
    expect(readDraft(draftProse(reply)).recommendation).toBeTypeOf("string");
  };

  it("take any text", () => {
    const text = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: "binary" })), { maxLength: 30 });
    fc.assert(
      fc.property(text, (parts) => readAll(parts.join(""))),
      { seed: 1, numRuns: 1000 },
    );
  });

  // A reader that backtracks would take minutes over these, and fail by the suite's own limit.
  it.each(pieces)("take 200 kB of %j", (piece) => {
    for (const lead of ["", "SUPPORT ", '{"a":', "## Actions\n-"])
      readAll(`${lead}${piece.repeat(200_000 / piece.length)}x`);
  });
});

it.each([
  "AMENDMENT: mention the 3-2-1 rule.\nWait, that doesn't alter the conclusion.\nFinal answer: SUPPORT A, B",
  "SUPPORT A... actually, no. Both confuse copies with an archive.",
  "SUPPORT A\nOn rereading, I'm changing my disposition to OBJECTION.",
  "- SUPPORT A, B\n- OBJECTION: both are too long.\n- AMENDMENT: add the 3-2-1 rule.\n- PASS",
])("a change of mind, or every disposition at once, is not read as the first: %j", (reply) => {
  expect(readDisposition(reply).reading.disposition).toBe("UNCLASSIFIED");
});
