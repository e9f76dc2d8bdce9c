import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { messageOf } from "../../base/refusal.js";
import { replaceFile } from "../../base/replace-file.js";
import { counted } from "../../base/text.js";
import type { SeatView } from "../present/view.js";
import type { Participant } from "../protocol/setup.js";
import { type Clock, iso } from "./clock.js";
import type { Failure, Inspection } from "./ports/seat.js";

const MINUTE_MS = 60_000;
const AWAKE_MS = 30_000;
const FAILED_MS = 15 * MINUTE_MS;

/** Failures that the next call is likely to meet too. A seat's own message is not kept, since the file is never sealed. */
const LASTING: Record<string, string> = {
  not_signed_in: "its key or sign-in was refused",
  unreachable: "it could not be reached",
  misconfigured: "its settings were rejected",
  quota: "its account was out of credit or over a limit",
};

const knownSchema = z.object({
  /** Wake times by seat. */
  sleeping: z.record(z.string(), z.iso.datetime()).optional(),
  failed: z.record(z.string(), z.object({ cause: z.string(), at: z.iso.datetime() })).optional(),
  saved: z.iso.datetime().optional(),
});
const fileSchema = knownSchema.extend({ version: z.literal(1) });

type Known = z.infer<typeof knownSchema>;

/** What is known of the seats, kept across restarts. */
export interface PresenceStore {
  load(): Known;
  save(known: Known): void;
}

/** The file is read at each use, so every process on the home agrees, and deleting it wakes every seat. */
export function presenceFile(home: string): PresenceStore {
  const path = join(home, "presence.json");
  return {
    load() {
      try {
        return existsSync(path) ? fileSchema.parse(JSON.parse(readFileSync(path, "utf8"))) : {};
      } catch {
        // The worst that a damaged file can cost is one call, whose failure writes it afresh.
        return {};
      }
    },
    save: (known) => replaceFile(path, `${JSON.stringify({ version: 1, ...known })}\n`),
  };
}

type Named = Pick<Participant, "key" | "destination">;

/** A seat that is pointed somewhere new has a new quota. */
const idOf = ({ key, destination }: Named): string => `${key} at ${destination}`;

export class Presence {
  private readonly seen = new Map<string, number>();
  private readonly unready = new Set<string>();

  constructor(
    private readonly store: PresenceStore,
    private readonly clock: Clock,
    private readonly warn: (message: string) => void,
  ) {}

  of(seat: Named): Pick<SeatView, "presence" | "wakes"> {
    const id = idOf(seat);
    const { sleeping, failed } = this.known();
    if (sleeping[id]) return { presence: "SLEEPING", wakes: sleeping[id] };
    if (failed[id] || this.unready.has(id)) return { presence: "NOT_READY" };
    const sinceSeen = Math.abs(this.clock.now() - (this.seen.get(id) ?? Infinity));
    return { presence: sinceSeen < AWAKE_MS ? "AWAKE" : "UNKNOWN" };
  }

  /** For the preflight, if the seat's last call met a failure that may still stand. */
  lastFailure(seat: Named): string | undefined {
    const failure = this.known().failed[idOf(seat)];
    if (!failure) return undefined;
    const minutes = Math.max(1, Math.round((this.clock.now() - Date.parse(failure.at)) / MINUTE_MS));
    return `Its last call failed ${counted(minutes, "minute")} ago: ${LASTING[failure.cause] ?? failure.cause}.`;
  }

  sawInspection(seat: Named, { awake, problem }: Inspection): void {
    if (problem) this.unready.add(idOf(seat));
    else this.unready.delete(idOf(seat));
    // A check shows that the server is up, but not that it takes the key.
    if (awake && this.known().failed[idOf(seat)]?.cause !== "not_signed_in") this.sawAwake(seat);
  }

  sawAwake(seat: Named): void {
    this.seen.set(idOf(seat), this.clock.now());
    this.unready.delete(idOf(seat));
    const {
      sleeping,
      failed: { [idOf(seat)]: mended, ...failed },
    } = this.known();
    if (mended) this.save({ sleeping, failed });
  }

  sawFail(seat: Named, { cause, wakesAt }: Pick<Failure, "cause" | "wakesAt">): void {
    const id = idOf(seat);
    this.seen.delete(id);
    if (wakesAt === undefined && !LASTING[cause]) return;
    const { sleeping, failed } = this.known();
    if (wakesAt === undefined) failed[id] = { cause, at: iso(this.clock.now()) };
    else sleeping[id] = iso(wakesAt);
    this.save({ sleeping, failed });
  }

  /** What still holds. Times that were saved "in the future" came from a clock since set back, and are void. */
  private known(): Required<Omit<Known, "saved">> {
    const now = this.clock.now();
    const stored = this.store.load();
    const { sleeping = {}, failed = {} } = Date.parse(stored.saved ?? "") > now + MINUTE_MS ? {} : stored;
    return {
      sleeping: Object.fromEntries(Object.entries(sleeping).filter(([, wakes]) => Date.parse(wakes) > now)),
      failed: Object.fromEntries(Object.entries(failed).filter(([, { at }]) => Date.parse(at) > now - FAILED_MS)),
    };
  }

  private save(known: Known): void {
    try {
      this.store.save({ ...known, saved: iso(this.clock.now()) });
    } catch (error) {
      this.warn(`What is known of the seats could not be saved: ${messageOf(error)}`);
    }
  }
}
