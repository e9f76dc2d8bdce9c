// A review's result: one seat's verdict, then the findings, the disputes and the count, which code alone assembles.
import { counted, paragraphs } from "../../../base/text.js";
import { rulingWord } from "../../protocol/ledger.js";
import { type Claim, claimsLedger, type Step } from "../../protocol/procedures/document-review/claims.js";
import { reviewPlan } from "../../protocol/procedures/document-review/plan.js";
import { type Group, groupOf, placeOf, rankedClaims } from "../../protocol/procedures/document-review/ranking.js";
import { evidenceWords } from "../../protocol/procedures/document-review/readings.js";
import { packetsBegun } from "../../protocol/procedures/document-review/stages.js";
import { readAll } from "../../protocol/procedures/document-review/standing.js";
import { verdictAttempts, verdictOf } from "../../protocol/procedures/document-review/verdict.js";
import { HUMAN } from "../../protocol/setup.js";
import type { View } from "../../protocol/state.js";
import { accounts, heardOf, outcomeLine, outcomeSection, RECORD_FOLD, warnings } from "../accounts.js";
import { capital, nameOf, namesOf } from "../labels.js";
import { blockMarkdown } from "../markdown.js";
import type { Reporter } from "../report.js";
import { type Block, byline, foldOf, list, notices, section, text } from "../sections.js";
import { CUT_SHORT } from "../turns.js";
import { coverage, packetTitle, unreadable, unreadWords } from "./review-coverage.js";

const claimsIn = (view: View, group: Group): Claim[] => rankedClaims(view).filter((claim) => groupOf(claim) === group);

export const reviewReport: Reporter = (view, outcome) => {
  const { setup } = view;
  const { claims, threads } = claimsLedger(view);
  const lines = (group: Group): Block[] => list(claimsIn(view, group).map((claim) => findingLine(view, claim)));
  const under = (title: string, blocks: Block[]): Block[] =>
    blocks.length > 0 ? [{ type: "heading", text: title }, ...blocks] : [];
  const readers = setup.seats.filter((seat) => readAll(view, seat)).length;
  const isBegunInPart = packetsBegun(view) < reviewPlan(setup).packets.length;
  const headline = `Read ${isBegunInPart ? "in part" : "to the end"} by ${heardOf(readers, setup.seats.length)}`;
  const verdict = verdictOf(view);
  const answer: Block[] = [
    verdict?.reply ? { type: "prose", text: verdict.reply.text } : text(tallyOf(view)),
    ...under("Findings, weightiest first", lines("upheld")),
    ...under("Found by one model, and confirmed by no other", lines("unconfirmed")),
  ];
  const about = verdict
    ? `Verdict by ${nameOf(setup, verdict.seat)}, not checked. ${headline}. ${tallyOf(view)}`
    : `${headline}.`;
  const open = threads.filter(({ closedIn }) => closedIn === undefined);
  const folded = { folded: true };
  return {
    headline,
    answer: paragraphs(...answer.map(blockMarkdown)),
    writer: verdict?.seat,
    actions: [],
    sections: [
      ...warnings(view),
      ...notices(cautions(view)),
      ...section("Answer", answer, { role: "answer" }),
      ...byline(text(about)),
      ...section(
        "Disputes",
        rankedClaims(view).flatMap((claim) => disputeBlocks(view, claim)),
        { role: "dissent" },
      ),
      ...section("Claims whose quotation is not in the text", lines("unfounded"), folded),
      ...section(
        "Who says what, claim by claim",
        claims.flatMap((claim) => historyBlocks(view, claim)),
        folded,
      ),
      ...section(
        "Threads that the text leaves open",
        list(open.map((each) => `${packetTitle(view, each.packet)}: ${each.text}`)),
        folded,
      ),
      ...unreadable(view),
      ...foldOf(RECORD_FOLD, [
        ...outcomeSection(outcomeLine(outcome, readers, setup.seats.length)),
        ...section("Who saw what", coverage(view)),
        ...accounts(view),
      ]),
    ],
  };
};

function cautions(view: View): string[] {
  const verdict = verdictOf(view);
  const attempts = verdictAttempts(view);
  const failed = attempts.some(({ reply }) => reply) ? undefined : attempts.findLast(({ failure }) => failure);
  const thinned = view.setup.seats.filter((seat) => !readAll(view, seat)).map(({ key }) => key);
  const unread = unreadWords(view);
  return [
    unread,
    !unread && thinned.length > 0 && `${namesOf(view.setup, thinned)} gave no reading of some of the text.`,
    failed && `No ${verdict ? "new " : ""}verdict could be written. ${failed.failure?.message}`,
    verdict?.reply?.cut && `The verdict was ${CUT_SHORT}.`,
    verdict && attempts.length === 0 && "The verdict is from before the last parts were read.",
  ].filter((line) => typeof line === "string");
}

/** A claim that only repeats another is not counted. */
function tallyOf(view: View): string {
  const words: [Group, string][] = [
    ["upheld", "agreed or accepted"],
    ["disputed", "disputed"],
    ["unconfirmed", "unconfirmed"],
    ["unfounded", "quoting words that are not in the text"],
    ["dropped", "withdrawn or rejected"],
  ];
  const counts = words.map(([group, word]) => ({ word, count: claimsIn(view, group).length }));
  const total = counts.reduce((sum, { count }) => sum + count, 0);
  const parts = counts.filter(({ count }) => count > 0).map(({ word, count }) => `${count} ${word}`);
  return total === 0 ? "No fault was found in what was read." : `${counted(total, "finding")}: ${parts.join(", ")}.`;
}

const rulingOf = (claim: Claim): string =>
  `you ${rulingWord(claim)} it${claim.ruling?.note ? `: ${claim.ruling.note}` : ""}`;

function findingLine(view: View, claim: Claim): string {
  const { id, weight, text: words, evidence, supporters, history } = claim;
  const repeats = claimsLedger(view).claims.filter(({ sameAs }) => sameAs === id);
  const places = [...new Set([claim, ...repeats].map((each) => placeOf(view, each)))].join(" and ");
  const about = [
    `item ${id}`,
    supporters.length > 0 && `backed by ${namesOf(view.setup, supporters)}`,
    history.some(({ seat }) => seat === HUMAN.key) && "since reworded by you",
    claim.ruling && rulingOf(claim),
  ];
  const quotation = evidence.found ? `“${evidence.quotation}”` : evidenceWords(evidence);
  return `${weight ? `${capital(weight)}. ` : ""}${places}: ${words} ${quotation} (${about.filter(Boolean).join("; ")})`;
}

/** A dispute outlives the ruling that accepts its claim, which then stands among the findings. */
function disputeBlocks(view: View, claim: Claim): Block[] {
  const group = groupOf(claim);
  if (group !== "disputed" && group !== "upheld") return [];
  const objections = claim.disputes.map(({ seat, words }): Block => {
    const by = `${nameOf(view.setup, seat)} disputes item ${claim.id}`;
    return { type: "quote", by, text: words || "(It gave no reason.)", label: "public" };
  });
  return group === "disputed" ? [text(`Disputed: ${findingLine(view, claim)}`), ...objections] : objections;
}

function historyBlocks(view: View, claim: Claim): Block[] {
  const stepLine = ({ seat, did, words, evidence }: Step): string =>
    `${nameOf(view.setup, seat)} ${did} it${words ? `: ${words}` : "."} ${evidence ? evidenceWords(evidence) : ""}`;
  const status = claim.sameAs ? `the same as item ${claim.sameAs}` : claim.status;
  const title = `Item ${claim.id}, ${placeOf(view, claim)}: ${status}${claim.ruling ? `; ${rulingOf(claim)}` : ""}`;
  return [{ type: "heading", text: title }, ...list(claim.history.map(stepLine))];
}
