import type OpenAI from "openai";
import { afterEach, expect, test, vi } from "vitest";
import { speaking } from "../../stand-ins/table.js";
import { held, homeWithDoors } from "../../support/home-with-doors.js";

const ALLOWED = { table: { auto_confirm: ["v1"] } };
const asking = { model: "main", messages: [{ role: "user" as const, content: "Tea or coffee?" }] };

afterEach(() => vi.useRealTimers());

/** A client that sends the whole history back each time. */
function chatWith(openai: OpenAI, messages: OpenAI.ChatCompletionMessageParam[] = []) {
  return async (content: OpenAI.ChatCompletionUserMessageParam["content"]) => {
    messages.push({ role: "user", content });
    const reply = (await openai.chat.completions.create({ model: "main", messages })).choices[0]?.message.content ?? "";
    messages.push({ role: "assistant", content: reply });
    return reply;
  };
}

test("a chat goes from the preflight through a ruling to the minutes, and no system message reaches a seat", async () => {
  const script = speaking({ bo: { review: "REQUEST FOR CLARIFICATION\nAt what hour?" } });
  const { openai, server, home, restart, stored } = await homeWithDoors(script, { table: { auto_confirm: ["mcp"] } });
  expect((await openai.models.list()).data).toMatchObject([{ id: "main", object: "model" }]);
  const say = chatWith(openai, [
    { role: "system", content: "CANARY" },
    { role: "developer", content: "CANARY" },
  ]);
  const file = { filename: "menu.txt", file_data: `data:text/plain;base64,${btoa("Scones at four.")}` };
  const preflight = await say([
    { type: "text", text: "Tea" },
    { type: "text", text: "or coffee?" },
    { type: "file", file },
  ]);
  expect(preflight).toMatch(/Preflight.*Scones at four\..*Round `\w+`/s);
  expect(preflight).toContain("Tea\nor coffee?");
  await say("help");
  expect(server.calls).toEqual([]);

  await restart();
  expect(await say("go")).toContain("At what hour?");
  expect(await say("In the afternoon")).toContain("Item 1 is answered");
  const minutes = await say("minutes");
  expect(minutes).toContain("Follow statement A.");
  expect(server.calls.at(-1)?.raw).toContain("In the afternoon");
  expect(JSON.stringify(server.calls)).not.toContain("CANARY");
  expect(preflight + minutes).not.toContain(home);
  expect(stored("audit")).not.toMatch(/coffee|afternoon/);

  expect(await say("And biscuits?")).toContain("1 earlier round");
  await say("new topic");
  expect(await say("And biscuits?")).not.toContain("earlier round");
});

test("at an allowed table one request streams progress and then the minutes", async () => {
  const slow = held("The opening of bo.");
  const { openai } = await homeWithDoors(speaking({ bo: { opening: slow.line } }), ALLOWED);
  const stream = openai.chat.completions.stream({ ...asking, stream_options: { include_usage: true } });
  stream.on("chunk", (chunk) => JSON.stringify(chunk).includes('"reasoning_content":"Openings') && slow.release());
  const streamed = await stream.finalChatCompletion();
  const whole = await openai.chat.completions.create(asking);
  expect(whole).toMatchObject({ round: { status: "ended", outcome: "CONSENSUS" }, usage: streamed.usage });
  expect(whole.usage?.total_tokens).toBeGreaterThan(0);
  expect(streamed.choices).toMatchObject([
    { finish_reason: "stop", message: { content: whole.choices[0]?.message.content } },
  ]);
});

test.each([
  [true, /^: keep-alive$/m],
  [false, /^\n+\{/],
])("with stream: %s, a silent round keeps the connection alive", async (stream, beats) => {
  const slow = held("The opening of bo.");
  const { openai, server } = await homeWithDoors(speaking({ bo: { opening: slow.line } }), ALLOWED);
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  const responding = openai.chat.completions.create({ ...asking, stream }).asResponse();
  await server.waitForCalls(4);
  vi.advanceTimersByTime(20_000);
  const body = (await responding).text();
  slow.release();
  expect(await body).toMatch(beats);
  expect(stream ? await body : JSON.parse(await body).choices[0].message.content).toContain("Follow statement A.");
});

test("a retry never pays twice, and the same question later is a new round", async () => {
  const slow = held("The opening of bo.");
  const { openai, server, restart } = await homeWithDoors(speaking({ bo: { opening: slow.line } }), ALLOWED);
  const ask = async (headers = {}) =>
    (await openai.chat.completions.create(asking, { headers })).choices[0]?.message.content;
  const givingUp = new AbortController();
  const dropped = openai.chat.completions.create(asking, { signal: givingUp.signal });
  await server.waitForCalls(4);
  givingUp.abort();
  await expect(dropped).rejects.toThrow();
  const retries = Promise.all([ask(), ask()]);
  slow.release();
  const [first, second] = await retries;
  await restart();
  expect(first).toContain("all 4 agree");
  expect([second, await ask()]).toEqual([first, first]);
  expect(server.calls).toHaveLength(9);

  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 16 * 60_000 });
  const later = await ask();
  expect(later).not.toBe(first);
  expect(await ask()).toBe(later);
  expect(await ask({ "Idempotency-Key": "once more" })).toBe(await ask({ "Idempotency-Key": "once more" }));
  expect(server.calls).toHaveLength(27);
});

test('a repeated "go" or "another pass" pays once, however little history comes with it', async () => {
  const { openai, server } = await homeWithDoors();
  const after = (reply: string, words: string) => chatWith(openai, [{ role: "assistant", content: reply }])(words);
  const preflight = await chatWith(openai)("Tea or coffee?");
  const [minutes] = await Promise.all([after(preflight, "go"), after(preflight, "go")]);
  expect(server.calls).toHaveLength(9);
  expect(await after(minutes, "another pass")).toBe(await after(minutes, "another pass"));
  expect(server.calls).toHaveLength(14);
});

test("mistakes come back as OpenAI's errors, and call no seat", async () => {
  const { openai, server } = await homeWithDoors(undefined, ALLOWED);
  const refusal = (change: object) => openai.chat.completions.create({ ...asking, ...change }).catch((error) => error);
  const saying = (content: unknown, role = "user") => refusal({ messages: [{ role, content }] });
  expect(await refusal({ model: "gpt-4", stream: true })).toMatchObject({
    status: 404,
    type: "invalid_request_error",
    code: "model_not_found",
    message: expect.stringContaining("main"),
  });
  await expect(openai.models.retrieve("constructor")).rejects.toMatchObject({ status: 404 });
  for (const mistake of [
    refusal({ n: 2 }),
    refusal({ response_format: { type: "json_object" } }),
    refusal({ messages: [] }),
    saying("Only this.", "system"),
    saying(" "),
    saying([
      { type: "text", text: "What is this?" },
      { type: "image_url", image_url: { url: "data:," } },
    ]),
  ]) {
    expect(await mistake).toMatchObject({ status: 400, type: "invalid_request_error", param: null });
  }
  expect(await saying("x".repeat(1024 * 1024 + 1))).toMatchObject({
    status: 413,
    message: expect.stringContaining("1 MB"),
  });
  await expect(openai.withOptions({ apiKey: "wrong" }).models.list()).rejects.toMatchObject({ status: 401 });
  expect(server.calls).toEqual([]);
});
