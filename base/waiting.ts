/** Aborts with `signal`, or after a time. On Node 20 an `AbortSignal.timeout` inside `any` can be collected unfired. */
export function withDeadline(seconds: number, signal?: AbortSignal): AbortSignal {
  const deadline = new AbortController();
  const either = signal ? AbortSignal.any([signal, deadline.signal]) : deadline.signal;
  setTimeout(() => either.aborted || deadline.abort(), seconds * 1000).unref();
  return either;
}

/** Stops waiting after a time, and leaves the work running. */
export function within(milliseconds: number, work: Promise<void>): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, milliseconds);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Stops waiting when the signal says so, and leaves the work, which others may share, running. */
export function abortable<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
