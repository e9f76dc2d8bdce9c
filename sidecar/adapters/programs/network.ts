import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { urlToHttpOptions } from "node:url";

const NEARBY_PORTS = 20;

/** A loopback port that nothing listens on: the preferred one, or one soon after it, or else any. */
export async function freePort(preferred?: number): Promise<number> {
  for (let step = 0; preferred && step < NEARBY_PORTS; step++) {
    if (await isFree(preferred + step)) return preferred + step;
  }
  return borrow(0);
}

export const isFree = (port: number): Promise<boolean> => borrow(port).then(Boolean, () => false);

async function borrow(wanted: number): Promise<number> {
  const server = createServer();
  await once(server.listen(wanted, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

const PROBE_MS = 5000;

/** Whether anything takes a connection at the address. Nothing is sent. */
export async function isListening(url: string): Promise<boolean> {
  const { hostname, port, protocol } = urlToHttpOptions(new URL(url));
  const socket = connect({ host: hostname ?? undefined, port: Number(port ?? (protocol === "https:" ? 443 : 80)) });
  return once(socket, "connect", { signal: AbortSignal.timeout(PROBE_MS) })
    .then(Boolean, () => false)
    .finally(() => socket.destroy());
}

/** The JSON that an address answers with, or nothing if it is down, slow, refuses or is some other kind of server. */
export async function probe(url: string): Promise<unknown> {
  try {
    const response = await fetch(url, { redirect: "error", signal: AbortSignal.timeout(PROBE_MS) });
    const body: unknown = await response.json();
    return response.ok ? body : undefined;
  } catch {
    return undefined;
  }
}

export const under = (url: string, path: string): string => `${url.replace(/\/+$/, "")}${path}`;
