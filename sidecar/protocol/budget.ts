import { WENT_WITHOUT } from "./attendance.js";
import type { Usage } from "./events.js";
import { fullTurn } from "./full-turn.js";
import { kindOf } from "./kinds.js";
import { type Budget, hasFirstRules, type Participant } from "./setup.js";
import type { PublicView, Turn, View } from "./state.js";

export { fullTurn };

/** Anthropic charges a quarter more for input that it writes to its cache. */
const CACHE_WRITE_SURCHARGE = 0.25;

export interface Spending {
  /** What the seat said, in GPT-2 tokens. A turn that is no voice in the debate counts only as cost. */
  tokens: number;
  turns: number;
  /** What its provider billed, thinking and failed turns included. */
  input: number;
  output: number;
  /** Part of that is a guess, where the provider gave no count. */
  estimated?: boolean;
  /** Absent for a seat with no price. */
  cost?: number;
}

export interface Shortfall {
  limit: Exclude<keyof Budget, "turn_tokens">;
  reason: string;
}

/** The most a seat may say in one kind of turn. The answer has a cap of its own, since it must hold the best of every statement. */
export function turnCap({ budget, setup }: View, kind?: string): number | undefined {
  const full = fullTurn(budget);
  return full && Math.max(full, (kind && kindOf(setup, kind).leastTokens) || 0);
}

/** A turn that the round went on without before it was ever called begins no pass, so the budget still holds that back. */
export const debateOf = (view: View): Turn[] =>
  [...view.turns.values()].filter(
    ({ kind, prompt, failure }) => kindOf(view.setup, kind).debate && (prompt || failure?.cause !== WENT_WITHOUT.cause),
  );

export function costOf(seat: Participant, input: number, output: number): number | undefined {
  return seat.price && (input * seat.price.input + output * seat.price.output) / 1_000_000;
}

/** With no price for it, cached input is counted in full. */
export function costOfBill(seat: Participant, { input, output, cached = 0, cache_written = 0 }: Usage): number {
  const { input: full = 0, cached: cheap = full } = seat.price ?? {};
  const uncached = input - cached + cache_written * CACHE_WRITE_SURCHARGE;
  return (costOf(seat, uncached, output) ?? 0) + (cached * cheap) / 1_000_000;
}

const billsOf = (view: View, { key }: Participant): View["bills"] => view.bills.filter(({ seat }) => seat.key === key);

export function spendingOf(view: View, seat: Participant): Spending {
  const spoken = debateOf(view).filter(({ seat: key, reply }) => key === seat.key && reply);
  const bills = billsOf(view, seat);
  const total = (figure: (usage: Usage, billed: Participant) => number): number =>
    bills.reduce((sum, bill) => sum + figure(bill.usage, bill.seat), 0);
  return {
    tokens: spoken.reduce((sum, { reply }) => sum + (reply?.tokens ?? 0), 0),
    turns: new Set(spoken.map(({ stage }) => stage)).size,
    input: total(({ input }) => input),
    output: total(({ output }) => output),
    ...(bills.some(({ usage }) => usage.estimated) && { estimated: true }),
    cost:
      seat.price || bills.some((bill) => bill.seat.price)
        ? total((usage, billed) => costOfBill(billed, usage))
        : undefined,
  };
}

/** What a call is allowed for. A cap does not hold thinking, so a seat is taken to be billed as much as it ever was. */
export function mostCostOf(view: View, seat: Participant, promptTokens: number, replyTokens: number): number {
  const billed = hasFirstRules(view.setup) ? [] : billsOf(view, seat);
  return costOf(seat, promptTokens, Math.max(replyTokens, ...billed.map(({ usage }) => usage.output))) ?? 0;
}

export function totalCost(view: View): number {
  return view.setup.seats.reduce((sum, seat) => sum + (spendingOf(view, seat).cost ?? 0), 0);
}

/**
 * Why a pass cannot start, if some seat cannot afford a full turn in it. It reads the public view, so what a withheld
 * chair spends cannot decide who else is called: that chair is taken to have used every turn in full.
 */
export function shortfall(
  view: PublicView,
  pass: number,
  promptTokens: (seat: Participant) => number,
): Shortfall | undefined {
  const { budget, setup } = view;
  if (budget.passes !== undefined && pass > budget.passes) {
    return { limit: "passes", reason: `The budget of passes, ${budget.passes}, is used up.` };
  }
  const stages = new Set(debateOf(view).map((turn) => turn.stage));
  if (budget.turns !== undefined && stages.size >= budget.turns) {
    return { limit: "turns", reason: `The budget of turns, ${budget.turns} for each seat, is used up.` };
  }
  const turn = fullTurn(budget) ?? 0;
  if (budget.tokens !== undefined) {
    for (const seat of setup.seats) {
      const withheld = view.withheld && seat.key === setup.chair;
      const left = Math.max(0, budget.tokens - (withheld ? stages.size * turn : spendingOf(view, seat).tokens));
      if (left < turn)
        return { limit: "tokens", reason: `${seat.name} has ${left} tokens left, and a full turn takes ${turn}.` };
    }
  }
  if (budget.cost === undefined) return undefined;
  const ahead = setup.seats.reduce((sum, seat) => sum + mostCostOf(view, seat, promptTokens(seat), turn), 0);
  if (totalCost(view) + ahead <= budget.cost) return undefined;
  return { limit: "cost", reason: `A full pass could take the cost past ${budget.cost}.` };
}

/** Whether the cost cap has room for a call that no pass has allowed for, with `reserve` left over. */
export function canAfford(
  view: View,
  seat: Participant,
  promptTokens: () => number,
  replyTokens: number,
  reserve: () => number = () => 0,
): boolean {
  const { cost } = view.budget;
  if (cost === undefined || !seat.price) return true;
  const most = mostCostOf(view, seat, promptTokens(), replyTokens);
  return totalCost(view) + most + (most > 0 ? reserve() : 0) <= cost;
}
