import { LIMITS } from "../../../../base/limits.js";
import { Refusal } from "../../../../base/refusal.js";
import { ask, type Call, type Procedure, type Step, turnId, viewFor } from "../../procedure.js";
import { HUMAN, type Participant, participant, type Setup } from "../../setup.js";
import { actsOf, isSettled, type PublicView, type State, turnsOf, type View } from "../../state.js";
import { choiceReminder } from "./ballot.js";
import { catchUp, follows, retryable } from "./catching-up.js";
import { draftOf, editionOf, hasWriter, isOutdated, textsOf } from "./editions.js";
import { inLoadOrder } from "./load-order.js";
import { isChairBehind, minutesNumber } from "./minutes.js";
import { ballotPrompt, minutesPrompt, openingPrompt, reviewPrompt, reviewReminder } from "./prompts.js";
import { read } from "./readers.js";
import { bestStatement } from "./results.js";
import { roundOutcome, standingOf } from "./standing.js";
import {
  currentPass,
  hasStatements,
  humanIsSeated,
  itemsOf,
  reviewsAreIn,
  seatsOf,
  sitsOut,
  statementsOf,
} from "./statements.js";
import { checks, isModel, revision, synthesis } from "./writing.js";

const hasBegun = (view: View, stage: string): boolean => turnsOf(view, (turn) => turn.stage === stage).length > 0;

/** Whether the round waits for the operator. After a ruling it does, since they may want another pass. */
function pauses(view: View): boolean {
  const last = actsOf(view, "pass_ordered", "minutes_ordered", "ruled").at(-1);
  if (view.unattended || last?.type === "minutes_ordered") return false;
  if (last?.type === "ruled") return true;
  const { pause } = view.setup;
  return itemsOf(view).some(
    ({ ruling, kind }) =>
      !ruling && (pause === "all" || (pause === "clarifications" && kind === "REQUEST FOR CLARIFICATION")),
  );
}

function speakers(view: PublicView): Participant[] {
  return humanIsSeated(view) ? [...view.setup.seats, HUMAN] : view.setup.seats;
}

function openings(state: State): Call[] {
  // Someone who sits down after the docket has gone out has no opening: they could not give it unseen.
  const tooLate = (seat: Participant): boolean =>
    seat === HUMAN && (hasBegun(state.public, "review/1") || hasBegun(state.public, "synthesis/1"));
  return speakers(state.public)
    .filter((seat) => !tooLate(seat))
    .flatMap((seat) =>
      ask(state, seat, {
        kind: "opening",
        pass: 0,
        prompt: (view) => openingPrompt(view, seat),
        reminder: choiceReminder(state.public.setup),
      }),
    );
}

function reviews(state: State, pass: number): Call[] {
  if (pass === 0 || !hasStatements(state.public)) return [];
  return speakers(state.public)
    .filter((seat) => !sitsOut(viewFor(state, seat.key), seat.key, pass))
    .flatMap((seat) =>
      ask(state, seat, {
        kind: "review",
        pass,
        prompt: (view) => reviewPrompt(view, seat, pass),
        reminder: (reading) => reviewReminder(state.public, reading),
      }),
    );
}

function secondBallot(state: State, pass: number): Call[] {
  if (state.public.setup.form !== "ballot" || !hasStatements(state.public)) return [];
  if (pauses(state.public) && !hasBegun(state.public, `ballot/${pass}`)) return [];
  return speakers(state.public).flatMap((seat) =>
    ask(state, seat, {
      kind: "ballot",
      pass,
      prompt: (view) => ballotPrompt(view, seat, pass),
      reminder: choiceReminder(state.public.setup),
    }),
  );
}

/** Where the table has a writer the chair writes no answer, and at `quick` it speaks only to give its private note. */
function minutes(state: State): Call[] {
  const { setup, withheld } = state.public;
  if (!setup.chair || statementsOf(state.operator).length === 0 || (setup.depth === "quick" && !withheld)) return [];
  const chair = participant(setup, setup.chair);
  const answer = hasWriter(state.public)
    ? (textsOf(state.public).at(-1) ?? bestStatement(state.public))?.text
    : undefined;
  return ask(state, chair, {
    kind: "minutes",
    pass: minutesNumber(viewFor(state, chair.key)),
    prompt: (view) => minutesPrompt(view, chair, answer),
  });
}

/** A stage waits only for the public turns before it. A withheld chair follows at its own pace, a turn at a time. */
function next(state: State): Step {
  const pass = currentPass(state.public);
  const stages: [string, () => Call[]][] = [
    ["Openings", () => openings(state)],
    [pass > 1 ? `Review, pass ${pass}` : "Review", () => reviews(state, pass)],
    ["Second ballot", () => secondBallot(state, pass)],
    ["Writing the answer", () => synthesis(state)],
    ["Checking the answer", () => checks(state)],
    ["Revising the answer", () => revision(state)],
  ];
  let chair: { phase: string; calls: Call[] } | undefined;
  for (const [phase, due] of stages) {
    const calls = due();
    const own = calls.filter(({ label }) => label === "private");
    if (own.length > 0) chair ??= { phase, calls: own };
    const others = calls.filter(({ label }) => label === "public");
    if (others.length > 0) return { phase, calls: inLoadOrder(state.public, [...(chair?.calls ?? []), ...others]) };
  }
  if (chair) return chair;
  if (pauses(state.operator)) return { phase: "Rulings", rest: "rulings" };
  const calls = minutes(state);
  return calls.length > 0 ? { phase: "Minutes", calls } : { phase: "Minutes", rest: "end" };
}

function order(view: View, what: "pass" | "minutes"): number {
  const pass = currentPass(view);
  if (!hasStatements(view))
    throw new Refusal("conflict", "No seat has given a statement, so there is nothing to go on with.");
  const begun = hasBegun(view, `review/${pass}`);
  if (what === "minutes" && !begun) return Math.max(0, pass - 1);
  if (pass > 0 && !reviewsAreIn(view, pass))
    throw new Refusal("conflict", 'This pass is not finished. Say "go" to finish it first.');
  if (what === "minutes") return pass;
  if (pass >= LIMITS.passes) {
    throw new Refusal(
      "too_large",
      `A round has at most ${LIMITS.passes} review passes. Go to the minutes, or ask anew.`,
    );
  }
  return pass + 1;
}

function mustHaveAnswer(view: PublicView, seat?: string): void {
  const draft = draftOf(view, editionOf(view).number);
  if (!draft)
    throw new Refusal("conflict", 'No seat has written an answer to check. Ask the question with "full:" before it.');
  const byHand = seatsOf(view).filter((each) => !isModel(each) && each.key !== draft.turn.seat);
  if (seat !== undefined && !byHand.some(({ key }) => key === seat))
    throw new Refusal(
      "invalid",
      `Only a relay seat or the seated operator checks on request, and "${seat}" is neither.`,
    );
}

function forecast(
  { depth, form, chair, seats, writer }: Setup,
  seat: Participant,
  withheld: boolean,
): { calls: number } {
  const isPublic = (each: Participant): boolean => !(withheld && each.key === chair);
  const models = seats.filter((each) => isPublic(each) && isModel(each));
  const merges = seats.filter(isPublic).length > 1;
  if (depth === "quick") {
    const writes = merges && seat.key === (writer ?? (models.find(({ key }) => key !== chair) ?? models[0])?.key);
    return { calls: 1 + Number(writes || !isPublic(seat)) };
  }
  const writesOrChecks = depth === "full" && merges && (models.includes(seat) || seat.key === writer);
  return { calls: 2 + Number(form === "ballot" || writesOrChecks) + Number(seat.key === chair) };
}

export const round: Procedure = {
  next,
  read,
  order,
  retryable,
  catchUp,
  follows,
  isChairBehind,
  mustHaveAnswer,
  forecast,
  outcome: roundOutcome,
  standing: standingOf,
  items: itemsOf,
  rewrites: isOutdated,
  isBlind: (view) =>
    humanIsSeated(view) &&
    turnsOf(view, ({ kind }) => kind !== "opening").length === 0 &&
    !isSettled(view.turns.get(turnId("opening", 0, HUMAN.key))),
};
