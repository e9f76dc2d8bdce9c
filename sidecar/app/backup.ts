import { existsSync } from "node:fs";
import { copyFile, mkdir, readdir, realpath, stat } from "node:fs/promises";
import { basename, dirname, join, resolve, sep } from "node:path";
import { explain, hasCode } from "../../base/file-errors.js";
import { ensureHome } from "../../base/paths.js";
import { Refusal } from "../../base/refusal.js";
import { copyDatabase, detachIndex } from "../../tokenspace/backup.js";

/** What belongs to running programs, or is made again when it is needed. */
const LEFT_OUT =
  /^sidecar\.(json|lock)$|^audit\/.*\.(index|tmp)$|^tokenspace\/roundtable-|\.(db|sqlite3)-(wal|shm|journal)$/;
/** A browser locks its own databases, so those are copied as files. */
const DATABASE = /^(tokenspace|webui)\/.*\.(db|sqlite3)$/;
const MEMORY = join("tokenspace", "passages.db");

/** A record copied before its transcript could end short of the seal that this names, which is damage. */
const recordsLast = (one: string, other: string): number =>
  Number(one.endsWith(".jsonl")) - Number(other.endsWith(".jsonl"));

async function copy(home: string, backup: string, path: string): Promise<void> {
  const [from, to] = [join(home, path), join(backup, path)];
  const name = path.replaceAll(sep, "/");
  if (LEFT_OUT.test(name)) return;
  try {
    const facts = await stat(from);
    if (facts.isDirectory()) {
      await mkdir(to, { recursive: true, mode: 0o700 });
      for (const inner of (await readdir(from)).sort(recordsLast)) await copy(home, backup, join(path, inner));
    } else if (DATABASE.test(name)) copyDatabase(from, to);
    else if (facts.isFile()) await copyFile(from, to);
  } catch (error) {
    // A file that went away meanwhile, or a link to nothing.
    if (!hasCode(error, "ENOENT")) throw explain(error, "write", to);
  }
}

const realPath = async (path: string): Promise<string> =>
  existsSync(path) || path === dirname(path) ? realpath(path) : join(await realPath(dirname(path)), basename(path));

/** Copies a home, even one in use, to a folder that is then a home itself. Gives that folder's path. */
export async function backUpHome(home: string, folder: string): Promise<string> {
  const backup = resolve(folder);
  if (!existsSync(home)) throw new Refusal("not_found", `There is no home at ${home}. Check ROUNDTABLE_HOME.`);
  if (`${await realPath(backup)}${sep}`.startsWith(`${await realPath(home)}${sep}`))
    throw new Refusal("invalid", `${backup} is inside the home. Name a folder elsewhere.`);
  if (existsSync(backup) && (await readdir(backup).catch(() => [backup])).length > 0)
    throw new Refusal("conflict", `${backup} is not an empty folder, so nothing was copied. Name a new one.`);
  await copy(home, ensureHome(backup), "");
  if (existsSync(join(backup, MEMORY))) detachIndex(join(backup, MEMORY));
  return backup;
}
