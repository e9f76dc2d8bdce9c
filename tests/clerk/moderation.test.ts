import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { agent, guest, OPERATOR } from "../../sidecar/clerk/callers.js";
import { HANG, inOrder, saying, World } from "../support/world.js";

const answerAll = (world: World, text = "SUPPORT A") => {
  for (const call of world.open) call.answer(text);
  return world.settle();
};

describe("the gates", () => {
  it("call nobody before GO, then send the prompts that the preflight showed", async () => {
    const world = new World({ script: HANG });
    const { upcoming, status, estimate } = await world.convene({ go: false });
    expect([status, estimate?.calls, world.calls]).toEqual(["preflight", 9, []]);
    world.restart();
    await world.command("go");
    expect(world.calls.map(({ request }) => request.messages)).toEqual(upcoming.map(({ prompt }) => prompt.messages));
  });

  it("show each docket first in step mode", async () => {
    const world = new World({ table: { memory: true } });
    const gated = await world.convene({ step: true });
    expect([gated.status, world.calls.length]).toEqual(["gated", 4]);
    await world.command("go");
    expect(world.calls.slice(4).map(({ request }) => request.messages)).toEqual(
      gated.upcoming.map(({ prompt }) => prompt.messages),
    );
    expect(await world.command("go")).toMatchObject({ status: "ended" });
  });

  it("ask for GO again if the operator sits down and so changes the dockets", async () => {
    const world = new World();
    const { id } = await world.convene({ step: true });
    await Promise.all((["go", "take_seat"] as const).map((type) => world.clerk.command(id, { type }, OPERATOR)));
    await world.command({ type: "speak", text: "Tape." });
    expect(world.calls).toHaveLength(4);
  });

  it("let running turns finish on PAUSE, and start none", async () => {
    const world = new World({ script: HANG });
    await world.convene();
    await world.command("pause");
    expect(await answerAll(world)).toMatchObject({ status: "paused", held: true });
    expect(world.calls).toHaveLength(4);
  });

  it("cancel on STOP, and go on with the finished turns", async () => {
    const world = new World({ script: saying({ bo: { opening: inOrder(undefined, "Late.") } }) });
    await world.convene();
    expect(await world.command("stop")).toMatchObject({ status: "halted", outcome: "STOPPED" });
    expect(world.callsTo("bo")[0]!.context.signal.aborted).toBe(true);
    expect(world.record().at(-1).type).toBe("sealed");
    expect(await world.command("go")).toMatchObject({ outcome: "CONSENSUS" });
    expect(world.calls).toHaveLength(10);
  });

  it("take nothing after CLOSE", async () => {
    const world = new World({ script: HANG });
    await world.convene();
    expect(await world.command("close")).toMatchObject({ status: "closed", commands: [] });
    await expect(world.command("go")).rejects.toThrow("closed");
  });

  it("call nobody once the disk is full, and go on when it is not", async () => {
    const world = new World({ script: HANG });
    await world.convene();
    world.storage.freeBytes = 10;
    expect(await answerAll(world)).toMatchObject({ status: "interrupted" });
    await expect(world.command("go")).rejects.toThrow();
    expect(world.calls).toHaveLength(4);
    world.storage.freeBytes = Infinity;
    world.script = saying();
    expect(await world.command("go")).toMatchObject({ outcome: "CONSENSUS" });
  });

  it("give one round for a request that is sent twice", async () => {
    const world = new World();
    const twice = await Promise.all(
      [1, 2].map(() => world.clerk.convene({ agenda: "Which?", key: "k", go: true }, OPERATOR)),
    );
    expect((await world.convene({ key: "k" })).id).toBe(twice[1]!.id);
    expect(world.calls).toHaveLength(9);
  });
});

describe("a budget", () => {
  it("never gives one seat more turns in a pass, or more tokens than its ceiling", async () => {
    const optional = (most: number) => fc.option(fc.integer({ min: 1, max: most }), { nil: undefined });
    const budget = fc.record({
      tokens: optional(900),
      turn_tokens: fc.integer({ min: 20, max: 150 }),
      turns: optional(5),
      passes: optional(4),
      cost: optional(9),
    });
    const lengths = fc.array(fc.nat(200), { minLength: 1, maxLength: 7 });
    const property = fc.asyncProperty(
      budget,
      lengths,
      fc.constantFrom("round", "parley"),
      fc.boolean(),
      async (budget, lengths, procedure, memory) => {
        const seats = { ann: { price: { input: 900, output: 900 } } };
        const world: World = new World({
          table: { memory },
          seats,
          script: () => `SUPPORT A\n${"word ".repeat(lengths[world.calls.length % lengths.length]!)}`,
        });
        let view = await world.convene({ procedure, budget });
        for (let pass = 0; pass < 3 && view.commands.includes("pass"); pass++) view = await world.command("pass");
        const spoken = view.turns.filter(({ kind }) => kind !== "minutes");
        for (const { stage } of spoken)
          expect(
            spoken
              .filter((turn) => turn.stage === stage && turn.reply)
              .map(({ seat }) => seat)
              .sort(),
          ).toEqual(world.keys.toSorted());
        for (const { spent } of view.seats) {
          expect(spent.tokens).toBeLessThanOrEqual(budget.tokens ?? Infinity);
          expect(spent.turns).toBeLessThanOrEqual(budget.turns ?? Infinity);
          expect(spent.cost ?? 0).toBeLessThanOrEqual(budget.cost ?? Infinity);
        }
      },
    );
    await fc.assert(property, { seed: 5, numRuns: 80 });
  });

  it("that is too small to begin with still shows the prompts, which a larger one then sends", async () => {
    const world = new World({ script: HANG });
    const { upcoming } = await world.convene({ budget: { tokens: 10 }, go: false });
    expect([upcoming.length, (await world.command("go")).outcome]).toEqual([4, "TOPIC_DEFERRED_BUDGET"]);
    await world.command({ type: "budget", budget: { tokens: 2000 } });
    expect(world.calls.map(({ request }) => request.messages)).toEqual(upcoming.map(({ prompt }) => prompt.messages));
  });

  it("halts with no conclusion, and goes on with a new one", async () => {
    const world = new World({
      script: saying({ ann: { opening: "word ".repeat(400) } }),
      seats: { ann: { price: { input: 1, output: 1000 } } },
    });
    const halted = await world.convene({ budget: { tokens: 600 } });
    expect(halted).toMatchObject({ status: "halted", outcome: "TOPIC_DEFERRED_BUDGET" });
    expect(halted.minutes).toMatch(/^⚠️ No conclusion was reached. ann has 200 tokens left/);
    expect(halted.minutes).toMatch(/\| ann \| 400 \| .* \| 0\.400\d \|/);
    expect(await world.command({ type: "budget", budget: { tokens: 1000 } })).toMatchObject({ outcome: "CONSENSUS" });
    expect(world.calls).toHaveLength(9);
  });
});

describe("a sleeping seat", () => {
  async function asleep() {
    const world = new World();
    const quota = { ok: false, cause: "quota", message: "Limit hit.", wakesAt: world.clock.now() + 3_600_000 } as const;
    world.script = saying({ bo: { opening: inOrder(quota, "Awake.") } });
    await world.convene();
    world.restart();
    const { seats } = await world.convene({ go: false });
    expect(seats[2]).toMatchObject({ presence: "SLEEPING", wakes: "2030-01-01T01:00:00.000Z" });
    return world;
  }

  it("is not called, also after a restart", async () => {
    const world = await asleep();
    expect((await world.command("go")).minutes).toContain("SLEEPING on its quota until");
    expect(world.callsTo("bo")).toHaveLength(1);
    expect((await world.wait(29_000)).seats[1]!.presence).toBe("AWAKE");
    expect((await world.wait(1000)).seats[1]!.presence).toBe("UNKNOWN");
  });

  it("can be waited for, across a restart", async () => {
    const world = await asleep();
    expect(await world.command({ type: "go", wait: true })).toMatchObject({ status: "waiting", turns: [] });
    world.restart();
    await world.clerk.recover();
    expect((await world.wait(3_600_000)).report?.headline).toBe("All 4 agree");
  });
});

describe("the operator's hand", () => {
  it("gives an opening unseen, then a review like any other", async () => {
    const world = new World();
    const waiting = await world.convene({ take_seat: true });
    expect(waiting).toMatchObject({ status: "awaiting", blind: true });
    expect(JSON.stringify(waiting)).not.toContain("The opening of");
    await world.command({ type: "speak", text: "Tape." });
    expect(world.callsTo("ann")[1]!.prompt).toContain("Statement E:\n```\nTape.");
    const view = await world.command({ type: "speak", text: "OBJECTION\nNo backups." });
    expect(view.ledger.at(-1)).toMatchObject({ seat: "operator", disposition: "OBJECTION" });
    expect(view.report?.headline).toBe("4 to 1, Operator against");
  });

  it("never hangs a round by being absent", async () => {
    const world = new World();
    await world.convene({ take_seat: true });
    expect(await world.wait(15 * 60_000)).toMatchObject({ status: "ended", outcome: "CONSENSUS" });
  });

  it("relays for a seat, unless nobody is there", async () => {
    const script = saying({ bo: { opening: { ok: false, cause: "needs_relay", message: "Copy it." } } });
    const world = new World({ script });
    const { turns } = await world.convene();
    expect(turns[2]).toMatchObject({
      relay: { message: "Copy it." },
      prompt: { messages: world.calls[2]!.request.messages },
    });
    world.restart();
    expect((await world.command({ type: "speak", text: "Pasted." })).statements[2]).toMatchObject({
      seat: "bo",
      text: "Pasted.",
    });
    expect((await world.convene({ no_pause: true })).report?.headline).toContain("3 of 4 seats");
  });
});

describe("callers", () => {
  it("who are not the operator get no memory, and nobody else's round", async () => {
    const world = new World({ table: { memory: true }, passages: [{ text: "ZEBRA", source: "notes" }] });
    const own = await world.convene({}, guest("kim"));
    expect(JSON.stringify([own, world.calls.map(({ request }) => request)])).not.toContain("ZEBRA");
    const { id } = await world.convene();
    await expect(world.clerk.view(id, guest("kim"))).rejects.toThrow("someone else");
    await expect(world.convene({ follows: id }, guest("kim"))).rejects.toThrow("someone else");
    await expect(world.clerk.command(id, { type: "close" }, agent("mcp"))).rejects.toThrow("someone else");
    await expect(world.convene({ procedure: "mentor" }, guest("kim"))).rejects.toThrow("administrators");
    expect((await world.clerk.list(guest("kim"))).rounds.map((round) => round.id)).toEqual([own.id]);
  });
});
