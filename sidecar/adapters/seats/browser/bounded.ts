/** Stops waiting at the deadline or when the signal aborts, for work that takes neither. */
export function bounded<T>(work: Promise<T>, milliseconds: number, signal?: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const end = (settle: () => void) => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", onAbort);
      settle();
    };
    const onAbort = () => end(() => reject(signal?.reason));
    const timer = setTimeout(() => end(() => reject(new Error("the browser stopped responding"))), milliseconds);
    signal?.addEventListener("abort", onAbort);
    if (signal?.aborted) onAbort();
    work.then(
      (value) => end(() => resolve(value)),
      (error) => end(() => reject(error)),
    );
  });
}
