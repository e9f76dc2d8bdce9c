import { request } from "node:http";
import { createParser, type EventSourceMessage } from "eventsource-parser";
import { describe, expect, it, onTestFinished } from "vitest";
import { serve } from "../../../sidecar/doors/http/serve.js";
import { mentorToken } from "../../../sidecar/doors/http/token.js";
import { speaking, tableHome } from "../../stand-ins/table.js";

async function sidecar(...given: Parameters<typeof tableHome>) {
  const table = await tableHome(...given);
  const { url, token, stop } = await serve({ home: table.home, port: 0 });
  onTestFinished(() => stop().then(table.close));
  const send = (path: string, body?: unknown, headers = {}) =>
    fetch(url + path, {
      method: body ? "POST" : "GET",
      body: JSON.stringify(body),
      headers: { authorization: `Bearer ${token}`, ...headers },
    });
  const json = async (...args: Parameters<typeof send>) => (await send(...args)).json();
  async function* events(path: string, headers = {}) {
    const arrived: EventSourceMessage[] = [];
    const parser = createParser({ onEvent: (event) => arrived.push(event) });
    for await (const text of (await send(path, undefined, headers)).body!.pipeThrough(new TextDecoderStream())) {
      parser.feed(text);
      yield* arrived.splice(0).map(({ event, id, data }) => ({ event, id, data: JSON.parse(data) }));
    }
  }
  return { ...table, url, token, send, json, events };
}

describe("the API", () => {
  it("answers a handoff that did not arrive with its cause", async () => {
    const { json, send, server } = await sidecar(speaking(), { table: { bridge: "cy" } });
    const { id } = await json("/api/rounds", { agenda: "Which?", go: true });
    await json(`/api/rounds/${id}?wait=true`);
    server.script = { status: 400 };
    const failed = await send(`/api/rounds/${id}/handoffs`, { target: "bridge" });
    expect([failed.status, await failed.text()]).toEqual([503, expect.stringContaining("did not reach bridge")]);
    server.script = "On it.";
    expect((await send(`/api/rounds/${id}/handoffs`, { target: "bridge" })).status).toBe(200);
  });

  it("makes no connection at the preflight, and sends byte for byte the prompt that it gave", async () => {
    const { json, server } = await sidecar();
    const { id, upcoming } = await json("/api/rounds", { agenda: 'Is "😀"\r\n\tsafe?' });
    const prompt = await json(`/api/rounds/${id}/prompt?turn=${upcoming[1].turn}`);
    expect(server.requests).toEqual([]);
    await json(`/api/rounds/${id}/commands`, { type: "go" });
    expect(await json(`/api/rounds/${id}?wait=true`)).toMatchObject({ outcome: "CONSENSUS" });
    expect(server.callsTo("ann")[0]!.raw).toContain(`"messages":${JSON.stringify(prompt.messages)}`);
    expect(prompt).toEqual(upcoming[1].prompt);
  });

  it("gives a repeated key its round again, but not as the answer to another question", async () => {
    const { json, send } = await sidecar();
    const request = { agenda: ` Is sk-ant-api03-${"a1B2".repeat(12)} safe?\r\n`, key: "nightly" };
    const { id } = await json("/api/rounds", request);
    expect(await json("/api/rounds", request)).toMatchObject({ id, status: "preflight" });
    const other = await send("/api/rounds", { ...request, agenda: "Is it raining?" });
    expect([other.status, await other.text()]).toEqual([409, expect.stringContaining(`belongs to round ${id}`)]);
  });

  it("streams redacted deltas, and resumes with nothing missing or doubled", async () => {
    const chunks = ["Key: sk-ant-", "api03-", "a1B2".repeat(12), " Done."];
    const { json, events, server } = await sidecar(speaking({ ann: { opening: { chunks, hang: true } } }));
    const { id } = await json("/api/rounds", { agenda: "Which?", go: true });
    const ids: string[] = [];
    let streamed = "";
    for await (const { event, id: seq, data } of events(`/api/rounds/${id}/events`)) {
      if (event === "recorded") ids.push(seq!);
      if (event === "delta" && data.seat === "ann") streamed += data.text;
      if (streamed.includes("Done")) break;
    }
    expect(streamed).toMatch(/^Key: \[REDACTED\] Done/);
    await json(`/api/rounds/${id}/commands`, { type: "stop" });
    await server.callsTo("ann")[0]!.closed;
    const rest = async (headers = {}) => {
      const seen: string[] = [];
      for await (const update of events(`/api/rounds/${id}/events?until=rest`, headers))
        if (update.event === "recorded") seen.push(update.id!);
      return seen;
    };
    expect([...ids, ...(await rest({ "Last-Event-ID": ids.at(-1) }))]).toEqual(await rest());
  });

  it("needs the token on every route but /health, and its own Host and Origin", async () => {
    const { json, send, url, token, server } = await sidecar();
    const { paths } = await json("/api/openapi.json");
    expect(Object.keys(paths)).toEqual(expect.arrayContaining(["/api/rounds/{id}/events", "/api/memory/search"]));
    for (const path of [...Object.keys(paths), "/api/openapi.json", "/api/chat/turns", "/v1/models"]) {
      expect([path, (await send(path, {}, { authorization: "Bearer wrong" })).status]).toEqual([path, 401]);
    }
    expect((await fetch(`${url}/health`)).status).toBe(200);
    expect((await send("/api/rounds", { agenda: "Which?", go: true }, { origin: "http://evil.example" })).status).toBe(
      403,
    );
    const headers = { host: "evil.example", authorization: `Bearer ${token}` };
    expect(
      await new Promise((resolve) =>
        request(`${url}/api/rounds`, { headers }, (response) => resolve(response.resume().statusCode)).end(),
      ),
    ).toBe(403);
    expect([server.calls, (await json("/api/rounds")).total]).toEqual([[], 0]);
  });

  it("gives the mentor's token the mentor and nothing else", async () => {
    const { json, send, token, server } = await sidecar(speaking(), { config: { mentor: "bo" } });
    const asAgent = { authorization: `Bearer ${mentorToken(token)}` };
    const { id, status } = await json("/api/mentor", { question: "How?" }, asAgent);
    expect([status, server.calls]).toEqual(["preflight", []]);
    expect(await json(`/api/mentor/${id}/go`, {}, asAgent)).toMatchObject({
      outcome: "ADVICE",
      report: { answer: "The opening of bo." },
    });
    const round = await json("/api/rounds", { agenda: "Which?" });
    expect((await send(`/api/mentor/${round.id}/go`, {}, asAgent)).status).toBe(403);
    for (const path of ["/api/rounds", "/api/memory", "/v1/models"])
      expect((await send(path, undefined, asAgent)).status).toBe(401);
  });

  it.each([
    [{ agenda: " " }, 400, "agenda is empty"],
    [{ agenda: "x", tabel: "main" }, 400, "tabel"],
    [{ agenda: "x", table: "constructor" }, 404, "Use one of: main"],
    [{ agenda: "é".repeat(600_000) }, 413, "limit of 1 MB"],
  ])("refuses request %# with its cause", async (body, status, words) => {
    const response = await (await sidecar()).send("/api/rounds", body);
    expect([response.status, (await response.json()).error.message]).toEqual([status, expect.stringContaining(words)]);
  });
});
