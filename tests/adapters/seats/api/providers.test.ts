import { afterEach, beforeEach, expect, test } from "vitest";
import { namedEvent } from "../../../stand-ins/model-dialects.js";
import { type ModelServer, startModelServer } from "../../../stand-ins/model-server.js";
import { seatFrom } from "../../../stand-ins/seat-harness.js";

let server: ModelServer;
beforeEach(async () => {
  server = await startModelServer();
});
afterEach(() => server.close());

const seatWith = (settings: object = {}) => seatFrom({ ...server.seat("openai", "m"), ...settings });
const events = (...chunks: object[]) => chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\r\n\r\n`).join("");
const said = (delta: object, finish_reason: string | null = null) => ({ choices: [{ delta, finish_reason }] });
const json = (body: unknown) => ({ raw: JSON.stringify(body), headers: { "content-type": "application/json" } });

test("an unknown address gets a plain request with no key, and none before the call", async () => {
  const seat = await seatWith();
  expect(await seat.inspect()).toEqual({ awake: true });
  expect(server.requests).toEqual([]);
  await seat.ask("Q", { maxTokens: 100 });
  expect(server.calls[0].headers.authorization).toBeUndefined();
  expect(server.calls[0].body).toEqual({
    model: "m",
    messages: [{ role: "user", content: "Q" }],
    stream: true,
    stream_options: { include_usage: true },
    max_tokens: 100,
  });
});

test.each([
  [{ preset: "deepseek" }, { max_tokens: 32_100, max_completion_tokens: undefined }],
  [
    { preset: "openai", reasoning_tokens: 5 },
    { max_tokens: undefined, max_completion_tokens: 105 },
  ],
  [{ options: { stream_options: null, temperature: 0 } }, { stream_options: undefined, temperature: 0 }],
  [
    { preset: "venice", options: { venice_parameters: { disable_thinking: true } } },
    { venice_parameters: { include_venice_system_prompt: false, disable_thinking: true } },
  ],
])("%j shapes the request", async (settings, fields) => {
  await (await seatWith(settings)).ask("Q", { maxTokens: 100 });
  for (const [name, value] of Object.entries(fields)) expect(server.calls[0].body[name]).toEqual(value);
});

test("a stream cut at every byte, with comments and CRLF, reads whole", async () => {
  const usage = { prompt_tokens: 9, completion_tokens: 2, prompt_tokens_details: { cached_tokens: 8 } };
  const stream = events(said({ reasoning: "Hm" }), said({ content: "円卓🏰" }, "stop"), { choices: [], usage });
  server.next({ raw: [...Buffer.from(`: OPENROUTER PROCESSING\n\n${stream}`)].map((byte) => Uint8Array.of(byte)) });
  expect(await (await seatWith()).ask()).toEqual({
    ok: true,
    text: "円卓🏰",
    reasoning: "Hm",
    usage: { input: 9, output: 2, cached: 8 },
  });
});

test.each([
  ["a stream left open after its end", { raw: `${events(said({ content: "Yes" }))}data: [DONE]\n\n`, hang: true }],
  ["a server that does not stream", json({ choices: [{ message: { content: "Yes" }, finish_reason: "stop" }] })],
  [
    "content in parts",
    {
      raw: events(
        said(
          {
            content: [
              { type: "thinking", thinking: [] },
              { type: "text", text: "Yes" },
            ],
          },
          "stop",
        ),
      ),
    },
  ],
])("takes the answer from %s", async (_, reply) => {
  server.next(reply);
  expect(await (await seatWith()).ask()).toMatchObject({ text: "Yes" });
});

const gemini = { code: 429, status: "RESOURCE_EXHAUSTED", message: "Quota", details: [{ retryDelay: "0s" }] };

test.each([
  ["DeepSeek out of capacity", { text: "Half", finish: "insufficient_system_resource" }, "provider_error", 1],
  ["DeepSeek aborting", { text: "Half", finish: "aborted" }, "provider_error", 1],
  ["a content filter", { text: "Half", finish: "content_filter" }, "refused", 1],
  ["OpenAI out of credit", { status: 429, ...json({ error: { type: "insufficient_quota" } }) }, "quota", 1],
  ["OpenAI forbidding a retry", { status: 500, headers: { "x-should-retry": "false" } }, "provider_error", 1],
  ["OpenAI's retry-after-ms", { status: 429, retryAfter: 999, headers: { "retry-after-ms": "1" } }, "throttled", 6],
  ["OpenRouter's moderation", { status: 403, error: "Your input was flagged" }, "refused", 1],
  ["OpenRouter's 402 with a wait", { status: 402, retryAfter: 0 }, "throttled", 6],
  ["an error in a plain 200", json({ error: { code: 402, message: "No credits" } }), "quota", 1],
  ["Venice's string", { status: 401, ...json({ error: "Authentication failed" }) }, "not_signed_in", 1],
  ["Gemini's array and retryDelay", { status: 429, ...json([{ error: gemini }]) }, "throttled", 6],
  ["llama.cpp's overflow in a 200", { raw: events({ error: { type: "exceed_context_size_error" } }) }, "too_long", 1],
])("%s is told apart", async (_, reply, cause, calls) => {
  server.script = reply;
  expect(await (await seatWith()).ask()).toMatchObject({ cause });
  expect(server.calls).toHaveLength(calls);
});

test("Anthropic's overload inside a 200 is tried again only before any text, and its spend cap never", async () => {
  const overloaded = namedEvent("error", { error: { type: "overloaded_error", message: "Overloaded" } });
  const text = namedEvent("content_block_delta", { delta: { type: "text_delta", text: "Half" } });
  const seat = await seatFrom(server.seat("anthropic"));
  server.next({ raw: overloaded }, { text: "Yes", usage: { input: 10, output: 1, cached: 6 } });
  expect(await seat.ask()).toMatchObject({ text: "Yes", usage: { input: 10, cached: 6 } });
  server.next({ raw: text + overloaded }, { status: 429 });
  expect(await seat.ask()).toMatchObject({ cause: "provider_error", partial: "Half" });
  expect(await seat.ask()).toMatchObject({ cause: "quota" });
  expect(server.calls).toHaveLength(4);
  expect(server.calls[0].headers["anthropic-version"]).toBe("2023-06-01");
});
