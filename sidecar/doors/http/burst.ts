import type { Server } from "node:net";
import { setImmediate } from "node:timers/promises";

/** Connections that keep coming must not hold up a request, such as a STOP, for much longer than this. */
const LONGEST_HOLD_MS = 200;

/**
 * Node accepts one connection in each turn of its event loop, and streaming rounds make the turns long, so the last
 * of many clients would wait seconds to be heard. The function returned gives what a request should wait for: it
 * resolves once the connections that came together are all accepted, which takes moments while no work has begun.
 */
export function burstOf(server: Server, longestMs = LONGEST_HOLD_MS): () => Promise<void> | undefined {
  let accepted = 0;
  let burst: Promise<void> | undefined;
  async function acceptAll(): Promise<void> {
    const deadline = performance.now() + longestMs;
    // This one runs in the turn that accepted the first connection, before another could be.
    await setImmediate();
    for (let seen = 0; seen !== accepted && performance.now() < deadline; ) {
      seen = accepted;
      await setImmediate();
    }
    burst = undefined;
  }
  server.on("connection", () => {
    accepted++;
    burst ??= acceptAll();
  });
  return () => burst;
}
