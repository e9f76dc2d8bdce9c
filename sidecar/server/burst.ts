import type { Server } from "node:net";
import { setImmediate } from "node:timers/promises";

/** A flood of connections must not keep requests waiting for longer than this many turns. */
const MOST_TURNS = 256;

/**
 * Node accepts one connection in each turn of its event loop, and streaming rounds make the turns long, so the last
 * of many clients would wait seconds to be heard. The function returned gives what a request should wait for: it
 * resolves once the connections that came together are all accepted, which takes moments while no work has begun.
 */
export function burstOf(server: Server): () => Promise<void> | undefined {
  let accepted = 0;
  let burst: Promise<void> | undefined;
  async function acceptAll(): Promise<void> {
    let seen = 0;
    for (let turn = 0; turn < MOST_TURNS && seen !== accepted; turn++) {
      seen = accepted;
      // The first immediate of a burst runs in the turn that accepted, before another connection could be.
      if (turn === 0) await setImmediate();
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
