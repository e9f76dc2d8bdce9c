import { memoize } from "../../../../base/memoize.js";
import { type Item, withRulings } from "../../ledger.js";
import { folded } from "../../reply.js";
import { HUMAN, hasFirstRules } from "../../setup.js";
import { actsOf, type Turn, turnsOf, type View } from "../../state.js";
import type { Fact } from "./findings.js";
import { CROSS_CHECK, type Evidence, READING, readingOf } from "./readings.js";
import { isSameFinding } from "./repeats.js";
import { checkersOf, turnsIn } from "./stages.js";
import { middleWeight, type Weight } from "./weights.js";

/** One step in a claim's history. Raising or correcting a claim sets its wording, and supports that wording. */
export interface Step {
  seat: string;
  did: "raised" | "supported" | "disputed" | "corrected";
  words: string;
  evidence?: Evidence;
  weight?: Weight;
  /** The earlier claim of which the seat says that this one only repeats it. */
  sameAs?: string;
  order: number;
}

/** `agreed`: two or more seats support its present wording and none disputes it. `repeated`: it is an earlier claim again. */
export type ClaimStatus = "agreed" | "disputed" | "unconfirmed" | "withdrawn" | "repeated";

/** An item, so that the operator rules on it like any other. `text` and `evidence` are as last corrected. */
export interface Claim extends Item {
  packet: number;
  evidence: Evidence;
  history: Step[];
  /** The seats behind its present wording. Support for its author's earlier one does not carry over; a dispute does. */
  supporters: string[];
  disputes: Step[];
  status: ClaimStatus;
  /** As the seats that found it weigh it. */
  weight?: Weight;
  /** Set if it is `repeated`. */
  sameAs?: string;
}

/** Whether there is still something in it to rule on. */
export const stands = ({ status }: Claim): boolean => status !== "withdrawn" && status !== "repeated";

export interface Thread {
  label: string;
  text: string;
  packet: number;
  /** The packet of which at least half its readers said that it closes the thread. */
  closedIn?: number;
}

export interface ClaimsLedger {
  claims: Claim[];
  facts: { fact: Fact; packet: number }[];
  threads: Thread[];
}

type Raised = Pick<Claim, "id" | "seat" | "turn" | "packet" | "evidence" | "history">;

/** Built from public turns only, whoever asks. */
export const claimsLedger = memoize(build);

function build(view: View): ClaimsLedger {
  const byPacket: Turn[][] = [];
  for (const turn of turnsOf(view)) byPacket[turn.pass] = [...(byPacket[turn.pass] ?? []), turn];
  const isFirst = hasFirstRules(view.setup);
  const raised: Raised[] = [];
  const ledger: ClaimsLedger = { claims: [], facts: [], threads: [] };
  for (let packet = 1; packet < byPacket.length; packet++) {
    const stage = (kind: string): Turn[] =>
      turnsIn(view, kind, packet, byPacket[packet] ?? []).filter(({ label }) => label === "public");
    const readings = stage(READING);
    raise(raised, readings, isFirst);
    noteThreads(ledger.threads, readings, checkersOf(view, packet).length);
    ledger.facts.push(...readings.flatMap((turn) => readingOf(turn).facts ?? []).map((fact) => ({ fact, packet })));
    weigh(raised, stage(CROSS_CHECK));
  }
  for (const act of actsOf(view, "corrected", "ruled")) {
    const words = act.type === "corrected" ? act.text : act.wording;
    const step = { seat: HUMAN.key, did: "corrected", order: act.order } as const;
    if (words && act.label === "public") raised[Number(act.item) - 1]?.history.push({ ...step, words });
  }
  const claims = withRepeats(raised.map((claim) => settle(claim, isFirst)));
  ledger.claims = withRulings(view, claims).map(({ ruling }, index) => ({ ...(claims[index] as Claim), ruling }));
  return ledger;
}

/**
 * Seats that find the same fault in the same place raise one claim between them, and each can still object to its
 * wording in the cross-check. Two findings of one reply are two faults. The first rules join only the very same words.
 */
function raise(raised: Raised[], readings: readonly Turn[], isFirst: boolean): void {
  const known = new Map<string, Raised>();
  const order = Math.min(...readings.map((turn) => turn.order));
  for (const turn of readings) {
    const own = new Set<Raised>();
    for (const { claim: words, evidence, weight } of readingOf(turn).findings ?? []) {
      const { seat } = turn;
      const key = `${folded(words)}\n${folded(evidence.quotation)}\n${evidence.paragraph}`;
      const step: Step = { seat, did: "raised", words, evidence, weight, order };
      const isLike = (claim: Raised): boolean =>
        !own.has(claim) && claim.history.some((earlier) => isSameFinding(earlier, step));
      const same = known.get(key) ?? (isFirst ? undefined : raised.find(isLike));
      if (same) {
        own.add(same);
        if (same.history.every((earlier) => earlier.seat !== seat)) same.history.push({ ...step, did: "supported" });
        continue;
      }
      const history = [step];
      const claim = { id: String(raised.length + 1), seat, turn: turn.turn, packet: turn.pass, evidence, history };
      raised.push(claim);
      own.add(claim);
      known.set(key, claim);
    }
  }
}

/** Only its author corrects a claim: another seat's amendment disputes it. The others saw the wording as it was. */
function weigh(raised: readonly Raised[], checks: readonly Turn[]): void {
  const order = Math.min(...checks.map((turn) => turn.order));
  for (const turn of checks) {
    const { seat } = turn;
    const stances = readingOf(turn).stances ?? [];
    for (const { claim: id, disposition, words, evidence, sameAs } of new Map(
      stances.map((each) => [each.claim, each]),
    ).values()) {
      const claim = raised[Number(id) - 1];
      if (!claim || disposition === "PASS") continue;
      if (disposition === "SUPPORT") claim.history.push({ seat, did: "supported", words, sameAs, order });
      else if (disposition === "OBJECTION") claim.history.push({ seat, did: "disputed", words, order });
      else if (seat !== claim.seat)
        claim.history.push({ seat, did: "disputed", words: `It should read: ${words}`, order });
      else if (words || evidence) claim.history.push({ seat, did: "corrected", words, evidence, order: order + 0.5 });
    }
  }
}

function noteThreads(threads: Thread[], readings: readonly Turn[], readers: number): void {
  const closings = readings.flatMap((turn) => readingOf(turn).closed ?? []);
  for (const label of new Set(closings)) {
    const thread = threads[Number(label.slice(1)) - 1];
    if (thread && closings.filter((each) => each === label).length * 2 >= readers)
      thread.closedIn ??= readings[0]?.pass;
  }
  const opened = readings.flatMap((turn) =>
    (readingOf(turn).threads ?? []).map((text) => ({ text, packet: turn.pass })),
  );
  for (const thread of new Map(opened.map((each) => [each.text.toLowerCase(), each])).values()) {
    threads.push({ ...thread, label: `T${threads.length + 1}` });
  }
}

/** A claim is a repeat if its author or two seats say so. One that is disputed is not, or the dispute would be lost. */
function withRepeats(claims: readonly Claim[]): Claim[] {
  const all: Claim[] = [];
  for (const claim of claims) {
    const said = claim.history.filter(({ sameAs }) => sameAs);
    const isSure = ({ seat, sameAs }: Step): boolean =>
      seat === claim.seat || said.some((other) => other.seat !== seat && other.sameAs === sameAs);
    const named = all[Number(said.find(isSure)?.sameAs) - 1];
    const first = all[Number(named?.sameAs) - 1] ?? named;
    const repeats = first?.evidence.found && stands(first) && claim.disputes.length === 0;
    if (repeats && first.status !== "disputed" && !first.history.some(({ did }) => did === "corrected")) {
      first.supporters = [...new Set([...first.supporters, ...said.filter(isSure).map(({ seat }) => seat)])];
      if (first.supporters.length >= 2) first.status = "agreed";
    }
    all.push(repeats ? { ...claim, status: "repeated", sameAs: first.id } : claim);
  }
  return all;
}

function settle(claim: Raised, isFirst: boolean): Claim {
  const history = claim.history.toSorted((one, other) => one.order - other.order);
  const wordings = history.filter(({ did }) => did === "raised" || did === "corrected");
  // The operator's correction is the last word on a wording, and needs no new support.
  const since = history.findLastIndex((step) => wordings.includes(step) && (isFirst || step.seat !== HUMAN.key));
  const latest = [...new Map(history.map((step) => [step.seat, step])).values()].filter(
    ({ seat }) => seat !== HUMAN.key,
  );
  const disputes = latest.filter(({ did }) => did === "disputed");
  const supporters = latest
    .filter((step) => step.did !== "disputed" && history.indexOf(step) >= since)
    .map(({ seat }) => seat);
  const isWithdrawn = supporters.length === 0 && disputes.some(({ seat }) => seat === claim.seat);
  const undisputed = supporters.length >= 2 ? "agreed" : "unconfirmed";
  return {
    ...claim,
    kind: "CLAIM",
    label: "public",
    text: wordings.findLast(({ words }) => words)?.words ?? "",
    evidence: wordings.findLast(({ evidence }) => evidence)?.evidence ?? claim.evidence,
    weight: middleWeight(history.flatMap(({ weight }) => weight ?? [])),
    history,
    supporters,
    disputes,
    status: isWithdrawn ? "withdrawn" : disputes.length > 0 ? "disputed" : undisputed,
  };
}
