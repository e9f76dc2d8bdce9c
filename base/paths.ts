import { chmodSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { explain } from "./file-errors.js";

type Env = Readonly<Record<string, string | undefined>>;

/** Where the user's data lives. */
export function homePath(env: Env = process.env): string {
  return resolve(env.ROUNDTABLE_HOME || join(homedir(), ".roundtable"));
}

/** Creates the home if need be, readable by its owner alone. */
export function ensureHome(home: string = homePath()): string {
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    chmodSync(home, 0o700);
  } catch (error) {
    throw explain(error, "write", home);
  }
  return home;
}

/** Where downloaded programs and models live. Deleting it loses nothing. */
export function cachePath(env: Env = process.env): string {
  if (env.ROUNDTABLE_CACHE) return resolve(env.ROUNDTABLE_CACHE);
  if (process.platform === "darwin") return join(homedir(), "Library", "Caches", "roundtable");
  if (process.platform === "win32") return join(env.LOCALAPPDATA || homedir(), "roundtable", "cache");
  return join(env.XDG_CACHE_HOME || join(homedir(), ".cache"), "roundtable");
}

/** A file that ships with the package, whether this code runs from the source or from `dist`. */
export function shippedPath(...parts: string[]): string {
  const above = resolve(dirname(fileURLToPath(import.meta.url)), "..");
  return join(existsSync(join(above, "package.json")) ? above : dirname(above), ...parts);
}

export const shippedVersion = (): string => JSON.parse(readFileSync(shippedPath("package.json"), "utf8")).version;
