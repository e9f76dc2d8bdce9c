import type { RoundView } from "../present/view.js";
import type { Command } from "../protocol/commands.js";
import type { Caller } from "./callers.js";
import type { Clerk } from "./clerk.js";
import type { Removal } from "./removal.js";
import type { RoundRequest } from "./request.js";
import type { RoundList, RoundQuery } from "./round-list.js";

/** The clerk as one caller sees it, whether it runs in this process or in the sidecar. */
export interface ClerkClient {
  convene(request: RoundRequest): Promise<RoundView>;
  command(id: string, command: Command, seen?: number): Promise<RoundView>;
  view(id: string): Promise<RoundView>;
  /** The view now and after each change, until the signal aborts or the loop is left. */
  watch(id: string, signal?: AbortSignal): AsyncIterable<RoundView>;
  list(query?: RoundQuery): Promise<RoundList>;
  remove(id: string): Promise<Removal>;
  removeUnsent(): Promise<{ removed: string[] }>;
  unlock(id: string, passphrase: string): Promise<RoundView>;
  handOff(id: string, target: string): Promise<RoundView>;
}

export type ClosableClient = ClerkClient & { close(): Promise<void> };

export function clientOf(clerk: Clerk, caller: Caller): ClerkClient {
  return {
    convene: (request) => clerk.convene(request, caller),
    command: (id, command, seen) => clerk.command(id, command, caller, seen),
    view: (id) => clerk.view(id, caller),
    watch: (id, signal) => clerk.watch(id, caller, signal),
    list: (query) => clerk.list(caller, query),
    remove: (id) => clerk.remove(id, caller),
    removeUnsent: () => clerk.removeUnsent(caller),
    unlock: (id, passphrase) => clerk.unlock(id, passphrase, caller),
    handOff: (id, target) => clerk.handOff(id, target, caller),
  };
}
