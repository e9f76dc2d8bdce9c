import { paragraphs } from "../../../../base/text.js";
import { showPreflight } from "../../../chat/preflight.js";
import type { RoundRequest } from "../../../clerk/request.js";
import { plainMarkup } from "../../../present/markup.js";
import { count } from "../../../present/style.js";
import type { RoundView } from "../../../present/view.js";
import { roughTokens } from "../../../protocol/turns.js";

const lengthOf = (text: string, options: readonly string[]): number => roughTokens([text, ...options].join("\n"));

/** One round's estimate, carried over to all the questions. Every call holds its question once. */
export function wholeEstimate(view: RoundView, questions: readonly RoundRequest[]): RoundView["estimate"] {
  if (!view.estimate) return undefined;
  const { calls, tokens, cost, unpriced } = view.estimate;
  const apart = tokens - calls * lengthOf(view.agenda, view.options);
  const whole = questions.reduce(
    (sum, { agenda = "", options = [] }) => sum + apart + calls * lengthOf(agenda, options),
    0,
  );
  return { calls: calls * questions.length, tokens: whole, cost: cost && (cost * whole) / tokens, unpriced };
}

/** The preflight of one question's round, standing for all of them. */
export function wholePreflight(view: RoundView, questions: readonly RoundRequest[], resends: boolean): string {
  return paragraphs(
    showPreflight({ ...view, estimate: wholeEstimate(view, questions) }, { markup: plainMarkup }),
    `Questions left to put: ${count(questions.length)}, each as a round like this one. ` +
      "The estimate is for all of them, and a budget is for each.",
    resends &&
      "A round was cut off earlier. Its unfinished prompts may already have been sent, and will be sent again.",
  );
}
