export interface Clock {
  /** Milliseconds since the epoch. */
  now(): number;
  /** Gives a function that cancels it. */
  after(milliseconds: number, action: () => void): () => void;
}

/** Node fires a longer timer at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const STALL_MS = 100;
const LONGEST_GRACE_MS = 5000;

export const systemClock: Clock = {
  now: () => Date.now(),
  after(milliseconds, action) {
    const wait = Math.min(Math.max(0, milliseconds), LONGEST_TIMER_MS);
    const due = performance.now() + wait;
    let timer = setTimeout(() => {
      // A timer is late when this process stood still. Replies that came meanwhile are read before anyone is blamed.
      const lateness = performance.now() - due;
      if (lateness < STALL_MS) action();
      else timer = setTimeout(action, Math.min(lateness, LONGEST_GRACE_MS));
    }, wait);
    return () => clearTimeout(timer);
  },
};

export const iso = (milliseconds: number): string => new Date(milliseconds).toISOString();

/**
 * Runs `work` under a deadline, and gives `late()` in its place if that passes first.
 * A library's timer would not follow the clock that the clerk is given.
 */
export function within<T>(
  clock: Clock,
  milliseconds: number,
  work: (signal: AbortSignal) => Promise<T>,
  late: () => T,
): Promise<T> {
  const controller = new AbortController();
  return new Promise((resolve, reject) => {
    const cancel = clock.after(milliseconds, () => {
      resolve(late());
      controller.abort();
    });
    work(controller.signal).then(resolve, reject).finally(cancel);
  });
}
