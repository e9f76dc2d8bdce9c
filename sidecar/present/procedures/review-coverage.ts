// How much of its document a review has read, and which seat saw what.
import { counted } from "../../../base/text.js";
import { standingTurn } from "../../protocol/procedure.js";
import { spanOf } from "../../protocol/procedures/document-review/packets.js";
import { reviewPlan, setAsideNotice } from "../../protocol/procedures/document-review/plan.js";
import { readingOf } from "../../protocol/procedures/document-review/readings.js";
import { MOST_FAILURES, packetsBegun, readersOf } from "../../protocol/procedures/document-review/stages.js";
import { type Sight, sightOf } from "../../protocol/procedures/document-review/standing.js";
import type { Participant } from "../../protocol/setup.js";
import { turnsOf, type View } from "../../protocol/state.js";
import { nameOf } from "../labels.js";
import { type Block, type Section, section, text } from "../sections.js";
import { quoteTurn } from "../turns.js";

export const packetTitle = (view: View, packet: number): string =>
  reviewPlan(view.setup).packets[packet - 1]?.title ?? "";

/** What no seat has read, if anything. */
export function unreadWords(view: View): string | undefined {
  const { packets } = reviewPlan(view.setup);
  const name = view.setup.files[0]?.name;
  const next = packets.find((packet) =>
    view.setup.seats.every((seat) => ["failed", "not sent"].includes(sightOf(view, seat, packet))),
  );
  const unread = packets.filter((packet) => view.setup.seats.every((seat) => sightOf(view, seat, packet) !== "read"));
  if (!next && unread.length > 0) {
    return `${name} was sent to its end, but for ${unread.length} of its ${counted(packets.length, "part")} NO reply could be read.`;
  }
  if (!next) return undefined;
  return `The table has read ${next.number - 1} of ${counted(packets.length, "part")} of ${name}. It has NOT read from ¶${spanOf(next).first} (${next.title}) onwards.`;
}

export function coverage(view: View): Block[] {
  const sights: Sight[] = ["read", "unreadable", "failed", "not sent"];
  const head = ["Seat", "Read", "Saw, but its reply could not be read", "Its call failed", "Not sent"];
  const rows = view.setup.seats.map((seat) => [seat.name, ...sights.map((sight) => rangesOf(view, seat, sight))]);
  const stillAsked = readersOf(view, packetsBegun(view));
  const dropped = view.setup.seats.filter((seat) => !stillAsked.includes(seat));
  const whole = `The table read ${view.setup.files[0]?.name} to its end: ${counted(reviewPlan(view.setup).chapters.length, "chapter")}.`;
  return [
    text(unreadWords(view) ?? whole),
    { type: "table", head, rows },
    ...dropped.map(({ name }) =>
      text(`${name} was not called again after it failed ${MOST_FAILURES} packets in a row.`),
    ),
    ...view.setup.seats.flatMap((seat) => cutNotice(view, seat)),
    ...setAsideNotice(reviewPlan(view.setup).setAside).map(text),
  ];
}

function cutNotice(view: View, { key, name }: Participant): Block[] {
  const cut = turnsOf(view, (turn) => turn.seat === key && turn.reply?.cut === true).length;
  return cut > 0
    ? [text(`A length cap cut ${name} short in ${counted(cut, "turn")}, so it may have had more to say.`)]
    : [];
}

function rangesOf(view: View, seat: Participant, sight: Sight): string {
  const ranges: { first: number; last: number; packet: number }[] = [];
  for (const packet of reviewPlan(view.setup).packets) {
    if (sightOf(view, seat, packet) !== sight) continue;
    const before = ranges.at(-1);
    const first = before?.packet === packet.number - 1 ? ranges.pop()?.first : undefined;
    ranges.push({ first: first ?? spanOf(packet).first, last: spanOf(packet).last, packet: packet.number });
  }
  return ranges.map(({ first, last }) => (first === last ? `¶${first}` : `¶${first}–${last}`)).join(", ");
}

/** They may still hold a finding, so they are shown as they came. */
export function unreadable(view: View): Section[] {
  const stands = turnsOf(view, (turn) => readingOf(turn).disposition === "UNCLASSIFIED").filter(
    (turn) => standingTurn(view, turn.kind, turn.pass, turn.seat) === turn,
  );
  const blocks = stands.map((turn) =>
    quoteTurn(turn, `${nameOf(view.setup, turn.seat)}, ${turn.kind} of ${packetTitle(view, turn.pass)}`),
  );
  return section("Replies that could not be read", blocks, { folded: true });
}
