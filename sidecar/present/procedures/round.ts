// A round's result: any notices, the answer, one line about it with the disputes, and three folds.
import { paragraphs } from "../../../base/text.js";
import type { Outcome } from "../../protocol/events.js";
import { type Item, isOpen, rulingWord, type Standing } from "../../protocol/ledger.js";
import { answerOf } from "../../protocol/procedures/round/answer.js";
import { resultOf } from "../../protocol/procedures/round/ballot.js";
import { isSame, noteWords, standsAlone } from "../../protocol/procedures/round/chair-draft.js";
import { hasResolved, hasWriter, isInAnswer } from "../../protocol/procedures/round/editions.js";
import { type ChairPart, chairPart } from "../../protocol/procedures/round/minutes.js";
import { dissentersOf, ranked, roundOutcome, standingOf, targetOf } from "../../protocol/procedures/round/standing.js";
import { itemsOf } from "../../protocol/procedures/round/statements.js";
import { labelOf } from "../../protocol/setup.js";
import { actsOf, type PublicView, turnsOf, type View } from "../../protocol/state.js";
import { accounts, heardOf, outcomeLine, outcomeSection, RECORD_FOLD, warnings } from "../accounts.js";
import { nameOf, namesOf } from "../labels.js";
import { headlineOf, ledgerSection, type Sides, sidesOf } from "../ledger.js";
import { quoted } from "../markup.js";
import type { Reporter } from "../report.js";
import {
  answerSection,
  type Block,
  byline,
  foldOf,
  notices,
  type Report,
  type Section,
  section,
  text,
} from "../sections.js";
import { CUT_SHORT, correctionBlocks, turnBlocks, withMarks } from "../turns.js";
import { bylineWords, correctedBlocks, disputeBlocks, pointsSection } from "./answer.js";
import { ballotBlocks, ballotSides, outvoted, winnersCase } from "./ballot.js";
import { chairLists, flagged, noteSections, quoteChair } from "./chair.js";
import { byLabel, dissentSections, itemSections } from "./dissent.js";

const UNREVIEWED = "An amendment was accepted after the last review. It takes another pass for any seat to support it.";

/** What a question, a motion or a ballot puts first. `below` follows the dissent. */
type Lead = Pick<Report, "answer" | "writer" | "points" | "errors"> & {
  sections: Section[];
  below?: Section[];
  folds?: Section[];
};

function questionLead(view: PublicView, count: string | undefined): Lead {
  const answer = answerOf(view);
  if (!answer) return { answer: "No seat gave a statement.", sections: answerSection("No seat gave a statement.") };
  const { writer, errors } = answer;
  const points = answer.points.map((point) => {
    const marked = withMarks(view.setup, point.text, answer.corrections);
    return marked === point.text ? point : { ...point, marked };
  });
  const words = withMarks(view.setup, answer.text, answer.corrections);
  const cautions = [
    ...(answer.cut ? [`This answer was ${CUT_SHORT}.`] : []),
    ...(answer.earlier ? ["This answer is from before the last pass or ruling: it could not be written again."] : []),
  ];
  return {
    answer: words,
    writer,
    points,
    errors,
    sections: [
      ...notices(cautions),
      ...answerSection(words),
      ...byline(text([bylineWords(view, answer), count].filter(Boolean).join(" ")), ...disputeBlocks(view, answer)),
    ],
    below: section("Corrected", correctedBlocks(view, answer), { role: "dissent" }),
    folds: pointsSection(view, points),
  };
}

function motionLead(view: View, { versions, statements, ledger }: Standing, headline: string): Lead {
  const motion = quoted(versions.at(-1) ?? "");
  const title = versions.length > 1 ? `The motion as amended (version ${versions.length})` : "The motion";
  const agreed = statements.find(({ letter }) => letter === targetOf(view));
  if (!agreed) {
    const answer = paragraphs(`**${title}: ${headline}.**`, motion);
    return { answer, sections: [...answerSection(answer, labelOf(ledger))] };
  }
  const answer = withMarks(view.setup, agreed.text, agreed.corrections);
  const about = `${headline} on this answer by ${nameOf(view.setup, agreed.seat)}. That is no vote for the motion.`;
  return {
    answer,
    writer: agreed.seat,
    sections: [
      ...answerSection(answer, agreed.label),
      ...byline(text(about), { type: "quote", by: title, text: versions.at(-1) ?? "", label: "public" }),
    ],
  };
}

function ballotLead(view: View, standing: Standing, ballots: NonNullable<Standing["ballots"]>, headline: string): Lead {
  const label = view.audience === "operator" && view.withheld ? "private" : "public";
  const answer = resultOf(view.setup, ballots.second ?? ballots.first);
  const about = ballots.second
    ? `Second ballot: ${headline}.`
    : "This is the first ballot, cast before the seats read each other.";
  return {
    answer,
    sections: [
      ...section("Answer", [text(answer), ...winnersCase(view, standing, ballots)], { role: "answer", label }),
      ...byline(text(about)),
      ...byLabel("Outvoted", ballots.second ? outvoted(view, ballots.second) : [], "dissent"),
    ],
    folds: section("Who voted how", ballotBlocks(view, ballots), { folded: true, label }),
  };
}

/** Whatever counts as dissent after the review stays in the open, unless that seat's own check has resolved it. */
function dissent(view: View, items: readonly Item[]): Section[] {
  const open = items.filter(isOpen);
  const isSettledByRuling = ({ kind, ruling }: Item): boolean =>
    kind === "REQUEST FOR CLARIFICATION" && ruling?.ruling === "answer";
  const elsewhere = [...open, ...items.filter(isSettledByRuling)].map(({ turn }) => turn);
  const dissenters = dissentersOf(view).filter(
    ({ seat, turn = "" }) => !hasResolved(view, seat) && !elsewhere.includes(turn),
  );
  return [
    ...dissentSections(view, dissenters, { statements: standingOf(view).statements, items, target: targetOf(view) }),
    ...itemSections(view, open, (item) => isInAnswer(view, item)),
  ];
}

function ownWords(view: View, { statements }: Standing): Section[] {
  const turns = turnsOf(
    view,
    ({ kind, reply }) => Boolean(reply) && ["opening", "review", "ballot", "check"].includes(kind),
  );
  const added = statements.filter(({ turn, text: words }) => view.turns.get(turn)?.reply?.text !== words);
  const released = actsOf(view, "released").map(({ turn }) => turn);
  const blocks = (label: string): Block[] =>
    turns.filter((turn) => turn.label === label).flatMap((turn) => turnBlocks(view.setup, turn, statements));
  const additions = added.flatMap(({ letter, seat, turn, text: words, label, corrections }): Block[] => [
    {
      type: "quote",
      by: `${nameOf(view.setup, seat)}: ${released.includes(turn) ? "released" : "added"} by the operator (statement ${letter})`,
      text: words,
      label,
    },
    ...correctionBlocks(view.setup, corrections),
  ]);
  return [
    ...section("Each model's own answer and review", [...blocks("public"), ...additions], { folded: true }),
    ...section("The chair's own answer and review", blocks("private"), { folded: true }),
  ];
}

function supportSection(view: View, { statements, ledger }: Standing): Section[] {
  const { best, level } = ranked(statements);
  if (!best || view.setup.form === "motion" || !(best.ownSupport || best.supporters.length > 0)) return [];
  const backers = [namesOf(view.setup, best.supporters), best.ownSupport && "its author"]
    .filter(Boolean)
    .join(", and by ");
  const faulted = namesOf(
    view.setup,
    best.corrections.map(({ seat }) => seat),
  );
  const words = [
    `Statement ${best.letter}, by ${nameOf(view.setup, best.seat)}. Its conclusion is backed by ${backers}.`,
    faulted && `It is corrected by ${faulted}.`,
    level.length > 0 && `It is level with ${level.map(({ letter }) => letter).join(", ")}.`,
  ];
  return section("Best-supported statement", [text(words.filter(Boolean).join(" "))], { label: labelOf(ledger) });
}

function rulingsSection(view: View, items: readonly Item[]): Section[] {
  const said = (by: string, words: string | undefined, label: Item["label"]): Block[] =>
    words ? [{ type: "quote", by, text: words, label }] : [];
  const blocks = items.flatMap((item) => {
    const { note, wording, label = "public" } = item.ruling ?? {};
    const by = `Item ${item.id}, ${item.kind} by ${nameOf(view.setup, item.seat)}: ${rulingWord(item)}`;
    return [
      ...said(by, item.text, labelOf([item, { label }])),
      ...said("As the operator worded it", wording, label),
      ...said("The operator", note, label),
    ];
  });
  const remarks = actsOf(view, "remarked").flatMap(({ text: words, label }) =>
    said("The operator's remark", words, label),
  );
  const open = items.filter(isOpen).length;
  return section(open > 0 ? `Rulings (${open} unresolved)` : "Rulings", [...blocks, ...remarks]);
}

function countOf(view: View, { ledger, ballots }: Standing): { sides: Sides; headline: string } {
  const outcome = roundOutcome(view);
  const sides = ballots?.second ? ballotSides(view, ballots.second) : sidesOf(ledger, targetOf(view));
  if (outcome === "UNREVIEWED") return { sides, headline: "Not reviewed" };
  const isTie = (ballots?.second?.leaders.length ?? 0) > 1 && outcome !== "NO_QUORUM";
  return {
    sides,
    headline: isTie ? `A tie (${heardOf(sides.heard, sides.seats)} heard)` : headlineOf(sides, outcome !== "NO_QUORUM"),
  };
}

/** A review in which all agree must not read as agreement on an answer that a check then faulted. */
function disputersOf({ setup }: View, { points = [], errors = [] }: Pick<Lead, "points" | "errors">): string[] {
  const disputes = points.flatMap(({ stances }) => stances.filter(({ stance }) => stance === "disputed"));
  const seats = [...disputes, ...errors].map(({ seat }) => seat);
  return seats.length > 0 ? [`answer disputed by ${namesOf(setup, seats)}`] : [];
}

function outcomeWords(view: View, outcome: Outcome, { sides, headline }: ReturnType<typeof countOf>): string {
  const withheld = view.withheld && view.audience === "public" ? " The chair is WITHHELD." : "";
  if (outcome === "UNREVIEWED") return `UNREVIEWED: in a quick round the seats do not review each other.${withheld}`;
  return `${outcome === "MIXED" ? `MIXED: ${headline}` : outcomeLine(outcome, sides.heard, sides.seats)}.${withheld}`;
}

/** A public chair's recommendation on a motion or a ballot follows the count, which is the answer there. */
function chairsAdvice(view: View, chair: ChairPart | undefined): Section[] {
  const stands = chair?.label === "public" && view.setup.form !== "question" && standsAlone(chair.recommendation);
  return stands ? section("Recommendation", quoteChair(view, chair, "recommends"), { role: "dissent" }) : [];
}

export const roundReport: Reporter = (view, outcome, state) => {
  const standing = standingOf(view);
  const items = itemsOf(view);
  const chair = chairPart(view);
  const count = countOf(view, standing);
  const { headline } = count;
  // Under a checked answer, the count of the review is news only if the seats differed.
  const isNews = ["MIXED", "NO_QUORUM", ...(hasWriter(view) ? [] : ["CONSENSUS", "DEFERRED"])].includes(outcome);
  const {
    sections,
    below = [],
    folds = [],
    ...lead
  } = standing.ballots
    ? ballotLead(view, standing, standing.ballots, headline)
    : standing.versions.length > 0
      ? motionLead(view, standing, headline)
      : questionLead(
          state.public,
          isNews
            ? `${hasWriter(view) ? "In the review before it was written" : "In review"}: ${headline.replace(/^(?:All|Both|None|Too|Rejected)\b/, (word) => word.toLowerCase())}.`
            : undefined,
        );
  const note = chair?.label === "private" ? chair.recommendation : undefined;
  const leads = chair !== undefined && (note !== undefined || !hasWriter(view));
  const isShown =
    leads && standsAlone(noteWords(chair.recommendation)) && !(hasWriter(view) && isSame(chair.recommendation));
  // A flag stands in the open only where the chair's words do.
  const flags = chair ? flagged(chair) : [];
  const flagsLead = isShown && !hasWriter(view);
  return {
    ...lead,
    headline: [headline, ...disputersOf(view, lead)].join("; "),
    note,
    actions: chair?.actions ?? [],
    sections: [
      ...warnings(view),
      ...noteSections(view, chair),
      ...sections,
      ...section(
        "Not yet reviewed",
        standing.amended && !standing.ballots?.second && !hasWriter(view) ? [text(UNREVIEWED)] : [],
        { role: "dissent" },
      ),
      ...dissent(view, items),
      ...below,
      ...chairsAdvice(view, chair),
      ...(flagsLead ? flags : []),
      ...folds,
      ...ownWords(view, standing),
      ...foldOf(RECORD_FOLD, [
        ...outcomeSection(outcomeWords(view, outcome, count)),
        ...supportSection(view, standing),
        ...(chair ? chairLists(view, chair, isShown) : []),
        ...(flagsLead ? [] : flags),
        ...(outcome === "UNREVIEWED" ? [] : ledgerSection(view, standing)),
        ...rulingsSection(view, items),
        ...accounts(view),
      ]),
    ],
  };
};
