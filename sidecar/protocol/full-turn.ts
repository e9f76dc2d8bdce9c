// The cockpit imports this, so it imports only types: zod breaks the page's security policy.
import type { Budget } from "./setup.js";

const DEFAULT_TURN_TOKENS = 500;

/** The most a seat may say in one turn, if the budget sets any bound on that. */
export function fullTurn(budget: Budget): number | undefined {
  const bounded = budget.tokens !== undefined || budget.cost !== undefined;
  return budget.turn_tokens ?? (bounded ? DEFAULT_TURN_TOKENS : undefined);
}
