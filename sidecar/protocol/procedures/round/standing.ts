import { memoize } from "../../../../base/memoize.js";
import type { Outcome } from "../../events.js";
import { isDissent, outcomeOf, type Position, positionOf, type Standing, type Statement } from "../../ledger.js";
import { standingTurn } from "../../procedure.js";
import { HUMAN } from "../../setup.js";
import { actsOf, isSettled, type Turn, turnsOf, type View } from "../../state.js";
import { ballotOutcome, ballotsOf } from "./ballot.js";
import {
  currentPass,
  humanIsSeated,
  isAmendedSinceReview,
  itemsOf,
  openingOf,
  PRIVATE_LETTER,
  seatsOf,
  statementsOf,
  versionsOf,
} from "./statements.js";

const motionTarget = (version: number): string => `motion v${version}`;

export const standingOf = memoize(makeStanding);

function makeStanding(view: View): Standing {
  const lettered = statementsOf(view);
  const versions = versionsOf(view);
  const chairOpening = openingOf(view, view.setup.chair ?? "")?.reply?.text;
  const chairLetter = lettered.findLast(({ seat, text }) => seat === view.setup.chair && text === chairOpening)?.letter;

  const supportsOf = (review: Turn): string[] => {
    const letters = review.reply?.reading?.endorses ?? [];
    if (letters.length > 0) return letters.map((letter) => (letter === PRIVATE_LETTER && chairLetter) || letter);
    return versions.length > 0 ? [motionTarget(versions.filter(({ order }) => order < review.order).length)] : [];
  };
  const seats = seatsOf(view);
  const ledgerAfter = (last: number): Position[] =>
    seats.map((seat) => {
      const reviews = Array.from({ length: last }, (_, index) => standingTurn(view, "review", index + 1, seat.key));
      const turns = [openingOf(view, seat.key), ...reviews].filter((turn): turn is Turn => isSettled(turn));
      const position = positionOf(seat, turns, supportsOf);
      if (seat === HUMAN && !humanIsSeated(view))
        return { ...position, failure: undefined, disposition: position.turn ? position.disposition : "LEFT" };
      const hidden = view.audience === "public" && view.withheld && seat.key === view.setup.chair && !position.turn;
      return hidden ? { ...position, disposition: "WITHHELD" } : position;
    });

  const passes = Array.from({ length: currentPass(view) }, (_, index) => ledgerAfter(index + 1));
  const ledger = passes.at(-1) ?? ledgerAfter(0);
  const readingOf = ({ turn = "" }: Position) => view.turns.get(turn)?.reply?.reading;
  const corrections = turnsOf(view, (turn) => standingTurn(view, turn.kind, turn.pass, turn.seat) === turn).flatMap(
    ({ seat, label, reply }) =>
      (reply?.reading?.corrections ?? []).map((correction) => ({ ...correction, seat, label })),
  );
  const statements = lettered.map(({ order: _, ...statement }) => {
    const backers = ledger.filter(({ supports }) => supports.includes(statement.letter)).map(({ seat }) => seat);
    return {
      ...statement,
      supporters: backers.filter((seat) => seat !== statement.seat),
      ownSupport: backers.includes(statement.seat),
      bestBy: ledger.flatMap((each) =>
        each.seat !== statement.seat && readingOf(each)?.best === statement.letter ? each.seat : [],
      ),
      corrections: corrections.filter(({ letter }) => letter === statement.letter),
    };
  });
  const ballots = view.setup.form === "ballot" ? ballotsOf(view) : undefined;
  const amended = isAmendedSinceReview(view);
  return { ledger, passes, statements, versions: versions.map(({ text }) => text), amended, ballots };
}

export function roundOutcome(view: View): Outcome {
  const standing = standingOf(view);
  const items = itemsOf(view);
  if (view.setup.depth === "quick" && currentPass(view) === 0 && standing.statements.length > 0) return "UNREVIEWED";
  if (standing.ballots?.second) return ballotOutcome(view.setup.quorum, standing.ballots.second, items);
  const amended = versionsOf(view).at(-1)?.order ?? 0;
  const isCurrent = ({ turn }: Position): boolean => (view.turns.get(turn ?? "")?.order ?? 0) > amended;
  // Support for an amendment that has since been taken back agrees on nothing.
  const stands = (target: string): boolean =>
    target === motionTarget(standing.versions.length) || standing.statements.some(({ letter }) => letter === target);
  const anyWithdrawn = actsOf(view, "withdrawn").length > 0;
  const ledger = standing.ledger.map((each) =>
    anyWithdrawn ? { ...each, supports: each.supports.filter(stands) } : each,
  );
  return outcomeOf(view.setup.quorum, ledger, items, isCurrent);
}

const support = (statement: Statement): number => statement.supporters.length + Number(statement.ownSupport);

/** Best first: by support, then by support from others, then by BEST. Those that are level keep their letters' order. */
export function ranked(statements: readonly Statement[]): { best?: Statement; level: Statement[] } {
  const compare = (a: Statement, b: Statement): number =>
    support(b) - support(a) || b.supporters.length - a.supporters.length || b.bestBy.length - a.bestBy.length;
  const [best, ...others] = statements.toSorted(compare);
  return { best, level: best ? others.filter((other) => compare(best, other) === 0) : [] };
}

/** What the seats are counted for or against: the motion as it stands, or else the best-supported public statement. */
export function targetOf(view: View): string | undefined {
  const { statements, versions, ledger } = standingOf(view);
  const best = ranked(statements.filter(({ label }) => label === "public")).best?.letter;
  if (versions.length === 0) return best;
  const motion = motionTarget(versions.length);
  const isBacked = ledger.some(({ supports }) => supports.includes(motion));
  return !isBacked && roundOutcome(view) === "CONSENSUS" ? best : motion;
}

/** The seats that object, ask for something, could not be read, have a "but", or back something else. */
export function dissentersOf(view: View): Position[] {
  const { ledger, ballots, amended } = standingOf(view);
  // Once the seats have voted again, their ballots say which side they are on.
  // And support for a motion is no dissent from a later wording that the seat never saw.
  const takesSides =
    !ballots?.second && !(amended && view.setup.form === "motion") && roundOutcome(view) !== "CONSENSUS";
  const target = targetOf(view) ?? "";
  const backsAnother = ({ disposition, supports }: Position): boolean =>
    takesSides && disposition === "SUPPORT" && !supports.includes(target);
  return ledger.filter((position) => isDissent(position) || backsAnother(position) || position.qualified);
}
