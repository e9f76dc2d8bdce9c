import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { lock } from "proper-lockfile";
import { cachePath } from "../config/paths.js";
import { messageOf, Refusal } from "../refusal.js";
import type { Say } from "./progress.js";

const WAIT_MINUTES = 60;
/** A holder renews its lock, so one this old was left by a process that died. */
const STALE_MS = 20_000;

/** Runs `work` while no other process that shares the cache is working on `name`. */
export async function withCacheLock<T>(name: string, say: Say, work: () => Promise<T>): Promise<T> {
  const release = await acquire(name, say);
  try {
    return await work();
  } finally {
    await release().catch(() => {});
  }
}

async function acquire(name: string, say: Say): Promise<() => Promise<void>> {
  const folder = join(cachePath(), "locks");
  const deadline = Date.now() + WAIT_MINUTES * 60_000;
  for (let attempt = 0; Date.now() < deadline; attempt++) {
    try {
      await mkdir(folder, { recursive: true });
      // A laptop that sleeps misses its renewals. That is no reason to abandon a download.
      return await lock(join(folder, name), { realpath: false, stale: STALE_MS, onCompromised: () => {} });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") {
        const mend = "Set ROUNDTABLE_CACHE to a folder that you may write to.";
        throw new Refusal("unavailable", `The cache at ${cachePath()} cannot be used (${messageOf(error)}). ${mend}`);
      }
    }
    if (attempt === 8) say(`Waiting for another Round Table command, which is setting up ${name}…`);
    await sleep(250);
  }
  throw new Refusal(
    "locked",
    `Another command has been setting up ${name} for ${WAIT_MINUTES} minutes. Stop it first.`,
  );
}
