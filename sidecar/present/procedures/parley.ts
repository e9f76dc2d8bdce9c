import { isDissent } from "../../protocol/ledger.js";
import {
  allPassed,
  conversation,
  DRAFT,
  draftOf,
  heardIn,
  standing,
} from "../../protocol/procedures/parley/procedure.js";
import { accounts, heardOf, outcomeLine, outcomeSection, RECORD_FOLD, warnings } from "../accounts.js";
import { nameOf } from "../labels.js";
import { headlineOf, ledgerSection, sidesOf } from "../ledger.js";
import type { Reporter } from "../report.js";
import { answerSection, type Block, byline, foldOf, section, text } from "../sections.js";
import { CUT_SHORT, quoteTurn } from "../turns.js";
import { dissentSections } from "./dissent.js";

export const parleyReport: Reporter = (view, outcome) => {
  const { setup } = view;
  const draft = draftOf(view);
  const stands = standing(view);
  const talk = conversation(view)
    .filter(({ turn }) => turn?.kind !== "draft")
    .map(
      ({ by, words, turn }): Block =>
        turn ? quoteTurn(turn, by) : { type: "quote", by, text: words, label: "public" },
    );
  const counted = outcomeSection(outcomeLine(outcome, heardIn(view), setup.seats.length));
  if (!draft?.reply) {
    const ending = `${allPassed(view) ? "Every seat passed in a row. " : ""}Nothing was put to a vote.`;
    return {
      headline: `A talk among ${heardOf(heardIn(view), setup.seats.length)}`,
      answer: ending,
      actions: [],
      sections: [
        ...warnings(view),
        ...section("The conversation", [...talk, text(ending)]),
        ...foldOf(RECORD_FOLD, [...counted, ...accounts(view)]),
      ],
    };
  }
  const headline = headlineOf(sidesOf(stands.ledger, DRAFT), outcome !== "NO_QUORUM");
  return {
    headline,
    answer: draft.reply.text,
    writer: draft.seat,
    actions: [],
    sections: [
      ...warnings(view),
      ...answerSection(draft.reply.text),
      ...byline(
        text(`Drafted by ${nameOf(setup, draft.seat)}${draft.reply.cut ? `, and ${CUT_SHORT}` : ""}. ${headline}.`),
      ),
      ...dissentSections(view, stands.ledger.filter(isDissent), { whole: true }),
      ...section("The conversation", talk, { folded: true }),
      ...foldOf(RECORD_FOLD, [
        ...counted,
        ...section("The deliverable that was asked for", [text(setup.deliverable?.text ?? "")]),
        ...ledgerSection(view, stands),
        ...accounts(view),
      ]),
    ],
  };
};
