import { counted } from "../../../base/text.js";
import { rulingWord } from "../../protocol/ledger.js";
import { standingTurn } from "../../protocol/procedure.js";
import { type Claim, claimsLedger, type Step } from "../../protocol/procedures/document-review/claims.js";
import { spanOf } from "../../protocol/procedures/document-review/packets.js";
import { reviewPlan, setAsideNotice } from "../../protocol/procedures/document-review/plan.js";
import { evidenceWords, readingOf } from "../../protocol/procedures/document-review/readings.js";
import { MOST_FAILURES, packetsBegun, readersOf } from "../../protocol/procedures/document-review/stages.js";
import { readAll, type Sight, sightOf } from "../../protocol/procedures/document-review/standing.js";
import { type Participant, participant } from "../../protocol/setup.js";
import { turnsOf, type View } from "../../protocol/state.js";
import { accounts, heardOf, outcomeLine, outcomeSection, RECORD_FOLD, warnings } from "../accounts.js";
import type { Reporter } from "../report.js";
import { type Block, foldOf, list, type Section, section, text } from "../sections.js";
import { quoteTurn } from "../turns.js";

type Shelf = "upheld" | "disputed" | "unconfirmed" | "unfounded" | "dropped";

/** Assembled by code alone: no model sums the review up, so none can smooth a disagreement away. */
export const reviewReport: Reporter = (view, outcome) => {
  const { claims, threads } = claimsLedger(view);
  const on = (shelf: Shelf): Claim[] => claims.filter((claim) => shelfOf(claim) === shelf);
  const lines = (shelf: Shelf): string[] => on(shelf).map((claim) => claimLine(view, claim));
  const readers = view.setup.seats.filter((seat) => readAll(view, seat)).length;
  const { seats } = view.setup;
  const summary = [progressOf(view), tallyOf(claims.length, (shelf) => on(shelf).length)].join(" ");
  const open = threads.filter(({ closedIn }) => closedIn === undefined);
  const sections = [
    ...warnings(view),
    ...section("Findings", [text(summary), ...list(lines("upheld"))]),
    ...section(
      "Disagreements",
      claims.filter(({ status }) => status === "disputed").flatMap((claim) => disagreement(view, claim)),
    ),
    ...section("Claims that no second seat confirmed", list(lines("unconfirmed"))),
    ...section("Claims whose quotation is not in the text", list(lines("unfounded")), { folded: true }),
    ...section("Who saw what", coverage(view), { folded: seats.every((seat) => readAll(view, seat)) }),
    ...section("Claims ledger", ledgerTable(view, claims), { folded: true }),
    ...corrections(view, claims),
    ...section("Threads left open", list(open.map((each) => `${titleOf(view, each.packet)}: ${each.text}`)), {
      folded: true,
    }),
    ...unreadable(view),
    ...foldOf(RECORD_FOLD, [...outcomeSection(outcomeLine(outcome, readers, seats.length)), ...accounts(view)]),
  ];
  return {
    headline: `Read to the end by ${heardOf(readers, seats.length)}`,
    answer: [summary, ...lines("upheld"), ...lines("disputed")].join("\n\n"),
    sections,
    actions: [],
  };
};

/** The operator's ruling outweighs the seats, and a quotation that is not there outweighs their agreement. */
function shelfOf({ status, evidence, ruling }: Claim): Shelf {
  if (ruling?.ruling === "accept") return "upheld";
  if (ruling?.ruling === "reject" || status === "withdrawn") return "dropped";
  if (!evidence.found) return "unfounded";
  return status === "agreed" ? "upheld" : status;
}

function progressOf(view: View): string {
  const { packets, chapters } = reviewPlan(view.setup);
  const name = view.setup.files[0]?.name;
  const next = packets.find((packet) =>
    view.setup.seats.every((seat) => ["failed", "not sent"].includes(sightOf(view, seat, packet))),
  );
  const unread = packets.filter((packet) => view.setup.seats.every((seat) => sightOf(view, seat, packet) !== "read"));
  if (!next && unread.length > 0) {
    return `${name} was sent to its end, but for ${unread.length} of its ${counted(packets.length, "packet")} NO reply could be read.`;
  }
  if (!next) return `The table read ${name} to its end: ${counted(chapters.length, "chapter")}.`;
  return `The table has read ${next.number - 1} of ${counted(packets.length, "packet")} of ${name}. It has NOT read from ¶${spanOf(next).first} (${next.title}) onwards.`;
}

function tallyOf(total: number, count: (shelf: Shelf) => number): string {
  const words: [Shelf, string][] = [
    ["upheld", "agreed or accepted"],
    ["disputed", "disputed"],
    ["unconfirmed", "not confirmed by a second seat"],
    ["unfounded", "without a quotation that is in the text"],
    ["dropped", "withdrawn or rejected"],
  ];
  const parts = words.filter(([shelf]) => count(shelf) > 0).map(([shelf, word]) => `${count(shelf)} ${word}`);
  return total === 0 ? "No claim was raised." : `The seats raised ${counted(total, "claim")}: ${parts.join(", ")}.`;
}

const titleOf = (view: View, packet: number): string => reviewPlan(view.setup).packets[packet - 1]?.title ?? "";

const namesOf = (view: View, seats: readonly string[]): string =>
  seats.map((seat) => participant(view.setup, seat).name).join(", ");

const secondersOf = (view: View, claim: Claim): string =>
  namesOf(
    view,
    claim.supporters.filter((seat) => seat !== claim.seat),
  );

const opponentsOf = (view: View, claim: Claim): string =>
  namesOf(
    view,
    claim.disputes.map(({ seat }) => seat),
  );

const isCorrected = ({ history }: Claim): boolean => history.some(({ did }) => did === "corrected");

const rulingOf = (claim: Claim): string => `${rulingWord(claim)}${claim.ruling?.note ? `: ${claim.ruling.note}` : ""}`;

/** A quotation may come from an earlier chapter than the packet that drew the claim. */
function chapterOf(view: View, { evidence, packet }: Claim): string {
  const { paragraph = 0 } = evidence;
  const holder = reviewPlan(view.setup).chapters.findLast(
    ({ paragraphs }) => (paragraphs[0]?.number ?? 0) <= paragraph,
  );
  return holder?.title ?? titleOf(view, packet);
}

function claimLine(view: View, claim: Claim): string {
  const [seconders, opponents] = [secondersOf(view, claim), opponentsOf(view, claim)];
  const voices = [
    `Raised by ${namesOf(view, [claim.seat])}`,
    isCorrected(claim) && "since corrected",
    seconders && `supported by ${seconders}`,
    opponents && `disputed by ${opponents}`,
    claim.ruling && `the operator ${rulingOf(claim)}`,
  ];
  return `Claim ${claim.id}, ${chapterOf(view, claim)}: ${claim.text} ${evidenceWords(claim.evidence)}. ${voices.filter(Boolean).join("; ")}.`;
}

function disagreement(view: View, claim: Claim): Block[] {
  const objections = claim.disputes.map(({ seat, words }): Block => {
    const by = `${namesOf(view, [seat])} disputes claim ${claim.id}`;
    return { type: "quote", by, text: words || "(It gave no reason.)", label: "public" };
  });
  return [text(claimLine(view, claim)), ...objections];
}

function ledgerTable(view: View, claims: readonly Claim[]): Block[] {
  const head = [
    "No.",
    "Claim",
    "Quotation",
    "Chapter",
    "Raised by",
    "Supported by",
    "Disputed by",
    "Standing",
    "Ruling",
  ];
  const rows = claims.map((claim) => [
    claim.id,
    claim.text,
    evidenceWords(claim.evidence),
    chapterOf(view, claim),
    namesOf(view, [claim.seat]),
    secondersOf(view, claim),
    opponentsOf(view, claim),
    claim.status,
    rulingOf(claim),
  ]);
  return rows.length > 0 ? [{ type: "table", head, rows }] : [];
}

function corrections(view: View, claims: readonly Claim[]): Section[] {
  const stepLine = ({ seat, did, words, evidence }: Step): string =>
    `${namesOf(view, [seat])} ${did} it${words ? `: ${words}` : "."} ${evidence ? evidenceWords(evidence) : ""}`;
  const corrected = claims.filter(isCorrected);
  const blocks = corrected.flatMap(({ id, history }) => [text(`Claim ${id}:`), ...list(history.map(stepLine))]);
  return section("History of corrected claims", blocks, { folded: true });
}

function coverage(view: View): Block[] {
  const sights: Sight[] = ["read", "unreadable", "failed", "not sent"];
  const head = ["Seat", "Read", "Saw, but its reply could not be read", "Its call failed", "Not sent"];
  const rows = view.setup.seats.map((seat) => [seat.name, ...sights.map((sight) => rangesOf(view, seat, sight))]);
  const stillAsked = readersOf(view, packetsBegun(view));
  const dropped = view.setup.seats.filter((seat) => !stillAsked.includes(seat));
  return [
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
function unreadable(view: View): Section[] {
  const stands = turnsOf(view, (turn) => readingOf(turn).disposition === "UNCLASSIFIED").filter(
    (turn) => standingTurn(view, turn.kind, turn.pass, turn.seat) === turn,
  );
  const blocks = stands.map((turn) =>
    quoteTurn(turn, `${namesOf(view, [turn.seat])}, ${turn.kind} of ${titleOf(view, turn.pass)}`),
  );
  return section("Replies that could not be read", blocks, { folded: true });
}
