import { MORE, type NextStep, nextSteps, rulingSteps, waitsForRulings } from "../chat/next-steps.js";
import { isOpen } from "../protocol/ledger.js";
import type { RoundView } from "../protocol/view.js";
import { typed } from "../stack/invocation.js";
import { paragraphs } from "../text.js";

const told = ({ id }: RoundView, steps: readonly NextStep[]): string =>
  ["You can say:", ...steps.map(({ say, does }) => `  ${does}: ${typed(`tell ${id} "${say}"`)}`)].join("\n");

/** The commands that move a round on from where it has been left, each ready to be pasted. */
export function whatNext(view: RoundView): string | undefined {
  const { id, status, outcome, used_up: limit } = view;
  if (status === "ended" && outcome === "DEFERRED") {
    const why = "DEFERRED means that a seat raised an item on which you have not ruled. You still can.";
    return paragraphs(why, told(view, rulingSteps(view.items.filter(isOpen))));
  }
  if (status === "ended" || status === "closed" || status === "running") return undefined;
  if (limit && outcome !== "STOPPED") return `To go on: ${typed(`resume ${id} --budget-${limit} ${MORE[limit]}`)}`;
  if (waitsForRulings(view)) return told(view, nextSteps(view, []));
  if (status === "awaiting") return `To answer: ${typed(`tell ${id} "say: …"`)}`;
  return `To go on: ${typed(`resume ${id} --yes`)}`;
}
