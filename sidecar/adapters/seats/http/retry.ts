import { setTimeout as sleep } from "node:timers/promises";
import type { CallContext } from "../../../clerk/ports/seat.js";
import { SeatError } from "../failure.js";

const ATTEMPTS = 3;
const FIRST_WAIT_MS = 400;

/** Tries again after a failure that says it is worth it, for as long as `untouched` holds. */
export async function withRetries<Result>(
  attempt: () => Promise<Result>,
  { signal, report }: CallContext,
  untouched: () => boolean = () => true,
): Promise<Result> {
  for (let count = 1; ; count++) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof SeatError && error.details.retry)) throw error;
      if (count === ATTEMPTS || signal.aborted || !untouched()) throw error;
      const waitMs = error.details.retry.afterMs ?? FIRST_WAIT_MS * 2 ** (count - 1) * (1 + Math.random() / 4);
      const reason = error.cause === "throttled" ? "The server is limiting requests" : "The server failed";
      report({ type: "notice", text: `${reason}; trying again in ${Math.ceil(waitMs / 1000)} s.` });
      await sleep(waitMs, undefined, { signal });
    }
  }
}
