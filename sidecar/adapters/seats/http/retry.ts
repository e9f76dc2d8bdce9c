import { setTimeout as sleep } from "node:timers/promises";
import pRetry from "p-retry";
import type { CallContext } from "../../../clerk/ports/seat.js";
import { SeatError } from "../failure.js";

/** An overload lasts seconds, so a busy server that names no wait gets about 18 of them. */
const RETRIES = { busy: 5, failed: 2 };
const FIRST_WAIT_MS = 500;
/** The rest of the time that is left is for the answer. */
const WAITING_SHARE = 0.8;

/** Tries again after a failure that says it is worth it, while `untouched` holds and the deadline allows. */
export function withRetries<Result>(
  attempt: () => Promise<Result>,
  { signal, report, deadline }: CallContext,
  untouched: () => boolean = () => true,
): Promise<Result> {
  return pRetry(attempt, {
    retries: RETRIES.busy,
    // The server may say how long to wait, so the waiting is done here.
    minTimeout: 0,
    shouldRetry({ error, retriesConsumed }) {
      if (!(error instanceof SeatError && error.details.retry) || signal.aborted || !untouched()) return false;
      const { afterMs, busy } = error.details.retry;
      const waitMs = afterMs ?? FIRST_WAIT_MS * 2 ** retriesConsumed * (1 + Math.random() / 4);
      if (!busy && retriesConsumed >= RETRIES.failed) return false;
      if (waitMs > (deadline - performance.now()) * WAITING_SHARE) return false;
      const isLimit = error.cause === "throttled" || error.cause === "quota";
      const reason = isLimit ? "is limiting requests" : busy ? "is overloaded" : "failed";
      report({ type: "notice", text: `The server ${reason}; trying again in ${Math.ceil(waitMs / 1000)} s.` });
      return sleep(waitMs, true, { signal });
    },
  });
}
