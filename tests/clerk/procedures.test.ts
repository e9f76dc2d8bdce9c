import { describe, expect, it } from "vitest";
import { DEAD, HANG, inOrder, saying, World } from "../support/world.js";

const MEMORY = { table: { memory: true }, passages: [{ text: "ZEBRA", source: "notes" }] };
const sent = (world: World, seat: string) => JSON.stringify(world.callsTo(seat).map(({ request }) => request));

describe("a parley", () => {
  const keys = ["ann", "bo"];

  it("goes in strict turns, hears an interjection, and ends when all pass in a row", async () => {
    const world = new World({ keys, script: HANG, ...MEMORY });
    let view = await world.convene({ procedure: "parley" });
    for (const words of ["Hello.", "PASS", "More.", "**Pass.**", "PASS"]) {
      expect(world.open).toHaveLength(1);
      if (words === "Hello.") await world.command({ type: "remark", text: "Be brief." });
      world.open[0]!.answer(words);
      view = await world.settle();
    }
    expect(view.status).toBe("ended");
    expect(world.calls.map(({ seat }) => seat)).toEqual(["ann", "bo", "ann", "bo", "ann"]);
    expect(world.calls[1]!.prompt).toMatch(/^The charter\.[\s\S]*Hello\.[\s\S]*The operator:\n```\nBe brief\./);
    expect(sent(world, "ann")).not.toContain("ZEBRA");
  });

  it("halts at its budget, which is ten passes unless given", async () => {
    const world = new World({ keys, script: () => "And another thing." });
    expect(await world.convene({ procedure: "parley" })).toMatchObject({ outcome: "TOPIC_DEFERRED_BUDGET" });
    expect(world.calls).toHaveLength(20);
    await world.command({ type: "budget", budget: { passes: 1 } });
    expect(world.calls).toHaveLength(22);
  });

  it.each([
    ["SUPPORT", "CONSENSUS"],
    ["OBJECTION\nToo vague.", "MIXED"],
  ])("has one seat draft the deliverable last, and %j makes it %s", async (verdict, outcome) => {
    const world = new World({ keys, script: inOrder("One.", "Two.", "The plan.", verdict) });
    const view = await world.convene({
      procedure: "parley",
      budget: { passes: 1 },
      deliverable: { text: "A plan", seat: "ann" },
    });
    expect(view).toMatchObject({ outcome, report: { answer: "The plan." } });
    expect(view.minutes.includes("Too vague.")).toBe(outcome === "MIXED");
  });

  it("lets seats choose room names, but not each other's", async () => {
    const world = new World({ keys, naming: true, script: inOrder("NAME: **Merlin**\nFine.", "NAME: merlin", "PASS") });
    await world.convene({ procedure: "parley" });
    expect(world.calls[2]!.prompt).toContain("In the room: Merlin, bo. You are Merlin.");
  });

  it("ends without a quorum when one of two fails, and can be retried", async () => {
    const world = new World({ keys, script: inOrder("One.", DEAD, "PASS") });
    expect((await world.convene({ procedure: "parley" })).minutes).toContain("NO_QUORUM, 1 of 2 seats");
    expect((await world.command("retry")).minutes).toContain("MIXED, 2 of 2 seats");
  });
});

describe("the mentor", () => {
  it("is one call to one seat, with no memory, marked as advice", async () => {
    const world = new World(MEMORY);
    const view = await world.convene({ procedure: "mentor", seats: ["chair"] });
    expect(world.calls).toHaveLength(1);
    expect(sent(world, "chair")).not.toContain("ZEBRA");
    expect(view.minutes).toContain("It grants no permission");
  });
});

describe("a ballot", () => {
  const options = ["ZFS", "Btrfs"];

  it("is tallied twice and shows who moved; a tie is a tie", async () => {
    const world = new World({
      script: saying({
        "*": { opening: "CHOICE: 1" },
        bo: { ballot: "CHOICE: 2" },
        cy: { opening: "CHOICE: 2", ballot: "CHOICE: 2" },
      }),
    });
    const view = await world.convene({ options });
    expect(view).toMatchObject({
      outcome: "MIXED",
      ballots: { first: { counts: [3, 1], leaders: [1] }, second: { counts: [2, 2], leaders: [1, 2] } },
    });
    expect(view.minutes).toContain('A tie between "ZFS" and "Btrfs"');
    expect(view.minutes).toContain("| bo | ZFS | Btrfs | moved |");
  });

  it("quotes as dissent the ballot that was outvoted, whichever statement each seat had supported", async () => {
    const script = saying({
      "*": { opening: "CHOICE: 1", review: "SUPPORT A" },
      ann: { review: "SUPPORT B" },
      bo: { ballot: "CHOICE: 2\nIt is in the kernel." },
    });
    const { report } = await new World({ script }).convene({ options });
    expect(report?.sections.find(({ title }) => title === "Outvoted")?.blocks).toMatchObject([
      { by: 'bo voted for "Btrfs"', text: "CHOICE: 2\nIt is in the kernel." },
    ]);
  });

  it.each([
    ["CHOICE: ABSTAIN", "ABSTAIN", "CONSENSUS"],
    ["Either will do.", "UNREADABLE", "MIXED"],
  ])("counts %j as %s", async (ballot, choice, outcome) => {
    const view = await new World({ script: saying({ "*": { opening: "CHOICE: 1" }, cy: { ballot } }) }).convene({
      options,
    });
    expect([view.ballots?.second?.choices[3]?.choice, view.outcome]).toEqual([choice, outcome]);
  });
});

describe("a preparation", () => {
  it("hears the bridge, and keeps a summons written with memory until it is released", async () => {
    const script = saying({ cy: { opening: "To do: measure." }, chair: { opening: "Summons, with ZEBRA." } });
    const world = new World({ ...MEMORY, table: { memory: true, bridge: "cy" }, script });
    const { id } = await world.convene({ procedure: "preparation" });
    expect(world.calls.map(({ seat }) => seat)).toEqual(["cy", "chair"]);
    expect(world.calls[1]!.prompt).toContain("To do: measure.");
    await expect(world.convene({ agenda: "", from: id })).rejects.toThrow("release");
    await world.command({ type: "release", text: "Summons." });
    expect(await world.convene({ agenda: "", from: id })).toMatchObject({ agenda: "Summons.", procedure: "round" });
    expect((await world.convene({ agenda: "Be brief.", from: id })).agenda).toBe("Summons.\n\nBe brief.");
    expect(sent(world, "cy")).not.toContain("ZEBRA");
  });
});

describe("a role", () => {
  it("briefs only its own seat", async () => {
    const world = new World({ table: { roles: { bo: "challenger" } } });
    await world.convene();
    expect(world.keys.filter((key) => sent(world, key).includes("You are the challenger"))).toEqual(["bo"]);
  });
});
