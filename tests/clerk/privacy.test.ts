import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { isRefusal, Refusal } from "../../base/refusal.js";
import { agent } from "../../sidecar/clerk/callers.js";
import type { Command } from "../../sidecar/protocol/commands.js";
import { exitCheck } from "../../sidecar/protocol/exit-check.js";
import type { Procedure } from "../../sidecar/protocol/procedure.js";
import { round } from "../../sidecar/protocol/procedures/round/procedure.js";
import { replay } from "../../sidecar/protocol/state.js";
import { DEAD, type Line, saying, World } from "../support/world.js";

const MEMORY = { table: { memory: true }, passages: [{ text: "ZEBRA grazes at noon", source: "notes" }] };
const sentToOthers = (world: World) =>
  world.keys.slice(1).map((key) => JSON.stringify(world.callsTo(key).map(({ request }) => request)));

const line: fc.Arbitrary<Line> = fc.oneof(
  { weight: 1, arbitrary: fc.constant(DEAD) },
  {
    weight: 8,
    arbitrary: fc
      .tuple(
        fc.constantFrom(
          "SUPPORT A",
          "SUPPORT B, Z",
          "SUPPORT",
          "OBJECTION",
          "AMENDMENT",
          "REQUEST FOR CLARIFICATION",
          "PASS",
          "Hm",
          "CHOICE: 1",
          "CHOICE: 2",
          "SUPPORT C\nBEST C",
          "1 DISAGREE:",
          "1 AGREE\nRESOLVED",
          "Do so.\nCLAIMS TO CHECK\n1. It is",
          "DIFFERENT",
        ),
        fc.lorem({ maxCount: 6 }),
        fc.constantFrom(1, 1, 120),
      )
      .map(([lead, words, times]) => `${lead}\n${`${words} `.repeat(times)}`),
  },
);
const lines = fc.array(line, { minLength: 1, maxLength: 6 });
const secretSide = fc.record({
  notes: fc.array(fc.lorem({ maxCount: 40 }), { maxLength: 4 }),
  chair: lines,
  echoes: fc.boolean(),
});

const action: fc.Arbitrary<Command> = fc.oneof(
  fc.constantFrom<Command>(
    { type: "pass" },
    { type: "pass" },
    { type: "minutes" },
    { type: "minutes" },
    { type: "check" },
    { type: "retry" },
    { type: "retry", seat: "ann" },
    { type: "retry", seat: "chair" },
    { type: "go_without", seat: "bo" },
    { type: "stop" },
    { type: "go", no_pause: true },
    { type: "budget", budget: { tokens: 900 } },
  ),
  fc.record({
    type: fc.constant("rule" as const),
    item: fc.constantFrom("1", "2", "P1", "all"),
    ruling: fc.constantFrom("accept" as const, "reject" as const, "defer" as const),
    chair_only: fc.boolean(),
  }),
  fc.record({ type: fc.constant("remark" as const), text: fc.lorem(), chair_only: fc.boolean() }),
);

const publicSide = fc.record({
  form: fc.constantFrom(
    { motion: true },
    { options: ["x", "y"] },
    ...["classic", "quick", "full", "full"].map((depth) => ({ depth })),
  ),
  others: fc.tuple(lines, lines, lines),
  actions: fc.array(action, { maxLength: 6 }),
  contextTokens: fc.constantFrom(900, 32_000),
  budget: fc.constantFrom({}, {}, { tokens: 700, turn_tokens: 200 }, { cost: 3, turn_tokens: 200 }),
  prepared: fc.boolean(),
});

type Given<A> = A extends fc.Arbitrary<infer T> ? T : never;

/** A preparation, a round with the operator's actions, and a further round in its thread. */
async function hold(open: Given<typeof publicSide>, secret: Given<typeof secretSide>) {
  const price = { price: { input: 500, output: 500 } };
  const world: World = new World({
    table: { memory: true, bridge: "cy" },
    seats: { chair: price, ann: price },
    traits: { ann: { contextTokens: open.contextTokens }, bo: { constrained: true } },
    passages: secret.notes.map((text) => ({ text, source: "notes" })),
    script({ seat, prompt }) {
      const own = seat === "chair" ? secret.chair : open.others[world.keys.indexOf(seat) - 1]!;
      const next = own[(world.callsTo(seat).length - 1) % own.length];
      return seat === "chair" && secret.echoes && typeof next === "string" ? `${next}\n${prompt.slice(-1200)}` : next;
    },
  });
  if (open.prepared) await world.convene({ procedure: "preparation" });
  await world.convene({ ...open.form, budget: open.budget, follows: world.id || undefined });
  for (const command of open.actions) {
    await world.command(command).catch((error) => {
      if (!isRefusal(error)) throw error;
    });
  }
  await world.convene({ follows: world.id });
  return sentToOthers(world);
}

describe("what other seats are sent", () => {
  it("does not depend on the chair's memory or replies, by a single byte", async () => {
    const property = fc.asyncProperty(publicSide, secretSide, secretSide, async (open, first, second) => {
      expect(await hold(open, first)).toEqual(await hold(open, second));
    });
    await fc.assert(property, { seed: 3, numRuns: 60 });
  }, 180_000);
});

describe("private text", () => {
  const script = saying({
    chair: { opening: "ZEBRA opening.", review: "AMENDMENT\nZEBRA wording.", minutes: "ZEBRA minutes." },
  });

  it("reaches the chair and the operator, and is nowhere in the public view", async () => {
    const world = new World({ ...MEMORY, script });
    const view = await world.convene({
      files: [{ name: "own.txt", text: "ZEBRA file", chair_only: true }],
      no_pause: true,
    });
    expect(world.callsTo("chair")[0]!.prompt).toMatch(/ZEBRA file[\s\S]*ZEBRA grazes/);
    expect(view).toMatchObject({ outcome: "DEFERRED", items: [{ id: "P1" }] });
    const outside = await world.settle(agent("mcp"));
    expect(outside).toMatchObject({ outcome: "CONSENSUS", items: [], report: { answer: "The opening of ann." } });
    expect(
      JSON.stringify([
        outside,
        sentToOthers(world),
        await world.clerk.list({ id: "x", role: "operator", audience: "public" }),
      ]),
    ).not.toMatch(/ZEBRA|own\.txt|DEFERRED/);
    await expect(world.clerk.prompt(world.id, "opening/0/chair", agent("mcp"))).rejects.toThrow("no prompt");
  });

  it("binds only the minutes when accepted, until its wording is released", async () => {
    const world = new World({ ...MEMORY, script });
    await world.convene();
    await world.command({ type: "rule", item: "P1", ruling: "accept" }, "minutes");
    expect(world.calls.at(-1)!.prompt).toContain("Item P1, AMENDMENT by the author of Z, which the operator accepted");
    await world.command("pass");
    await world.command({ type: "release", what: "P1", text: "Striped wording." }, "pass");
    expect(world.callsTo("ann").at(-1)!.prompt).toContain(
      "Statement D (an amendment that the operator accepted):\n```\nStriped wording.",
    );
    expect(sentToOthers(world).join()).not.toContain("ZEBRA");
  });

  it("includes a wording for the chair only, which the chair and the minutes get", async () => {
    const world = new World({ script: saying({ bo: { review: "AMENDMENT\nMirror it." } }) });
    await world.convene({ motion: true });
    await world.command({ type: "rule", item: "1", ruling: "accept", wording: "ZEBRA it.", chair_only: true }, "pass");
    const view = await world.command("minutes");
    expect(world.callsTo("chair").at(-1)!.prompt).toContain("accepted item 1:\n```\nZEBRA it.");
    expect(view.minutes).toContain("**As the operator worded it**\n\n> ZEBRA it.");
    expect(JSON.stringify([sentToOthers(world), await world.settle(agent("mcp"))])).not.toContain("ZEBRA");
  });

  it("follows a question that its owner takes up at the same table, and goes nowhere else", async () => {
    const world = new World();
    const files = [{ name: "own.txt", text: "ZEBRA file", chair_only: true }];
    const { id: from } = await world.convene({ files });
    await world.convene({ from });
    expect(world.callsTo("chair").at(-1)!.request.messages[0]!.content).toContain("ZEBRA file");
    expect(sentToOthers(world).join()).not.toContain("ZEBRA");
    await world.convene({ from, go: false }, agent("mcp"));
    expect((await world.settle()).files).toEqual([]);
    expect((await world.convene({ from, procedure: "parley", go: false })).files).toEqual([]);
  });

  it("makes a chair without memory private from the moment it is told something alone", async () => {
    const world = new World({
      script: saying({ chair: { review: ({ prompt }) => (prompt.includes("ZEBRA") ? "OBJECTION\nZEBRA" : "PASS") } }),
    });
    await world.convene();
    const view = await world.command({ type: "remark", text: "ZEBRA", chair_only: true }, "pass", "pass");
    expect(view.ledger[0]).toMatchObject({ disposition: "OBJECTION", label: "private" });
    expect(sentToOthers(world).join()).not.toContain("ZEBRA");
  });

  it("is refused at the exit if a procedure lets it into another seat's prompt", async () => {
    const world = new World(MEMORY);
    await world.convene({ go: false });
    const state = replay(world.record().filter(({ type }) => type !== "sealed"));
    const verdicts = (procedure: Procedure) => {
      const step = procedure.next(state);
      return "calls" in step ? step.calls.map((call) => exitCheck(state, procedure)(call, call.prompt())) : [];
    };
    const leaky: Procedure = {
      ...round,
      next: (now) =>
        round.next({
          ...now,
          public: {
            ...now.public,
            setup: { ...now.public.setup, agenda: `${now.operator.passages[0]?.text.slice(0, 5)}` },
          },
        }),
    };
    expect(verdicts(round)).toEqual([undefined, undefined, undefined, undefined]);
    expect(verdicts(leaky)).toEqual([...Array(3).fill("The prompt depended on private text."), undefined]);
  });
});

describe("a table with memory", () => {
  const memoryThat = (error: Error) => ({
    memory: { assertLocal: () => Promise.reject(error), search: async () => [] },
  });

  it("refuses to sit unless its chair and embedder are local", async () => {
    await expect(new World({ ...MEMORY, traits: { chair: { local: false } } }).convene()).rejects.toThrow(
      "has memory but is not local",
    );
    await expect(
      new World({ ...MEMORY, parts: memoryThat(new Refusal("forbidden", "Cloud.")) }).convene(),
    ).rejects.toThrow("refuses to sit");
  });

  it("says so if memory is down, and goes on with the chair still withheld", async () => {
    const view = await new World({ ...MEMORY, parts: memoryThat(new Refusal("unavailable", "No Chroma.")) }).convene();
    expect(view).toMatchObject({
      status: "ended",
      withheld: true,
      notices: [expect.stringMatching(/Memory is down.*No Chroma/)],
    });
  });

  it("does not call a chair whose config has moved since the preflight", async () => {
    const world = new World({ ...MEMORY, traits: {} });
    await world.convene({ go: false });
    world.options.traits!.chair = { destination: "elsewhere", local: false };
    world.restart();
    expect((await world.command("go")).minutes).toContain("config has changed");
    expect(world.callsTo("chair")).toEqual([]);
  });
});
