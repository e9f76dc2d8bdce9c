import { rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ChromaClient, ChromaConnectionError, ChromaNotFoundError, type Collection } from "chromadb";
import pRetry from "p-retry";
import { isRefusal, messageOf, Refusal } from "../base/refusal.js";
import { withDeadline } from "../base/waiting.js";
import { answers, type ChromaProgram, type ChromaServer, serveChroma } from "./chroma-server.js";
import type { VectorIndex } from "./types.js";
import type { Vector } from "./vectors.js";

const DEADLINE_SECONDS = 60;
const CHECK_MS = 1000;
const RETRIES = 3;

/** Where an index's Chroma runs. */
interface Host {
  connect(name: string, signal: AbortSignal): Promise<ChromaServer>;
  discard(name: string, signal: AbortSignal): Promise<void>;
  mend: string;
}

/** An index in a Chroma that someone else runs. `guard` runs before it is contacted, and stops that by throwing. */
export function namedChroma(url: string, guard: () => void): VectorIndex {
  return new ChromaIndex({
    async connect() {
      guard();
      return { url, release: async () => {} };
    },
    async discard(name, signal) {
      guard();
      // A collection that is left behind harms no search.
      await ask(url, signal, (client) => client.deleteCollection({ name })).catch(() => {});
    },
    mend: `Start Chroma at ${new URL(url).origin}, or take memory.chroma out of the config to have one started for you.`,
  });
}

/** An index in a Chroma of memory's own, with a folder for each index, so that a discarded one leaves no trace. */
export function ownChroma(folder: string, install: () => Promise<ChromaProgram>): VectorIndex {
  return new ChromaIndex({
    connect: async (name, signal) => serveChroma(await install(), join(folder, name), signal),
    discard: (name) => rm(join(folder, name), { recursive: true, force: true, maxRetries: 5 }),
    mend: 'Try again, and run "roundtable memory reindex" if it keeps failing.',
  });
}

/** The client takes a signal only when it is made, so each call has its own. */
function clientOf(url: string, signal: AbortSignal): ChromaClient {
  const { hostname, port, protocol } = new URL(url);
  const ssl = protocol === "https:";
  return new ChromaClient({
    host: hostname,
    port: Number(port) || (ssl ? 443 : 80),
    ssl,
    tenant: "default_tenant",
    database: "default_database",
    fetchOptions: {
      signal: withDeadline(DEADLINE_SECONDS, signal),
      redirect: "error",
    },
  });
}

/** A call may be slow for good reason, so only a missing heartbeat ends it early. */
async function ask<Result>(
  url: string,
  signal: AbortSignal,
  call: (client: ChromaClient) => Promise<Result>,
): Promise<Result> {
  const done = new AbortController();
  const either = AbortSignal.any([signal, done.signal]);
  async function watch(): Promise<never> {
    for (;;) await sleep(CHECK_MS, undefined, { signal: either }).then(() => answers(url, either));
  }
  return Promise.race([call(clientOf(url, either)), watch()]).finally(() => done.abort());
}

interface Connection extends ChromaServer {
  collectionId: string;
}

/** Chroma keeps deleted text readable on its disk, so it is given ids and vectors only. */
class ChromaIndex implements VectorIndex {
  readonly #host: Host;
  readonly #closing = new AbortController();
  readonly #connections = new Map<string, Promise<Connection>>();

  constructor(host: Host) {
    this.#host = host;
  }

  count(name: string): Promise<number> {
    return this.#use(name, (collection) => collection.count());
  }

  put(name: string, ids: readonly number[], vectors: readonly Vector[]): Promise<void> {
    const records = { ids: ids.map(String), embeddings: vectors.map((vector) => Array.from(vector)) };
    return this.#use(name, (collection) => collection.upsert(records));
  }

  async remove(name: string, ids: readonly number[]): Promise<void> {
    await this.#use(name, (collection) => collection.delete({ ids: ids.map(String) }));
  }

  async nearest(name: string, vectors: readonly Vector[], count: number): Promise<number[]> {
    const query = { queryEmbeddings: vectors.map((vector) => Array.from(vector)), nResults: count, include: [] };
    const { ids } = await this.#use(name, (collection) => collection.query(query));
    return ids.flat().map(Number);
  }

  async discard(name: string): Promise<void> {
    await this.#disconnect(name);
    await this.#host.discard(name, this.#closing.signal);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all([...this.#connections.keys()].map((name) => this.#disconnect(name)));
  }

  /** A server that another process started ends with that process; the next attempt then starts one here. */
  async #use<Result>(name: string, call: (collection: Collection) => Promise<Result>): Promise<Result> {
    const { signal } = this.#closing;
    const attempt = async (): Promise<Result> => {
      const connection = this.#connections.get(name) ?? this.#connect(name);
      this.#connections.set(name, connection);
      try {
        const { url, collectionId } = await connection;
        return await ask(url, signal, (client) => call(client.collection(collectionId)));
      } catch (error) {
        const leaving = this.#connections.get(name) === connection && this.#disconnect(name);
        // A frozen server takes seconds to be killed, and no attempt follows that would need it gone.
        if (!isRefusal(error)) await leaving;
        throw error;
      }
    };
    const patience = { retries: RETRIES, minTimeout: 0, maxRetryTime: DEADLINE_SECONDS * 1000, signal };
    return pRetry(attempt, { ...patience, shouldRetry: ({ error }) => !isRefusal(error) }).catch((error: unknown) => {
      signal.throwIfAborted();
      if (isRefusal(error)) throw error;
      const silent = error instanceof ChromaConnectionError || error instanceof ChromaNotFoundError;
      const cause = silent ? "does not answer" : `failed (${messageOf(error).slice(0, 200)})`;
      throw new Refusal("unavailable", `Memory's Chroma ${cause}. ${this.#host.mend}`);
    });
  }

  async #connect(name: string): Promise<Connection> {
    // Any other index has been replaced by this one, perhaps by another process.
    await Promise.all([...this.#connections.keys()].map((other) => this.#disconnect(other)));
    const server = await this.#host.connect(name, this.#closing.signal);
    try {
      const { id } = await ask(server.url, this.#closing.signal, (client) =>
        client.getOrCreateCollection({ name, embeddingFunction: null, configuration: { hnsw: { space: "cosine" } } }),
      );
      return { ...server, collectionId: id };
    } catch (error) {
      await server.release();
      throw error;
    }
  }

  async #disconnect(name: string): Promise<void> {
    const connection = this.#connections.get(name);
    this.#connections.delete(name);
    await (await connection?.catch(() => undefined))?.release();
  }
}
