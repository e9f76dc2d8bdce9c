import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { figuresIn } from "../../../../sidecar/protocol/figures.js";
import { draftProse, readDraft } from "../../../../sidecar/protocol/procedures/round/chair-draft.js";
import { readCheck } from "../../../../sidecar/protocol/procedures/round/check.js";
import { readRemarks } from "../../../../sidecar/protocol/procedures/round/corrections.js";
import { splitDraft } from "../../../../sidecar/protocol/procedures/round/draft.js";
import { marked } from "../../../../sidecar/protocol/procedures/round/mends.js";
import { wordingIn } from "../../../../sidecar/protocol/procedures/round/wording.js";

describe("a draft", () => {
  it.each(["CLAIMS TO CHECK", "**CLAIMS TO CHECK:**", "---\n\n## Claims to check"])("is split at %j", (line) => {
    expect(splitDraft(`Yes.\n\n${line}\n\n1. One.\r\n2) Two.\n\n---\n`)).toEqual({
      text: "Yes.",
      points: ["One.", "Two."],
    });
  });

  it.each([
    "Yes.\n```\nCLAIMS TO CHECK\n1. One.\n```",
    "Yes.\n~~~\nCLAIMS TO CHECK\n1. One.",
    "CLAIMS TO CHECK\n1. One.\n\nAnd then some prose.",
    "Yes.\n> CLAIMS TO CHECK\n1. One.",
    "OBJECTION\n1 DISAGREE: no\nERROR: x\nRESOLVED\nSAME\n## Actions\n- Go\nCLAIMS TO CHECK",
  ])("that holds our keywords stays whole: %j", (text) => {
    expect(splitDraft(text)).toEqual({ text, points: [] });
    if (!text.includes("~~~"))
      expect(splitDraft(`${text}\n\nCLAIMS TO CHECK\n1. Last.`)).toEqual({ text, points: ["Last."] });
  });
});

describe("a check", () => {
  const verdicts = (reply: string) =>
    readCheck(reply, 3).check.verdicts.map(({ point, verdict }) => `${point} ${verdict}`);

  it.each([
    ["**1. AGREE**\n- 2: DISAGREE — too dear\nPoint 3 unsure", ["1 AGREE", "2 DISAGREE", "3 UNSURE"]],
    ["```\n1 AGREE\n2 DISAGREE: no\n```", ["1 AGREE", "2 DISAGREE"]],
    ["1 AGREEABLE\n2 I do not AGREE\n3 AGREE\n9 AGREE", ["3 AGREE"]],
    [
      '1 AGREE, but it is $540\n2 AGREE/DISAGREE\n3 AGREE "my words" except the total',
      ["1 UNSURE", "2 UNSURE", "3 UNSURE"],
    ],
    ["1 AGREE\n1 DISAGREE: on second thoughts\n2 DISAGREE: no\n2 AGREE", ["1 DISAGREE", "2 DISAGREE"]],
    ["> 1 AGREE\nIt says:\n```\n2 AGREE\n```", []],
    [
      '{"point_1": {"own_words": "", "verdict": "DISAGREE", "reason": "No."}, "point_2": {"own_words": "Mirr',
      ["1 DISAGREE"],
    ],
  ])("%j gives %j", (reply, read) => expect(verdicts(reply)).toEqual(read));

  it("keeps a reason that runs over several lines, and takes no echo for an error or for RESOLVED", () => {
    const { check } = readCheck(
      "1 DISAGREE: Use this:\n```\nh[-1]\n```\nERROR: „h[0]“ h[-1]\nERROR: none\nNOT RESOLVED",
      1,
    );
    expect(check.verdicts[0]?.words).toBe("Use this:\n```\nh[-1]\n```");
    expect(check).toMatchObject({ errors: [{ words: "h[0]", right: "h[-1]" }] });
    expect(check.resolved).toBeUndefined();
  });

  it("loses only the line that is garbled, which is never agreement", () => {
    const garbled = fc.string().filter((words) => !/agree|unsure|```|~~~/i.test(words));
    const property = fc.property(garbled, (words) => {
      expect(verdicts(`1 AGREE\n2 ${words}\n3 DISAGREE: no`)).toEqual(["1 AGREE", "3 DISAGREE"]);
    });
    fc.assert(property, { seed: 12, numRuns: 200 });
  });
});

describe("a correction", () => {
  const statements = [
    { letter: "A", text: "Die Kaution ist 2.400 €, die Frist 14 Tage." },
    { letter: "B", text: "Over 15 years the interest is $201,758." },
  ];
  const read = (review: string) => readRemarks(review, statements, "15 or 30 years?").corrections;

  it.each([
    ['CORRECTION B: "the interest is $201,758" It is $181,758.', "B", "$201,758", "$181,758"],
    ["**CORRECTION B:** “$201,758” → 180 × $2,787.54 − $320,000 = $181,758", "B", "$201,758", "$181,758"],
    ["The $201,758 in B should be $181,758.", "B", "$201,758", "$181,758"],
    ["Es sind 2.600 €, nicht 2.400 €.", "A", "2.400", "2.600"],
  ])("in %j replaces a figure", (review, letter, from, to) => {
    expect(read(review)).toMatchObject([{ letter, figure: { from, to } }]);
  });

  it.each([
    "I found no errors in B.",
    "Take 30, not 15 years.",
    '> CORRECTION B: "$201,758" $1',
    'CORRECTION X: "its exact words" what is right',
  ])("is not read into %j", (review) => expect(read(review)).toBeUndefined());

  it.each([
    "SUPPORT A — B reaches the opposite conclusion and is wrong.",
    "- **A**: correct\n- **B**: wrong, it loses data",
    "| Statement | Verdict |\n|---|---|\n| A | right |\n| B | wrong |",
    "I like A, but B has a mistake.",
  ])("in %j is of the statement that it faults, and no other", (review) => {
    expect(read(review)?.map(({ letter }) => letter)).toEqual(["B"]);
  });

  it("is marked in prose, however the figure is written, and never in code or beside the right one", () => {
    const corrections = read("It is $181,758, not $201,758.")!.map((each) => ({
      ...each,
      seat: "ann",
      label: "public" as const,
    }));
    const kept = "`201758` and 1,201,758\n```\n201758\n```\n$181,758, not $201,758";
    expect(marked(`201758.00 in all\n${kept}`, corrections, () => "(!)")).toBe(`201758.00 (!) in all\n${kept}`);
  });

  it("reads figures in either way of grouping", () => {
    expect(figuresIn("2.400 €, $2,787.54, 1.234,5, 0.065, 6,5% and v2").map(({ value }) => value)).toEqual([
      2400, 2787.54, 1234.5, 0.065, 6.5,
    ]);
  });
});

it.each([
  ["Too soon. New wording: Ship on Monday.\n\nIt is safer.", "Ship on Monday."],
  ["**Proposed wording:**\n> Ship on Monday,\n> at noon.\n\nSafer.", "Ship on Monday,\nat noon."],
  ["I would have:\n\n> Ship on Monday.", "Ship on Monday."],
  ["Make it Monday.", undefined],
])("the wording of the amendment %j is %j", (amendment, wording) => expect(wordingIn(amendment)).toBe(wording));

it.each([
  "Use this:\n\n```yaml\nactions:\n  - run: make\n```\n\nThen push.",
  "Use this:\n\nactions:\n  - run: make",
  "Do it.\n\n## Next steps\n1. Buy disks\n2. Test them",
  "Do it.\n\n## Actions\n- Buy disks\n\n## Why\nThey are cheap.",
])("the chair's answer %j stays whole", (recommendation) => {
  const actions = [{ action: "Order", owner: "Sam" }];
  for (const reply of [
    `## Recommendation\n${recommendation}\n\n## Actions\n- Order | owner: Sam`,
    JSON.stringify({ recommendation, actions }),
  ]) {
    expect(readDraft(draftProse(reply))).toMatchObject({ recommendation, actions });
  }
  expect(readDraft(recommendation)).toMatchObject({ recommendation, actions: [] });
});
