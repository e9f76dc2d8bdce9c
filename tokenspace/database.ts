import { closeSync, existsSync, mkdirSync, openSync } from "node:fs";
import { dirname } from "node:path";
import Libsql from "libsql";
import { Refusal } from "../base/refusal.js";

const VERSION = 1;
const BUSY_SECONDS = 60;

const SCHEMA = `
-- What was added in one piece: a file by its path, or a remembered note.
CREATE TABLE origins (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, digest TEXT);

-- Ids only grow and are never used again, so an index cannot take one passage for another.
CREATE TABLE passages (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  origin INTEGER NOT NULL REFERENCES origins,
  position INTEGER NOT NULL,
  source TEXT NOT NULL,
  added TEXT NOT NULL,
  text TEXT NOT NULL
);
CREATE INDEX passages_in_order ON passages (origin, position);
CREATE INDEX passages_by_source ON passages (source, added);

CREATE VIRTUAL TABLE words USING fts5 (terms, source_terms, tokenize = 'ascii');
CREATE VIRTUAL TABLE vocabulary USING fts5vocab (words, 'row');
CREATE TABLE vectors (id INTEGER PRIMARY KEY, vector BLOB NOT NULL);

-- Passages that are gone from here and may still be in the index.
CREATE TABLE dropped (id INTEGER PRIMARY KEY);

CREATE TABLE state (
  passages INTEGER NOT NULL DEFAULT 0,
  scrub_due INTEGER NOT NULL DEFAULT 0,
  index_name TEXT,
  indexed_through INTEGER NOT NULL DEFAULT 0,
  embedder TEXT,
  landmarks TEXT
);
INSERT INTO state DEFAULT VALUES;

CREATE TRIGGER passage_added AFTER INSERT ON passages BEGIN
  UPDATE state SET passages = passages + 1;
END;
CREATE TRIGGER passage_dropped AFTER DELETE ON passages BEGIN
  UPDATE state SET passages = passages - 1, scrub_due = 1;
  DELETE FROM words WHERE rowid = old.id;
  DELETE FROM vectors WHERE id = old.id;
  INSERT OR IGNORE INTO dropped VALUES (old.id);
END;

PRAGMA user_version = ${VERSION};
`;

type Value = string | number | Buffer | null;

/** Memory's SQLite file. Any number of processes may hold it open. */
export class Database {
  readonly #path: string;
  readonly #connection: Libsql.Database;
  readonly #statements = new Map<string, Libsql.Statement>();

  constructor(path: string) {
    this.#path = path;
    this.#connection = this.#explained(() => {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      // Closing a file drops this process's locks on it, so one that exists is left to SQLite.
      if (!existsSync(path)) closeSync(openSync(path, "a", 0o600));
      return new Libsql(path);
    });
    this.exec(`PRAGMA busy_timeout = ${BUSY_SECONDS * 1000}`);
    const version = () => this.value<number>("PRAGMA user_version");
    if (version() > VERSION) {
      throw new Refusal("unavailable", `${path} was written by a newer Round Table. Upgrade to use this memory.`);
    }
    this.exec("PRAGMA journal_mode = WAL; PRAGMA secure_delete = ON; PRAGMA temp_store = FILE");
    if (version() === 0) this.write(() => version() === 0 && this.exec(SCHEMA));
  }

  rows<Row>(sql: string, ...values: Value[]): Row[] {
    return this.#explained(() => this.#prepared(sql).all(values) as Row[]);
  }

  /** The first column of a query that always gives one row. */
  value<Result>(sql: string, ...values: Value[]): Result {
    return Object.values(this.rows<object>(sql, ...values)[0] ?? {})[0];
  }

  /** Says how many rows changed, and the id of the last one inserted. */
  run(sql: string, ...values: Value[]): { changes: number; id: number } {
    const { changes, lastInsertRowid } = this.#explained(() => this.#prepared(sql).run(values));
    return { changes, id: Number(lastInsertRowid) };
  }

  exec(sql: string): void {
    this.#explained(() => this.#connection.exec(sql));
  }

  /** All of the change or none of it. */
  write<Result>(change: () => Result): Result {
    this.exec("BEGIN IMMEDIATE");
    try {
      const result = change();
      this.exec("COMMIT");
      return result;
    } finally {
      if (this.#connection.inTransaction) this.exec("ROLLBACK");
    }
  }

  close(): void {
    this.#statements.clear();
    this.#connection.close();
  }

  #prepared(sql: string): Libsql.Statement {
    const statement = this.#statements.get(sql) ?? this.#connection.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #explained<Result>(call: () => Result): Result {
    try {
      return call();
    } catch (error) {
      const cause = error instanceof Error ? error.message : String(error);
      throw new Refusal("unavailable", `Memory's file ${this.#path} cannot be used (${cause}). ${mendFor(cause)}`);
    }
  }
}

function mendFor(cause: string): string {
  if (/locked|busy/i.test(cause)) return "Another command is changing it: try again when that is done.";
  if (/malformed|not a database/i.test(cause))
    return "Restore it from a backup, or move it away and add your files again.";
  return "Check its permissions and the free disk space.";
}
