// Whom an order can reach. It is read from the calls that the order makes due, which are those that the clerk makes.
import { isLeftOut } from "./attendance.js";
import type { Event } from "./events.js";
import { procedureOf } from "./procedures/all.js";
import { evolve, type State } from "./state.js";

/** The orders that set seats going. */
export const ORDERS = ["go", "pass", "minutes", "check", "retry"] as const;
export type Order = (typeof ORDERS)[number];

export const isOrder = (type: string): type is Order => (ORDERS as readonly string[]).includes(type);

/** The keys of the seats that can be called after these events, before the operator next has a say. */
export function reachAfter(before: State, events: readonly Event[]): string[] {
  const state = evolve(before, events);
  const { setup } = state.public;
  const step = procedureOf(state).next(state);
  // The budget is left aside, since what it holds back can start when it is raised.
  const due = "calls" in step ? step.calls : [];
  const everyone = setup.seats.map(({ key }) => key);
  const first = due.filter(({ turn }) => !setup.step || state.granted.includes(turn)).map(({ seat }) => seat);
  const isWaiting = [...state.operator.turns.values()].some(({ status }) => status === "relayed");
  const goesOn = !setup.step && (due.length > 0 || isWaiting);
  const later = goesOn ? (!isWaiting && procedureOf(state).follows?.(state, due)) || everyone : [];
  return everyone.filter((key) => (first.includes(key) || later.includes(key)) && !isLeftOut(state.operator, key));
}
