import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { type ModelServer, startModelServer } from "../../../stand-ins/model-server.js";
import { seatFrom } from "../../../stand-ins/seat-harness.js";

let server: ModelServer;
beforeEach(async () => {
  server = await startModelServer();
});
afterEach(() => server.close());

describe.each(["openai", "anthropic", "ollama"] as const)("an %s seat", (kind) => {
  test("streams the answer, keeps reasoning apart, reports usage and adds nothing to the messages", async () => {
    server.next({ reasoning: "Hmm.", chunks: ["Yes, ", "円卓 🏰"], usage: { input: 12, output: 5 } });
    const seat = await seatFrom(server.seat(kind));
    const messages = [
      { role: "user", content: "One" },
      { role: "assistant", content: "Two" },
      { role: "user", content: "Three" },
    ] as const;
    expect(await seat.ask("", { messages: [...messages] })).toMatchObject({
      ok: true,
      text: "Yes, 円卓 🏰",
      reasoning: "Hmm.",
      usage: { input: 12, output: 5 },
    });
    expect(seat.progress).toEqual([
      { type: "reasoning", delta: "Hmm." },
      { type: "answer", delta: "Yes, " },
      { type: "answer", delta: "円卓 🏰" },
    ]);
    expect(server.calls[0].body.messages).toEqual(messages);
  });

  test("marks an answer that a length cap ended", async () => {
    server.next({ text: "Half an ans", finish: "length" });
    expect(await (await seatFrom(server.seat(kind))).ask()).toMatchObject({ ok: true, cut: true });
  });

  test.each([
    ["a dropped connection", { text: "Half", closeEarly: true }, { cause: "cut_off", partial: "Half" }],
    ["a stream with no last event", { text: "Half", closeEarly: "end" }, { cause: "cut_off", partial: "Half" }],
    ["an error inside a 200", { text: "Half", error: "It broke." }, { cause: "provider_error", partial: "Half" }],
    ["a blank answer", { text: " \n" }, { cause: "empty" }],
    ["a cap spent on reasoning", { text: "<think>So", finish: "length" }, { cause: "empty" }],
    ["an endless answer", { text: "x".repeat(60_000), endless: true }, { cause: "too_large" }],
    ["an unreadable event", { raw: "data: {oops\n\n" }, { cause: "provider_error" }],
    ["a web page", { raw: "<html>\n", headers: { "content-type": "text/html" } }, { cause: "misconfigured" }],
    ["a bad key", { status: 401 }, { cause: "not_signed_in" }],
    ["no balance", { status: 402 }, { cause: "quota" }],
    ["a bad parameter", { status: 422 }, { cause: "misconfigured" }],
    ["a long prompt", { status: 400, error: "the input length exceeds the context length" }, { cause: "too_long" }],
  ] as const)("fails once, with a cause, on %s", async (_, reply, failure) => {
    server.script = reply;
    expect(await (await seatFrom(server.seat(kind))).ask()).toMatchObject({ ok: false, ...failure });
    expect(server.calls).toHaveLength(1);
    await server.calls[0].closed;
  });

  test("gives up on one line that never ends", async () => {
    server.next({ raw: ["data: ", ...Array(16).fill("x".repeat(2 ** 20))], hang: true });
    expect(await (await seatFrom(server.seat(kind))).ask()).toMatchObject({ cause: "too_large" });
  });

  test("tries a throttled or overloaded call six times in all", async () => {
    const seat = await seatFrom(server.seat(kind));
    server.next({ status: 429, retryAfter: 0 }, { status: 503, retryAfter: 0 }, "At last.");
    expect(await seat.ask()).toMatchObject({ text: "At last." });
    server.script = { status: 429, retryAfter: 0 };
    expect(await seat.ask()).toMatchObject({ cause: "throttled" });
    expect(server.calls).toHaveLength(9);
  });

  test("begins no wait that would pass the seat's deadline", async () => {
    server.next({ status: 429, retryAfter: 45 });
    const seat = await seatFrom({ ...server.seat(kind), timeout_seconds: 30 });
    expect(await seat.ask()).toMatchObject({ cause: "throttled" });
    expect(seat.progress).toEqual([]);
  });

  test("is not failed by half an emoji or a NUL that another seat wrote", async () => {
    expect(await (await seatFrom(server.seat(kind))).ask("Half \ud83c, whole 🏰\0")).toMatchObject({ ok: true });
    expect(server.calls[0].prompt).toBe("Half \ufffd, whole 🏰\ufffd");
  });

  test("waits as Retry-After says, and can be stopped meanwhile", async () => {
    server.next({ status: 429, retryAfter: 90 });
    const seat = await seatFrom(server.seat(kind));
    const stop = new AbortController();
    const result = seat.ask("Q", { signal: stop.signal });
    await vi.waitFor(() => expect(seat.progress[0]).toMatchObject({ text: expect.stringContaining("90 s") }), 30_000);
    stop.abort();
    expect(await result).toMatchObject({ cause: "cancelled" });
    expect(server.calls).toHaveLength(1);
  });

  test("sleeps rather than wait an hour", async () => {
    const hour = new Date(Date.now() + 3_600_000);
    server.next({ status: 429, retryAfter: hour.toUTCString() });
    const result = await (await seatFrom(server.seat(kind))).ask();
    expect(result).toMatchObject({ cause: "quota", wakesAt: expect.closeTo(hour.getTime(), -4) });
  });

  test("hangs up when stopped, before or after the first token, and sends nothing if stopped already", async () => {
    const seat = await seatFrom(server.seat(kind));
    server.next(() => new Promise(() => {}), { text: "So far", hang: true });
    for (const [index, reported] of [0, 1].entries()) {
      const stop = new AbortController();
      const result = seat.ask("Q", { signal: stop.signal });
      await server.waitForCalls(index + 1);
      await vi.waitFor(() => expect(seat.progress).toHaveLength(reported), 30_000);
      stop.abort();
      expect(await result).toMatchObject({ cause: "cancelled", ...(reported && { partial: "So far" }) });
      await server.calls[index].closed;
    }
    expect(await seat.ask("Q", { signal: AbortSignal.abort() })).toMatchObject({ cause: "cancelled" });
    expect(server.calls).toHaveLength(2);
  });

  test("follows no redirect", async () => {
    const elsewhere = await startModelServer();
    server.next({ status: 307, headers: { location: `${elsewhere.url}/v1/chat/completions` } });
    expect(await (await seatFrom(server.seat(kind))).ask()).toMatchObject({ cause: "misconfigured" });
    expect(elsewhere.connections).toBe(0);
    await elsewhere.close();
  });

  test("repeats neither key nor prompt from an error", async () => {
    const seat = await seatFrom({ ...server.seat(kind), key_env: "KEY" }, { env: { KEY: " sk-0123456789\n" } });
    const prompt = "My notes say that the safe's combination is 31-4-15.";
    server.next({ status: 401, error: "Bad key sk-0123456789" }, { status: 400, error: `Invalid input: '${prompt}'` });
    expect(await seat.ask(prompt)).toMatchObject({ message: expect.stringMatching(/KEY\..*Bad key \[REDACTED\]$/) });
    expect(await seat.ask(prompt)).toMatchObject({ message: expect.not.stringContaining("safe") });
    const { authorization, "x-api-key": apiKey } = server.calls[0].headers;
    expect(authorization ?? `Bearer ${apiKey}`).toBe("Bearer sk-0123456789");
  });

  test.each([{}, { KEY: "two words" }])("names the variable of an unusable key and contacts nobody", async (env) => {
    const seat = await seatFrom({ ...server.seat(kind), key_env: "KEY" }, { env });
    expect((await seat.inspect()).problem).toContain("KEY");
    expect(await seat.ask()).toMatchObject({ cause: "not_signed_in" });
    expect(server.connections).toBe(0);
  });

  test("says when nothing listens", async () => {
    await server.close();
    expect(await (await seatFrom(server.seat(kind))).ask()).toMatchObject({
      cause: "unreachable",
      message: expect.stringContaining("nothing is listening"),
    });
  });

  test("keeps connections alive, and takes a local address past any proxy", async () => {
    const proxy = await startModelServer();
    const seat = await seatFrom(server.seat(kind), { env: { HTTP_PROXY: proxy.url } });
    for (let count = 0; count < 20; count++) expect((await seat.ask()).ok).toBe(true);
    expect(server.connections).toBeLessThan(6);
    expect(proxy.connections).toBe(0);
    await proxy.close();
  });
});
