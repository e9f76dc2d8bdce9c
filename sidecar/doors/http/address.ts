import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";

export const DEFAULT_PORT = 8787;
const HEALTH_MS = 5000;

const addressSchema = z.object({ version: z.literal(1), url: z.url(), instance: z.string(), token: z.string() });
export type Address = z.infer<typeof addressSchema>;

/** It holds the token, so that a command works in a shell that lacks the sidecar's ROUNDTABLE_TOKEN. */
const addressPath = (home: string): string => join(home, "sidecar.json");

export function publishAddress(home: string, address: Omit<Address, "version">): () => void {
  writeFileSync(addressPath(home), `${JSON.stringify({ version: 1, ...address })}\n`, { mode: 0o600 });
  return () => rmSync(addressPath(home), { force: true });
}

/** The home's sidecar, if it is running. A file left by a crash, or another program on its port, counts as none. */
export async function findSidecar(home: string): Promise<Address | undefined> {
  try {
    const address = addressSchema.parse(JSON.parse(readFileSync(addressPath(home), "utf8")));
    const response = await fetch(`${address.url}/health`, { signal: AbortSignal.timeout(HEALTH_MS) });
    const health = z.object({ instance: z.string() }).parse(await response.json());
    return health.instance === address.instance ? address : undefined;
  } catch {
    return undefined;
  }
}
