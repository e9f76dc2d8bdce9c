import { describe, expect, it } from "vitest";
import { agent, OPERATOR } from "../../sidecar/clerk/callers.js";
import { DEAD, type Lines, saying, World } from "../support/world.js";

const CODE = `Use RAIDZ2.\n\n\`\`\`sh\n${"zpool status tank\n".repeat(200)}echo the-last-line\n\`\`\``;
const PDF = { name: "quote.pdf", text: "Four bays, at 612 each." };
const NOTE = "Use RAIDZ1: you have three ZEBRA disks.";
const sent = (world: World, seat: string, from = 0) =>
  JSON.stringify(
    world.calls
      .slice(from)
      .filter((call) => call.seat === seat)
      .map(({ request }) => request),
  );
const promptFor = (view, seat: string): string =>
  view.upcoming.find((call) => call.seat === seat).prompt.messages[0].content;

function withMemory(chair: Lines[string], options = {}) {
  return new World({ table: { memory: true, depth: "full" }, script: saying({ chair }), ...options });
}
const noting = (note: string) => ({ minutes: `## Note\n${note}` });

describe("a follow-up", () => {
  const script = saying({
    "*": { synthesis: `${CODE}\n\nCLAIMS TO CHECK\n1. It is cheap.` },
    bo: { review: "REQUEST FOR CLARIFICATION\nHow many users?" },
    cy: { check: "1 DISAGREE: Mirrors cost less." },
  });

  it.each(["round", "mentor", "parley", "review"] as const)(
    "in a %s is sent the whole answer, its disputes and rulings",
    async (procedure) => {
      const world = new World({ table: { depth: "full" }, script });
      const { id } = await world.convene({ agenda: "Which layout?", files: [PDF] });
      await world.command({ type: "rule", item: "1", ruling: "answer", note: "About 500." });
      const files = procedure === "review" ? [{ name: "plan.md", text: "My plan." }] : [];
      const seats = procedure === "mentor" ? ["ann"] : undefined;
      const view = await world.convene({ agenda: "And then?", follows: id, procedure, files, seats, go: false });
      expect(view.upcoming.length).toBeGreaterThan(0);
      for (const { seat } of view.upcoming) {
        for (const words of ["Which layout?", CODE, "Mirrors cost less.", "How many users?", "About 500."])
          expect(promptFor(view, seat)).toContain(words);
        expect(promptFor(view, seat).includes(PDF.text)).toBe(procedure !== "review");
      }
      expect(view.notices.includes("No seat gets quote.pdf from earlier in this thread.")).toBe(procedure === "review");
    },
  );

  it("drops the oldest first for a small seat alone, and the preflight says so", async () => {
    const script = saying({ "*": { minutes: `## Recommendation\n${"word ".repeat(600)}END` } });
    const world = new World({ script, traits: { cy: { contextTokens: 4096 } } });
    const old = { name: "old.txt", text: "stale ".repeat(1500) };
    for (const number of [1, 2, 3, 4, 5])
      await world.convene({
        agenda: `Question ${number}?`,
        follows: world.id || undefined,
        files: number === 1 ? [old] : [],
      });
    const view = await world.convene({ follows: world.id, files: [PDF], go: false });
    expect(promptFor(view, "ann").match(/Question \d|END/g)).toHaveLength(10);
    expect(promptFor(view, "ann")).toContain(old.text.trim());
    expect(promptFor(view, "cy").match(/Question \d|END|stale|612/g)).toEqual([
      "Question 4",
      "END",
      "Question 5",
      "END",
      "612",
    ]);
    expect(promptFor(view, "cy")).toContain('Source [2], "quote.pdf"');
    expect(view.notices).toEqual([
      "Only the last 2 of the 5 earlier questions will fit cy.",
      "old.txt will be left out, for lack of room, for cy.",
    ]);
  });

  it("holds a file once, keeps it through a rewording, and takes none from a question that was never sent", async () => {
    const world = new World();
    const names = ({ files }) => files.map(({ name }) => name);
    await world.convene({ files: [PDF] });
    await world.convene({ follows: world.id, files: [PDF] });
    await world.convene({ follows: world.id, files: [{ name: "unsent.txt", text: "Oops." }], go: false });
    const unsent = world.id;
    expect(names(await world.convene({ from: unsent, go: false }))).toEqual(["quote.pdf", "unsent.txt"]);
    expect(names(await world.convene({ follows: unsent, go: false }))).toEqual(["quote.pdf"]);
  });

  it("searches memory with the earlier question too", async () => {
    const search = async (words: string) => (words.includes("ZFS") ? [{ text: "ZEBRA", source: "n", score: 1 }] : []);
    const world = withMemory({}, { parts: { memory: { assertLocal: async () => {}, search } } });
    await world.convene({ agenda: "Which ZFS layout?" });
    expect((await world.convene({ agenda: "And its cost?", follows: world.id })).passages).toHaveLength(1);
  });
});

describe("a note that differed", () => {
  it("goes to the same chair alone, until it is released at the preflight and travels on", async () => {
    const world = withMemory(noting(`DIFFERENT. ${NOTE}`));
    const first = await world.convene();
    const view = await world.convene({ agenda: "How do I move onto it?", follows: first.id, go: false });
    expect(view).toMatchObject({ unseen_note: NOTE, commands: expect.arrayContaining(["release"]) });
    expect([promptFor(view, "chair").includes(NOTE), promptFor(view, "ann").includes("RAIDZ1")]).toEqual([true, false]);
    expect(JSON.stringify(await world.settle(agent("mcp")))).not.toMatch(/RAIDZ1|"release"/);

    const released = await world.command({ type: "release", text: "Use RAIDZ1." });
    expect(released).toMatchObject({ status: "preflight", unseen_note: undefined });
    expect(promptFor(released, "ann")).toContain("Use RAIDZ1.");
    const reworded = await world.convene({ from: world.id, go: false });
    expect(reworded.unseen_note).toBeUndefined();
    await world.command("go");
    const third = await world.convene({ follows: world.id, procedure: "mentor", seats: ["bo"] });
    expect(third.unseen_note).toBe(NOTE);
    expect(world.calls.at(-1)!.prompt).toContain("Use RAIDZ1.");
    expect(["ann", "bo", "cy"].map((seat) => sent(world, seat)).join()).not.toContain("ZEBRA");
  });

  it("is told of in the result if the preflight was skipped, and not once it is out or if it said SAME", async () => {
    const world = withMemory(noting(`DIFFERENT. ${NOTE}`));
    await world.convene();
    expect((await world.convene({ follows: world.id })).minutes).toContain("which they have not seen");
    await world.command({ type: "release", what: "minutes", text: "Three disks." });
    world.script = saying({ chair: noting("SAME. Your notes agree.") });
    expect((await world.convene({ follows: world.id })).unseen_note).toBeUndefined();
    expect(world.callsTo("ann").at(-1)!.prompt).toContain("Three disks.");
    expect((await world.convene({ follows: world.id, go: false })).unseen_note).toBeUndefined();
    await expect(world.command("release")).rejects.toThrow("no note");
  });

  it("and a chair-only file stay with their chair, which stays withheld, and with the operator's doors", async () => {
    const world = new World({ table: { depth: "full" }, script: saying({ chair: noting(`DIFFERENT. ${NOTE}`) }) });
    const { id } = await world.convene({ files: [{ name: "own.txt", text: "OKAPI", chair_only: true }] });
    const next = (request = {}, caller = OPERATOR) => world.convene({ follows: id, go: false, ...request }, caller);
    const same = await next();
    expect(same.withheld).toBe(true);
    expect(promptFor(same, "chair")).toMatch(/ZEBRA[\s\S]*OKAPI/);
    await next({}, agent("mcp"));
    expect(JSON.stringify(world.record())).not.toMatch(/ZEBRA|OKAPI/);
    expect(JSON.stringify((await next({ procedure: "parley" })).upcoming)).not.toMatch(/ZEBRA|OKAPI/);
    world.options.traits = { chair: { destination: "elsewhere" } };
    world.restart();
    expect(JSON.stringify((await next()).upcoming)).not.toMatch(/ZEBRA|OKAPI/);
  });

  it("changes no byte of what the other seats are sent, whatever the chair recalls, says or pauses for", async () => {
    const run = async (chair: Lines[string], text: string) => {
      const world = withMemory(chair, {
        passages: [{ text, source: "notes" }],
        traits: { cy: { contextTokens: 4096 } },
      });
      await world.convene({ files: [PDF] });
      await world.command("stop");
      for (const procedure of ["round", "parley", "round"] as const)
        await world.convene({
          follows: world.id,
          procedure,
          budget: procedure === "parley" ? { passes: 1 } : undefined,
        });
      return ["ann", "bo", "cy"].map((seat) => sent(world, seat));
    };
    const calm = await run(noting("SAME"), "Nothing.");
    expect(await run(noting(`DIFFERENT. ${NOTE.repeat(200)}`), "ZEBRA ".repeat(500))).toEqual(calm);
    expect(await run({ review: "AMENDMENT\nZEBRA.", minutes: DEAD }, "ZEBRA")).toEqual(calm);
  });
});

describe("a parley's deliverable", () => {
  const request = { procedure: "parley", budget: { passes: 1 }, deliverable: { text: "A packing list" } } as const;
  const talk = ({ seat, prompt }) => (prompt.includes("Confirm the draft") ? "SUPPORT" : `Words of ${seat}.`);

  it.each([
    ["from the start", () => true],
    ["for the draft", (prompt: string) => prompt.includes("The talk is over")],
  ])("is known to all, and is drafted by another when the last seat is down %s", async (_when, isDown) => {
    const world = new World({ script: (call) => (call.seat === "cy" && isDown(call.prompt) ? DEAD : talk(call)) });
    const view = await world.convene(request);
    expect(world.calls.filter(({ prompt }) => !prompt.includes("A packing list"))).toEqual([]);
    expect(view).toMatchObject({ outcome: "CONSENSUS", answer: "Words of bo.", writer: "bo" });
    expect(view.minutes).toMatch(/cy .*Nothing listens there[\s\S]*3 of 4 seats/);
  });

  it("is drafted by the one seat that is left, with no quorum", async () => {
    const world = new World({ keys: ["ann", "bo"], script: (call) => (call.seat === "bo" ? DEAD : talk(call)) });
    expect(await world.convene(request)).toMatchObject({ outcome: "NO_QUORUM", answer: "Words of ann." });
  });
});
