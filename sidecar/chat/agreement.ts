import type { Caller } from "../clerk/callers.js";
import type { RoundView } from "../present/view.js";
import { digest } from "./links.js";
import { warningsOf } from "./preflight.js";

/** All that a preflight asks consent for, as hashes: who reads, who is called and where, each file and each warning. */
export function termsOf(view: RoundView, caller: Caller): string[] {
  const seats = view.seats.map(({ key, kind, model, destination, local, chair }) => [
    key,
    kind,
    model,
    destination,
    local,
    chair,
  ]);
  const terms = [[caller, view.procedure, view.memory, view.budget, seats], ...view.files, ...warningsOf(view)];
  // A note that the other seats lack is asked about each time.
  if (view.unseen_note) terms.push(view.unseen_note);
  // A quick round costs least, so any agreement covers it.
  return [...terms, ...(view.depth === "quick" ? [] : [view.depth])].map((term) => digest(JSON.stringify(term)));
}

/** Whether a follow-up asks for nothing beyond what was agreed. */
export function isCovered(agreed: readonly string[], view: RoundView, caller: Caller): boolean {
  return termsOf(view, caller).every((term) => agreed.includes(term));
}
