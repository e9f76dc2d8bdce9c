import { LIMITS } from "../../../../base/limits.js";
import { Refusal } from "../../../../base/refusal.js";
import { readDisposition } from "../../disposition.js";
import type { Reading } from "../../events.js";
import { ask, type Call, type Procedure, type Step, viewFor } from "../../procedure.js";
import { HUMAN, type Participant, participant } from "../../setup.js";
import { actsOf, type PublicView, type State, type Turn, turnsOf, type View } from "../../state.js";
import { choiceReminder } from "./ballot.js";
import { draftProse } from "./chair-draft.js";
import { readChoice } from "./choice.js";
import { editionOf, minutesTurn, roundReport } from "./minutes.js";
import { ballotPrompt, minutesPrompt, openingPrompt, reviewPrompt, reviewReminder } from "./prompts.js";
import { repeatedTurn } from "./repeats.js";
import { standingOf } from "./standing.js";
import { currentPass, humanIsSeated, itemsOf, reviewsAreIn, sitsOut, statementsOf } from "./statements.js";

const hasBegun = (view: View, stage: string): boolean => turnsOf(view, (turn) => turn.stage === stage).length > 0;

const hasStatements = (view: View): boolean => statementsOf(view).some(({ label }) => label === "public");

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
  const tooLate = (seat: Participant): boolean => seat === HUMAN && hasBegun(state.public, "review/1");
  return speakers(state.public)
    .filter((seat) => !tooLate(seat))
    .flatMap((seat) =>
      ask(state, seat, {
        kind: "opening",
        pass: 0,
        prompt: (view) => openingPrompt(view, seat),
        reminder: choiceReminder,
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
      reminder: choiceReminder,
    }),
  );
}

function minutes(state: State): Call[] {
  const { setup } = state.public;
  if (!setup.chair || statementsOf(state.operator).length === 0) return [];
  const chair = participant(setup, setup.chair);
  return ask(state, chair, {
    kind: "minutes",
    pass: editionOf(viewFor(state, chair.key)),
    prompt: (view) => minutesPrompt(view, chair),
  });
}

/** A stage waits only for the public turns before it. A withheld chair follows at its own pace, a turn at a time. */
function next(state: State): Step {
  const pass = currentPass(state.public);
  const stages: [string, () => Call[]][] = [
    ["Openings", () => openings(state)],
    [pass > 1 ? `Review, pass ${pass}` : "Review", () => reviews(state, pass)],
    ["Second ballot", () => secondBallot(state, pass)],
  ];
  let chair: { phase: string; calls: Call[] } | undefined;
  for (const [phase, due] of stages) {
    const calls = due();
    const own = calls.filter(({ label }) => label === "private");
    if (own.length > 0) chair ??= { phase, calls: own };
    const others = calls.filter(({ label }) => label === "public");
    if (others.length > 0) return { phase, calls: [...(chair?.calls ?? []), ...others] };
  }
  if (chair) return chair;
  if (pauses(state.operator)) return { phase: "Rulings", rest: "rulings" };
  const calls = minutes(state);
  return calls.length > 0 ? { phase: "Minutes", calls } : { phase: "Minutes", rest: "end" };
}

function read(view: View, turn: Turn, raw: string): { text: string; reading?: Reading } {
  if (turn.kind === "minutes") return { text: draftProse(raw) };
  if (turn.kind !== "review")
    return view.setup.form === "ballot" ? readChoice(view.setup.options, raw) : { text: raw.trim() };
  const { text, reading } = readDisposition(raw);
  const letters = statementsOf(view).map(({ letter }) => letter);
  const endorses = reading.endorses?.filter((letter) => letters.includes(letter));
  return { text, reading: { ...reading, endorses, repeats: repeatedTurn(view, turn, reading.reason ?? text) } };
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

/** The chair's part of the minutes, or the openings if the review never began for want of any. */
function retryable(view: View): Turn[] {
  const turns = hasStatements(view) ? [minutesTurn(view)] : turnsOf(view, (turn) => turn.kind === "opening");
  return turns.filter((turn): turn is Turn => turn?.status === "failed");
}

export const round: Procedure = {
  next,
  read,
  order,
  retryable,
  report: roundReport,
  standing: standingOf,
  items: itemsOf,
  forecast: (setup, seat) => ({ calls: 2 + Number(setup.form === "ballot") + Number(seat.key === setup.chair) }),
};
