import { describe, expect, it } from "vitest";
import { briefMarkdown } from "../../sidecar/present/markdown.js";
import type { RoundView } from "../../sidecar/present/view.js";
import { readResult } from "../../sidecar/protocol/final-answer.js";
import { kindOf } from "../stand-ins/table.js";
import { DEAD, type Lines, saying, World } from "../support/world.js";

const agenda = "A bus takes 6 days, and the car back half as long. How many days is the round trip?";
const NINE = "The car takes 6 / 2 = 3 days.\n\nSo the trip takes 9 days.";
const TWELVE = "Each way is 6 days: 6 * 2 = 12.\n\nAnswer: 12";

/** Ann (A) is alone in her result, and every review backs it, as small models do. Bo and Cy back their own too. */
function table({ "*": all, ...lines }: Lines = {}, settings = {}) {
  const own = { opening: NINE, review: "SUPPORT A, B", synthesis: NINE };
  const script = saying({
    "*": all ?? {},
    ann: { opening: TWELVE, review: "SUPPORT A", synthesis: TWELVE, ...all, ...lines.ann },
    bo: { ...own, ...all, ...lines.bo },
    cy: { ...own, ...all, ...lines.cy },
  });
  return new World({ keys: ["ann", "bo", "cy"], script, table: { depth: "full", pause: "never", ...settings } });
}
const shown = ({ report }: RoundView) => briefMarkdown(report!);
const promptOf = (world: World, kind: string) => world.calls.find((call) => kindOf(call) === kind)?.prompt;

it.each([
  ["Answer: $1,250", "$1,250"],
  ["It is 9 × 2 = 18.\n\nTherefore, she earns **$18** a day.", "$18"],
  ["**About 43 minutes.** The battery holds 108 Wh.", "43 minutes"],
  ["It takes 9000 / 60 = 150 minutes.\n\nAnswer: 150", "150 minutes"],
  ["Answer: 2.400 €", undefined],
  ["Answer: 18 or 20", undefined],
])("takes the result of %j to be %s", (reply, result) => {
  expect(readResult(reply, "How much is it?")).toBe(result);
});

it.each([
  "That leaves 32 - 16 = 16 GB.\n\nSo choose Proxmox, with 16 GB for storage.",
  "**Use RAID 6.** It survives two failed disks.",
  "Keep backups.\n\nSo follow the **3-2-1** rule.",
  "Answer: use Postgres 16",
])("finds no result in the advice %j", (reply) => {
  expect(readResult(reply, "What should I use?")).toBeUndefined();
});

describe("a result that most seats reached alone", () => {
  it("picks the writer over a bare vote, and the other result is shown", async () => {
    const world = table();
    const view = await world.convene({ agenda });
    expect(view).toMatchObject({ writer: "bo", answer: NINE });
    expect(promptOf(world, "synthesis")).toContain("result must be 9 days");
    expect(shown(view)).toContain("Alone, bo and cy got 9 days; ann got 12.");
  });

  it("is one result with its rounding", async () => {
    const openings = {
      ann: { opening: "Answer: 33" },
      bo: { opening: "Answer: 33.33" },
      cy: { opening: "Answer: 33.3" },
    };
    expect(shown(await table(openings).convene({ agenda }))).not.toContain("Alone,");
  });

  it("sets aside a draft that drops it, and stands as one seat's if no draft keeps it", async () => {
    const once = await table({ bo: { synthesis: TWELVE } }).convene({ agenda });
    expect(once).toMatchObject({ writer: "cy", answer: NINE });
    expect(shown(once)).toContain("A draft by bo changed the result that most seats reached, and was set aside.");
    for (const synthesis of [TWELVE, DEAD])
      expect(shown(await table({ "*": { synthesis } }).convene({ agenda }))).toMatch(/9 days.*bo's own answer/s);
  });

  it.each([
    ["So it takes **216 hours**.", "bo"],
    ["So it takes **12 days**.", "cy"],
  ])("may be given in another unit: %s leaves the writing to %s", async (synthesis, writer) => {
    expect((await table({ bo: { synthesis } }).convene({ agenda })).writer).toBe(writer);
  });

  it("outlasts a revision that drops it, with the dispute beside it", async () => {
    const lines = { ann: { check: 'ERROR: "9 days" It takes 12.' }, bo: { revision: TWELVE } };
    const view = await table(lines).convene({ agenda });
    expect(view.answer).toBe(NINE);
    expect(shown(view)).toMatch(/Its revision changed the result.*It takes 12/s);
  });

  it.each([
    ["a review corrects it", { ann: { review: 'SUPPORT A\nCORRECTION B: "takes 9 days" It takes 12.' } }],
    ["a review objects", { ann: { review: "OBJECTION\nThe car is no faster." } }],
    ["its authors all leave it", { "*": { review: "SUPPORT A" } }],
    ["a sum under it is wrong", { bo: { opening: "The trip is 6 + 4 = 9 days.\n\nAnswer: 9" } }],
  ])("gives way to the review's choice when %s", async (_, lines) => {
    const view = await table(lines).convene({ agenda });
    expect(view).toMatchObject({ writer: "ann", answer: TWELVE });
    expect(shown(view)).toContain("The answer follows ann.");
  });

  it("binds neither a writer that the table names, nor one at quick", async () => {
    expect((await table({}, { writer: "ann" }).convene({ agenda })).answer).toBe(TWELVE);
    const quick = await table({ bo: { synthesis: TWELVE } }).convene({ agenda, depth: "quick" });
    expect(quick).toMatchObject({ writer: "bo", answer: TWELVE });
  });

  it("gives way to what the operator says afterwards", async () => {
    const world = table();
    await world.convene({ agenda });
    world.script = saying({ "*": { synthesis: TWELVE } });
    await world.command({ type: "remark", text: "The car is as slow as the bus." });
    expect((await world.command("minutes")).answer).toBe(TWELVE);
  });
});

describe("a wrong sum", () => {
  const SLIP = "The trip is 6 + 3 = 10 days.";
  const FOUND = '"6 + 3 = 10" is wrong: it comes to 9.';

  it("in the statement that the writer starts from is pointed out to it", async () => {
    const world = table({ ann: { opening: SLIP } }, { writer: "ann" });
    await world.convene({ agenda });
    expect(promptOf(world, "synthesis")).toContain(FOUND);
  });

  it("in a draft earns a revision though no checker sees it, and is shown for as long as it stands", async () => {
    const mended = table({ bo: { synthesis: SLIP, revision: NINE } });
    expect(shown(await mended.convene({ agenda }))).not.toContain("is wrong");
    expect(promptOf(mended, "revision")).toContain(FOUND);
    const kept = await table({ bo: { synthesis: SLIP } }).convene({ agenda });
    expect(shown(kept)).toContain("The sum “6 + 3 = 10” is wrong: it comes to 9.");
  });

  it("that the question gives may be repeated", async () => {
    const view = await table({ "*": { synthesis: `${SLIP} No: that is false.` } }).convene({
      agenda: "Is 6 + 3 = 10?",
    });
    expect(shown(view)).not.toContain("is wrong");
  });
});
