import { describe, expect, it } from "vitest";
import { openArchive } from "../../../../audit/archive.js";
import { eventsOf } from "../../../../sidecar/clerk/snapshot.js";
import { briefMarkdown } from "../../../../sidecar/present/markdown.js";
import { splitChapters } from "../../../../sidecar/protocol/procedures/document-review/chapters.js";
import { reviewPlan } from "../../../../sidecar/protocol/procedures/document-review/plan.js";
import { replay } from "../../../../sidecar/protocol/state.js";
import { DEAD, HOME, type Line, World } from "../../../support/world.js";

const BOOK = [
  "ONE\n\nAda had one arm.\n\nShe sailed on the 31st of April, in teh rain.",
  "TWO\n\nAda clapped both her hands.",
  "THREE\n\nThe sea lay flat.",
].join("\n\n");
const VERDICT = "Yes, it is good. Mend Ada's arm first.";
const finding = (words: string, quotation: string) => `FINDING: ${words}\nQUOTE: "${quotation}"`;
const ARM = {
  chair: finding("[major] Ada has one arm, so she cannot clap.", "clapped both her hands"),
  ann: finding("[MAJOR] This contradicts chapter one, where Ada has one arm.", "Ada clapped both her hands."),
  bo: finding("A one-armed woman claps. (medium)", "both her hands"),
  cy: JSON.stringify({
    findings: [{ quotation: "Ada clapped", claim: "She lost an arm, yet claps.", weight: "major" }],
    impression: "Brisk.",
  }),
};

/** `lines` go by "reading 1", "check 1" or "verdict", then by seat or "*". */
async function review(lines: Record<string, Record<string, Line>>, request = {}) {
  const world = new World({
    script({ seat, prompt }) {
      const packet = /^Packet (\d)/m.exec(prompt)?.[1];
      const turn = packet ? `${prompt.includes("Judge each claim") ? "check" : "reading"} ${packet}` : "verdict";
      return lines[turn]?.[seat] ?? lines[turn]?.["*"] ?? (packet ? "PASS" : VERDICT);
    },
  });
  const files = [{ name: "tides.md", text: BOOK }];
  return {
    world,
    view: await world.convene({ procedure: "review", agenda: "Is it any good, and what first?", files, ...request }),
  };
}
const slip = {
  "reading 1": { ann: `${finding("[minor] A typo.", "teh rain")}\nIMPRESSION: A vivid start.` },
  "check 1": { "*": "SUPPORT 1" },
};

describe("a review's result", () => {
  it("leads with the verdict, then each finding once, by weight, with its place", async () => {
    const { world, view } = await review({ ...slip, "reading 2": ARM });
    expect(briefMarkdown(view.report!)).toBe(`${VERDICT}

#### Findings, weightiest first

- Major. TWO, ¶3: Ada has one arm, so she cannot clap. “clapped both her hands” (item 2; backed by chair, ann, bo and cy)
- Minor. ONE, ¶2: A typo. “teh rain” (item 1; backed by ann, chair, bo and cy)

---

Verdict by ann, not checked. Read to the end by 4 of 4 seats. 2 findings: 2 agreed or accepted.`);
    expect(view.answer).toMatch(/^Yes, it is good[\s\S]*cannot clap[\s\S]*A typo/);
    expect(world.calls.at(-1)!.prompt).toMatch(
      /Is it any good[\s\S]*ONE: A vivid start\.\n- TWO: Brisk\.[\s\S]*cannot clap[\s\S]*A typo/,
    );
  });

  it("keeps two faults in the same words apart, and joins what the seats call the same", async () => {
    const quotation = "the 31st of April, in teh rain";
    const { view } = await review({
      "reading 1": {
        ann: finding("No such date.", quotation),
        bo: finding("A typo.", quotation),
        cy: finding("The month is too short.", "31st of April"),
      },
      "check 1": { ann: "SUPPORT 2\nSUPPORT 3: SAME AS 1", cy: "SUPPORT 3: Same as claim 1." },
    });
    expect(view.items.map(({ id, kind }) => `${id} ${kind}`)).toEqual(["1 AGREED CLAIM", "2 AGREED CLAIM"]);
    expect(view.minutes).toContain("2 findings: 2 agreed");
  });

  it("keeps a dispute whatever the verdict says, and writes that again after a ruling only when told to", async () => {
    const { world, view } = await review({ ...slip, "check 1": { bo: "OBJECTION 1: It is dialect." } });
    expect(view.status).toBe("paused");
    expect(briefMarkdown(view.report!)).toMatch(
      /^Yes[\s\S]*1 disputed[\s\S]*A typo[\s\S]*bo disputes item 1\*\*\n\n> It is dialect/,
    );
    const calls = world.calls.length;
    expect((await world.command({ type: "rule", item: "1", ruling: "reject" })).minutes).toContain(
      "verdict does not yet have",
    );
    expect(world.calls).toHaveLength(calls);
    expect((await world.command("minutes", "minutes")).minutes).not.toContain("verdict does not yet have");
    expect(world.calls.slice(calls).map(({ prompt }) => prompt.includes("No finding stands."))).toEqual([true]);
  });

  it("keeps a claim agreed when the operator corrects it", async () => {
    const { world } = await review(slip);
    const view = await world.command({ type: "correct", item: "1", text: "Write “the”." });
    expect(view).toMatchObject({ outcome: "CONSENSUS", items: [{ kind: "AGREED CLAIM" }] });
    expect(view.answer).toMatch(/Write “the”.*since reworded by you/);
  });

  it("of a trial counts the seats that read it, and says what is unread", async () => {
    const { world } = await review(slip, { budget: { passes: 2 } });
    const view = await world.command("minutes");
    expect(view).toMatchObject({ outcome: "CONSENSUS", report: { headline: "Read in part by 4 of 4 seats" } });
    expect(view.minutes).toMatch(/^⚠️.*NOT read from ¶4 \(THREE\)[\s\S]*Yes, it is good/);
    expect(world.calls.at(-1)!.prompt).toContain("Only 2 of the document's 3 parts");
  });

  it("has the next seat write the verdict, and stands without one until it is retried", async () => {
    expect((await review({ verdict: { ann: DEAD } })).view.writer).toBe("bo");
    const lines = { ...slip, verdict: { "*": DEAD as Line } };
    const { world, view } = await review(lines);
    expect(view.minutes).toMatch(/No verdict could be written[\s\S]*A typo/);
    lines.verdict["*"] = VERDICT;
    expect((await world.command("retry")).answer).toContain(VERDICT);
  });
});

it("takes numbers in words for headings, but not someone counting", () => {
  const titles = (text: string, options?) => splitChapters(text, options).chapters.map(({ title }) => title);
  expect(titles(BOOK)).toEqual(["ONE", "TWO", "THREE"]);
  expect(titles("One: Ebb\n\nIt fell.\n\nTwo: Flood\n\nIt rose.")).toEqual(["One: Ebb", "Two: Flood"]);
  expect(titles("She counted.\n\nOne.\n\nA breath.\n\nTwo.\n\nOne more, she said.")).toEqual(["The text"]);
  expect(titles(BOOK, { speltNumbers: false })).toEqual(["The text"]);
});

it("reads by the bounds in its record, even where they cut a paragraph and the seats would now give others", async () => {
  const files = [{ name: "long.md", text: `Short.\n\n${"The sea rose. ".repeat(5000)}\n\nEnd.` }];
  const { world } = await review({}, { go: false, files });
  const { lines } = await openArchive({ home: HOME, disk: world.disk }).read(world.id);
  const { setup } = replay(eventsOf(lines)).public;
  expect(setup.reading?.packets.length).toBeGreaterThan(2);
  const seats = setup.seats.map((seat) => ({ ...seat, context_tokens: 4096 }));
  expect(reviewPlan({ ...setup, seats }).packets).toEqual(reviewPlan({ ...setup, reading: undefined }).packets);
});
