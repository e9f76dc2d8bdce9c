// What came after the result was written, and what would put it in.
import { planOf } from "../protocol/plan.js";
import { procedureOf } from "../protocol/procedures/all.js";
import { lateTurns } from "../protocol/procedures/round/editions.js";
import { labelOf } from "../protocol/setup.js";
import { type Audience, actsOf, type State, turnsOf, type View } from "../protocol/state.js";
import { nameOf } from "./labels.js";
import { notices, type Section } from "./sections.js";

/** Each seat that caught up in the latest pass, and that no other has reviewed since. */
function latecomers(view: View): Section[] {
  const since = actsOf(view, "pass_ordered").at(-1)?.order ?? 0;
  const late = lateTurns(view).filter(({ order }) => order > since);
  return [...new Set(late.map(({ seat }) => seat))].flatMap((seat) => {
    const own = late.filter((turn) => turn.seat === seat);
    const unseen = own.some(({ kind }) => kind === "opening") ? ", so no other seat has reviewed its answer" : "";
    return notices([`${nameOf(view.setup, seat)} came late${unseen}.`], labelOf(own));
  });
}

function outdated(state: State, view: View): Section[] {
  const { rewrites, isChairBehind } = procedureOf(state);
  const { procedure, form } = view.setup;
  if (rewrites?.(state.public)) {
    const written = turnsOf(state.public, ({ kind }) => kind === "synthesis").at(-1)?.order ?? 0;
    const what = lateTurns(state.public).some(({ order }) => order > written)
      ? "what came late"
      : "your last ruling or remark";
    const answer = procedure === "review" ? "The verdict" : "This answer";
    return notices([`${answer} does not yet have ${what} in it. Say "minutes" to have it written again.`]);
  }
  const { rest } = planOf(state);
  if (!rest) return [];
  const lastTurn = turnsOf(view, (turn) => Boolean(turn.reply) && !lateTurns(view).includes(turn)).at(-1)?.order ?? 0;
  const remarks = actsOf(view, "remarked").filter(({ order }) => order > lastTurn);
  const isForAll = remarks.some(({ label }) => label === "public");
  if (isChairBehind?.(view) && (form === "question" || !isForAll)) {
    const what = remarks.length > 0 ? "your last remark" : "what came late";
    return notices(
      [`The chair has not read ${what}. Say "minutes" to have it write again.`],
      view.withheld ? "private" : "public",
    );
  }
  if (remarks.length === 0 || rest !== "end") return [];
  const mend = procedure === "round" ? 'Say "another pass" to have it weighed' : "Ask it as a follow-up";
  return notices([`Your last remark came after the end, and is not in this result. ${mend}.`], labelOf(remarks));
}

export const unheardSections = (state: State, audience: Audience): Section[] => [
  ...latecomers(state[audience]),
  ...outdated(state, state[audience]),
];
