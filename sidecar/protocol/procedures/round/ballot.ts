import { oneLine } from "../../../../base/text.js";
import type { Outcome, Reading } from "../../events.js";
import { type Item, isOpen, type Standing, type Tally } from "../../ledger.js";
import { standingTurn } from "../../procedure.js";
import { objectSchema, WORDS_SCHEMA } from "../../prompt.js";
import { type Block, list, quoteTurn, type Section, section, text } from "../../report.js";
import { type Participant, participant, type Setup } from "../../setup.js";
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

export const choiceReminder = (reading: Reading): string | undefined =>
  reading.choice === "UNREADABLE"
    ? "Your choice could not be read. Give the number of exactly one option first."
    : undefined;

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

/** The second ballots that no sole leader won, in their seats' own words. In a tie, that is every vote. */
export function outvoted(view: View, { choices, leaders }: Tally): Block[] {
  const winner = leaders.length === 1 ? leaders[0] : undefined;
  return choices.flatMap(({ seat, choice }) => {
    const turn = standingTurn(view, "ballot", currentPass(view), seat);
    if (!turn || choice === winner || choice === "ABSTAIN" || choice === "UNAVAILABLE") return [];
    const vote = choice === "UNREADABLE" ? "an unreadable ballot" : `voted for "${view.setup.options[choice - 1]}"`;
    return [quoteTurn(view, turn, `${participant(view.setup, seat).name}: ${vote}`)];
  });
}

export function ballotSection(view: View, { first, second }: NonNullable<Standing["ballots"]>): Section[] {
  const { setup } = view;
  const word = (choice: number | string | undefined): string =>
    typeof choice === "number" ? (setup.options[choice - 1] ?? "") : (choice ?? "");
  const rows = seatsOf(view).flatMap(({ key }) => {
    const [before, after] = [first, second].map((ballot) => ballot?.choices.find(({ seat }) => seat === key)?.choice);
    const moved = typeof before === "number" && typeof after === "number" && before !== after;
    return before || after ? [[participant(setup, key).name, word(before), word(after), moved ? "moved" : ""]] : [];
  });
  const counts = setup.options.map(
    (option, index) => `${option}: ${first.counts[index]}, then ${second?.counts[index] ?? "not yet cast"}`,
  );
  const blocks: Block[] = [
    text(`${second ? "Second" : "First"} ballot: ${resultOf(setup, second ?? first)}`),
    ...list(counts),
    { type: "table", head: ["Seat", "First ballot", "Second ballot", "Change"], rows },
  ];
  return section("Ballot", blocks, { label: view.audience === "operator" && view.withheld ? "private" : "public" });
}
