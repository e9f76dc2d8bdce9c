import { isAbsolute, parse, sep } from "node:path";
import { Refusal } from "../base/refusal.js";
import type { Database } from "./database.js";
import { termsOf } from "./terms.js";
import type { Change, Passage } from "./types.js";

const PAGE = 1000;

interface Held extends Passage {
  id: number;
  position: number;
}

/** SQLite ends a text at a zero character, and cannot hold half of a surrogate pair. */
export const storable = (text: string): string => text.replace(/\0|\p{Surrogate}/gu, "\ufffd");
const keyOf = ({ source, text }: Passage): string => `${source}\0${text}`;

/** A passage is found by its source too. Of a path only the file's name says anything about it. */
const wordsOf = ({ source, text }: Passage): string[] =>
  [text, isAbsolute(source) ? parse(source).name : source].map((part) => termsOf(part).join(" "));

/** The stored passages, which are the truth that every index is built from. */
export class Store {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  digestOf(origin: string): string | undefined {
    return this.#database.value<string | null>("SELECT digest FROM origins WHERE name = ?", origin) ?? undefined;
  }

  countOf(origin: string): number {
    const sql = "SELECT count(*) FROM passages WHERE origin = (SELECT id FROM origins WHERE name = ?)";
    return this.#database.value(sql, origin);
  }

  originsUnder(folder: string): string[] {
    const sql = "SELECT name FROM origins WHERE instr(name, ?) = 1";
    return this.#database.rows<{ name: string }>(sql, withSeparator(folder)).map(({ name }) => name);
  }

  /** Whether some passage names this file or folder as its source but came from elsewhere, as a restored one did. */
  holdsCopiesOf(path: string): boolean {
    // A range, unlike instr, uses the index of sources. This is asked for each path that is added.
    const sql = `SELECT count(*) FROM passages JOIN origins ON origins.id = origin
      WHERE (source = ?1 OR (source >= ?2 AND source < ?3)) AND name != ?1 AND instr(name, ?2) != 1`;
    const prefix = withSeparator(path);
    const beyond = prefix.slice(0, -1) + String.fromCharCode(sep.charCodeAt(0) + 1);
    return this.#database.value<number>(sql, path, prefix, beyond) > 0;
  }

  /** Makes these the origin's passages. Those it already had keep their ids, and with them their vectors. */
  replace(name: string, digest: string | null, passages: readonly Passage[]): Change {
    const database = this.#database;
    return database.write(() => {
      database.run(
        "INSERT INTO origins (name, digest) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET digest = ?2",
        name,
        digest,
      );
      const origin = database.value<number>("SELECT id FROM origins WHERE name = ?", name);
      const held = this.#heldBy(origin);
      const now = new Date().toISOString();
      let added = 0;
      for (const [position, given] of passages.entries()) {
        const passage = { text: storable(given.text), source: storable(given.source) };
        const kept = held.get(keyOf(passage))?.pop();
        if (kept) {
          if (kept.position !== position)
            database.run("UPDATE passages SET position = ? WHERE id = ?", position, kept.id);
          continue;
        }
        const insert = "INSERT INTO passages (origin, position, source, added, text) VALUES (?, ?, ?, ?, ?)";
        const { id } = database.run(insert, origin, position, passage.source, now, passage.text);
        database.run("INSERT INTO words (rowid, terms, source_terms) VALUES (?, ?, ?)", id, ...wordsOf(passage));
        added++;
      }
      const stale = [...held.values()].flat();
      database.run(
        "DELETE FROM passages WHERE id IN (SELECT value FROM json_each(?))",
        JSON.stringify(stale.map(({ id }) => id)),
      );
      if (passages.length === 0) database.run("DELETE FROM origins WHERE id = ?", origin);
      return { added, unchanged: passages.length - added, removed: stale.length };
    });
  }

  #heldBy(origin: number): Map<string, Held[]> {
    const sql = "SELECT id, position, source, text FROM passages WHERE origin = ? ORDER BY position DESC";
    const held = new Map<string, Held[]>();
    for (const passage of this.#database.rows<Held>(sql, origin)) {
      const alike = held.get(keyOf(passage));
      if (alike) alike.push(passage);
      else held.set(keyOf(passage), [passage]);
    }
    return held;
  }

  /** Drops what has this source, or came from this file or folder. Says how many passages that was. */
  forget(name: string): number {
    return this.#drop(...named(name));
  }

  /** The sources that `forget` would take passages from. */
  sourcesOf(name: string): string[] {
    const [matches, values] = named(name);
    const sql = `SELECT DISTINCT source FROM passages WHERE ${matches}`;
    return this.#database.rows<{ source: string }>(sql, ...values).map(({ source }) => source);
  }

  /** What the source's passages were added as: files by their paths, and notes. */
  originsOf(source: string): string[] {
    const sql = "SELECT name FROM origins WHERE id IN (SELECT origin FROM passages WHERE source = ?)";
    return this.#database.rows<{ name: string }>(sql, storable(source)).map(({ name }) => name);
  }

  /** Drops the source's passages but for those of one origin. */
  keepOnly(source: string, origin: string): number {
    return this.#drop("source = ?1 AND origin != (SELECT id FROM origins WHERE name = ?2)", [storable(source), origin]);
  }

  #drop(matches: string, values: string[]): number {
    const database = this.#database;
    return database.write(() => {
      // A file that has lost passages no longer counts as unchanged.
      database.run(
        `UPDATE origins SET digest = NULL WHERE id IN (SELECT origin FROM passages WHERE ${matches})`,
        ...values,
      );
      const { changes } = database.run(`DELETE FROM passages WHERE ${matches}`, ...values);
      database.run("DELETE FROM origins WHERE id NOT IN (SELECT origin FROM passages)");
      return changes;
    });
  }

  /**
   * Clears dropped text out of the file. A delete alone leaves it in the keyword index's old segments, in the gaps of
   * pages and in the log. The work is noted in the file, so one that a crash cut short is done by the next change.
   */
  scrub(): void {
    const database = this.#database;
    if (!database.value<number>("SELECT scrub_due FROM state")) return;
    database.write(() =>
      database.exec("INSERT INTO words (words) VALUES ('optimize'); UPDATE state SET scrub_due = 2"),
    );
    database.exec("VACUUM");
    if (database.value<number>("PRAGMA wal_checkpoint(TRUNCATE)")) {
      throw new Refusal(
        "locked",
        "Another program is reading memory's file, so erased text may linger in it. Close that program and try again.",
      );
    }
    // Anything dropped meanwhile has set it back to 1, and is still due.
    database.run("UPDATE state SET scrub_due = 0 WHERE scrub_due = 2");
  }

  size(): number {
    return this.#database.value("SELECT passages FROM state");
  }

  /** Reads a page at a time, so that a slow reader holds up no writer. */
  *passages(): Generator<Passage> {
    const sql = `SELECT origin, position, text, source FROM passages
      WHERE (origin, position) > (?, ?) ORDER BY origin, position LIMIT ${PAGE}`;
    let last: { origin: number; position: number } | undefined = { origin: 0, position: 0 };
    while (last) {
      const page: (Held & { origin: number })[] = this.#database.rows(sql, last.origin, last.position);
      for (const { text, source } of page) yield { text, source };
      last = page.at(-1);
    }
  }
}

/** A condition on passages, and its values. */
function named(name: string): [matches: string, values: string[]] {
  const itself = "source = ?1 OR origin IN (SELECT id FROM origins WHERE name = ?1)";
  const under = "instr(source, ?2) = 1 OR origin IN (SELECT id FROM origins WHERE instr(name, ?2) = 1)";
  return isAbsolute(name) ? [`(${itself} OR ${under})`, [name, withSeparator(name)]] : [`(${itself})`, [name]];
}

const withSeparator = (folder: string): string => (folder.endsWith(sep) ? folder : folder + sep);
