/** Turn-taking for seats that share one server or window, across all rounds. */
export class Queues {
  private readonly waiting = new Map<string, Set<() => void>>();

  /** True if the queue was free and is now the caller's. Otherwise `wake` is called when it is worth asking again. */
  take(name: string | undefined, wake: () => void): boolean {
    if (name === undefined) return true;
    const waiters = this.waiting.get(name);
    if (waiters) waiters.add(wake);
    else this.waiting.set(name, new Set());
    return !waiters;
  }

  /** Wakes the waiters in the order they came, so the one that has waited longest asks first. */
  release(name: string | undefined): void {
    if (name === undefined) return;
    const waiters = this.waiting.get(name) ?? [];
    this.waiting.delete(name);
    for (const wake of waiters) wake();
  }
}
