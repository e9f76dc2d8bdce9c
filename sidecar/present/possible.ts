// What the operator can do now, found by putting each command to the rules.

import { isRefusal } from "../../base/refusal.js";
import { isAwaited } from "../protocol/absences.js";
import type { Command } from "../protocol/commands.js";
import { decide } from "../protocol/decide.js";
import type { Event } from "../protocol/events.js";
import { isOrder, type Order, reachAfter } from "../protocol/reach.js";
import type { Audience, State, Turn } from "../protocol/state.js";

const PLAIN_COMMANDS = [
  "go",
  "pause",
  "stop",
  "close",
  "pass",
  "minutes",
  "check",
  "retry",
  "release",
  "take_seat",
  "leave_seat",
] as const;

export interface Possible {
  /** The commands that need no argument and would do something now. */
  commands: Command["type"][];
  /** For each order among them, the keys of all the seats that it can reach before the operator next has a say. */
  reach: Partial<Record<Order, string[]>>;
}

export interface PossibleForSeat {
  /** The commands that would do something now if they named this seat. */
  can: ("retry" | "go_without")[];
  /** Whom its retry can reach: itself, and at times the writer or the chair. */
  retry_reach?: string[];
}

function eventsOf(state: State, command: Command, audience: Audience): Event[] {
  try {
    return decide(state, command, { audience });
  } catch (error) {
    if (isRefusal(error)) return [];
    throw error;
  }
}

export function possibleIn(state: State, audience: Audience): Possible {
  const possible: Possible = { commands: [], reach: {} };
  for (const type of PLAIN_COMMANDS) {
    const events = eventsOf(state, { type }, audience);
    if (events.length === 0) continue;
    possible.commands.push(type);
    if (isOrder(type)) possible.reach[type] = reachAfter(state, events);
  }
  return possible;
}

export function possibleFor(state: State, audience: Audience, seat: string, turns: readonly Turn[]): PossibleForSeat {
  const hasFailed = turns.some((turn) => turn.seat === seat && turn.failure);
  const retry = hasFailed ? eventsOf(state, { type: "retry", seat }, audience) : [];
  const canGoWithout = isAwaited(state, seat) && eventsOf(state, { type: "go_without", seat }, audience).length > 0;
  return {
    can: [...(retry.length > 0 ? ["retry" as const] : []), ...(canGoWithout ? ["go_without" as const] : [])],
    retry_reach: retry.length > 0 ? reachAfter(state, retry) : undefined,
  };
}
