import type { Standing, Tally } from "../../protocol/ledger.js";
import { standingTurn } from "../../protocol/procedure.js";
import { countCast } from "../../protocol/procedures/round/ballot.js";
import { ranked } from "../../protocol/procedures/round/standing.js";
import { currentPass, seatsOf } from "../../protocol/procedures/round/statements.js";
import type { View } from "../../protocol/state.js";
import { nameOf } from "../labels.js";
import type { Sides } from "../ledger.js";
import { type Block, list, table } from "../sections.js";
import { quoteTurn, withMarks } from "../turns.js";

type Ballots = NonNullable<Standing["ballots"]>;

const winnerOf = ({ leaders }: Tally): number | undefined => (leaders.length === 1 ? leaders[0] : undefined);

const secondBallotOf = (view: View, seat: string) => standingTurn(view, "ballot", currentPass(view), seat);

export function ballotSides(view: View, ballot: Tally): Sides {
  const names = (test: (choice: Tally["choices"][number]["choice"]) => boolean): string[] =>
    ballot.choices.filter(({ choice }) => test(choice)).map(({ seat }) => nameOf(view.setup, seat));
  const [leader] = ballot.leaders;
  return {
    inFavour: names((choice) => choice === leader),
    against: names((choice) => typeof choice === "number" && choice !== leader),
    others: [
      ...names((choice) => choice === "ABSTAIN").map((name) => `${name} abstains`),
      ...names((choice) => choice === "UNREADABLE").map((name) => `${name} was unclear`),
    ],
    heard: countCast(ballot),
    seats: seatsOf(view).length,
  };
}

/** The best-supported opening that argued for the winner or, if none did, the fullest ballot cast for it. */
export function winnersCase(view: View, { statements }: Standing, { first, second }: Ballots): Block[] {
  const ballot = second ?? first;
  const winner = winnerOf(ballot);
  const votersIn = ({ choices }: Tally): string[] =>
    choices.filter(({ choice }) => choice === winner).map(({ seat }) => seat);
  const { best } = ranked(
    statements.filter(({ seat, turn }) => votersIn(first).includes(seat) && view.turns.get(turn)?.kind === "opening"),
  );
  const length = (turn: ReturnType<typeof secondBallotOf>): number => turn?.reply?.text.length ?? 0;
  const turn = best
    ? view.turns.get(best.turn)
    : votersIn(ballot)
        .map((seat) => secondBallotOf(view, seat))
        .sort((a, b) => length(b) - length(a))[0];
  if (!turn?.reply) return [];
  const words = withMarks(view.setup, turn.reply.text, best?.corrections ?? []);
  return [quoteTurn(turn, `The case for it, by ${nameOf(view.setup, turn.seat)}`, words)];
}

/** The second ballots that no sole leader won, in their seats' own words. In a tie, that is every vote. */
export function outvoted(view: View, ballot: Tally): Block[] {
  return ballot.choices.flatMap(({ seat, choice }) => {
    const turn = secondBallotOf(view, seat);
    if (!turn || choice === winnerOf(ballot) || choice === "ABSTAIN" || choice === "UNAVAILABLE") return [];
    const vote =
      choice === "UNREADABLE" ? "cast an unreadable ballot" : `voted for "${view.setup.options[choice - 1]}"`;
    return [quoteTurn(turn, `${nameOf(view.setup, seat)} ${vote}`)];
  });
}

export function ballotBlocks(view: View, { first, second }: Ballots): Block[] {
  const { setup } = view;
  const word = (choice: number | string | undefined): string =>
    typeof choice === "number" ? (setup.options[choice - 1] ?? "") : (choice ?? "");
  const rows = seatsOf(view).flatMap(({ key, name }) => {
    const [before, after] = [first, second].map((ballot) => ballot?.choices.find(({ seat }) => seat === key)?.choice);
    const moved = typeof before === "number" && typeof after === "number" && before !== after;
    return before || after ? [[name, word(before), word(after), moved ? "moved" : ""]] : [];
  });
  const counts = setup.options.map(
    (option, index) => `${option}: ${first.counts[index]}, then ${second?.counts[index] ?? "not yet cast"}`,
  );
  return [...list(counts), ...table(["Seat", "First ballot", "Second ballot", "Change"], rows)];
}
