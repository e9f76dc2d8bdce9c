import { Refusal } from "../../../../base/refusal.js";
import type { Reading } from "../../events.js";
import type { Item } from "../../ledger.js";
import { ask, type Call, type Procedure, type Step } from "../../procedure.js";
import { hasFirstRules } from "../../setup.js";
import { actsOf, type State, type Turn, turnsOf, type View } from "../../state.js";
import { claimsLedger, stands } from "./claims.js";
import { isUnresolved } from "./continuity.js";
import type { Packet } from "./packets.js";
import { expectedInput, reviewNotices, reviewPlan } from "./plan.js";
import { checkPrompt, readingPrompt } from "./prompts.js";
import { CROSS_CHECK, evidenceWords, READING, readReply } from "./readings.js";
import { checkersOf, firstTurn, packetsBegun, readersOf } from "./stages.js";
import { reviewOutcome, standingOf } from "./standing.js";
import { isVerdictOutdated, verdictAttempts, verdictCalls } from "./verdict.js";
import { REMINDER } from "./wording.js";

const reminder = ({ disposition }: Reading): string | undefined =>
  disposition === "UNCLASSIFIED" ? REMINDER : undefined;

function readings(state: State, packet: Packet): Call[] {
  const pass = packet.number;
  if (state.public.setup.seats.some(({ key }) => firstTurn(state.public, CROSS_CHECK, pass, key))) return [];
  return readersOf(state.public, pass).flatMap((seat) =>
    ask(state, seat, { kind: READING, pass, reminder, prompt: (view) => readingPrompt(view, seat, packet) }),
  );
}

function crossChecks(state: State, packet: Packet): Call[] {
  const pass = packet.number;
  const checkers = checkersOf(state.public, pass);
  if (checkers.length < 2 || claimsLedger(state.public).claims.at(-1)?.packet !== pass) return [];
  return checkers.flatMap((seat) =>
    ask(state, seat, { kind: CROSS_CHECK, pass, reminder, prompt: (view) => checkPrompt(view, seat, packet) }),
  );
}

/** The packet after which the operator asked for the report, unless they have since said to read on. */
function orderedEnd(view: View): number | undefined {
  const last = actsOf(view, "pass_ordered", "minutes_ordered").at(-1);
  return last?.type === "minutes_ordered" ? last.pass : undefined;
}

/** Disputes wait for the end, so that a book is not held up at every chapter. Rulings are taken at any time. */
function pauses(view: View): boolean {
  if (view.unattended || view.setup.pause !== "all" || orderedEnd(view) !== undefined) return false;
  return claimsLedger(view).claims.some((claim) => isUnresolved(claim) && !claim.ruling);
}

/** Each packet is a pass: every seat reads it alone, and then, if any claim was raised, judges all the claims. */
function next(state: State): Step {
  const view = state.public;
  const { packets } = reviewPlan(view.setup);
  for (const packet of packets.slice(Math.max(0, packetsBegun(view) - 1), orderedEnd(view))) {
    const place = `${packet.number} of ${packets.length}: ${packet.title}`;
    const reading = readings(state, packet);
    if (reading.length > 0) return { phase: `Reading ${place}`, calls: reading };
    // With every seat down, going on would only fail through the rest of the book. The packet can be retried.
    if (checkersOf(view, packet.number).length === 0) return { phase: "Report", rest: "end" };
    const checking = crossChecks(state, packet);
    if (checking.length > 0) return { phase: `Cross-check ${place}`, calls: checking };
  }
  const verdict = verdictCalls(state);
  if (verdict.length > 0) return { phase: "Verdict", calls: verdict };
  return pauses(view) ? { phase: "Rulings", rest: "rulings" } : { phase: "Report", rest: "end" };
}

function order(view: View, what: "pass" | "minutes"): number {
  const begun = packetsBegun(view);
  if (what === "minutes") return begun;
  if (begun < reviewPlan(view.setup).packets.length) return begun + 1;
  throw new Refusal("conflict", "The review has read every packet. Rule on its claims, or ask for the minutes.");
}

/** A verdict that nobody wrote, or a packet that no seat read: a late reading of any other would change the numbers of its claims. */
function retryable(view: View): Turn[] {
  const pass = packetsBegun(view);
  const attempts = verdictAttempts(view);
  if (checkersOf(view, pass).length > 0) return attempts.every(({ failure }) => failure) ? attempts : [];
  return turnsOf(view, (turn) => turn.kind === READING && turn.pass === pass && turn.status === "failed");
}

function items(view: View): Item[] {
  return claimsLedger(view)
    .claims.filter(stands)
    .map(({ id, seat, turn, status, text, evidence, label, ruling }) => ({
      id,
      seat,
      turn,
      kind: `${status.toUpperCase()} CLAIM`,
      text: `${text} ${evidenceWords(evidence)}`,
      label,
      unfounded: !evidence.found,
      ruling,
    }));
}

export const review: Procedure = {
  next,
  order,
  retryable,
  items,
  rewrites: isVerdictOutdated,
  notices: reviewNotices,
  read: readReply,
  outcome: reviewOutcome,
  standing: standingOf,
  forecast: (setup, seat) => ({
    calls: 2 * reviewPlan(setup).packets.length + Number(!hasFirstRules(setup) && seat === setup.seats.at(-1)),
    input: expectedInput(setup, seat),
  }),
};
