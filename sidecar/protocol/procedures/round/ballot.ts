import { oneLine } from "../../../../base/text.js";
import type { Outcome, Reading } from "../../events.js";
import { type Item, isOpen, type Standing, type Tally } from "../../ledger.js";
import { standingTurn } from "../../procedure.js";
import { objectSchema, WORDS_SCHEMA } from "../../prompt.js";
import { hasFirstRules, type Participant, type Setup } from "../../setup.js";
import { isSettled, type View } from "../../state.js";
import { currentPass, seatsOf } from "./statements.js";

export const optionsList = (setup: Setup): string =>
  `The options:\n${setup.options.map((option, index) => `${index + 1}. ${oneLine(option)}`).join("\n")}`;

export const choiceForm = (seat: Participant): string =>
  seat.constrained
    ? 'Reply in JSON: "choice" is the number of one option, or ABSTAIN, and "reason" says why.'
    : 'Begin your reply with the line "CHOICE: " and the number of one option, or "CHOICE: ABSTAIN". Then say why.';

export function choiceSchema(setup: Setup): Record<string, unknown> {
  const choices = [...setup.options.map((_, index) => String(index + 1)), "ABSTAIN"];
  return objectSchema({ choice: { type: "string", enum: choices }, reason: WORDS_SCHEMA });
}

/** Where the options are themselves numbers, a bare number can mean two of them, so the words are asked for too. */
export const choiceReminder =
  (setup: Setup) =>
  (reading: Reading): string | undefined => {
    const what = hasFirstRules(setup) ? "the number" : "the number and the words";
    return reading.choice === "UNREADABLE"
      ? `Your choice could not be read. Give ${what} of exactly one option first.`
      : undefined;
  };

function tally(view: View, kind: string, pass: number): Tally {
  const choices = seatsOf(view).flatMap(({ key }): Tally["choices"] => {
    const turn = standingTurn(view, kind, pass, key);
    return isSettled(turn) ? [{ seat: key, choice: turn?.reply?.reading?.choice ?? "UNAVAILABLE" }] : [];
  });
  const counts = view.setup.options.map((_, index) => choices.filter(({ choice }) => choice === index + 1).length);
  const most = Math.max(1, ...counts);
  return { choices, counts, leaders: counts.flatMap((count, index) => (count === most ? [index + 1] : [])) };
}

export function ballotsOf(view: View): NonNullable<Standing["ballots"]> {
  const second = tally(view, "ballot", currentPass(view));
  return { first: tally(view, "opening", 0), second: second.choices.length > 0 ? second : undefined };
}

export const countCast = ({ choices }: Tally): number =>
  choices.filter(({ choice }) => choice !== "UNREADABLE" && choice !== "UNAVAILABLE").length;

/** An abstention yields as a PASS does. An unreadable ballot does not: it blocks a consensus. */
export function ballotOutcome(quorum: number, ballot: Tally, items: readonly Item[]): Outcome {
  if (countCast(ballot) < quorum) return "NO_QUORUM";
  if (items.some(isOpen)) return "DEFERRED";
  const voices = ballot.choices.filter(({ choice }) => choice !== "ABSTAIN" && choice !== "UNAVAILABLE");
  return voices.length >= 2 && Math.max(...ballot.counts) === voices.length ? "CONSENSUS" : "MIXED";
}

export function resultOf(setup: Setup, { leaders, counts, choices }: Tally): string {
  const names = leaders.map((number) => `"${setup.options[number - 1]}"`);
  const votes = `${Math.max(...counts)} of ${choices.length} ballots`;
  if (names.length === 0) return "No option has a vote.";
  return names.length > 1
    ? `A tie between ${names.join(" and ")}, each with ${votes}.`
    : `${names[0]} leads with ${votes}.`;
}
