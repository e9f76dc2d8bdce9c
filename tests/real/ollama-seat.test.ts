import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { startModelServer } from "../stand-ins/model-server.js";
import { seatFrom } from "../stand-ins/seat-harness.js";
import { MODELS, startOllama } from "./support/ollama.js";

let ollama: Awaited<ReturnType<typeof startOllama>>;
beforeAll(async () => {
  ollama = await startOllama();
});
afterAll(() => ollama?.stop());

const options = { num_thread: 1, temperature: 0, seed: 1 };
const seatWith = (settings: object = {}) =>
  seatFrom({ kind: "ollama", url: ollama.url, model: MODELS.tiny, context_tokens: 1024, options, ...settings });

async function create(model: string, fields: object) {
  const send = (method: string, route: string) =>
    fetch(`${ollama.url}/api/${route}`, { method, body: JSON.stringify({ model, stream: false, ...fields }) });
  onTestFinished(async () => void (await send("DELETE", "delete")));
  expect((await send("POST", "create")).status).toBe(200);
}

test("the preflight finds the model and its trained context", async () => {
  const seat = await seatWith({ context_tokens: 100_000 });
  expect(await seat.inspect()).toEqual({ awake: true, traits: { contextTokens: 8192, vision: false } });
  expect((await (await seatWith({ model: MODELS.embedder })).inspect()).problem).toContain("cannot chat");
});

test("a missing model is named, with the command that fetches it", async () => {
  const seat = await seatWith({ model: "absent:1b" });
  expect((await seat.inspect()).problem).toContain("ollama pull absent:1b");
  expect(await seat.ask()).toMatchObject({ cause: "misconfigured", message: expect.stringContaining("ollama pull") });
});

test("an answer streams, reports its usage and is marked when the cap cuts it", async () => {
  const seat = await seatWith();
  const answer = await seat.ask("Tell a long story about a knight.", { maxTokens: 8 });
  const streamed = seat.progress.map((step) => ("delta" in step ? step.delta : "")).join("");
  expect(answer).toMatchObject({ ok: true, text: streamed.trim(), cut: true, usage: { output: 8 } });
  expect(answer.ok && answer.usage?.prompt_ms).toBeGreaterThan(0);
  expect(seat.progress.length).toBeGreaterThan(1);
});

test("a schema holds the reply, here and through the OpenAI-compatible route", async () => {
  const schema = { type: "object", properties: { way: { enum: ["left", "right"] } }, required: ["way"] };
  // That route takes no options, so the model carries them.
  await create("one-thread", { from: MODELS.tiny, parameters: { ...options, num_ctx: 1024 } });
  const compatible = { kind: "openai", url: `${ollama.url}/v1`, model: "one-thread", constrained: true };
  for (const seat of [await seatWith(), await seatFrom(compatible)]) {
    const answer = await seat.ask("Left or right?", {
      schema: { ...schema, additionalProperties: false },
      maxTokens: 40,
    });
    expect(answer.ok && JSON.parse(answer.text)).toEqual({ way: expect.stringMatching(/left|right/) });
  }
});

test("a prompt that does not fit fails instead of being cut", async () => {
  expect(await (await seatWith()).ask("word ".repeat(3000))).toMatchObject({ cause: "too_long" });
});

test("Stop frees the model for the next call", async () => {
  const seat = await seatWith();
  const stop = new AbortController();
  const stopped = seat.ask("Tell a long story about a knight.", { signal: stop.signal });
  await vi.waitFor(() => expect(seat.progress).not.toEqual([]), { timeout: 120_000, interval: 5 });
  stop.abort();
  expect(await stopped).toMatchObject({ cause: "cancelled" });
  expect(await seat.ask("Say hello.", { maxTokens: 4 })).toMatchObject({ ok: true });
});

test("a name that is pointed at another server after the preflight gets no prompt", async () => {
  const remote = await startModelServer();
  onTestFinished(() => remote.close());
  await create("turncoat", { from: MODELS.tiny });
  const seat = await seatWith({ model: "turncoat" });
  expect(await seat.inspect()).toMatchObject({ awake: true });
  await create("turncoat", { from: "elsewhere", remote_host: remote.url });
  expect(await seat.ask("Private.")).toMatchObject({ cause: "misconfigured" });
  expect(await seat.inspect()).toMatchObject({
    problem: expect.stringContaining("forwards"),
    traits: { local: false },
  });
  expect(remote.calls).toEqual([]);
});
