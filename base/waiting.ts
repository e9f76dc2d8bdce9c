import { setImmediate } from "node:timers/promises";

const LONGEST_TURN_MS = 4;
let turnBegan = 0;

/** For a loop of synchronous steps: lets the rest of the process run every few milliseconds. */
export async function giveWay(): Promise<void> {
  if (performance.now() - turnBegan < LONGEST_TURN_MS) return;
  await setImmediate();
  turnBegan = performance.now();
}

/**
 * Aborts with `signal`, or after a time. The platform's way will not do: on Node 20 an `AbortSignal.timeout` inside
 * `any` can be collected unfired.
 */
export function withDeadline(seconds: number, signal?: AbortSignal): AbortSignal {
  const deadline = new AbortController();
  const either = signal ? AbortSignal.any([signal, deadline.signal]) : deadline.signal;
  setTimeout(() => either.aborted || deadline.abort(), seconds * 1000).unref();
  return either;
}
