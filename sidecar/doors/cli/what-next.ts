import { typed } from "../../../base/invocation.js";
import { paragraphs } from "../../../base/text.js";
import { MORE } from "../../chat/cap-steps.js";
import {
  type NextStep,
  needsReview,
  nextSteps,
  ONLY_IN_A_CHAT,
  rulingSteps,
  waitsForRulings,
} from "../../chat/next-steps.js";
import { seatSteps } from "../../chat/seat-steps.js";
import type { RoundView } from "../../present/view.js";
import { isOpen } from "../../protocol/ledger.js";

/** A terminal asks about fetching before the round opens, so its preflight offers none. */
export const withoutOffer = (view: RoundView): RoundView => ({ ...view, offer: undefined });

/** The chat's next steps, less those that a terminal does with a command of its own. It has no buttons, so none is quiet. */
export function terminalSteps(view: RoundView): NextStep[] {
  const opensMeeting = view.procedure === "preparation" && view.status === "ended";
  return nextSteps(withoutOffer(view), [])
    .filter(({ say }) => !ONLY_IN_A_CHAT.includes(say) && !(opensMeeting && say === "go"))
    .map(({ say, does }) => ({ say, does }));
}

export const reviewHint = (view: RoundView): string | undefined =>
  view.status === "preflight" && needsReview(view)
    ? `To have it read chapter by chapter, put its path for FILE in: ${typed(`review FILE "What to check" --table ${view.table}`)}`
    : undefined;

const told = ({ id }: RoundView, steps: readonly NextStep[]): string | undefined =>
  steps.length > 0
    ? ["You can say:", ...steps.map(({ say, does }) => `  ${does}: ${typed(`tell ${id} "${say}"`)}`)].join("\n")
    : undefined;

function afterTheEnd(view: RoundView): string {
  const steps = terminalSteps(view);
  if (view.procedure === "preparation")
    return paragraphs(
      told(view, steps),
      view.outcome === "PREPARED" &&
        `${steps.length > 0 ? "Then, to" : "To"} hold the meeting: ${typed(`ask --from ${view.id}`)}`,
    );
  const isDeferred = view.outcome === "DEFERRED";
  return paragraphs(
    isDeferred && "DEFERRED means that an item which a seat raised is still open. You can rule on it now.",
    told(view, [
      ...steps.filter(({ say }) => /^(?:retry|budget|minutes$)/.test(say) || (view.unpaid && say === "check again")),
      ...(isDeferred ? rulingSteps(view, view.items.filter(isOpen)) : []),
    ]),
  );
}

/** The commands that move a round on from where it has been left, each ready to be pasted. */
export function whatNext(view: RoundView): string | undefined {
  const { id, status, outcome, used_up: limit } = view;
  if (status === "ended") return afterTheEnd(view) || undefined;
  if (status === "closed" || status === "running") return undefined;
  if (limit && outcome !== "STOPPED") return `To go on: ${typed(`resume ${id} --budget-${limit} ${MORE[limit]}`)}`;
  if (waitsForRulings(view)) return told(view, terminalSteps(view));
  if (status === "awaiting")
    return `To answer: ${typed(`tell ${id} "say: …"`)}\nFor a long answer, pipe "say: " and its text into: ${typed(`tell ${id} -`)}`;
  return paragraphs(reviewHint(view), told(view, seatSteps(view)), `To go on: ${typed(`resume ${id} --yes`)}`);
}
