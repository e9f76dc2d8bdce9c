// Each seat's record over the user's own rounds. All of it is the seats' account of each other: nobody knows the truth.
import { isRefusal } from "../../base/refusal.js";
import type { RoundList } from "../clerk/round-list.js";
import type { SeatRecord, Stats } from "../present/stats.js";
import { withoutMarks } from "../present/turns.js";
import type { RoundView, SeatView } from "../present/view.js";
import { isReadable, type Statement } from "../protocol/ledger.js";
import { fateOf, mendsOf } from "../protocol/procedures/round/mends.js";
import { HUMAN } from "../protocol/setup.js";

const SUMMED = [
  "rounds",
  "missing",
  "reviewed",
  "backed",
  "corrected",
  "corrections",
  "upheld",
  "wrote",
  "calls",
  "seconds",
  "tokens",
] as const;

/** Another seat made the same correction, or wrote it into the answer. A seat cannot bear itself out. */
function isUpheld({ answer, writer }: RoundView, { corrections }: Statement, seat: string): boolean {
  const isShared = mendsOf(corrections).some(({ seats }) => seats.includes(seat) && seats.length > 1);
  const own = corrections.filter((correction) => correction.seat === seat);
  return isShared || (Boolean(writer) && writer !== seat && fateOf(withoutMarks(answer ?? ""), own).made.length > 0);
}

function recordOf(view: RoundView, { key, name, model, spent, state }: SeatView): SeatRecord {
  const turns = view.turns.filter(({ seat }) => seat === key);
  const answered = turns.filter(({ reply }) => reply);
  const isReviewed = view.form === "question" && view.ledger.some((each) => each.seat !== key && isReadable(each));
  const own = view.statements.filter(({ seat, label }) => isReviewed && seat === key && label === "public");
  const faulted = view.statements.filter(
    ({ seat, corrections }) => seat !== key && corrections.some((correction) => correction.seat === key),
  );
  const milliseconds = answered.map(({ started = "", ended = "" }) => Date.parse(ended) - Date.parse(started) || 0);
  return {
    seat: key,
    name,
    model,
    rounds: 1,
    missing: Number(state === "left" || turns.some(({ failure }) => failure)),
    reviewed: Number(own.length > 0),
    backed: Number(own.some(({ supporters }) => supporters.length > 0)),
    corrected: Number(own.some(({ corrections }) => corrections.some(({ seat }) => seat !== key))),
    corrections: faulted.length,
    upheld: faulted.filter((statement) => isUpheld(view, statement, key)).length,
    wrote: Number(view.writer === key),
    calls: answered.length,
    seconds: milliseconds.reduce((sum, each) => sum + each, 0) / 1000,
    tokens: spent.input + spent.output,
    cost: spent.cost,
  };
}

const recordsOf = (view: RoundView): SeatRecord[] =>
  view.seats
    .filter(({ key, state }) => key !== HUMAN.key && (state === "left" || view.turns.some(({ seat }) => seat === key)))
    .map((seat) => recordOf(view, seat));

/** A seat that was given another model starts a new record. Each keeps the name that it had last. */
function merged(records: readonly SeatRecord[]): SeatRecord[] {
  const totals = new Map<string, SeatRecord>();
  for (const record of records) {
    const id = JSON.stringify([record.seat, record.model]);
    const total = totals.get(id);
    if (total) {
      for (const figure of SUMMED) total[figure] += record[figure];
      if (record.cost !== undefined) total.cost = (total.cost ?? 0) + record.cost;
    } else totals.set(id, { ...record });
  }
  return [...totals.values()].sort((one, other) => other.rounds - one.rounds);
}

/** Reads the listed rounds one at a time. Those in the vault stay shut, and a damaged one is counted and passed over. */
export async function statsOf(
  { total, rounds }: RoundList,
  viewOf: (id: string) => Promise<RoundView>,
): Promise<Stats> {
  const records: SeatRecord[][] = [];
  const left_out = { vault: 0, damaged: 0, older: total - rounds.length };
  for (const { id, procedure, status, vault } of rounds) {
    if (status === "damaged") left_out.damaged++;
    else if (procedure !== "round" || status === "preflight" || status === "running") continue;
    else if (vault) left_out.vault++;
    else {
      try {
        records.push(recordsOf(await viewOf(id)));
      } catch (error) {
        if (!isRefusal(error)) throw error;
        if (error.code !== "not_found") left_out.damaged++;
      }
    }
  }
  return {
    version: 1,
    rounds: records.filter(({ length }) => length > 0).length,
    left_out,
    seats: merged(records.flat()),
  };
}
