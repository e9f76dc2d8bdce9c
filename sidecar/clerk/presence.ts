import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { replaceFile } from "../../base/replace-file.js";
import type { Participant } from "../protocol/setup.js";
import type { SeatView } from "../protocol/view.js";
import { type Clock, iso } from "./clock.js";

const AWAKE_MS = 30_000;

/** Wake times by seat, kept across restarts. */
export interface SleepStore {
  load(): Record<string, string>;
  save(sleeping: Record<string, string>): void;
}

const fileSchema = z.object({ version: z.literal(1), sleeping: z.record(z.string(), z.iso.datetime()) });

/** The file is read at each use, so every process on the home agrees, and deleting it wakes every seat. */
export function sleepFile(home: string): SleepStore {
  const path = join(home, "presence.json");
  return {
    load() {
      try {
        return existsSync(path) ? fileSchema.parse(JSON.parse(readFileSync(path, "utf8"))).sleeping : {};
      } catch {
        // The worst that a damaged file can cost is one call, whose quota error writes it afresh.
        return {};
      }
    },
    save(sleeping) {
      replaceFile(path, `${JSON.stringify({ version: 1, sleeping })}\n`);
    },
  };
}

type Named = Pick<Participant, "key" | "destination">;

/** A seat that is pointed somewhere new has a new quota. */
const idOf = ({ key, destination }: Named): string => `${key} at ${destination}`;

export class Presence {
  private readonly seen = new Map<string, number>();

  constructor(
    private readonly store: SleepStore,
    private readonly clock: Clock,
  ) {}

  of(seat: Named): Pick<SeatView, "presence" | "wakes"> {
    const now = this.clock.now();
    const wakes = this.store.load()[idOf(seat)];
    if (wakes && Date.parse(wakes) > now) return { presence: "SLEEPING", wakes };
    const seen = this.seen.get(idOf(seat));
    return { presence: seen !== undefined && now - seen < AWAKE_MS ? "AWAKE" : "UNKNOWN" };
  }

  sawAwake(seat: Named): void {
    this.seen.set(idOf(seat), this.clock.now());
  }

  sawFail(seat: Named, wakesAt: number | undefined): void {
    this.seen.delete(idOf(seat));
    if (wakesAt === undefined) return;
    const others = Object.entries(this.store.load()).filter(([, wakes]) => Date.parse(wakes) > this.clock.now());
    this.store.save({ ...Object.fromEntries(others), [idOf(seat)]: iso(wakesAt) });
  }
}
