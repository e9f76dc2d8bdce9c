import { readFileSync, rmSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { localDisk } from "../../../audit/local-disk.js";
import { takeLock } from "../../../audit/lock.js";
import { explain } from "../../../base/file-errors.js";
import { Refusal } from "../../../base/refusal.js";
import { replaceFile } from "../../../base/replace-file.js";

export const DEFAULT_PORT = 8787;
const HEALTH_MS = 5000;

const addressSchema = z.object({
  version: z.literal(1),
  url: z.url(),
  instance: z.string(),
  token: z.string(),
  /** The sidecar holds its home's lock. One of the first release does not. */
  locks: z.boolean().optional(),
});
export type Address = z.infer<typeof addressSchema>;

/** It holds the token, so that a command works in a shell that lacks the sidecar's ROUNDTABLE_TOKEN. */
const addressPath = (home: string): string => join(home, "sidecar.json");
const lockPath = (home: string): string => join(home, "sidecar.lock");

export interface HomeLock {
  /** Tells commands where the sidecar listens. */
  publish(address: Pick<Address, "url" | "instance" | "token">): void;
  release(): Promise<void>;
}

/** Makes this process the home's one sidecar, until it lets go or ends. */
export async function lockHome(home: string): Promise<HomeLock> {
  const file = await open(lockPath(home), "a+", 0o600).catch((error: unknown) => {
    throw explain(error, "write", lockPath(home));
  });
  const isFree = await takeLock(file);
  const other = readAddress(home);
  if (!isFree || (other && !other.locks && (await answers(other)))) {
    await file.close();
    const where = other ? ` at ${other.url}` : "";
    throw new Refusal("conflict", `This home's sidecar is already running${where}. Use it, or stop it first.`);
  }
  const withdraw = (): void => rmSync(addressPath(home), { force: true });
  withdraw();
  return {
    publish: (address) =>
      replaceFile(addressPath(home), `${JSON.stringify({ version: 1, ...address, locks: true })}\n`),
    release() {
      if (file.fd >= 0) withdraw();
      return file.close();
    },
  };
}

/**
 * The home's sidecar, if it is running. A file left by a crash counts as none, and so does one that came with a copy of
 * the home, since a lock is not copied.
 */
export async function findSidecar(home: string): Promise<Address | undefined> {
  const address = readAddress(home);
  if (!address || (address.locks && !(await localDisk.isLocked(lockPath(home)).catch(() => false)))) return undefined;
  return (await answers(address)) ? address : undefined;
}

function readAddress(home: string): Address | undefined {
  try {
    return addressSchema.parse(JSON.parse(readFileSync(addressPath(home), "utf8")));
  } catch {
    return undefined;
  }
}

/** One that holds the lock and is slow to answer is only busy. One in a container may be out of reach. */
async function answers({ url, instance, locks = false }: Address): Promise<boolean> {
  const signal = AbortSignal.timeout(HEALTH_MS);
  try {
    const response = await fetch(`${url}/health`, { signal });
    return z.object({ instance: z.string() }).parse(await response.json()).instance === instance;
  } catch {
    return locks && signal.aborted;
  }
}
