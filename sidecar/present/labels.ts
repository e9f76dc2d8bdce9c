// The words that every door uses. The cockpit runs this in the browser.
import type { TurnName } from "../protocol/events.js";
import type { Stance } from "../protocol/procedures/round/stances.js";
import type { ProcedureName } from "../protocol/setup.js";
import type { Status } from "../protocol/status.js";

export const PRIVATE = "🔒 Private";

export const STATUS_WORDS: Record<Status, string> = {
  preflight: "Waiting for your go",
  running: "In session",
  gated: "Waiting for your go",
  paused: "Paused",
  awaiting: "Waiting for you",
  waiting: "Waiting for a sleeping seat",
  interrupted: "Interrupted",
  halted: "Halted",
  ended: "Ended",
  closed: "Closed",
};

export const PROCEDURE_NAMES: Record<ProcedureName, string> = {
  round: "Round",
  parley: "Parley",
  mentor: "Mentor",
  review: "Document review",
  preparation: "Preparation",
};

/** `accepted` is never shown as a confirmation. */
export const STANCE_WORDS: Record<Stance["stance"], string> = {
  said: "said so itself",
  accepted: "no objection",
  disputed: "disputes it",
  unsure: "unsure",
};

/** The kinds whose `pass` only tells their turns apart. */
const UNNUMBERED: Record<string, string> = {
  ballot: "second ballot",
  synthesis: "draft of the answer",
  check: "check",
  revision: "revision",
  minutes: "minutes",
  verdict: "verdict",
};

/** Such as "review" or "review 2, asked again". */
export function turnTitle({ kind, pass, turn }: Pick<TurnName, "kind" | "pass" | "turn">): string {
  const title = UNNUMBERED[kind] ?? (pass > 1 ? `${kind} ${pass}` : kind);
  return turn.endsWith("/again") ? `${title}, asked again` : title;
}

export const capital = (words: string): string => words.charAt(0).toUpperCase() + words.slice(1);

const LISTS = {
  conjunction: new Intl.ListFormat("en-GB", { type: "conjunction" }),
  disjunction: new Intl.ListFormat("en-GB", { type: "disjunction" }),
};

export const listed = (words: readonly string[], type: keyof typeof LISTS = "conjunction"): string =>
  LISTS[type].format(words);

/** Anything that knows its seats: a round's set-up, or its view. */
export interface Seated {
  seats: readonly { key: string; name: string }[];
}

export const nameOf = ({ seats }: Seated, key: string): string =>
  seats.find((seat) => seat.key === key)?.name ?? capital(key);

export const namesOf = (seated: Seated, keys: readonly string[]): string =>
  listed([...new Set(keys)].map((key) => nameOf(seated, key)));
