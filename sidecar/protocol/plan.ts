import { memoize } from "../../base/memoize.js";
import { isLeftOut } from "./attendance.js";
import { debateOf, fullTurn, type Shortfall, shortfall } from "./budget.js";
import type { Outcome } from "./events.js";
import { kindOf } from "./kinds.js";
import type { Call } from "./procedure.js";
import { procedureOf } from "./procedures/all.js";
import { promptRoom, textOf } from "./prompt.js";
import { HUMAN, type Participant } from "./setup.js";
import { type Audience, isUnderWay, type State } from "./state.js";
import type { Status } from "./status.js";
import { countTokens } from "./tokens.js";

export interface Plan {
  status: Status;
  phase: string;
  /** Due and not under way. */
  due: Call[];
  /** Those of them that the budget allows. */
  upcoming: Call[];
  /** Those of them that every gate lets start now. */
  ready: Call[];
  /** Why the budget allows no further pass. */
  shortfall?: Shortfall;
  /** The procedure has nothing more to do, or waits for rulings. */
  rest?: "rulings" | "end";
}

/** The gates and the budget, applied to what the procedure says is due. No call starts unless it is `ready` here. */
export const planOf = memoize(makePlan);

function makePlan(state: State): Plan {
  const step = procedureOf(state).next(state);
  const due = "calls" in step ? step.calls.filter((call) => !isUnderWay(state.operator.turns.get(call.turn))) : [];
  const lacking = lackOf(state, due);
  const upcoming = due.filter((call) => !lacking?.stages.includes(call.stage));
  const mayStart = (call: Call): boolean =>
    !state.public.setup.step ||
    call.seat === HUMAN.key ||
    isLeftOut(state.operator, call.seat) ||
    state.granted.includes(call.turn);
  const ready = state.gate === "open" && !state.notBefore ? upcoming.filter(mayStart) : [];
  const plan = {
    phase: step.phase,
    due,
    upcoming,
    ready,
    shortfall: lacking?.lack,
    rest: "rest" in step ? step.rest : undefined,
  };
  return { ...plan, status: statusOf(state, plan) };
}

/** The passes that have not begun and that some seat cannot afford. */
function lackOf(state: State, due: readonly Call[]): { stages: string[]; lack: Shortfall } | undefined {
  const view = state.public;
  if (Object.keys(view.budget).length === 0) return undefined;
  const begun = new Set(debateOf(view).map(({ stage }) => stage));
  const fresh = due.filter((call) => kindOf(view.setup, call.kind).debate && !begun.has(call.stage));
  const open = fresh.filter((call) => call.label === "public");
  const [first] = open.length > 0 ? open : fresh;
  if (!first) return undefined;
  const promptTokens = (seat: Participant): number => {
    const own = open.find((call) => call.seat === seat.key);
    const known = own ?? open[0];
    if (!known) return 0;
    // A seat that speaks later in the pass will also read what was said before it.
    const growth = own ? 0 : view.setup.seats.length * (fullTurn(view.budget) ?? 0);
    return Math.min(promptRoom(view, seat), countTokens(textOf(known.prompt()), seat.context_tokens) + growth);
  };
  const lack = shortfall(view, first.pass, promptTokens);
  return lack ? { lack, stages: fresh.map(({ stage }) => stage) } : undefined;
}

function statusOf(state: State, plan: Omit<Plan, "status">): Status {
  if (state.gate === "preflight" || state.gate === "closed" || state.gate === "interrupted") return state.gate;
  if (state.gate === "stopped") return "halted";
  const turns = [...state.operator.turns.values()];
  if (plan.ready.length > 0 || turns.some(({ status }) => status === "running")) return "running";
  if (turns.some(({ status }) => status === "relayed")) return "awaiting";
  if (plan.rest === "end") return "ended";
  if (plan.rest === "rulings" || state.gate === "paused") return "paused";
  if (plan.upcoming.length === 0) return "halted";
  return state.notBefore ? "waiting" : "gated";
}

/** The procedure's outcome, except that a round which halted draws no conclusion. */
export function outcomeFor(state: State, audience: Audience): Outcome {
  const { status, rest, shortfall: lack } = planOf(state);
  const cutOff = status === "halted" || (status === "closed" && rest !== "end");
  if (!cutOff) return procedureOf(state).outcome(state[audience]);
  return lack && state.gate !== "stopped" ? "TOPIC_DEFERRED_BUDGET" : "STOPPED";
}

/** Whether the operator owes a turn that they must give before they see the others'. */
export const isBlind = (state: State): boolean => procedureOf(state).isBlind?.(state.public) ?? false;
