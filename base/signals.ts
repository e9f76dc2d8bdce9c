const TIDYING_MS = 30_000;

/**
 * Calls `action` on the first of these signals, and ends the process if it has not ended by itself in a while. Repeats
 * are ignored, since npm passes on the Ctrl-C that the terminal has already sent. The listener stays until the function
 * that this gives is called: a library that tidies up at exit ends the process at once if it finds no other listener.
 */
export function onSignal(signals: readonly NodeJS.Signals[], action: () => void): () => void {
  let deadline: NodeJS.Timeout | undefined;
  const listener = (): void => {
    if (deadline) return;
    deadline = setTimeout(() => process.exit(1), TIDYING_MS).unref();
    action();
  };
  for (const signal of signals) process.on(signal, listener);
  return () => {
    clearTimeout(deadline);
    for (const signal of signals) process.off(signal, listener);
  };
}

export const askedToEnd = (): Promise<undefined> =>
  new Promise((resolve) => void onSignal(["SIGINT", "SIGTERM"], () => resolve(undefined)));
