import { describe, expect, it } from "vitest";
import { briefMarkdown } from "../../sidecar/present/markdown.js";
import type { RoundView } from "../../sidecar/present/view.js";
import { kindOf } from "../stand-ins/table.js";
import { DEAD, HANG, inOrder, type Lines, saying, World } from "../support/world.js";

const open = (view: RoundView) => briefMarkdown(view.report!);
const worldOf = (lines: Lines, table: object = {}) =>
  new World({ table: { depth: "full", ...table }, script: saying(lines) });
const seatOf = (view: RoundView, key: string) => view.seats.find((seat) => seat.key === key)!;
const callsSince = (world: World, count: number) =>
  world.calls.slice(count).map((call) => `${call.seat} ${kindOf(call)}`);

describe("a seat that catches up", () => {
  it.each(["full", "classic"])("alone gives a blind opening, then its review, at %s", async (depth) => {
    const world = worldOf({ ann: { opening: inOrder(DEAD, "Late words.") } }, { depth });
    const before = await world.convene();
    expect(seatOf(before, "ann")).toMatchObject({ can: ["retry"], retry_reach: ["ann"] });
    await expect(world.command("retry")).rejects.toThrow('"retry ann"');
    const count = world.calls.length;
    const view = await world.command({ type: "retry", seat: "ann" });
    expect(callsSince(world, count)).toEqual(["ann opening", "ann review"]);
    expect(world.calls[count]!.request).toEqual(world.callsTo("ann")[0]!.request);
    expect(view.statements.map(({ letter, seat }) => letter + seat)).toEqual(["Achair", "Bbo", "Ccy", "Dann"]);
    expect(open(view)).toMatch(/ann came late[\s\S]*what came late[\s\S]*Say "minutes"/);

    const rewritten = await world.command("minutes");
    expect(world.calls[count + 2]!.prompt).toContain("Late words.");
    expect(open(rewritten)).not.toMatch(/Say "minutes"|is missing/);
  });

  it("changes no item's number, and no accepted amendment's letter", async () => {
    const world = worldOf({
      ann: { review: inOrder(DEAD, "AMENDMENT\nLate change.") },
      cy: { review: "AMENDMENT\nUse three." },
    });
    await world.convene();
    await world.command({ type: "rule", item: "1", ruling: "accept" });
    const view = await world.command({ type: "retry", seat: "ann" });
    expect(view.items.map(({ id, seat }) => id + seat)).toEqual(["1cy", "2ann"]);
    expect(world.callsTo("ann").at(-1)!.prompt).toMatch(/Statement E[\s\S]*Use three/);
  });

  it("is refused if it missed nothing, or is not at the table", async () => {
    const world = worldOf({});
    await world.convene();
    await expect(world.command({ type: "retry", seat: "bo" })).rejects.toThrow("bo has no failed turn");
    await expect(world.command({ type: "retry", seat: "dee" })).rejects.toThrow("Use one of: chair, ann, bo, cy");
  });

  it("tells the others nothing if it is a withheld chair", async () => {
    const world = worldOf({ chair: { opening: inOrder(DEAD, "From my notes.") } }, { memory: true });
    await world.convene();
    const publicLines = () => world.record().filter(({ label }) => label === "public");
    const [count, before] = [world.calls.length, publicLines()];
    await world.command({ type: "retry", seat: "chair" }, "minutes");
    expect(callsSince(world, count)).toEqual(["chair opening", "chair review", "chair minutes"]);
    expect(publicLines()).toEqual(before);
  });
});

describe("a slow seat", () => {
  it.each([["stop"], [{ type: "go_without", seat: "bo" }]] as const)(
    "is billed for what it had used by %o",
    async (command) => {
      const usage = { input: 1000, output: 500 };
      const world = new World({
        seats: { bo: { price: { input: 1, output: 2 } } },
        script: saying({ bo: { opening: HANG } }),
      });
      await world.convene();
      const [call] = world.open;
      world.cancellation = { ok: false, cause: "cancelled", message: "Cancelled.", usage };
      const view = await world.command(command);
      expect([call!.open, seatOf(view, "bo").spent.cost]).toEqual([false, 0.002]);
    },
  );

  it.each(["opening", "review", "check"])("is gone without in its %s, and can come back", async (kind) => {
    const world = worldOf({ bo: { [kind]: inOrder(undefined, "SUPPORT A\n1 AGREE") } });
    const waiting = await world.convene();
    expect(waiting.seats.filter(({ can }) => can.includes("go_without")).map(({ key }) => key)).toEqual(["bo"]);
    const count = world.callsTo("bo").length;
    const view = await world.command({ type: "go_without", seat: "bo" }, { type: "go_without", seat: "bo" });
    expect([view.status, world.open, view.reach.pass]).toEqual(["ended", [], ["chair", "ann", "cy"]]);
    expect(open(view)).toMatch(/bo .*The round went on without it/);
    await world.command("pass");
    expect(world.callsTo("bo")).toHaveLength(count);
    const back = await world.command({ type: "retry", seat: "bo" });
    expect(back.ledger[2]).toMatchObject({ disposition: "SUPPORT", pass: 2 });
  });

  it.each([
    ["bo", "opening"],
    ["bo", "review"],
    ["chair", "opening"],
    ["chair", "synthesis"],
  ])("is left out by the minutes after STOP: %s in its %s", async (seat, kind) => {
    const world = worldOf({ [seat]: { [kind]: HANG } });
    await world.convene();
    const count = world.callsTo(seat).length;
    expect((await world.command("stop")).reach.minutes).not.toContain(seat);
    const view = await world.command("minutes");
    expect([view.status, view.answer, world.callsTo(seat).length]).toEqual([
      "ended",
      expect.stringContaining("The answer of"),
      count,
    ]);
  });
});

describe("the operator's seat", () => {
  it("reads Left, and gives a turn when it is taken again", async () => {
    const world = worldOf({});
    await world.convene({ take_seat: true });
    const left = await world.command({ type: "speak", text: "Mirrors." }, "leave_seat");
    expect([left.ledger.at(-1)!.disposition, seatOf(left, "operator").state]).toEqual(["LEFT", "left"]);
    expect(left.minutes).not.toMatch(/UNAVAILABLE|4 of 5/);
    expect((await world.command("take_seat")).status).toBe("awaiting");
    expect((await world.command({ type: "speak", text: "OBJECTION\nNo." })).ledger.at(-1)!.disposition).toBe(
      "OBJECTION",
    );
  });
});

describe("a ruling", () => {
  const rule = (ruling: "accept" | "reject", item = "1") => ({ type: "rule", item, ruling }) as const;
  const amending = () =>
    worldOf({ "*": { review: inOrder("SUPPORT A", "SUPPORT A", "AMENDMENT\nUse three.", "SUPPORT A", "SUPPORT E") } });

  it("is taken back without trace before any review has seen it", async () => {
    const world = amending();
    await world.convene();
    const view = await world.command(rule("accept"), rule("reject"));
    expect([view.items[0]!.ruling!.ruling, view.statements.length]).toEqual(["reject", 4]);
    expect((await world.command(rule("accept"))).statements.at(-1)).toMatchObject({ letter: "E", text: "Use three." });
  });

  it("leaves no consensus on what it withdraws, and never gives that letter again", async () => {
    const world = amending();
    await world.convene();
    expect((await world.command(rule("accept"), "pass")).outcome).toBe("CONSENSUS");
    expect((await world.command(rule("reject"), "minutes")).outcome).toBe("MIXED");
    expect((await world.command(rule("accept"))).statements.map(({ letter }) => letter).join("")).toBe("ABCDF");
  });

  it("gives a motion its earlier wording back", async () => {
    const world = worldOf({
      "*": { review: "SUPPORT" },
      bo: { review: inOrder("AMENDMENT\nNew wording: Buy three.", "SUPPORT") },
    });
    await world.convene({ agenda: "Buy two.", motion: true });
    const view = await world.command(rule("accept"), "pass", rule("reject"), "minutes");
    expect([view.versions, view.outcome]).toEqual([["Buy two.", "Buy three.", "Buy two."], "MIXED"]);
  });

  it("stays with its item when a seat that is asked again raises another", async () => {
    const world = worldOf({
      ann: { review: inOrder("Hm.", "AMENDMENT\nUse four.") },
      cy: { review: "AMENDMENT\nUse three." },
    });
    await world.convene({ step: true });
    const view = await world.command("go", rule("accept"), "go");
    expect(view.items.map(({ id, seat, ruling }) => [id, seat, ruling?.ruling])).toEqual([
      ["1", "cy", "accept"],
      ["2", "ann", undefined],
    ]);
  });

  it("that the seats know is not changed for the chair alone", async () => {
    const world = amending();
    await world.convene();
    await expect(world.command(rule("accept"), { ...rule("reject"), chair_only: true })).rejects.toThrow(
      "for every seat",
    );
  });

  it("to accept leaves a seat's question open, unless it answers", async () => {
    const world = worldOf({
      ann: { review: "AMENDMENT\nUse three." },
      bo: { review: "REQUEST FOR CLARIFICATION\nHow many?" },
    });
    await world.convene();
    expect((await world.command(rule("accept", "all"))).items.map(({ ruling }) => ruling?.ruling)).toEqual([
      "accept",
      undefined,
    ]);
    for (const item of ["all", "2"])
      await expect(world.command(rule("accept", item))).rejects.toThrow('stays open. Say "answer 2');
    expect((await world.command({ ...rule("accept", "2"), note: "500" })).items[1]!.ruling!.ruling).toBe("answer");
  });
});

describe("a remark after the end", () => {
  it.each([
    ["classic", false],
    ["classic", true],
    ["full", true],
  ])("is read by the chair on the order that the result names: %s, for it alone %s", async (depth, chair_only) => {
    const world = worldOf({}, { depth });
    await world.convene();
    const count = world.calls.length;
    const remarked = await world.command({ type: "remark", text: "I have eight bays.", chair_only });
    expect([open(remarked), remarked.reach.minutes]).toEqual([
      expect.stringMatching(/Say "(minutes|another pass)"/),
      ["chair"],
    ]);
    expect(open(await world.command("minutes"))).not.toContain("last remark");
    expect(callsSince(world, count)).toEqual(["chair minutes"]);
    expect(world.calls.at(-1)!.prompt).toContain("eight bays");
  });

  it.each([
    [{ motion: true }, 'Say "another pass"'],
    [{ procedure: "mentor" }, "follow-up"],
    [{ procedure: "parley", budget: { passes: 1 }, deliverable: { text: "A plan" } }, "follow-up"],
  ] as const)("is never passed over in silence: %o", async (request, mend) => {
    const world = new World({ script: () => "SUPPORT" });
    await world.convene(request);
    expect(open(await world.command({ type: "remark", text: "One more thing." }))).toContain(mend);
  });
});

it("going on without a seat does not start a pass that the budget has no room for", async () => {
  const world = new World();
  expect((await world.convene({ budget: { turns: 1 } })).outcome).toBe("TOPIC_DEFERRED_BUDGET");
  expect((await world.command({ type: "go_without", seat: "bo" })).outcome).toBe("TOPIC_DEFERRED_BUDGET");
  expect(world.calls).toHaveLength(4);
});
