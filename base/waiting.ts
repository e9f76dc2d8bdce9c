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
