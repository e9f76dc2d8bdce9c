import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { type A2aAgent, startA2aAgent } from "../../../stand-ins/a2a-agent.js";
import { PICTURE, seatFrom, WITH_PICTURE } from "../../../stand-ins/seat-harness.js";

let agent: A2aAgent;
beforeEach(async () => {
  agent = await startA2aAgent();
});
afterEach(() => agent.close());

const seat = () => seatFrom({ kind: "a2a", url: agent.url, key_env: "KEY" }, { env: { KEY: "key-0123456789" } });

test("an agent on loopback is not local, carries a caution, and is not contacted for the preflight", async () => {
  const { traits, inspect } = await seat();
  expect(traits).toMatchObject({ local: false, caution: expect.stringContaining("tools and memory") });
  expect(await inspect()).toEqual({});
  expect(agent.connections).toBe(0);
});

test("each turn is one message of protocol 1.0, in a context of its own", async () => {
  agent.script = async (prompt) => `You said: ${prompt}`;
  const { ask } = await seat();
  expect(await Promise.all([ask("one 円卓"), ask("two")])).toEqual([
    { ok: true, text: "You said: one 円卓" },
    { ok: true, text: "You said: two" },
  ]);
  expect(new Set(agent.contexts).size).toBe(2);
  expect(agent.requests[0].headers).toMatchObject({ "a2a-version": "1.0", authorization: "Bearer key-0123456789" });
});

test.each([
  [{ text: "Yes.", as: "message" }, { text: "Yes." }],
  [{ text: "Yes.", as: "status" }, { text: "Yes." }],
  [{ parts: [{ text: "Ye" }, { text: "s." }, { data: { a: 1 } }] }, { text: 'Yes.\n\n{"a":1}' }],
  [{ parts: [{ text: "Yes." }, { url: "file.pdf" }] }, { text: "Yes.", notes: [expect.stringContaining("file")] }],
  [
    { text: "Which?", state: "INPUT_REQUIRED" },
    { text: "Which?", notes: [expect.stringContaining("more input")] },
  ],
  [
    { text: "Oops.", state: "FAILED" },
    { cause: "provider_error", message: expect.stringContaining("Oops.") },
  ],
  [{ state: "REJECTED" }, { cause: "refused" }],
  [{ state: "CANCELED" }, { cause: "cut_off" }],
  [{ state: "AUTH_REQUIRED" }, { cause: "not_signed_in" }],
  [{ text: " " }, { cause: "empty" }],
] as const)("reads %j", async (reply, result) => {
  agent.script = reply;
  expect(await (await seat()).ask()).toMatchObject(result);
});

test("refuses an answer over the limit", async () => {
  agent.script = "x".repeat(2 ** 21 + 1);
  expect(await (await seat()).ask()).toMatchObject({ cause: "too_large" });
});

test("Stop cancels the task", async () => {
  agent.script = () => new Promise(() => {});
  const stop = new AbortController();
  const result = (await seat()).ask("Q", { signal: stop.signal });
  await vi.waitFor(() => expect(agent.requests.at(-1)?.raw).toContain("GetTask"), 30_000);
  stop.abort();
  expect(await result).toMatchObject({ cause: "cancelled" });
  await vi.waitFor(() => expect(agent.cancelled).toHaveLength(1), 30_000);
});

test("a card cannot send the prompt to another server", async () => {
  const other = await startA2aAgent();
  agent.advertised = `${other.url}/rpc`;
  expect(await (await seat()).ask()).toMatchObject({ ok: true });
  expect(other.connections).toBe(0);
  await other.close();
});

test("a secret address shows in no trait and no message", async () => {
  const settings = { kind: "a2a", url_env: "AGENT" };
  const secret = await seatFrom(settings, { env: { AGENT: `${agent.url}/a2a/t-0123456789abcdef` } });
  const shown = [secret.traits, await secret.inspect(), await secret.ask()];
  await agent.close();
  shown.push(await secret.ask());
  expect(shown.slice(2)).toMatchObject([{ ok: false }, { cause: "unreachable" }]);
  expect(JSON.stringify(shown)).not.toContain("0123456789abcdef");
  expect((await (await seatFrom(settings)).inspect()).problem).toContain("AGENT holds no address");
});

test("an agent that is said to see gets a picture as a file part", async () => {
  expect((await seat()).traits.vision).toBe(false);
  const seeing = await seatFrom({ kind: "a2a", url: agent.url, vision: true });
  expect(await seeing.ask("", WITH_PICTURE)).toMatchObject({ ok: true });
  expect(JSON.parse(agent.requests[0].raw).params.message.parts).toEqual([
    { text: "What colour?" },
    { raw: PICTURE.data, mediaType: "image/png" },
  ]);
});
