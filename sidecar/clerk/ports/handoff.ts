import type { Outcome } from "../../protocol/events.js";
import type { Action } from "../../protocol/procedures/round/inventions.js";

/** What leaves on the operator's word: the public view, and so the chair's part only once it is released. */
export interface Handoff {
  id: string;
  agenda: string;
  outcome: Outcome;
  /** Markdown: the answer, the dissents and the to-do list. */
  decree: string;
  actions: Action[];
}

/** Carries a handoff to the places that the config names. */
export interface HandoffSender {
  targets: readonly string[];
  /** Gives the receiver's reply, if any, and rejects if the delivery failed. */
  deliver(target: string, handoff: Handoff, signal: AbortSignal): Promise<string | undefined>;
}
