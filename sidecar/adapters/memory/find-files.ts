import { readdir, realpath, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { messageOf } from "../../../base/refusal.js";
import { isReadable } from "../documents/read.js";

export interface Found {
  files: Set<string>;
  /** The paths that were asked for, under the names that memory knows them by. */
  roots: string[];
  skipped: string[];
  failed: { path: string; reason: string }[];
}

export const isNotes = (path: string): boolean => /\.(jsonl|ndjson)$/i.test(path);

/** One name for a file however it was reached, also after it has been deleted. */
export async function canonical(path: string): Promise<string> {
  const absolute = resolve(path);
  const parent = dirname(absolute);
  return realpath(absolute).catch(async () =>
    parent === absolute ? absolute : join(await canonical(parent), basename(absolute)),
  );
}

/** A path that is named is always tried. Inside folders, hidden files, packages and the `home` folder are passed over. */
export async function findFiles(paths: readonly string[], home: string): Promise<Found> {
  const found: Found = { files: new Set(), roots: await Promise.all(paths.map(canonical)), skipped: [], failed: [] };
  const visited = new Set([await canonical(home)]);

  async function walk(folder: string): Promise<void> {
    const names = await readdir(folder).catch((error: unknown) => {
      found.failed.push({ path: folder, reason: `Cannot read the folder ${folder} (${messageOf(error)}).` });
      return [];
    });
    for (const name of names.sort()) {
      if (name.startsWith(".") || name === "node_modules") continue;
      const path = join(folder, name);
      if (await isFolder(path)) await enter(path);
      else if (isReadable(name) || isNotes(name)) found.files.add(path);
      else found.skipped.push(path);
    }
  }

  /** Links to folders are followed, each folder once. */
  async function enter(folder: string): Promise<void> {
    const real = await canonical(folder);
    if (visited.has(real)) return;
    visited.add(real);
    await walk(folder);
  }

  for (const root of found.roots) {
    if (await isFolder(root)) await enter(root);
    else found.files.add(root);
  }
  return found;
}

const isFolder = (path: string): Promise<boolean> =>
  stat(path).then(
    (facts) => facts.isDirectory(),
    () => false,
  );
