import { type FileHandle, mkdir, open } from "node:fs/promises";
import { join } from "node:path";
import { takeLock } from "../../../audit/lock.js";
import { cachePath } from "../../../base/paths.js";
import type { Say } from "../../../base/progress.js";
import { messageOf, Refusal } from "../../../base/refusal.js";

const WAIT_MINUTES = 60;
/** Each try takes a moment, so this is about three seconds. */
const QUIET_TRIES = 20;

/** Runs `work` while no other process that shares the cache is working on `name`. */
export async function withCacheLock<T>(name: string, say: Say, work: () => Promise<T>): Promise<T> {
  const file = await openLockFile(name);
  try {
    const deadline = Date.now() + WAIT_MINUTES * 60_000;
    for (let tries = 0; !(await takeLock(file)); tries++) {
      if (tries === QUIET_TRIES) say(`Waiting for another Round Table command, which is setting up ${name}…`);
      if (Date.now() < deadline) continue;
      throw new Refusal("locked", `Another command has been setting up ${name} for ${WAIT_MINUTES} minutes. Stop it.`);
    }
    return await work();
  } finally {
    await file.close();
  }
}

async function openLockFile(name: string): Promise<FileHandle> {
  try {
    await mkdir(join(cachePath(), "locks"), { recursive: true });
    return await open(join(cachePath(), "locks", name), "a+");
  } catch (error) {
    const mend = "Set ROUNDTABLE_CACHE to a folder that you may write to.";
    throw new Refusal("unavailable", `The cache at ${cachePath()} cannot be used (${messageOf(error)}). ${mend}`);
  }
}
