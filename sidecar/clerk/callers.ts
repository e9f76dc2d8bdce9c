import { createHash } from "node:crypto";
import { Refusal } from "../../base/refusal.js";
import type { Audience } from "../protocol/state.js";

/** Who is at a door. */
export interface Caller {
  /** Rounds are owned by this id, such as "webui:<user id>". It is not hidden by the vault. */
  id: string;
  /**
   * The operator may do anything. An agent (another program) gets no memory and commands only its own rounds, but may
   * consult the mentor and read a round whose id it is given. A guest gets no memory, no mentor and only their own.
   */
  role: "operator" | "agent" | "guest";
  audience: Audience;
}

export const OPERATOR: Caller = { id: "operator", role: "operator", audience: "operator" };

export const agent = (id: string): Caller => ({ id, role: "agent", audience: "public" });

/** A guest's rounds have no memory, so all that is private in them is what the guest gave the chair. */
export const guest = (id: string): Caller => ({ id, role: "guest", audience: "operator" });

export const owns = (caller: Caller, owner: string | undefined): boolean =>
  caller.role === "operator" || caller.id === owner;

export function admit(caller: Caller, round: { id: string; owner: string }, to: "read" | "command"): void {
  if (owns(caller, round.owner) || (caller.role === "agent" && to === "read")) return;
  throw new Refusal("forbidden", `Round ${round.id} belongs to someone else.`);
}

/** The id of the round that this caller convenes with this key. */
export const idForKey = (caller: Caller, key: string): string =>
  createHash("sha256").update(`${caller.id}\n${key}`).digest("hex").slice(0, 16);
