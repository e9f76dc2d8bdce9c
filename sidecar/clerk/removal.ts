import { isRefusal } from "../../base/refusal.js";
import { admit, type Caller } from "./callers.js";
import type { OpenRounds } from "./open-rounds.js";
import type { Ports } from "./ports/ports.js";
import { minutesSource } from "./ports/recall.js";
import { type Holders, isUnsent, type RoundFinder } from "./round-list.js";
import { eventsOf } from "./snapshot.js";

/** A round is gone. `rounds` quote it and `notes` were made of it: nobody asked for those to go, so they stay. */
export interface Removal extends Holders {
  removed: string;
  notes: string[];
}

/** Takes rounds out of the home for good. */
export class Remover {
  constructor(
    private readonly ports: Ports,
    private readonly rounds: OpenRounds,
    private readonly finder: RoundFinder,
  ) {}

  /** It needs no passphrase, and works on a damaged record too. */
  async remove(id: string, caller: Caller): Promise<Removal> {
    const { summary, opened } = await this.ports.archive.describe(id);
    admit(caller, { id, owner: summary.owner ?? "" }, "command");
    const failures = await this.failuresOf(id);
    await this.rounds.remove(id);
    this.finder.forget(id);
    await this.ports.removeScreenshots?.(failures);
    const source = minutesSource(id);
    const isNoted = caller.role === "operator" && (await this.ports.memory.holds?.(source).catch(() => false));
    const later = await this.finder.holders(caller, ({ quotes }) => quotes.includes(id), opened);
    return { removed: id, ...later, notes: isNoted ? [source] : [] };
  }

  /** One that is confirmed or in use meanwhile stays. */
  async removeUnsent(caller: Caller): Promise<{ removed: string[] }> {
    const removed: string[] = [];
    for (const { id } of (await this.finder.ownedBy(caller)).filter(isUnsent)) {
      try {
        await this.rounds.remove(id, isUnsent);
        this.finder.forget(id);
        removed.push(id);
      } catch (error) {
        if (!isRefusal(error) || error.code === "unavailable") throw error;
      }
    }
    return { removed };
  }

  private async failuresOf(id: string): Promise<string[]> {
    const { lines } = await this.ports.archive.read(id).catch(() => ({ lines: [] }));
    return eventsOf(lines).flatMap((event) => ("message" in event ? [event.message] : []));
  }
}
