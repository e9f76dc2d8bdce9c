import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import pTimeout from "p-timeout";
import { chunksOf } from "../base/passages.js";
import { Refusal } from "../base/refusal.js";
import { Database } from "./database.js";
import type { Embedder } from "./embedder.js";
import { type Edition, Indexer } from "./indexer.js";
import { questionsOf, search } from "./search.js";
import { listSources, textOf } from "./sources.js";
import { Store } from "./store.js";
import type { Change, Hit, IfHeld, OnProgress, Passage, SearchOptions, SourceSummary, VectorIndex } from "./types.js";

const DEFAULT_HITS = 8;
const MOST_HITS = 100;
/** How long a search or a note waits for an index that is behind. Indexing goes on after that. */
const PATIENCE_MS = 20_000;

interface Ports {
  database: Database;
  store: Store;
  indexer: Indexer;
}

/** The chair's memory, kept in one folder. Reading a memory that does not exist yet creates nothing. */
export class TokenSpace {
  readonly #path: string;
  readonly #embedder: Embedder;
  readonly #index: VectorIndex;
  readonly #closing = new AbortController();
  #parts: Ports | undefined;
  #catchingUp: { name: string; done: Promise<void> } | undefined;

  constructor(folder: string, embedder: Embedder, index: VectorIndex) {
    this.#path = join(folder, "passages.db");
    this.#embedder = embedder;
    this.#index = index;
  }

  /** The stored passages, for bringing files up to date. Call `settle` when they are. */
  get store(): Store {
    return this.#open().store;
  }

  /** Erases what was dropped and indexes what is new. With nothing to do, it calls neither the embedder nor Chroma. */
  async settle(progress?: OnProgress): Promise<void> {
    const { store, indexer } = this.#open();
    const { signal } = this.#closing;
    store.scrub();
    if (indexer.pending() === 0) await indexer.removeDropped();
    else await indexer.catchUp(await indexer.edition(signal), signal, progress);
  }

  /** The note is kept even while the embedder or Chroma is down; the next search indexes it. */
  async remember(text: string, given: string, ifHeld: IfHeld = "add"): Promise<Change & { source: string }> {
    const chunks = chunksOf(text.replace(/\r\n?/g, "\n"), given);
    if (chunks.length === 0) throw new Refusal("invalid", "There is nothing to remember: the text is empty.");
    if (!given.trim()) throw new Refusal("invalid", "A note needs a source, so that it can be forgotten by that name.");
    const { store, indexer } = this.#open();
    const originAs = (name: string): string => `note:${createHash("sha256").update(`${name}\0${text}`).digest("hex")}`;
    const isTaken = (name: string): boolean => store.originsOf(name).some((origin) => origin !== originAs(name));
    let source = given;
    for (let number = 2; ifHeld === "rename" && isTaken(source); number++) source = `${given} (${number})`;
    if (ifHeld === "refuse" && isTaken(source))
      throw new Refusal("conflict", `Memory already has another "${source}". Replace it, or keep both.`);
    if (ifHeld === "replace" && store.originsOf(source).includes(source))
      throw new Refusal("conflict", `Memory follows the file ${source}. Edit the file, then add it again.`);

    const passages = chunks.map((chunk) => ({ text: chunk, source }));
    const change = { ...store.replace(originAs(source), null, passages), source };
    // The old text goes only once the new one is stored.
    if (ifHeld === "replace") change.removed += store.keepOnly(source, originAs(source));
    if (change.removed > 0) store.scrub();
    const indexed = indexer.edition(this.#closing.signal).then((edition) => this.#catchUp(edition));
    await pTimeout(indexed, { milliseconds: PATIENCE_MS, message: false }).catch(unlessRefusal);
    return change;
  }

  async search(text: string, { limit = DEFAULT_HITS, signal: given }: SearchOptions = {}): Promise<Hit[]> {
    if (!Number.isInteger(limit) || limit < 1 || limit > MOST_HITS) {
      throw new Refusal("invalid", `The limit must be a whole number from 1 to ${MOST_HITS}.`);
    }
    const parts = this.#existing();
    if (!parts || parts.store.size() === 0 || !text.trim()) return [];
    const signal = AbortSignal.any(given ? [given, this.#closing.signal] : [this.#closing.signal]);

    const [edition, vectors] = await Promise.all([
      parts.indexer.edition(signal),
      this.#embedder.embed(questionsOf(text), "query", signal),
    ]);
    await pTimeout(this.#catchUp(edition), { milliseconds: PATIENCE_MS, message: false, signal });
    const nearest = (count: number) =>
      pTimeout(this.#index.nearest(edition.name, vectors, count), { milliseconds: Infinity, signal });
    return search(parts.database, { text, vectors, background: edition.background, limit }, nearest);
  }

  list(query = ""): SourceSummary[] {
    const parts = this.#existing();
    return parts ? listSources(parts.database, query) : [];
  }

  /** Empty if there is no such source. */
  read(source: string): string {
    const parts = this.#existing();
    return parts ? textOf(parts.database, source) : "";
  }

  sourcesOf(name: string): string[] {
    return this.#existing()?.store.sourcesOf(name) ?? [];
  }

  export(): Iterable<Passage> {
    return this.#existing()?.store.passages() ?? [];
  }

  /** Works while Chroma is down: a search shows only what is stored, and the next one tidies the index. */
  async forget(name: string): Promise<number> {
    const parts = this.#existing();
    if (!parts) return 0;
    const count = parts.store.forget(name);
    parts.store.scrub();
    await parts.indexer.removeDropped().catch(unlessRefusal);
    return count;
  }

  async reindex(progress?: OnProgress): Promise<number> {
    const parts = this.#existing();
    if (!parts) return 0;
    const { signal } = this.#closing;
    const edition = await parts.indexer.edition(signal, true);
    parts.store.scrub();
    await parts.indexer.catchUp(edition, signal, progress);
    return parts.store.size();
  }

  count(): { passages: number; sources: number; pending: number } {
    const parts = this.#existing();
    if (!parts) return { passages: 0, sources: 0, pending: 0 };
    return { passages: parts.store.size(), sources: this.list().length, pending: parts.indexer.pending() };
  }

  async close(): Promise<void> {
    this.#closing.abort(new Refusal("unavailable", "Memory has been closed."));
    await this.#index.close();
    await this.#catchingUp?.done.catch(() => {});
    this.#parts?.database.close();
    this.#parts = undefined;
  }

  /** Searches that arrive together share one catching up. */
  #catchUp(edition: Edition): Promise<void> {
    if (this.#catchingUp?.name === edition.name) return this.#catchingUp.done;
    const done = this.#open()
      .indexer.catchUp(edition, this.#closing.signal)
      .finally(() => {
        if (this.#catchingUp?.done === done) this.#catchingUp = undefined;
      });
    this.#catchingUp = { name: edition.name, done };
    return done;
  }

  #existing(): Ports | undefined {
    return this.#parts || existsSync(this.#path) ? this.#open() : undefined;
  }

  #open(): Ports {
    this.#closing.signal.throwIfAborted();
    if (this.#parts) return this.#parts;
    const database = new Database(this.#path);
    this.#parts = { database, store: new Store(database), indexer: new Indexer(database, this.#embedder, this.#index) };
    return this.#parts;
  }
}

function unlessRefusal(error: unknown): void {
  if (!(error instanceof Error) || error.name !== "Refusal") throw error;
}
