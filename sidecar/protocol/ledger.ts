import type { Correction, Disposition, Failure, Outcome, Ruling } from "./events.js";
import { type Label, labelOf, type Participant } from "./setup.js";
import { actsOf, type Turn, type View } from "./state.js";

/** A seat's controlling position. In the public view a withheld chair's stands as WITHHELD. */
export interface Position {
  seat: string;
  name: string;
  disposition: Disposition | "UNCLASSIFIED" | "UNAVAILABLE" | "WITHHELD" | "PENDING" | "LEFT";
  /** Letters, or a version of the motion such as "motion v2". */
  supports: string[];
  label: Label;
  turn?: string;
  pass?: number;
  qualified?: boolean;
  /** Whose earlier words the review merely repeats. */
  repeats?: string;
  /** Why its latest turn failed, even if an earlier review still stands. */
  failure?: Failure;
}

export interface StatementCorrection extends Correction {
  seat: string;
  label: Label;
}

export interface Statement {
  letter: string;
  seat: string;
  turn: string;
  text: string;
  label: Label;
  /** The seats that endorse it, apart from its author. */
  supporters: string[];
  ownSupport: boolean;
  /** The other seats that call it the best. */
  bestBy: string[];
  /** They stand beside it wherever it is shown. */
  corrections: StatementCorrection[];
}

/** Something that waits for the operator's ruling. Public items are numbered 1, 2, and private ones P1, P2. */
export interface Item {
  id: string;
  seat: string;
  turn: string;
  kind: string;
  text: string;
  label: Label;
  /** The motion as this amendment would have it. */
  wording?: string;
  /** It rests on a quotation that is not in the text, so it is accepted only by its number. */
  unfounded?: boolean;
  ruling?: { ruling: Ruling; note?: string; wording?: string; label: Label };
}

export interface Tally {
  /** Each seat that was asked, with the number of its option, or why it has none. */
  choices: { seat: string; choice: number | "ABSTAIN" | "UNREADABLE" | "UNAVAILABLE" }[];
  /** Votes for each option, in the options' order. */
  counts: number[];
  /** The numbers of the options with the most votes. More than one is a tie. */
  leaders: number[];
}

export interface Standing {
  ledger: Position[];
  /** The ledger as it stood after each pass, to show who moved. */
  passes: Position[][];
  statements: Statement[];
  /** A motion's wording, version by version. */
  versions: string[];
  /** An amendment was accepted after the latest review, so no seat has been able to support it. */
  amended?: boolean;
  ballots?: { first: Tally; second?: Tally };
}

const NOT_READ: readonly string[] = ["UNCLASSIFIED", "UNAVAILABLE", "WITHHELD", "PENDING", "LEFT"];
export const isReadable = (position: Position): boolean => !NOT_READ.includes(position.disposition);

export const isDissent = (position: Position): boolean =>
  position.turn !== undefined && position.disposition !== "SUPPORT" && position.disposition !== "PASS";

export const isOpen = (item: Item): boolean => item.ruling === undefined || item.ruling.ruling === "defer";

/** A seat's position, given its turns from first to last: the latest review stands, and a later failure is noted. */
export function positionOf(
  seat: Participant,
  turns: readonly Turn[],
  supportsOf: (review: Turn) => string[],
): Position {
  const review = turns.findLast((turn) => turn.reply?.reading?.disposition);
  const failure = turns.at(-1)?.failure;
  const base = { seat: seat.key, name: seat.name, label: labelOf(turns), failure };
  const reading = review?.reply?.reading;
  if (!review || !reading?.disposition)
    return { ...base, disposition: failure ? "UNAVAILABLE" : "PENDING", supports: [] };
  const { disposition, qualified, repeats } = reading;
  const supports = disposition === "SUPPORT" ? supportsOf(review) : [];
  return { ...base, disposition, supports, turn: review.turn, pass: review.pass, qualified, repeats };
}

/** First match wins. `isCurrent` leaves out support for what has since been amended. */
export function outcomeOf(
  quorum: number,
  ledger: readonly Position[],
  items: readonly Item[],
  isCurrent: (position: Position) => boolean = () => true,
): Outcome {
  if (ledger.filter(isReadable).length < quorum) return "NO_QUORUM";
  if (items.some(isOpen)) return "DEFERRED";
  const voices = ledger.filter((position) => position.turn !== undefined && position.disposition !== "PASS");
  const shared = voices[0]?.supports.some((target) => voices.every((voice) => voice.supports.includes(target)));
  return voices.length >= 2 && shared && voices.every(isCurrent) ? "CONSENSUS" : "MIXED";
}

/** Gives each item its latest ruling that this view may see. */
export function withRulings(view: View, items: readonly Item[]): Item[] {
  const latest = new Map(actsOf(view, "ruled").map((act) => [act.item, act]));
  return items.map((item) => {
    const act = latest.get(item.id);
    if (!act) return item;
    const { ruling, note, wording, label } = act;
    return { ...item, ruling: { ruling, note, wording, label } };
  });
}

const RULED = { accept: "accepted", reject: "rejected", answer: "answered", defer: "deferred" } as const;
export const rulingWord = ({ ruling }: Item): string => (ruling ? RULED[ruling.ruling] : "not ruled on");
