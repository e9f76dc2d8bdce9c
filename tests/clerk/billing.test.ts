import { expect, it } from "vitest";
import { inOrder, saying, World } from "../support/world.js";

/** One unit for each thousand tokens of input, and ten for each thousand of output. */
const price = { input: 1000, output: 10_000 };
const free = { ok: true, text: "SUPPORT A", usage: { input: 0, output: 0 } } as const;

it("a turn that fails after thinking is billed, on the record, and still after it is taken again", async () => {
  const failure = { ok: false, cause: "empty", message: "No answer.", usage: { input: 1000, output: 7000 } } as const;
  const script = saying({ chair: { opening: free, review: free, minutes: inOrder(failure, free) } });
  const world = new World({ seats: { chair: { price } }, script });
  expect((await world.convene()).seats[0].spent).toMatchObject({ input: 1000, output: 7000, cost: 71 });
  world.restart();
  const retried = await world.command("retry");
  expect(retried.turns.filter(({ failure }) => failure)).toEqual([]);
  expect(retried.seats[0].spent.cost).toBe(71);
});

it("what the provider did not count is estimated, with the prompt and the reasoning", async () => {
  const opening = { ok: true, text: "Yes.", reasoning: "x".repeat(4000) } as const;
  const review = { ok: false, cause: "cut_off", message: "Cut.", usage: { output: 500, estimated: true } } as const;
  const world = new World({ script: saying({ ann: { opening, review } }) });
  const { spent } = (await world.convene()).seats[1];
  const sent = world.callsTo("ann").map(({ request }) => request.messages.map(({ content }) => content).join("\n\n"));
  const input = sent.reduce((sum, text) => sum + Math.ceil(text.length / 4), 0);
  expect(spent).toMatchObject({ input, output: 2 + 1000 + 500, estimated: true });
});

it.each([
  [{ ...price, cached: 100 }, 1 + 1.25 + 0.8],
  [price, 1 + 1.25 + 8],
])("at %j, input read from a cache and written to it costs %d", async (price, cost) => {
  const opening = { ...free, usage: { input: 10_000, output: 0, cached: 8000, cache_written: 1000 } };
  const world = new World({ seats: { ann: { price } }, script: saying({ ann: { opening, review: free } }) });
  expect((await world.convene()).seats[1].spent.cost).toBeCloseTo(cost);
});

it("the cost cap allows for as much thinking as a seat has shown", async () => {
  const thinking = { ...free, usage: { input: 100, output: 7000 } };
  const world = new World({
    seats: { ann: { price } },
    script: saying({ ann: { opening: thinking, review: thinking } }),
  });
  const view = await world.convene({ budget: { cost: 100 } });
  expect(view.outcome).toBe("TOPIC_DEFERRED_BUDGET");
  expect(view.seats[1].spent.cost).toBeCloseTo(70.1);
});

it("no cap is sent unasked, unless the seat's context is small", async () => {
  const world = new World({ traits: { ann: { contextTokens: 32_000 }, bo: { contextTokens: 8192 } } });
  await world.convene();
  expect(["ann", "bo"].map((seat) => world.callsTo(seat)[0].request.maxTokens)).toEqual([undefined, 2048]);
});
