import type { Outcome } from "../protocol/events.js";
import { outcomeFor, planOf } from "../protocol/plan.js";
import { procedureOf } from "../protocol/procedures/all.js";
import type { ProcedureName } from "../protocol/setup.js";
import type { Audience, State, View } from "../protocol/state.js";
import { reviewReport } from "./procedures/document-review.js";
import { mentorReport } from "./procedures/mentor.js";
import { parleyReport } from "./procedures/parley.js";
import { preparationReport } from "./procedures/preparation.js";
import { roundReport } from "./procedures/round.js";
import { notices, type Report } from "./sections.js";
import { withSources } from "./sources.js";
import { unheardSections } from "./unheard.js";

/** `view` is the audience's. The answer to a question comes from the state's public view, whoever reads it. */
export type Reporter = (view: View, outcome: Outcome, state: State) => Omit<Report, "outcome">;

const REPORTERS: Record<ProcedureName, Reporter> = {
  round: roundReport,
  parley: parleyReport,
  mentor: mentorReport,
  review: reviewReport,
  preparation: preparationReport,
};

/** The public result as far as it has come. Unlike a halt, it cannot depend on whether a private item paused the round. */
export function standingReport(state: State): Report {
  const { public: view } = state;
  const outcome = procedureOf(state).outcome(view);
  return withSources(view, { ...REPORTERS[view.setup.procedure](view, outcome, state), outcome });
}

/** The round as sections. One that halted draws no conclusion, and shows what had been said. */
export function reportOf(state: State, audience: Audience): Report {
  const outcome = outcomeFor(state, audience);
  const view = state[audience];
  const report = withSources(view, { ...REPORTERS[view.setup.procedure](view, outcome, state), outcome });
  if (outcome !== "STOPPED" && outcome !== "TOPIC_DEFERRED_BUDGET")
    return { ...report, sections: [...unheardSections(state, audience), ...report.sections] };
  const stopped = outcome === "STOPPED";
  const why = stopped
    ? "The operator stopped this round."
    : `${planOf(state).shortfall?.reason} It can go on with a new budget.`;
  return {
    outcome,
    headline: stopped ? "Stopped" : "Out of budget",
    answer: `No conclusion was reached (${outcome}).`,
    actions: [],
    sections: [...notices([`No conclusion was reached. ${why}`]), ...report.sections],
  };
}
