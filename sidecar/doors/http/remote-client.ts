import { createParser } from "eventsource-parser";
import { type Dispatcher, Pool } from "undici";
import { messageOf, Refusal, type RefusalCode } from "../../../base/refusal.js";
import type { ClosableClient } from "../../clerk/client.js";
import type { RoundView } from "../../present/view.js";
import { AGENT_HEADER } from "./access.js";
import type { Address } from "./address.js";
import { withRepeats } from "./repeated-prompts.js";

/** Longer than a recall and a handoff may take. An event stream is kept alive well within it. */
const SILENCE_MS = 6 * 60_000;

interface Sending {
  method?: "GET" | "POST" | "DELETE";
  body?: object;
  signal?: AbortSignal;
}

/** The running sidecar's clerk, over its API. */
export function remoteClient({ url, token }: Address, agent?: string): ClosableClient {
  const pool = new Pool(url, { headersTimeout: SILENCE_MS, bodyTimeout: SILENCE_MS });
  const headers = { authorization: `Bearer ${token}`, ...(agent ? { [AGENT_HEADER]: agent } : {}) };
  const lost = (cause: string): Refusal =>
    new Refusal(
      "unavailable",
      `The sidecar at ${url} stopped answering (${cause}). Start it again, then resume the round.`,
    );

  async function send(
    path: string,
    { body, signal, method = body ? "POST" : "GET" }: Sending,
  ): Promise<Dispatcher.ResponseData["body"]> {
    const response = await pool
      .request({
        path: `/api/rounds${path}`,
        method,
        headers,
        body: body && JSON.stringify(body),
        signal,
      })
      .catch((error: unknown) => {
        throw lost(messageOf(error));
      });
    if (response.statusCode === 200) return response.body;
    const { error } = (await response.body.json()) as { error: { code: RefusalCode; message: string } };
    throw new Refusal(error.code, error.message);
  }
  const json = async <T>(path: string, sending: Sending = {}): Promise<T> =>
    (await (await send(path, sending)).json()) as T;
  const ask = async (path: string, body?: object): Promise<RoundView> => withRepeats(await json(path, { body }));
  const at = (id: string): string => `/${encodeURIComponent(id)}`;

  async function* watch(id: string, signal?: AbortSignal): AsyncGenerator<RoundView> {
    let changed = false;
    const parser = createParser({ onEvent: ({ event }) => (changed ||= event === "status" || event === "notice") });
    try {
      // Only the news that something changed is wanted, so no recorded event is asked for.
      for await (const chunk of await send(`${at(id)}/events?after=${Number.MAX_SAFE_INTEGER}`, { signal })) {
        parser.feed(String(chunk));
        if (!changed) continue;
        changed = false;
        yield await ask(at(id));
      }
    } catch (error) {
      if (!signal?.aborted) throw error instanceof Refusal ? error : lost(messageOf(error));
    }
  }

  return {
    watch,
    convene: (request) => ask("", request),
    command: (id, command, seen) => ask(`${at(id)}/commands${seen === undefined ? "" : `?seen=${seen}`}`, command),
    view: (id) => ask(at(id)),
    list(query = {}) {
      const given = Object.entries(query).flatMap(([name, value]) =>
        value === undefined ? [] : [[name, String(value)]],
      );
      return json(`?${new URLSearchParams(given)}`);
    },
    remove: (id) => json(at(id), { method: "DELETE" }),
    removeUnsent: () => json("?only=unsent", { method: "DELETE" }),
    unlock: (id, passphrase) => ask(`${at(id)}/unlock`, { passphrase }),
    handOff: (id, target) => ask(`${at(id)}/handoffs`, { target }),
    close: () => pool.destroy(),
  };
}
