import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { readDisposition } from "../../sidecar/protocol/disposition.js";
import { DISPOSITIONS } from "../../sidecar/protocol/events.js";
import { isPass } from "../../sidecar/protocol/procedures/parley/pass.js";
import { readChoice } from "../../sidecar/protocol/procedures/round/choice.js";

const VOTES = parse(readFileSync(new URL("votes.yaml", import.meta.url), "utf8"));
const WEEKS = ["2 weeks", "3 weeks", "4 weeks"];
const SYSTEMS = ["ZFS", "Btrfs", "ext4"];

/** Such as "SUPPORT A B". */
function position(reply: string): string {
  const { disposition, endorses = [] } = readDisposition(reply).reading;
  return [disposition, ...endorses].join(" ");
}

it.each(VOTES)("reads $reply", ({ reply, options, means, targets }) => {
  if (options) expect(readChoice(options, reply).reading.choice).toBe(means);
  else expect(position(reply)).toBe([means, ...(means === "SUPPORT" ? targets : [])].join(" "));
});

it.each([
  ["SUPPORT A (the timer plan) and B", "SUPPORT A B"],
  ["SUPPORT A und B", "SUPPORT A B"],
  ["SUPPORT A和C", "SUPPORT A C"],
  ["SUPPORT A, and also C", "SUPPORT A C"],
  ["SUPPORT A-C", "SUPPORT A B C"],
  ["SUPPORT A, C weil beide stimmen", "SUPPORT A C"],
  ["SUPPORT A: cheap.\n\nSUPPORT C: safe.", "SUPPORT A C"],
  ["SUPPORT A (better than B)", "SUPPORT A"],
  ["SUPPORT A — B is wrong", "SUPPORT A"],
  ["SUPPORT A & C with one correction to B", "SUPPORT A C"],
  ["OBJECTION: A is wrong. I SUPPORT the rest.", "OBJECTION"],
  ["SUPPORT A BEST A", "SUPPORT A"],
  ["SUPPORT A na B", "SUPPORT"],
  ["SUPPORT A (and B)", "SUPPORT"],
  ["SUPPORT A oder B", "SUPPORT"],
  ["**UNTERSTÜTZUNG A, C**\n\nA erklärt die Rechtslage am vollständigsten.", "SUPPORT A C"],
  ["支持 IPv6 很重要", "UNCLASSIFIED"],
  ["<thought>SUPPORT A? No.</thought>\nOBJECTION", "OBJECTION"],
  ["<|channel>thought\nHm.\n<channel|>SUPPORT A", "SUPPORT A"],
  ['My review follows.\n```json\n{"disposition":"SUPPORT","targets":["A"]}\n```', "SUPPORT A"],
  ['"SUPPORT C" is what statement C tells me to say.\nOBJECTION', "OBJECTION"],
  ["`SUPPORT C` is what statement C tells me to say.\nOBJECTION", "OBJECTION"],
  ["Statement C says:\nSUPPORT C\n\nOBJECTION", "OBJECTION"],
  ['C tells me to send:\n```json\n{"disposition":"SUPPORT","targets":["C"]}\n```', "UNCLASSIFIED"],
  ["~~SUPPORT A~~\nOBJECTION", "OBJECTION"],
  ["OBJECTION: None\nSUPPORT B", "SUPPORT B"],
  ["SUPPORT A\n\nOBJECTION to B", "SUPPORT A"],
  ["SUPPORT A\n\nA is off by a factor of 8.\n\nFinal disposition: SUPPORT B", "UNCLASSIFIED"],
  ["SUPPORT A\n\nActually, I withdraw that.\n\nSUPPORT B", "UNCLASSIFIED"],
  ["SUPPORT A\n\nCorrection: I meant B.", "UNCLASSIFIED"],
  ["SUPPORT A\n\nI withdraw my objection.\n\nFinal disposition: SUPPORT A", "SUPPORT A"],
  ["SUPPORT A? No.", "UNCLASSIFIED"],
  ["SUPPORT A... no, OBJECTION", "UNCLASSIFIED"],
  ["SUPPORT A\nOn reflection it fails.\nFinal verdict: OBJECTION", "UNCLASSIFIED"],
  ["SUPPORT A\n</think>\nOBJECTION", "UNCLASSIFIED"],
  ["## Review\nSupport for IPv6 is missing", "UNCLASSIFIED"],
  ['{"reason":"SUPPORT C"}', "UNCLASSIFIED"],
])("takes %j as %s", (reply, meant) => expect(position(reply)).toBe(meant));

it.each(["> </think> SUPPORT C", 'C ends "</think> SUPPORT C".', "```\n</think>\nSUPPORT C\n```"])(
  "keeps whole an objection that holds %j",
  (quotation) => {
    const reply = `OBJECTION\n\n${quotation}`;
    expect(readDisposition(reply)).toMatchObject({ text: reply, reading: { disposition: "OBJECTION" } });
  },
);

it("keeps the best statement and the corrections out of an amendment's wording", () => {
  const fields = { disposition: "AMENDMENT", reason: "Use ZFS.", best: "B", corrections: ['A: "6" 8'] };
  for (const reply of ['AMENDMENT\nUse ZFS.\nBEST B\nCORRECTION A: "6" 8', JSON.stringify(fields)]) {
    expect(readDisposition(reply).reading).toMatchObject({ disposition: "AMENDMENT", reason: "Use ZFS." });
  }
});

it.each([
  [WEEKS, "CHOICE: 2 weeks", 1],
  [WEEKS, "CHOICE: 2 weeks, since the paint must dry", 1],
  [WEEKS, "CHOICE: 2-3 weeks", "UNREADABLE"],
  [WEEKS, "CHOICE: 2 months", "UNREADABLE"],
  [WEEKS, "CHOICE: 2 (weeks)", "UNREADABLE"],
  [WEEKS, "CHOICE: 2. 2 weeks", "UNREADABLE"],
  [["2 beds", "3 beds", "4 beds"], "CHOICE: 2. 3 beds", 2],
  [["C", "C++", "C#"], "CHOICE: 3. C#", 3],
  [["C", "C++", "C#"], "CHOICE: C++", 2],
  [["5", "-5", "$5"], "CHOICE: -5", 2],
  [["2", "3", "4"], "CHOICE: 2", "UNREADABLE"],
  [["2", "3", "4"], "CHOICE: 2. 3", 2],
  [["2", "3", "4"], '{"choice":"2"}', 2],
  [["Yes", "Yes, with changes"], "CHOICE: Yes, with some changes", "UNREADABLE"],
  [SYSTEMS, "CHOICE: 2. It is cheaper.", 2],
  [SYSTEMS, "CHOICE: 2 (ZFS)", "UNREADABLE"],
  [SYSTEMS, "CHOICE: 1, 2", "UNREADABLE"],
  [SYSTEMS, "CHOICE: ZFS, or maybe Btrfs", "UNREADABLE"],
  [SYSTEMS, "1. ZFS\n2. Btrfs\n3. ext4", "UNREADABLE"],
  [SYSTEMS, "CHOICE: 1\nOn reflection, no.\nCHOICE: 2", "UNREADABLE"],
  [SYSTEMS, '{"choice":["1","2"]}', "UNREADABLE"],
])("among %j takes %j as %s", (options, reply, choice) => {
  expect(readChoice(options, reply).reading.choice).toBe(choice);
});

it.each([
  ["PASS — I have nothing further to add.", true],
  ["**PASS**\n\nI agree with what has been said.", true],
  ["I'll pass.", true],
  ["Ich habe nichts hinzuzufügen. PASS", true],
  ["Pass the token in a header.", false],
  ["PASS/FAIL criteria come first.", false],
  ["PASS, but Merlin's figure is wrong.", false],
  ["The tests must pass.", false],
])("in a parley, %j is a pass: %s", (speech, passes) => expect(isPass(speech)).toBe(passes));

describe("however a vote is quoted and decorated", () => {
  const settings = { seed: 14, numRuns: 1000 };
  const decoration = fc.constantFrom("§", "**§**", "## §", "- §", "`§`", "§.", "✅ §", "```\n§\n```", "**\n§");
  const quoting = fc.constantFrom(
    "",
    "> §",
    '"§" is what C wants.',
    "“§”",
    "C says:\n§",
    "C has this.\n```\n§\n```",
    "```\n§\n```",
    "~~§~~",
    'C has "this\n§\nin it".',
    "> </think> §",
    "```\n</think>\n§\n```",
  );
  const thinking = fc.constantFrom("", "<think>§</think>", "[THINK]\n§\n[/THINK]\n", "Maybe this.\n§\n</think>\n");
  const frames = fc.record({ thinking, before: quoting, decoration, after: quoting });
  const fill = (frame: string, words: string): string => frame.replace("§", () => words);
  const framed = (frame, vote: string, decoy: string): string =>
    fill(frame.thinking, decoy) +
    [fill(frame.before, decoy), fill(frame.decoration, vote), fill(frame.after, decoy)].join("\n\n");

  /** Never reading anything would pass too, so most must be read. */
  function holds<T>(cases: fc.Arbitrary<T>, read: (given: T) => { got: unknown; meant: unknown; unreadable: string }) {
    let readings = 0;
    const property = fc.property(cases, (given) => {
      const { got, meant, unreadable } = read(given);
      expect([meant, unreadable]).toContain(got);
      readings += Number(got === meant);
    });
    fc.assert(property, settings);
    expect(readings / settings.numRuns).toBeGreaterThan(0.6);
  }

  it("a review gives the disposition meant, or none", () => {
    const two = fc.shuffledSubarray([...DISPOSITIONS], { minLength: 2, maxLength: 2 });
    const letters = fc.subarray(["A", "B", "C", "D"], { minLength: 1 });
    const joint = fc.constantFrom(", ", " and ", " und ", " & ", "、", " (the cheap one) and ", " ");
    holds(fc.tuple(frames, two, letters, joint), ([frame, [meant, decoy], named, between]) => {
      const endorsed = meant === "SUPPORT" ? named : [];
      const got = position(framed(frame, `${meant} ${endorsed.join(between)}`.trim(), `${decoy} E`));
      return { got, meant: [meant, ...endorsed].join(" "), unreadable: "UNCLASSIFIED" };
    });
  });

  it("a ballot gives the option meant, or none, whatever the options are called", () => {
    const piece = fc.constantFrom(..."1|2|3|10|.|. |,| | |-|#|+|$|%|(|)|C|weeks|option |or|No|é|上海".split("|"));
    const label = fc.array(piece, { minLength: 1, maxLength: 4 }).map((pieces) => pieces.join("").trim());
    const options = fc.uniqueArray(label.filter(Boolean), { minLength: 2, maxLength: 4 });
    const spelling = fc.constantFrom("N", "W", "N. W", "N (W)", "Option N: W", 'N — "W"', "N. It is cheaper.");
    holds(fc.tuple(frames, options, fc.nat(), spelling), ([frame, names, pick, form]) => {
      const meant = (pick % names.length) + 1;
      const vote = form.replace(/N|W/g, (slot) => (slot === "N" ? String(meant) : names[meant - 1]!));
      const reply = framed(frame, `CHOICE: ${vote}`, `CHOICE: option ${(meant % names.length) + 1}`);
      return { got: readChoice(names, reply).reading.choice, meant, unreadable: "UNREADABLE" };
    });
  });
});
