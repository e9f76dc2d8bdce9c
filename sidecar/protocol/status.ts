// The cockpit runs this in the browser, so it imports nothing.
export type Status =
  /** Nothing has been sent. It waits for GO. */
  | "preflight"
  | "running"
  /** In step mode: the next prompts are on show, and wait for GO. */
  | "gated"
  /** For rulings, or by PAUSE. */
  | "paused"
  /** For the operator's own turn, or an answer that they relay. */
  | "awaiting"
  /** For a sleeping seat to wake. */
  | "waiting"
  /** By a crash. Going on takes GO. */
  | "interrupted"
  /** By STOP or the budget. It can go on with its finished turns. */
  | "halted"
  | "ended"
  | "closed";

/** A halted round has not ended: it can go on. */
export const hasEnded = (status: Status): status is "ended" | "closed" => status === "ended" || status === "closed";
