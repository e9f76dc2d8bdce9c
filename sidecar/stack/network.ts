import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";

/** A loopback port that nothing listens on: the preferred one if it is free. */
export async function freePort(preferred = 0): Promise<number> {
  const server = createServer();
  try {
    await once(server.listen(preferred, "127.0.0.1"), "listening");
  } catch (error) {
    if (preferred === 0) throw error;
    return freePort();
  }
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

const PROBE_MS = 5000;

/** The JSON that an address answers with, or nothing if it is down, slow, refuses or is some other kind of server. */
export async function probe(url: string, headers: Record<string, string> = {}): Promise<unknown> {
  try {
    const response = await fetch(url, { headers, redirect: "error", signal: AbortSignal.timeout(PROBE_MS) });
    const body: unknown = await response.json();
    return response.ok ? body : undefined;
  } catch {
    return undefined;
  }
}

export const under = (url: string, path: string): string => `${url.replace(/\/+$/, "")}${path}`;
