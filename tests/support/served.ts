// The built `roundtable serve` in a process of its own, and a plain HTTP client for it.
import { once } from "node:events";
import { createParser } from "eventsource-parser";
import { Pool } from "undici";
import type { RoundRequest } from "../../sidecar/clerk/request.js";
import type { RoundView } from "../../sidecar/present/view.js";
import type { Command } from "../../sidecar/protocol/commands.js";
import { roundtable } from "./cli.js";

const TOKEN = "token-of-a-scratch-home";
const START_MS = 120_000;

/** Calls `listener` with each server-sent event's name and data, until the stream ends. */
export async function readEvents(body: NodeJS.ReadableStream, listener: (name: string, data: string) => void) {
  const parser = createParser({ onEvent: ({ event = "message", data }) => listener(event, data) });
  const decoder = new TextDecoder();
  for await (const bytes of body) parser.feed(decoder.decode(bytes as Buffer, { stream: true }));
}

export type Served = Awaited<ReturnType<typeof startServe>>;

/** Resolves once `roundtable serve` has answered /health. */
export async function startServe(home: string, env: Record<string, string | undefined> = {}) {
  const child = roundtable(home, ["serve", "--port", "0"], { env: { ROUNDTABLE_TOKEN: TOKEN, ...env } });
  const tooSlow = setTimeout(() => child.kill("SIGKILL"), START_MS);
  const [line] = await Promise.race([once(child.stdout, "data"), child.then(() => [""])]);
  clearTimeout(tooSlow);
  const url = /listening on (\S+)/.exec(String(line))?.[1];
  if (!url) throw new Error(`roundtable serve did not start:\n${(await child).stderr}`);

  const pool = new Pool(url);
  const headers = { authorization: `Bearer ${TOKEN}` };
  async function send(path: string, body?: object) {
    const method = body ? "POST" : "GET";
    const response = await pool.request({ path, method, headers, body: body && JSON.stringify(body) });
    if (response.statusCode === 200) return response.body;
    throw new Error(`${response.statusCode}: ${await response.body.text()}`);
  }
  const ask = async <T = RoundView>(path: string, body?: object) => (await (await send(path, body)).json()) as T;
  await ask("/health");

  return {
    url,
    headers,
    pid: child.pid!,
    ask,
    convene: (request: RoundRequest) => ask("/api/rounds", request),
    command: (id: string, command: Command) => ask(`/api/rounds/${id}/commands`, command),
    atRest: (id: string) => ask(`/api/rounds/${id}?wait=true`),
    /** The round's event stream, which ends when the round stops running. */
    events: (id: string) => send(`/api/rounds/${id}/events?until=rest`),
    async stop(signal: NodeJS.Signals = "SIGTERM") {
      child.kill(signal);
      const result = await child;
      await pool.destroy();
      return result;
    },
  };
}
