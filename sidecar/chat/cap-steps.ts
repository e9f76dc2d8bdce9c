import type { RoundView } from "../present/view.js";
import type { NextStep } from "./next-steps.js";

/** How much more of a used-up limit to offer. */
export const MORE = { tokens: 2000, turns: 2, passes: 2, cost: 1 } as const;

const triesAgain = ({ say }: NextStep): boolean => /^(?:retry|check again)/.test(say);

/** What the cost cap left out would fail again, so the cap is offered first, and then what makes up for it. */
export function underTheCap(steps: readonly NextStep[], { unpaid, commands, status }: RoundView): NextStep[] {
  if (!unpaid || (status !== "ended" && status !== "paused")) return [...steps];
  const others = steps.filter((each) => !triesAgain(each));
  if (!unpaid.raised)
    return [{ say: `budget ${MORE.cost} cost`, does: "to let the round spend that much more" }, ...others];
  if (unpaid.lacks === "answer") return [{ say: "retry", does: "to have the answer written" }, ...others];
  if (unpaid.lacks === "check" && commands.includes("check"))
    return [{ say: "check again", does: "to have the answer checked" }, ...others];
  return [...steps];
}
