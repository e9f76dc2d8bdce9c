import type { Outcome } from "../../events.js";
import { isOpen, type Position, type Standing } from "../../ledger.js";
import { standingTurn } from "../../procedure.js";
import { hasFirstRules, type Participant } from "../../setup.js";
import { isSettled, turnsOf, type View } from "../../state.js";
import { type Claim, claimsLedger, stands } from "./claims.js";
import { isUnresolved } from "./continuity.js";
import { type Packet, spanOf } from "./packets.js";
import { reviewPlan } from "./plan.js";
import { READING, readingOf, VERDICT } from "./readings.js";
import { packetsBegun } from "./stages.js";

/** `unreadable`: the seat got the packet, but nothing could be read in its reply. */
export type Sight = "read" | "unreadable" | "failed" | "not sent";

export function sightOf(view: View, seat: Participant, packet: Packet): Sight {
  const turn = standingTurn(view, READING, packet.number, seat.key);
  if (!turn?.reply) return turn?.failure ? "failed" : "not sent";
  return readingOf(turn).disposition === "UNCLASSIFIED" ? "unreadable" : "read";
}

/** Those that the operator has had read. The first rules held a trial of a few against the whole document. */
function packetsDue(view: View): Packet[] {
  const { packets } = reviewPlan(view.setup);
  return hasFirstRules(view.setup) ? packets : packets.slice(0, Math.max(1, packetsBegun(view)));
}

export const readAll = (view: View, seat: Participant): boolean =>
  packetsDue(view).every((packet) => sightOf(view, seat, packet) === "read");

/** A review's view of its round carries `review` too, for doors that draw the chapters and the claims ledger. */
export interface ReviewStanding extends Standing {
  review: { packets: { number: number; title: string; first: number; last: number }[]; claims: Claim[] };
}

/** One row for each seat over the whole review: it objects if it disputes any claim that stands. */
export function standingOf(view: View): ReviewStanding {
  const { claims } = claimsLedger(view);
  const standing = claims.filter(stands);
  const packets = reviewPlan(view.setup).packets.map((each) => ({
    number: each.number,
    title: each.title,
    ...spanOf(each),
  }));
  const ledger = view.setup.seats.map((seat) => positionOf(view, seat, standing));
  return { ledger, passes: [], statements: [], versions: [], review: { packets, claims } };
}

function positionOf(view: View, seat: Participant, claims: readonly Claim[]): Position {
  const turns = turnsOf(view, (turn) => turn.seat === seat.key && turn.kind !== VERDICT && isSettled(turn));
  const spoken = turns.filter((turn) => turn.reply);
  const last = spoken.findLast((turn) => readingOf(turn).disposition !== "UNCLASSIFIED");
  const failure = turns.at(-1)?.failure;
  const supports = claims.filter(({ supporters }) => supporters.includes(seat.key)).map(({ id }) => `claim ${id}`);
  const base = { seat: seat.key, name: seat.name, label: "public", supports, failure } as const;
  if (!last) return { ...base, disposition: spoken.length > 0 ? "UNCLASSIFIED" : failure ? "UNAVAILABLE" : "PENDING" };
  const objects = claims.some(({ disputes }) => disputes.some((step) => step.seat === seat.key));
  return {
    ...base,
    disposition: objects ? "OBJECTION" : supports.length > 0 ? "SUPPORT" : "PASS",
    turn: last.turn,
    pass: last.pass,
  };
}

/** As for a round, first match wins. The quorum must hold for every packet that was due. */
export function reviewOutcome(view: View): Outcome {
  const { seats, quorum } = view.setup;
  const sights = packetsDue(view).map((packet) => seats.map((seat) => sightOf(view, seat, packet)));
  if (sights.some((each) => each.filter((sight) => sight === "read").length < quorum)) return "NO_QUORUM";
  const claims = claimsLedger(view).claims.filter(stands);
  if (claims.some((claim) => isUnresolved(claim) || (claim.ruling && isOpen(claim)))) return "DEFERRED";
  const allAgreed = claims.every(({ status, evidence }) => status === "agreed" && evidence.found);
  return allAgreed && seats.length >= 2 && !sights.flat().includes("unreadable") ? "CONSENSUS" : "MIXED";
}
