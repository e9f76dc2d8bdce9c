import { randomUUID } from "node:crypto";
import { Refusal } from "../base/refusal.js";
import type { Database } from "./database.js";
import type { Embedder } from "./embedder.js";
import { backgroundOf, isSameModel, LANDMARKS } from "./landmarks.js";
import type { OnProgress, VectorIndex } from "./types.js";
import { fromBytes, toBytes, type Vector } from "./vectors.js";

/** The most work that an interruption can lose. */
const BATCH = 128;
const REMOVALS_IN_A_CALL = 2000;

/** One index, all of whose vectors come from one model. */
export interface Edition {
  name: string;
  /** The cosine of unrelated texts under that model. */
  background: number;
}

interface State {
  index_name: string | null;
  indexed_through: number;
  embedder: string | null;
  landmarks: string | null;
}

interface Waiting {
  id: number;
  text: string;
  vector: ArrayBuffer | null;
}

/**
 * Brings the index up to the stored passages. They are indexed in the order of their ids, and the store notes how far
 * that has come. Every step can be repeated, so processes may stop anywhere or work side by side.
 */
export class Indexer {
  readonly #database: Database;
  readonly #embedder: Embedder;
  readonly #index: VectorIndex;

  constructor(database: Database, embedder: Embedder, index: VectorIndex) {
    this.#database = database;
    this.#embedder = embedder;
    this.#index = index;
  }

  /** How many passages wait to be indexed, as far as the store can tell. */
  pending(): number {
    const { embedder, indexed_through } = this.#state();
    const through = embedder === this.#embedder.model ? indexed_through : 0;
    return this.#database.value("SELECT count(*) FROM passages WHERE id > ?", through);
  }

  /** The index that fits the embedder as it is now. Another model, or `afresh`, begins a new and empty one. */
  async edition(signal: AbortSignal, afresh = false): Promise<Edition> {
    const [first] = await this.#embedder.embed([LANDMARKS[0]], "passage", signal);
    const fitting = (): Edition | undefined => {
      const { index_name: name, embedder, landmarks } = this.#state();
      if (afresh || !name || !landmarks || embedder !== this.#embedder.model) return undefined;
      const vectors = (JSON.parse(landmarks) as string[]).map((text) => fromBytes(Buffer.from(text, "base64")));
      return isSameModel(vectors[0], first) ? { name, background: backgroundOf(vectors) } : undefined;
    };
    const found = fitting();
    if (found) return found;

    const landmarks = await this.#embedder.embed(LANDMARKS, "passage", signal);
    const { replaced, edition } = this.#database.write(() => ({
      replaced: this.#state().index_name,
      edition: fitting() ?? this.#begin(landmarks),
    }));
    if (replaced && replaced !== edition.name) await this.#index.discard(replaced);
    return edition;
  }

  #begin(landmarks: readonly Vector[]): Edition {
    const name = `roundtable-${randomUUID()}`;
    const encoded = JSON.stringify(landmarks.map((vector) => toBytes(vector).toString("base64")));
    const sql = "UPDATE state SET index_name = ?, embedder = ?, landmarks = ?, indexed_through = 0";
    this.#database.run(sql, name, this.#embedder.model, encoded);
    this.#database.exec("DELETE FROM vectors; DELETE FROM dropped");
    return { name, background: backgroundOf(landmarks) };
  }

  async catchUp({ name }: Edition, signal: AbortSignal, progress?: OnProgress): Promise<void> {
    await this.removeDropped();
    await this.#noticeLoss(name);
    const total = this.pending();
    for (let done = 0; ; ) {
      signal.throwIfAborted();
      if (total > 0) progress?.({ stage: "indexing", done: Math.min(done, total), total });
      const count = await this.#indexBatch(name, signal);
      if (count === 0) return;
      done += count;
    }
  }

  async removeDropped(): Promise<void> {
    for (;;) {
      const { index_name: name } = this.#state();
      const rows = this.#database.rows<{ id: number }>(`SELECT id FROM dropped LIMIT ${REMOVALS_IN_A_CALL}`);
      const ids = rows.map(({ id }) => id);
      if (!name || ids.length === 0) return;
      await this.#index.remove(name, ids);
      this.#database.run("DELETE FROM dropped WHERE id IN (SELECT value FROM json_each(?))", JSON.stringify(ids));
    }
  }

  /** An index that holds less than it was given is filled again, from the stored vectors. */
  async #noticeLoss(name: string): Promise<void> {
    const given = () =>
      this.#database.value<number>(
        "SELECT passages - (SELECT count(*) FROM passages WHERE id > indexed_through) FROM state",
      );
    // Another process may add or drop passages while the index is counting.
    const before = given();
    if ((await this.#index.count(name)) >= Math.min(before, given())) return;
    this.#database.run("UPDATE state SET indexed_through = 0 WHERE index_name = ?", name);
  }

  async #indexBatch(name: string, signal: AbortSignal): Promise<number> {
    const database = this.#database;
    const after = this.#stateOf(name).indexed_through;
    const sql = `SELECT id, text, vector FROM passages LEFT JOIN vectors USING (id) WHERE id > ? ORDER BY id LIMIT ${BATCH}`;
    const batch = database.rows<Waiting>(sql, after);
    if (batch.length === 0) return 0;

    const texts = batch.filter(({ vector }) => !vector).map(({ text }) => text);
    const embedded = texts.length > 0 ? await this.#embedder.embed(texts, "passage", signal) : [];
    const vectors = batch.flatMap(({ vector }) => (vector ? [fromBytes(vector)] : embedded.splice(0, 1)));
    const ids = batch.map(({ id }) => id);
    this.#stateOf(name);
    await this.#index.put(name, ids, vectors);

    database.write(() => {
      this.#stateOf(name);
      for (const [place, { id, vector }] of batch.entries()) {
        const made = vector ? undefined : vectors[place];
        if (!database.value("SELECT count(*) FROM passages WHERE id = ?", id)) {
          database.run("INSERT OR IGNORE INTO dropped VALUES (?)", id);
        } else if (made) database.run("INSERT OR IGNORE INTO vectors VALUES (?, ?)", id, toBytes(made));
      }
      const advance = "UPDATE state SET indexed_through = max(indexed_through, ?) WHERE indexed_through >= ?";
      database.run(advance, Math.max(...ids), after);
    });
    return batch.length;
  }

  #state(): State {
    const [state] = this.#database.rows<State>("SELECT index_name, indexed_through, embedder, landmarks FROM state");
    if (!state) throw new Error("The store has lost its state.");
    return state;
  }

  /** Vectors made for one index must never enter another. */
  #stateOf(name: string): State {
    const state = this.#state();
    if (state.index_name === name) return state;
    throw new Refusal(
      "unavailable",
      "Another command began to rebuild memory's index. Try again; if you changed the embedder, restart the sidecar first.",
    );
  }
}
