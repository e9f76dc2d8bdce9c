import type { FileHandle } from "node:fs/promises";
import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";

// The lock is the operating system's own, on the open file. So it ends with its process however that dies, holds
// between containers that share a volume, and has no pid to go stale. Node has no call for it. The package's version
// is pinned because 1.6.0 crashes Node 20 on loading.
const native: { tryLock(fd: number, offset: number, length: number, options: { shared: boolean }): boolean } =
  createRequire(import.meta.url)("fs-native-extensions");

/** Windows keeps readers out of a locked range, so it lies beyond the end of any record. macOS locks only whole files. */
const RANGE: [offset: number, length: number] = process.platform === "darwin" ? [0, 0] : [2 ** 40, 1];
const ATTEMPTS = 10;
const RETRY_MS = 15;

/** Takes the writer's lock until the file is closed. It tries for a moment, in case a reader is only testing it. */
export async function takeLock(file: FileHandle): Promise<boolean> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt += 1) {
    if (native.tryLock(file.fd, ...RANGE, { shared: false })) return true;
    await sleep(RETRY_MS);
  }
  return false;
}

/** The caller closes the file at once, since a writer cannot start until then. */
export function isLockedByWriter(file: FileHandle): boolean {
  return !native.tryLock(file.fd, ...RANGE, { shared: true });
}
