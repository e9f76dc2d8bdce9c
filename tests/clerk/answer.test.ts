import { describe, expect, it } from "vitest";
import { agent } from "../../sidecar/clerk/callers.js";
import { parseConfig } from "../../sidecar/config/load.js";
import { liveDraft } from "../../sidecar/present/draft.js";
import { EXPORT_FORMATS, exportRound } from "../../sidecar/present/export.js";
import { briefMarkdown } from "../../sidecar/present/markdown.js";
import type { RoundView } from "../../sidecar/present/view.js";
import { kindOf } from "../stand-ins/table.js";
import { GIVEN, givenTable } from "../support/given-rounds.js";
import { DEAD, HANG, inOrder, type Lines, saying, World, type WorldOptions } from "../support/world.js";

const table = (lines: Lines = {}, { table: settings, ...options }: WorldOptions = {}) =>
  new World({ script: saying(lines), table: { depth: "full", ...settings }, ...options });
const MEMORY = { table: { memory: true }, passages: [{ text: "ZEBRA grazes at noon", source: "notes" }] };
const DRAFT = "Use RAIDZ2.\n\nCLAIMS TO CHECK\n1. RAIDZ2 is the best value.\n2. It survives 2 failed disks.";

const shown = ({ report }: RoundView) => briefMarkdown(report!);
const callers = (world: World, kind: string) =>
  world.calls.filter((call) => kindOf(call) === kind).map(({ seat }) => seat);
const stancesOf = ({ points }: RoundView) =>
  points.map(({ stances }) => stances.map(({ seat, stance }) => `${seat} ${stance}`));

describe("a depth", () => {
  it.each([
    ["quick", false, 5, "UNREVIEWED"],
    ["quick", true, 6, "UNREVIEWED"],
    ["full", false, 13, "CONSENSUS"],
    ["full", true, 12, "CONSENSUS"],
    ["classic", false, 9, "CONSENSUS"],
  ] as const)(
    "%s, with memory %s, takes the %i calls that the preflight says",
    async (depth, memory, calls, outcome) => {
      const world = table({}, { table: { memory } });
      expect((await world.convene({ depth, go: false })).estimate?.calls).toBe(calls);
      expect(await world.command("go")).toMatchObject({ status: "ended", outcome, depth });
      expect(world.calls).toHaveLength(calls);
    },
  );

  it.each([
    [{}, "full"],
    [{ budget: { cost: 1 } }, "full"],
    [{ budget: { tokens: 2000 } }, "classic"],
    [{ budget: { passes: 2 }, depth: "full" }, "full"],
    [{ motion: true, depth: "quick" }, "classic"],
    [{ options: ["x", "y"] }, "classic"],
  ] as const)("for %j is %s", async (request, depth) => {
    expect((await table({}, { table: { depth: undefined } }).convene({ ...request, go: false })).depth).toBe(depth);
  });
});

describe("the writer", () => {
  it.each([
    ["has most support from others", { "*": { review: "SUPPORT C" } }, {}, "bo"],
    ["is called best, in a tie", { "*": { review: "SUPPORT A, B, C, D\nBEST D" } }, {}, "cy"],
    ["comes first with the chair last, in a tie", { "*": { review: "SUPPORT A, B, C, D" } }, {}, "ann"],
    ["the table names", {}, { table: { writer: "cy" } }, "cy"],
    ["is a model", { "*": { review: "SUPPORT B, C" } }, { seats: { ann: { kind: "relay" } } }, "bo"],
  ])("is the seat that %s", async (_, lines, options, writer) => {
    expect(await table(lines, options).convene()).toMatchObject({ writer, answer: `The answer of ${writer}.` });
  });

  it("is never a chair with memory", async () => {
    const config =
      "seats: {a: {kind: relay}, b: {kind: relay}}\ntables: {t: {chair: a, seats: [b], memory: true, writer: a}}";
    expect(() => parseConfig(config, "roundtable.yaml")).toThrow(/line 2: tables.t.writer: a chair with memory cannot/);
    const files = [{ name: "own.txt", text: "ZEBRA", chair_only: true }];
    expect((await table({}, { table: { writer: "chair" } }).convene({ files })).writer).toBe("ann");
  });

  it.each([
    ["fails", DEAD],
    ["is cut short", { ok: true, text: "Use RAID", cut: true }],
    ["only votes", "SUPPORT A"],
  ] as const)("is replaced when it %s", async (_, synthesis) => {
    const view = await table({ chair: { synthesis } }).convene();
    expect(view.answer).toBe("The answer of ann.");
    expect(shown(view)).toMatch(/chair could not write the answer|A draft by chair .* was set aside/);
  });

  it("has a fence taken off its whole reply, unless the statements hold code", async () => {
    const synthesis = `\`\`\`markdown\n${DRAFT}\n\`\`\``;
    expect(await table({ "*": { synthesis } }).convene()).toMatchObject({ answer: "Use RAIDZ2.", points: [{}, {}] });
    const code = "```\nzpool status\n```";
    expect((await table({ "*": { opening: code, synthesis: code } }).convene()).answer).toBe(code);
  });

  it.each([
    [`The text to mend for statement A is as follows:\n\n${DRAFT}`, "Use RAIDZ2."],
    [`**The text to mend, which is statement B:**\n\`\`\`\n${DRAFT}\n\`\`\``, "Use RAIDZ2."],
    [`The text to mend first is your README.\n\n${DRAFT}`, "The text to mend first is your README.\n\nUse RAIDZ2."],
  ])("has the title that it copied from its prompt taken off, and nothing else: %j", async (synthesis, answer) => {
    expect((await table({ "*": { synthesis } }).convene()).answer).toBe(answer);
  });

  it("is said to be cut short when the next is too", async () => {
    const world = table({ "*": { synthesis: { ok: true, text: "Use RAID", cut: true } } });
    expect(shown(await world.convene())).toMatch(/^⚠️ This answer was cut short by a length cap.\n\nUse RAID/);
    expect(callers(world, "synthesis")).toHaveLength(2);
  });

  it("leaves the best statement, as one seat's, when all fail, and can be retried", async () => {
    const world = table({ "*": { synthesis: DEAD } });
    expect(shown(await world.convene())).toMatch(
      /^The opening of chair.*chair's own answer, not checked.*could not write/s,
    );
    world.script = saying();
    expect(shown(await world.command("retry"))).toContain("Written by chair, checked by 3 of 3.");
  });

  it("is not called for a single public statement", async () => {
    const world = table({}, { keys: ["chair", "ann"], ...MEMORY });
    expect((await world.convene()).answer).toBe("The opening of ann.");
    expect(callers(world, "synthesis")).toEqual([]);
  });

  it("keeps its own statement whole, and gets the reviews fitted with markers", async () => {
    const opening = "Mirrors rebuild in hours. ".repeat(60).trim();
    const review = `SUPPORT A\n${"That holds. ".repeat(900)}`;
    const world = table({ "*": { opening, review } }, { traits: { chair: { contextTokens: 3000 } } });
    expect((await world.convene()).writer).toBe("chair");
    const { prompt } = world.calls.find((call) => kindOf(call) === "synthesis")!;
    expect(prompt).toContain(`which is statement A:\n\`\`\`\n${opening}\n\`\`\``);
    expect(prompt).toMatch(/Review by [^\n]+\n```\n[^`]+```\n\[SHORTENED/);
  });

  it("is shown as it writes, as a draft until it is checked, and then as it revises", async () => {
    const world = table({ "*": { synthesis: HANG, check: HANG, revision: HANG } });
    const now = async () => liveDraft(await world.settle());
    const write = (delta: string) => world.open[0]!.context.report({ type: "answer", delta });
    await world.convene();
    write("Use RAIDZ2.\n\nCLAIMS TO CHECK\n1. It is the best. ");
    expect(await now()).toMatchObject({ title: "Draft by chair, still being written", text: "Use RAIDZ2." });
    world.open[0]!.answer(DRAFT);
    expect(await now()).toEqual({ title: "Draft by chair, not checked yet", text: "Use RAIDZ2." });
    for (const call of world.open) call.answer("1 DISAGREE: no");
    expect(await now()).toEqual({ title: "Draft by chair, being revised", text: "Use RAIDZ2." });
    write("Use mirrors. They ");
    expect((await now())?.text).toMatch(/^Use mirrors\./);
  });
});

describe("a check", () => {
  it("is sorted into four stances, and a bare or false quotation is never more than no objection", async () => {
    const view = await table({
      "*": { synthesis: DRAFT },
      ann: {
        opening: "RAIDZ2 gives the best value. It survives two failures.",
        check: '1 AGREE "RAIDZ2 gives the best value"\n2 AGREE "It survives two failures"',
      },
      bo: { check: '1 AGREE "words that it never wrote"\n2 AGRE' },
      cy: { check: "1 DISAGREE: Mirrors are cheaper to grow.\n2 UNSURE" },
    }).convene();
    expect(stancesOf(view)).toEqual([
      ["ann said", "bo accepted", "cy disputed"],
      ["ann accepted", "bo unsure", "cy unsure"],
    ]);
    expect(view).toMatchObject({ outcome: "CONSENSUS", report: { headline: "All 4 agree; answer disputed by cy" } });
    expect(shown(view)).toBe(
      "Use RAIDZ2.\n\n---\n\nWritten by chair, checked by 3 of 3. cy disputes one point. chair holds to its answer.\n\n" +
        "**cy, on “RAIDZ2 is the best value.”**\n\n> Mirrors are cheaper to grow.",
    );
  });

  it("that fails or cannot be read is not counted, and is said", async () => {
    const view = await table({ ann: { check: DEAD }, bo: { check: "Looks fine to me." } }).convene();
    expect(shown(view)).toContain("checked by 1 of 3. The check by bo could not be read. ann could not check it.");
  });

  it("keeps its dispute after the revision, until that seat checks again", async () => {
    const revision = "Use mirrors.\n\nCLAIMS TO CHECK\n1. Mirrors are the best value.\n2. It survives 2 failed disks.";
    const check = inOrder('1 DISAGREE: Mirrors are.\n2 AGREE\nERROR: "Use RAIDZ2" Use mirrors', "1 AGREE\n2 AGREE");
    const world = table({ "*": { synthesis: DRAFT, revision, check: "1 AGREE\n2 AGREE" }, cy: { check } });
    const revised = await world.convene();
    expect(revised).toMatchObject({
      answer: "Use mirrors.",
      errors: [{ seat: "cy", words: "Use RAIDZ2", revised: true }],
    });
    expect(stancesOf(revised)).toEqual([[], ["ann accepted", "bo accepted", "cy accepted"], ["cy disputed"]]);
    expect(shown(revised)).toMatch(
      /checked by 3 of 3, then revised.*revised since, not checked again\)\*\*\n\n> Mirrors are\./s,
    );
    expect(shown(await world.command("check"))).toBe("Use mirrors.\n\n---\n\nWritten by chair, checked by 3 of 3.");
    expect(callers(world, "revision")).toHaveLength(1);
  });

  it.each([["I stand by it."], [DEAD], [{ ok: true, text: "Use mirrors, because", cut: true }]] as const)(
    "leaves the draft standing when the revision is %j",
    async (revision) => {
      const text = "Use RAIDZ2, which survives two failed disks and wastes the least room.";
      const view = await table({ "*": { synthesis: text, check: "ERROR: it is slow", revision } }).convene();
      expect(view.answer).toBe(text);
      expect(view.errors).toEqual(["ann", "bo", "cy"].map((seat) => ({ seat, words: "", right: "it is slow" })));
    },
  );

  it("takes a dissent out of the open only by RESOLVED", async () => {
    const objects = (check: string) =>
      table({ cy: { review: "OBJECTION\nZFS needs too much memory.", check } }).convene();
    expect(shown(await objects("1 AGREE"))).toMatch(
      /3 to 1, cy against.*cy objects\*\*\n\n> ZFS needs too much memory/s,
    );
    const resolved = await objects("1 AGREE\nRESOLVED");
    expect(shown(resolved)).not.toContain("ZFS needs");
    expect(resolved).toMatchObject({ outcome: "MIXED", minutes: expect.stringContaining("ZFS needs") });
  });

  it("by a relay seat is made only on request", async () => {
    const world = table({}, { seats: { cy: { kind: "relay" } } });
    expect(shown(await world.convene())).toContain("checked by 2 of 2");
    expect(shown(await world.command({ type: "check", seat: "cy" }))).toContain("checked by 3 of 3");
  });

  it("under a schema reads the same, as does a review's correction", async () => {
    const corrections = [{ statement: "A", words: "costs $450", right: "$540" }];
    const point = { own_words: "The opening of ann", verdict: "AGREE", reason: "" };
    const ann = {
      review: JSON.stringify({ disposition: "SUPPORT A", reason: "Sound.", best: "A", corrections }),
      check: JSON.stringify({ point_1: point, errors: [{ words: "answer of", right: "reply of" }] }),
    };
    const view = await table(
      { ann, chair: { opening: "It costs $450." } },
      { traits: { ann: { constrained: true } } },
    ).convene();
    expect(view.statements[0]).toMatchObject({
      bestBy: ["ann"],
      corrections: [{ figure: { from: "$450", to: "$540" } }],
    });
    expect(view).toMatchObject({
      errors: [{ seat: "ann", right: "reply of" }],
      minutes: expect.not.stringContaining("{"),
    });
    expect(stancesOf(view)[0]).toContain("ann said");
  });
});

describe("a ruling", () => {
  const amending = (check = "1 AGREE") => table({ cy: { review: "AMENDMENT\nAdd a spare.", check } });
  const accept = { type: "rule", item: "1", ruling: "accept" } as const;

  it("follows the answer, which is written again only by the minutes", async () => {
    const world = amending();
    expect(await world.convene()).toMatchObject({ status: "paused", answer: "The answer of chair." });
    expect(shown(await world.command(accept))).toContain("does not yet have your last ruling");
    expect(callers(world, "synthesis")).toHaveLength(1);
    expect(shown(await world.command("minutes", "minutes"))).not.toContain("does not yet");
    expect([callers(world, "synthesis").length, callers(world, "check").length]).toEqual([2, 6]);
  });

  it.each([
    ["defers", "1 AGREE", { ...accept, ruling: "defer" }],
    ["is for the chair only", "1 AGREE", { ...accept, chair_only: true }],
    ["accepts what the answer has already", "1 AGREE\nRESOLVED", accept],
  ] as const)("that %s starts no new answer", async (_, check, ruling) => {
    const world = amending(check);
    expect((await world.convene()).items[0]?.in_answer).toBe(check.includes("RESOLVED") || undefined);
    expect((await world.command(ruling, "minutes")).status).toBe("ended");
    expect(callers(world, "synthesis")).toHaveLength(1);
  });

  it("that is a remark after the end leads to a new answer", async () => {
    const world = table();
    await world.convene();
    expect((await world.command({ type: "remark", text: "I have five bays." })).commands).toContain("minutes");
    await world.command("minutes");
    expect(world.calls.findLast((call) => kindOf(call) === "synthesis")?.prompt).toContain("I have five bays.");
  });

  it("for another pass in which all fail leaves the earlier result", async () => {
    const world = table();
    await world.convene();
    world.script = () => DEAD;
    const view = await world.command("pass");
    expect(view).toMatchObject({ answer: "The answer of chair.", report: { headline: "All 4 agree" } });
    expect(shown(view)).toMatch(/ann gave no review 2.*from before the last pass/s);
  });

  it("gives a motion the amendment's new wording alone", async () => {
    const review = 'AMENDMENT\nFriday is too soon.\n\nNew wording: "Ship on Monday."\n\nThat leaves time to test.';
    const world = table({ cy: { review } });
    await world.convene({ agenda: "Ship on Friday.", motion: true });
    expect((await world.command(accept)).versions).toEqual(["Ship on Friday.", "Ship on Monday."]);
  });
});

describe("a withheld chair's note", () => {
  it.each([
    ["SAME", undefined],
    ["**SAME.** Nothing to add.\n\n## Open questions\n- How many bays?", undefined],
    ["DIFFERENT: You have only ZEBRA bays.", "> You have only ZEBRA bays."],
    ["SAME, but you have only ZEBRA bays.", "ZEBRA bays"],
    ["Same disks as in ZEBRA.", "ZEBRA"],
    ["## Open questions\n- ZEBRA?", "did not say whether your notes change this"],
    [DEAD, "did not write its part"],
  ])("%j stands above the answer unless it is SAME, for the operator alone", async (minutes, above) => {
    const world = table({ chair: { minutes } }, MEMORY);
    const [lead] = shown(await world.convene()).split("The answer of ann.");
    expect(lead).toEqual(above ? expect.stringMatching(new RegExp(`^🔒.*${above}`, "s")) : "");
    const outside = await world.settle(agent("outside"));
    expect(outside).toMatchObject({ answer: "The answer of ann.", note: undefined });
    expect(JSON.stringify(outside)).not.toContain("ZEBRA");
  });

  it("is its recommendation, at classic", async () => {
    const view = await table({ chair: { minutes: "Buy ZEBRA disks." } }, MEMORY).convene({ depth: "classic" });
    expect(view).toMatchObject({ answer: "The opening of ann.", note: "Buy ZEBRA disks." });
  });
});

describe("a cost cap", () => {
  const price = { price: { input: 1, output: 1000 } };
  const priced = () => table({}, { seats: { chair: price, ann: price, bo: price, cy: price } });

  it("is told to the seats, and leaves the answer a cap of its own", async () => {
    const world = priced();
    expect((await world.convene({ budget: { cost: 100 } })).caps).toEqual({ turn: 500, answer: 2000 });
    expect(world.calls[0]!.prompt).toContain("Keep your whole reply under 280 words");
    expect(world.calls.find((call) => kindOf(call) === "synthesis")?.request.maxTokens).toBe(2000);
  });

  it("keeps room for the minutes, and says which stage it left out", async () => {
    const world = priced();
    const view = await world.convene({ budget: { cost: 2.4 } });
    expect(view.status).toBe("ended");
    expect([callers(world, "synthesis"), callers(world, "minutes")]).toEqual([[], ["chair"]]);
    expect(shown(view)).toContain("The cost cap left no room for chair, ann, bo and cy to write the answer.");
  });
});

describe("the given rounds", () => {
  const { mortgage, "kaution-de": kaution } = GIVEN;
  const claims = "\n\nCLAIMS TO CHECK\n1. The 15-year interest is $201,758.";
  const unmarked = /201,758(?! \(⚠️)/;

  it("list a correction as made, with all who made it, if the answer holds it", async () => {
    const synthesis = mortgage!.openings.claude!.replace("201,758", "181,758");
    const view = await givenTable(mortgage!, { "*": { synthesis, check: "NO ERRORS" } }).convene({
      agenda: mortgage!.question,
    });
    expect(shown(view)).toBe(
      `${synthesis}\n\n---\n\nWritten by Claude, checked by 2 of 2.\n\nCorrected along the way: $201,758 → $181,758 (GPT, DeepSeek)`,
    );
  });

  it.each(["full", "classic"] as const)("never let a corrected figure stand at %s, whoever nods", async (depth) => {
    const check = '1 AGREE "**$181,758**, not $201,758"';
    const world = givenTable(mortgage!, { "*": { synthesis: mortgage!.openings.claude + claims, check } });
    const view = await world.convene({ agenda: mortgage!.question, depth });
    expect(view.answer).toContain("$201,758 (⚠️ GPT and DeepSeek say $181,758)");
    expect(stancesOf(view).flat()).not.toContain("gpt said");
    expect(shown(view)).not.toContain("Corrected along the way");
    for (const format of EXPORT_FORMATS) {
      const lines = exportRound(await world.settle(agent("outside")), { format }).split("\n");
      expect(lines.filter((line) => unmarked.test(line) && !line.includes("181,758"))).toEqual([]);
    }
  });

  it("set aside a draft that talks about the code and leaves it out", async () => {
    const { question, openings } = GIVEN["rate-limiter"]!;
    const world = givenTable(GIVEN["rate-limiter"]!, { "*": { synthesis: "The class with a deque is the best." } });
    const view = await world.convene({ agenda: question });
    expect(view.answer).toBe(openings.claude);
    expect(shown(view)).toMatch(/left out the code, and was set aside.*DeepSeek asks for a change.*h\[-1\]/s);
    expect(callers(world, "synthesis")).toHaveLength(2);
  });

  it("flag no German noun as an invented name, and keep a correction in prose beside its statement", async () => {
    const minutes = `${kaution!.openings.claude}\n\n${kaution!.openings.deepseek} Der Anspruch verjährt nach drei Jahren.`;
    const world = givenTable(kaution!, { chair: { minutes } });
    const view = await world.convene({ agenda: kaution!.question, depth: "classic" });
    expect(view.minutes).not.toContain("is not in the record");
    expect(view.statements[1]?.corrections.map(({ seat }) => seat)).toEqual(
      expect.arrayContaining(["gpt", "deepseek"]),
    );
  });
});
