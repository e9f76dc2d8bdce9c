import { randomUUID } from "node:crypto";
import { chmodSync } from "node:fs";
import Libsql from "libsql";
import { messageOf, Refusal } from "../base/refusal.js";
import { Database } from "./database.js";

/** Copies an SQLite file as it is at one moment, while other programs go on writing to it. */
export function copyDatabase(from: string, to: string): void {
  const connection = new Libsql(from);
  try {
    connection.exec("PRAGMA busy_timeout = 60000");
    connection.prepare("VACUUM INTO ?").run([to]);
    chmodSync(to, 0o600);
  } catch (error) {
    throw new Refusal("unavailable", `Cannot copy ${from} (${messageOf(error)}). Check the free disk space.`);
  } finally {
    connection.close();
  }
}

/** Gives a copied memory an index of its own, which its next search fills from the stored vectors. */
export function detachIndex(path: string): void {
  const database = new Database(path);
  const sql = "UPDATE state SET index_name = ?, indexed_through = 0 WHERE index_name IS NOT NULL";
  database.run(sql, `roundtable-${randomUUID()}`);
  database.exec("PRAGMA wal_checkpoint(TRUNCATE)");
  database.close();
}
