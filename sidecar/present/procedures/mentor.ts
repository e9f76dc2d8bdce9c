import { turnsOf } from "../../protocol/state.js";
import { accounts, outcomeLine, outcomeSection, RECORD_FOLD, warnings } from "../accounts.js";
import { nameOf } from "../labels.js";
import type { Reporter } from "../report.js";
import { answerSection, byline, foldOf, text } from "../sections.js";
import { CUT_SHORT } from "../turns.js";

const ONLY_ADVICE = "This is one model's advice. It grants no permission and carries no authority.";

export const mentorReport: Reporter = (view, outcome) => {
  const [advice] = turnsOf(view, (turn) => turn.reply !== undefined);
  const answer = advice?.reply?.text ?? "The mentor gave no answer.";
  const headline = advice ? `Advice from ${nameOf(view.setup, advice.seat)}` : "No advice";
  const about = `${headline}${advice?.reply?.cut ? `, ${CUT_SHORT}` : ""}, not checked. ${ONLY_ADVICE}`;
  return {
    headline,
    answer,
    writer: advice?.seat,
    actions: [],
    sections: [
      ...warnings(view),
      ...answerSection(answer),
      ...(advice ? byline(text(about)) : []),
      ...foldOf(RECORD_FOLD, [...outcomeSection(outcomeLine(outcome, advice ? 1 : 0, 1)), ...accounts(view)]),
    ],
  };
};
