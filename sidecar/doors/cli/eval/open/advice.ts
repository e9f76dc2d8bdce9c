// What to do about a score, in plain words. Only an interval that leaves out zero is called a gain or a loss.
import { counted } from "../../../../../base/text.js";
import { listed } from "../../../../present/labels.js";
import type { Depth } from "../../../../protocol/setup.js";
import { percent, points } from "../report.js";
import type { Comparison, OpenScore, SeatScore } from "./score.js";

/** A gain that is shown to be under this share is not worth a table's calls. */
const SLIGHT = 0.05;
/** Past this share of unreadable replies, a row says more about their form than about their truth. */
const MUCH_UNREADABLE = 0.1;

const range = ({ interval }: Comparison): string => `${interval.map(points).join(" to ")} points`;

function onTable({ alone }: OpenScore, { seat_name: name, table }: SeatScore): string {
  if (alone.every((seat) => seat.table.shown === "gain"))
    return `Keep the table: it beat every seat alone, and ${name}, the best, by ${range(table)}.`;
  if (table.shown === "loss") return `Ask ${name} alone: the table did worse (${range(table)}).`;
  if (table.interval[1] <= SLIGHT)
    return `${name} alone is as good, for one call: the table gains ${points(table.interval[1])} points at most.`;
  return `These questions cannot tell the table from ${name} alone, its best seat (${range(table)}). Four times as many would halve that range.`;
}

function onWriter({ seat, seat_name: name, leads, wrote, questions, right }: SeatScore): string | false {
  if (!leads)
    return right > 0 && `No seat is shown to be the best writer. ${name} scored as high as any, which may be chance.`;
  const step =
    wrote === questions ? "It already does." : `Set "writer: ${seat}" on the table, unless it is a chair with memory.`;
  return `${name} should write: it beat every other seat. ${step}`;
}

function onSeats({ alone, best }: OpenScore): string | false {
  const idle = alone.filter(({ seat, only_right }) => seat !== best && only_right.count === 0);
  const [first] = idle;
  if (!first) return false;
  const names = listed(idle.map(({ seat_name }) => seat_name));
  const most = first.only_right.interval[1];
  const step =
    most <= SLIGHT ? "Try the table with one such seat fewer" : "That is too few questions to drop a seat on";
  return (
    `${names} added no right answer that the other seats lacked, in ${counted(first.questions, "question")}. ${step}: ` +
    `a seat could still do so on up to ${percent(most)} of questions, and its reviews may help.`
  );
}

function onDepth({ depths, answer }: OpenScore, depth: Depth): string[] {
  const other = depth === "quick" ? "full" : "quick";
  if (depths.length === 0) return [`To learn which depth pays, run the same command with --depth ${other}.`];
  return depths.map((row) => {
    const calls = [answer, row].map((each) => (each.calls / each.questions).toFixed(0));
    const facts = `(${range(row.table)} for ${depth}, at ${calls[0]} calls against ${calls[1]})`;
    if (row.table.shown === "neither")
      return `Neither ${depth} nor ${row.depth} is shown to be right more often ${facts}.`;
    return `${row.table.shown === "gain" ? `Depth ${depth} pays over ${row.depth}` : `Depth ${row.depth} beat ${depth}`} ${facts}.`;
  });
}

function onRival({ rival }: OpenScore, { seat_name: name }: SeatScore): string | undefined {
  if (!rival) return undefined;
  const verdict = { gain: "beat", loss: "did worse than", neither: "is not shown to differ from" }[rival.table.shown];
  return `For the same number of calls, the table ${verdict} a vote among ${name}'s own answers (${range(rival.table)}).`;
}

function onCheck({ planted }: OpenScore): string | undefined {
  if (!planted) return undefined;
  return planted.caught.interval[0] > planted.right_faulted.interval[1]
    ? "The check is worth heeding: it faults wrong answers more often than right ones."
    : "These questions do not show that the check faults wrong answers more often than right ones.";
}

export function adviceOf(score: OpenScore, depth: Depth): string[] {
  const best = score.alone.find(({ seat }) => seat === score.best);
  if (!best) return [];
  const unsure = [...score.alone, score.answer].filter(
    ({ unreadable, unavailable, questions }) => unreadable + unavailable > questions * MUCH_UNREADABLE,
  );
  const caution =
    unsure.length > 0 &&
    `Take care with ${listed(unsure.map(({ name }) => `"${name}"`))}: over one reply in ten was missing or had no final ` +
      "answer that could be read, and those do not count as right.";
  return [
    caution,
    onTable(score, best),
    onRival(score, best),
    onWriter(best),
    onSeats(score),
    ...onDepth(score, depth),
    onCheck(score),
  ].flatMap((line) => line || []);
}
