import { describe, expect, it } from "vitest";
import { Refusal } from "../../base/refusal.js";
import { briefMarkdown } from "../../sidecar/present/markdown.js";
import { goCard } from "../../sidecar/present/reach.js";
import { DEAD, HANG, inOrder, saying, World } from "../support/world.js";

const OUTSIDE = Object.fromEntries(
  ["ann", "bo", "cy"].map((key) => [key, { local: false, destination: `${key}.example` }]),
);

describe("the card", () => {
  it("names the outside seats that a GO reaches after a slow chair's turn", async () => {
    const world = new World({
      traits: OUTSIDE,
      script: saying({ chair: { opening: inOrder(undefined, "Mirrors.") } }),
    });
    await world.convene();
    const view = await world.command("stop", { type: "remark", text: "I have eight bays." });
    expect(view.upcoming.map(({ seat }) => seat)).toEqual(["chair"]);
    expect(goCard(view)).toContain("leaves this machine for ann (ann.example), bo (bo.example) and cy");
    await world.command("go");
    expect(new Set(world.calls.filter(({ prompt }) => prompt.includes("eight bays")).map(({ seat }) => seat))).toEqual(
      new Set(view.reach.go),
    );
  });

  it("says that nothing leaves when only the chair is left to speak", async () => {
    const world = new World({ traits: OUTSIDE, script: saying({ chair: { minutes: HANG } }) });
    await world.convene();
    expect(goCard(await world.command("stop"))).toBe(
      "Going on can send your text to chair. Nothing leaves this machine.",
    );
  });
});

describe("a seat that has changed", () => {
  it.each([
    ["model", { seats: { bo: { model: "other" } } }, "now other on your own machine, and was bo", { model: "other" }],
    ["address", { traits: { bo: OUTSIDE.bo } }, "now bo at bo.example", { destination: "bo.example", local: false }],
  ])("asks again for another %s, and the record names what was called", async (_, change, words, seat) => {
    const world = new World();
    await world.convene({ go: false });
    Object.assign(world.options, change);
    world.restart();
    await expect(world.command("go")).rejects.toThrow(words);
    expect([world.calls, (await world.settle()).seats[2]]).toMatchObject([[], seat]);
    expect((await world.command("go")).outcome).toBe("CONSENSUS");
    expect(world.record().find(({ type }) => type === "reseated").seat).toMatchObject(seat);
  });

  it("is not called by a round that goes on without an order", async () => {
    const world = new World({ seats: {} });
    await world.convene({ take_seat: true });
    world.options.seats!.bo = { model: "other" };
    world.restart();
    const view = await world.command({ type: "speak", text: "Mirrors." });
    expect([world.callsTo("bo").length, view.ledger[2]!.failure?.message]).toEqual([
      1,
      expect.stringContaining("config has changed"),
    ]);
  });

  it("keeps the price of the calls that were made before", async () => {
    const world = new World({ seats: { bo: { price: { input: 1, output: 1 } } } });
    const { cost } = (await world.convene()).seats[2]!.spent;
    world.options.seats!.bo = { model: "dear", price: { input: 100, output: 100 } };
    world.restart();
    await expect(world.command("pass")).rejects.toThrow("has changed");
    const view = await world.settle();
    expect([view.seats[2]!.spent.cost, view.minutes]).toEqual([
      cost,
      expect.stringContaining("bo changed from bo to dear after 2 turns"),
    ]);
  });
});

describe("what the result says", () => {
  it("gives an edited opening its own letter, and keeps the uncut one private", async () => {
    const world = new World({
      table: { memory: true },
      script: saying({ chair: { opening: "Mirrors, given my salary." } }),
    });
    await world.convene();
    const view = await world.command({ type: "release", what: "opening", text: "Mirrors." });
    expect(view.statements.slice(3).map(({ letter, text, label }) => [letter, text, label])).toEqual([
      ["D", "Mirrors.", "public"],
      ["Z", "Mirrors, given my salary.", "private"],
    ]);
    expect(view.minutes).toContain("released by the operator (statement D)");
    await expect(world.command({ type: "release", what: "opening" })).rejects.toThrow("the rest stays private");
  });

  it("calls a motion to which all object rejected by all", async () => {
    const view = await new World({ script: saying({ "*": { review: "OBJECTION\nToo dear." } }) }).convene({
      motion: true,
    });
    expect([view.report!.headline, view.answer]).toEqual([
      "Rejected by all",
      expect.stringContaining("Rejected by all"),
    ]);
  });

  it("makes the case of the option that won, not of the statement that all had backed", async () => {
    const script = saying({ "*": { opening: "CHOICE: 1\nTea is calm.", ballot: "CHOICE: 2\nCoffee is quick." } });
    const open = briefMarkdown((await new World({ script }).convene({ options: ["tea", "coffee"] })).report!);
    expect(open).toContain("Coffee is quick.");
    expect(open).not.toContain("Tea is calm.");
  });

  it("keeps the chair's recommendation when every seat fails in another pass", async () => {
    const world = new World({ script: saying({ chair: { minutes: "## Recommendation\nBuy mirrors." } }) });
    await world.convene();
    world.script = () => DEAD;
    const view = await world.command("pass");
    expect([view.answer, view.report!.headline]).toEqual(["Buy mirrors.", "All 4 agree"]);
    expect(briefMarkdown(view.report!)).toContain("bo gave no review 2");
  });

  it.each(["classic", "quick", "full"])("says at %s that memory was down", async (depth) => {
    const down = () => Promise.reject(new Refusal("unavailable", "No Chroma."));
    const world = new World({
      table: { memory: true, depth },
      parts: { memory: { assertLocal: async () => {}, search: down } },
    });
    expect((await world.convene()).minutes).toContain("had none of your notes");
  });
});
