import type { Caller } from "../clerk/callers.js";
import type { RoundView } from "../present/view.js";
import { digest } from "./links.js";
import { warningsOf } from "./preflight.js";

interface Term {
  hash: string;
  /** How it is named where it is new. */
  name: string;
}

const term = (value: unknown, name: string): Term => ({ hash: digest(JSON.stringify(value)), name });

function tableTerm(view: RoundView, caller: Caller): Term {
  const seats = view.seats.map(({ key, kind, model, destination, local, chair }) => [
    key,
    kind,
    model,
    destination,
    local,
    chair,
  ]);
  return term([caller, view.procedure, view.memory, view.budget, seats], "the seats, the limits or the kind of round");
}

const fileTerms = ({ files }: RoundView): Term[] => files.map((file) => term(file, file.name));

/** All that a preflight asks consent for: who reads, who is called and where, each file and each warning. */
function allTerms(view: RoundView, caller: Caller): Term[] {
  return [
    tableTerm(view, caller),
    ...fileTerms(view),
    ...warningsOf(view).map((warning) => term(warning, "a warning below")),
    // A note that the other seats lack is asked about each time.
    ...(view.unseen_note ? [term(view.unseen_note, "the chair's note")] : []),
    // A quick round costs least, so any agreement covers it.
    ...(view.depth === "quick" ? [] : [term(view.depth, `the depth, ${view.depth}`)]),
  ];
}

export const termsOf = (view: RoundView, caller: Caller): string[] => allTerms(view, caller).map(({ hash }) => hash);

/** The names of what a follow-up asks for beyond what was agreed. */
export function beyond(agreed: readonly string[], view: RoundView, caller: Caller): string[] {
  return [...new Set(allTerms(view, caller).flatMap(({ hash, name }) => (agreed.includes(hash) ? [] : name)))];
}

/** Files stay in a thread, so those that were sent to the agreed seats are not asked about again. */
export function withFilesSent(agreed: readonly string[], view: RoundView, caller: Caller): string[] {
  const sent = agreed.includes(tableTerm(view, caller).hash) ? fileTerms(view) : [];
  return [...new Set([...agreed, ...sent.map(({ hash }) => hash)])];
}
