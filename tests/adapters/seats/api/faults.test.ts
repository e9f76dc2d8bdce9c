// The error bodies are the providers' own, from their documentation and from public reports.
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { type ModelServer, startModelServer } from "../../../stand-ins/model-server.js";
import { seatFrom } from "../../../stand-ins/seat-harness.js";

let server: ModelServer;
beforeEach(async () => {
  server = await startModelServer();
});
afterEach(() => server.close());

const seatWith = (settings: object = {}) => seatFrom({ ...server.seat("openai", "m"), ...settings });
const claude = (settings: object = {}) => seatFrom({ ...server.seat("anthropic", "claude-opus-5"), ...settings });
const events = (...chunks: object[]) =>
  `${chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join("")}data: [DONE]\n\n`;
const said = (content: unknown, finish_reason?: string) => ({ choices: [{ delta: { content }, finish_reason }] });
const failing = (status: number, error: object) => ({ status, raw: JSON.stringify({ error }) });
const HALF = "You should sign the contract, unless";

test("Claude has room to think unasked, and a cap that unshown thinking fills is named", async () => {
  server.script = { thinking: 12_000, text: "Yes." };
  expect(await (await claude()).ask()).toMatchObject({ text: "Yes.", usage: { output: 12_001 } });
  expect(await (await claude({ reasoning_tokens: 1000 })).ask()).toMatchObject({
    cause: "empty",
    message: expect.stringContaining("reasoning_tokens"),
    usage: { output: 9192 },
  });
});

test("thinking that is counted only in the total is output", async () => {
  server.next({ text: "Yes.", usage: { input: 20, output: 100, thinking: 7200 } });
  expect(await (await seatWith()).ask()).toMatchObject({ usage: { input: 20, output: 7300 } });
});

test.each([
  ["openai", "content_filter: RECITATION"],
  ["openai", "SAFETY"],
  ["anthropic", "refusal"],
] as const)("an %s answer ended by %s is refused, and still billed", async (kind, finish) => {
  server.next({ text: HALF, finish, usage: { input: 20, output: 900 } });
  const failure = await (await seatFrom(server.seat(kind))).ask();
  expect(failure).toMatchObject({ cause: "refused", partial: HALF });
  expect(failure.usage).toEqual({ input: 20, output: 900 });
});

test("a stream that breaks before its usage is billed by estimate, and a refused request not at all", async () => {
  const seat = await seatWith();
  server.next({ reasoning: "x".repeat(4000), closeEarly: true }, { status: 401 });
  expect((await seat.ask()).usage).toEqual({ output: 1000, estimated: true });
  expect((await seat.ask()).usage).toBeUndefined();
});

test.each([
  ["model_length", true],
  ["MAX_TOKENS", true],
  ["OTHER", true],
  ["eos", undefined],
  ["STOP", undefined],
])("the finish reason %s gives cut: %s", async (finish, cut) => {
  server.next({ text: HALF, finish });
  const answer = await (await seatWith()).ask();
  expect(answer.ok && answer.cut).toBe(cut);
});

test("Groq's error ends a stream, and its usage is read", async () => {
  const x_groq = { error: "over_capacity", usage: { prompt_tokens: 5, completion_tokens: 7 } };
  server.next({ raw: events(said(HALF), { ...said("", "stop"), x_groq }) });
  expect(await (await seatWith()).ask()).toMatchObject({
    cause: "provider_error",
    partial: HALF,
    usage: { output: 7 },
  });
});

test("Mistral's thinking parts are reasoning", async () => {
  server.next({
    raw: events(said([{ type: "thinking", thinking: [{ type: "text", text: "Hm." }] }]), said("Yes.", "stop")),
  });
  expect(await (await seatWith()).ask()).toMatchObject({ text: "Yes.", reasoning: "Hm." });
});

test("LM Studio's JSON is the answer though it comes as reasoning, but only under a schema", async () => {
  const seat = await seatWith({ preset: "lm-studio" });
  server.script = { reasoning: '{"disposition":"SUPPORT"}' };
  expect(await seat.ask("Q", { schema: { type: "object" } })).toMatchObject({ text: '{"disposition":"SUPPORT"}' });
  expect(await seat.ask()).toMatchObject({ cause: "empty" });
});

test("a server that refuses max_tokens gets the cap by its other name from then on", async () => {
  const seat = await seatWith({ model: "gpt-5" });
  for (const _ of [1, 2]) expect(await seat.ask("Q", { maxTokens: 50 })).toMatchObject({ ok: true });
  expect(server.calls.map(({ body }) => body.max_completion_tokens)).toEqual([undefined, 50, 50]);
});

test("a server that knows no cache_control is asked again without it, once", async () => {
  server.script = { status: 400, error: "cache_control: Extra inputs are not permitted" };
  expect(await (await claude()).ask()).toMatchObject({ cause: "misconfigured" });
  expect(server.calls.map(({ body }) => "cache_control" in body)).toEqual([true, false]);
});

test("Anthropic's cache is asked for, at OpenRouter too, and serves a prompt that extends another", async () => {
  server.caches = true;
  const seat = await claude();
  const first = { role: "user", content: "x".repeat(8000) } as const;
  expect((await seat.ask(first.content)).usage).toMatchObject({ input: 2000, cached: 0, cache_written: 2000 });
  const messages = [first, { role: "assistant", content: "Yes." }, { role: "user", content: "Why?" }] as const;
  expect((await seat.ask("", { messages: [...messages] })).usage).toMatchObject({ input: 2002, cached: 2000 });
  for (const model of ["anthropic/claude-opus-5", "x-ai/grok-4"])
    await (await seatWith({ preset: "openrouter", model })).ask();
  expect(server.calls.slice(2).map(({ body }) => body.cache_control)).toEqual([{ type: "ephemeral" }, undefined]);
});

const TPM = "Request too large for model `gpt-oss-120b` on tokens per minute (TPM): Limit 8000, Requested 8555";

test.each([
  [400, { message: "Content Exists Risk", type: "invalid_request_error" }, "refused", "content rules"],
  [400, { message: "You have reached your specified API usage limits." }, "quota", "Raise the limit"],
  [403, { code: 403, message: "Key limit exceeded (monthly limit)" }, "quota", "Raise the limit"],
  [403, { code: 403, message: "Request blocked: prompt injection patterns detected" }, "refused", "guardrail"],
  [
    402,
    { code: 402, message: "This request requires more credits, or fewer max_tokens." },
    "quota",
    "lower max_tokens",
  ],
  [429, { message: TPM, code: "rate_limit_exceeded" }, "too_long", "plan"],
  [413, { message: TPM, code: "rate_limit_exceeded" }, "too_long", "plan"],
  [429, { details: [{ quotaId: "GenerateRequestsPerDayPerProject" }, { retryDelay: "0s" }] }, "quota", "today"],
  [
    400,
    { message: "Provider returned error", metadata: { error_type: "context_length_exceeded" } },
    "too_long",
    "context_tokens",
  ],
  [
    502,
    { message: "Provider returned error", metadata: { error_type: "content_policy_violation" } },
    "refused",
    "content rules",
  ],
  [400, { message: "Provider returned error", metadata: { raw: "No such voice" } }, "misconfigured", "No such voice"],
  [404, { message: "No endpoints found that support image input" }, "misconfigured", "vision: false"],
])("status %d with %j is %s at once", async (status, error, cause, mend) => {
  server.script = failing(status, error);
  expect(await (await seatWith()).ask()).toMatchObject({ cause, message: expect.stringContaining(mend) });
  expect(server.calls).toHaveLength(1);
});

test("an overload is outlasted where a fault is not", async () => {
  const seat = await seatWith();
  const inStream = {
    error: { message: "Busy", metadata: { error_type: "provider_overloaded", headers: { "Retry-After": 0 } } },
  };
  server.next(...Array(4).fill({ raw: events(inStream) }), "Yes.");
  expect(await seat.ask()).toMatchObject({ text: "Yes." });
  server.script = { status: 500, retryAfter: 0 };
  expect(await seat.ask()).toMatchObject({ cause: "provider_error" });
  expect(server.calls).toHaveLength(5 + 3);
});

/** The server's clock, which is years from this machine's. */
const THEN = Date.parse("2040-01-01T00:00:00Z");

test.each([
  [{ headers: { "x-ratelimit-reset": `${THEN + 20_000}` } }],
  [{ headers: { "x-ratelimit-reset": `${THEN / 1000 + 20}` } }],
  [{ headers: { "x-ratelimit-remaining-tokens": "0", "x-ratelimit-reset-tokens": "0m19.5s" } }],
  [{ retryAfter: new Date(THEN + 20_000).toUTCString() }],
  [failing(429, { code: 429, metadata: { headers: { "X-RateLimit-Reset": `${THEN + 20_000}` } } })],
])("%j is a wait of 20 seconds, which is shown", async (reply) => {
  server.next({ status: 429, ...reply, headers: { date: new Date(THEN).toUTCString(), ...reply.headers } });
  const seat = await seatWith();
  const stop = new AbortController();
  const result = seat.ask("Q", { signal: stop.signal });
  await vi.waitFor(() => expect(seat.progress).toHaveLength(1), 30_000);
  stop.abort();
  await result;
  expect(seat.progress).toEqual([{ type: "notice", text: "The server is limiting requests; trying again in 20 s." }]);
});

test.each(["openai", "anthropic"] as const)("a local %s server that is down is known before any call", async (kind) => {
  await server.close();
  expect((await (await seatFrom(server.seat(kind))).inspect()).problem).toContain("Nothing listens");
});
