import { afterEach, beforeEach, expect, test } from "vitest";
import { type ModelServer, startModelServer } from "../../../stand-ins/model-server.js";
import { seatFrom } from "../../../stand-ins/seat-harness.js";

let server: ModelServer;
beforeEach(async () => {
  server = await startModelServer();
});
afterEach(() => server.close());

const seatWith = (settings: object = {}) => seatFrom({ ...server.seat("ollama", "qwen3:8b"), ...settings });

test("asks for no truncation and the same context every time, and looks the model up only once", async () => {
  const seat = await seatWith({ think: false, options: { seed: 7 } });
  const schema = { type: "object" };
  expect(await seat.ask("Short")).toMatchObject({ usage: { prompt_ms: 7 } });
  await seat.ask("Long ".repeat(999), { schema, maxTokens: 50 });
  const always = { model: "qwen3:8b:local", truncate: false, shift: false, think: false };
  expect(server.calls.map(({ body }) => body)).toMatchObject([
    { ...always, options: { seed: 7, num_ctx: 16_384, num_predict: 4096 } },
    { ...always, options: { seed: 7, num_ctx: 16_384, num_predict: 50 }, format: schema },
  ]);
  expect(server.requests).toHaveLength(4);
});

test("a thinking model gets room beyond the cap", async () => {
  server.ollama.models["qwen3:8b"] = { capabilities: ["completion", "thinking"] };
  await (await seatWith({ max_tokens: 40 })).ask("Q", { maxTokens: 50 });
  expect(server.calls[0].body.options).toMatchObject({ num_predict: 40 + 4096 });
});

test.each(["0.24.0", "0.17.9", "0.0.0"])(
  "on %s, a model made remote after the preflight gets no prompt",
  async (version) => {
    server.ollama.version = version;
    const seat = await seatWith();
    expect(await seat.inspect()).toMatchObject({ awake: true });
    expect(await seat.ask()).toMatchObject({ ok: true });
    expect(server.calls[0].body.model).toBe(version === "0.24.0" ? "qwen3:8b:local" : "qwen3:8b");

    server.ollama.models["qwen3:8b"] = { remote_host: "https://ollama.com:443" };
    expect(await seat.ask()).toMatchObject({ cause: "misconfigured" });
    expect(await seat.inspect()).toMatchObject({
      problem: expect.stringContaining("cloud: true"),
      traits: { local: false },
    });
    expect(await seat.ask()).toMatchObject({ message: expect.stringContaining("forwards") });
    expect(server.calls).toHaveLength(1);
    expect(await (await seatWith({ cloud: true })).ask()).toMatchObject({ ok: true });
  },
);

test("the preflight asks nothing about a cloud tag, since Ollama would forward the question", async () => {
  const seat = await seatWith({ model: "gpt-oss:120b-cloud" });
  expect(await seat.inspect()).toEqual({});
  expect(server.connections).toBe(0);
  server.script = { status: 401 };
  expect(await seat.ask()).toMatchObject({ message: expect.stringContaining("ollama signin") });
  expect(server.requests.map(({ path }) => path)).toEqual(["/api/chat"]);
});

test("a server that would truncate anyway is called out", async () => {
  server.ollama.version = "0.11.4";
  const seat = await seatWith();
  expect((await seat.inspect()).traits?.caution).toContain("0.12.6");
  expect(await seat.ask()).toMatchObject({ notes: [expect.stringContaining("0.12.6")] });
});

test("a server that does not describe its models is neither awake nor known to fail", async () => {
  expect(await (await seatWith({ url: `${server.url}/gateway` })).inspect()).toEqual({
    awake: false,
    traits: { contextTokens: 16_384, vision: false },
  });
});

test("a stopped Ollama is a problem with a mend", async () => {
  await server.close();
  expect((await (await seatWith()).inspect()).problem).toContain("ollama serve");
});

test("a model that cannot be loaded is not tried again", async () => {
  server.script = { status: 500, error: "model requires more system memory" };
  expect(await (await seatWith()).ask()).toMatchObject({ message: expect.stringContaining("more system memory") });
  expect(server.calls).toHaveLength(1);
});
