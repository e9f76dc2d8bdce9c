import type { Archive, Line, Listing, RecordWriter } from "../../audit/types.js";
import { longTextsIn } from "../../base/json.js";
import { isRefusal, messageOf, Refusal } from "../../base/refusal.js";
import { transcriptOf } from "../present/transcript.js";
import type { Event } from "../protocol/events.js";
import { planOf } from "../protocol/plan.js";
import { evolve, replay, type State } from "../protocol/state.js";
import type { Status } from "../protocol/status.js";
import { OpenRound } from "./open-round.js";
import type { Ports } from "./ports/ports.js";
import { liveSeats } from "./reseating.js";
import { crashEvents, eventsOf, type Snapshot, stateView, summaryOf } from "./snapshot.js";

/**
 * Vault rounds cannot be read back without the passphrase, so this many of each status are kept in memory while at
 * rest. A heap of abandoned preflights thus never pushes out a round that waits for a ruling.
 */
const RESTING_VAULT_ROUNDS = 100;
/** From this length on, a text that a round opens with is stored once, however many prompts hold it. */
const LONG_TEXT = 2000;

interface Holding {
  opening: Promise<OpenRound>;
  round?: OpenRound;
  users: number;
}

/** The rounds that this process holds open. A round at rest is let go, and its record alone carries it. */
export class OpenRounds {
  private readonly held = new Map<string, Holding>();
  private readonly leaving = new Map<string, Promise<void>>();
  private readonly restingInVault = new Map<string, Status>();
  private readonly watchers = new Map<string, Set<(snapshot: Snapshot) => void>>();

  constructor(private readonly ports: Ports) {}

  /** Creates the record. `first` runs before anyone else can reach the round, and must write to it. */
  async create<T>(id: string, events: Event[], first: (round: OpenRound) => Promise<T>): Promise<T> {
    const state = replay(events);
    let round: OpenRound | undefined;
    try {
      return await this.hold(id, first, async () => {
        const writer = await this.ports.archive.create(id, summaryOf(state), longTextsIn(events, LONG_TEXT));
        round = await this.roundFor(state, writer, false);
        return round;
      });
    } catch (error) {
      // No seat was called and nobody learnt of the round, so what was half written only takes up room and the id.
      if (round?.snapshot.fault) await this.remove(id).catch(() => undefined);
      throw error;
    }
  }

  /** Whoever asks for the round meanwhile waits, and then finds it gone. */
  async remove(id: string, isStillMeant?: (listing: Listing) => boolean): Promise<void> {
    const holding = this.held.get(id);
    if (holding && (holding.users > 0 || !holding.round || planOf(holding.round.snapshot.state).status === "running"))
      throw new Refusal("conflict", `Round ${id} is running. Stop it, then remove it.`);
    this.letGo(id);
    await this.inTurn(id, () => this.ports.archive.remove(id, isStillMeant));
  }

  /** Opens the round for writing, if it is not open, and notes any crash before `work` sees it. */
  use<T>(id: string, passphrase: string | undefined, work: (round: OpenRound) => Promise<T>): Promise<T> {
    return this.hold(id, work, async () => {
      const { writer, lines } = await this.ports.archive.reopen(id, passphrase);
      try {
        const round = await this.roundFor(stateOf(id, eventsOf(lines)), writer, true);
        await round.act(crashEvents);
        return round;
      } catch (error) {
        await writer.close();
        throw error;
      }
    });
  }

  /** The round as it stands, without opening it for writing. */
  async read(id: string): Promise<Snapshot> {
    const round = await this.held.get(id)?.opening.catch(() => undefined);
    if (round) return round.snapshot;
    await this.leaving.get(id);
    const { lacksTranscript, ...snapshot } = await readSnapshot(this.ports.archive, id);
    return lacksTranscript && !this.held.has(id) ? { ...snapshot, fault: await this.restoreTranscript(id) } : snapshot;
  }

  peek(id: string): Snapshot | undefined {
    return this.held.get(id)?.round?.snapshot;
  }

  /** Calls `watcher` at every change, until the function that it gives is called. */
  watch(id: string, watcher: (snapshot: Snapshot) => void): () => void {
    const watchers = this.watchers.get(id) ?? new Set();
    this.watchers.set(id, watchers.add(watcher));
    return () => {
      if (watchers.delete(watcher) && watchers.size === 0) this.watchers.delete(id);
    };
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.held.values()].map(({ opening }) => opening));
    for (const id of [...this.held.keys()]) this.letGo(id);
    await Promise.all(this.leaving.values());
  }

  private async hold<T>(
    id: string,
    work: (round: OpenRound) => Promise<T>,
    open: () => Promise<OpenRound>,
  ): Promise<T> {
    const holding = this.held.get(id) ?? { opening: Promise.resolve(this.leaving.get(id)).then(open), users: 0 };
    this.held.set(id, holding);
    this.restingInVault.delete(id);
    holding.users++;
    try {
      holding.round = await holding.opening;
      return await work(holding.round);
    } finally {
      holding.users--;
      if (holding.round) this.tidy(id);
      else if (this.held.get(id) === holding) this.held.delete(id);
    }
  }

  private async roundFor(state: State, writer: RecordWriter, saved: boolean): Promise<OpenRound> {
    const { id, setup } = state.opened;
    const seats = await liveSeats(this.ports, setup);
    const round = new OpenRound(this.ports, seats, writer, state, saved, (change) => {
      for (const watcher of this.watchers.get(id) ?? []) watcher(round.snapshot);
      if (change === "state") this.tidy(id);
    });
    return round;
  }

  private tidy(id: string): void {
    const { round, users } = this.held.get(id) ?? {};
    if (!round?.isIdle || users !== 0) return;
    const { state, fault } = round.snapshot;
    const { status } = planOf(state);
    if (round.writer.encrypted && status !== "closed" && !fault) this.restingInVault.set(id, status);
    else this.letGo(id);
    const alike = [...this.restingInVault].filter(([, other]) => other === status);
    for (const [oldest] of alike.slice(0, -RESTING_VAULT_ROUNDS)) this.letGo(oldest);
  }

  private letGo(id: string): void {
    const round = this.held.get(id)?.round;
    this.held.delete(id);
    this.restingInVault.delete(id);
    if (!round) return;
    this.inTurn(id, () => round.leave()).catch((error: unknown) =>
      this.ports.warn(`The record of round ${id} did not close cleanly: ${messageOf(error)}`),
    );
  }

  /** Runs work that needs the record's lock, after any other such work and before the round is opened again. */
  private inTurn(id: string, work: () => Promise<void>): Promise<void> {
    const done = this.leaving.get(id)?.then(work) ?? work();
    const leaving: Promise<void> = done
      .catch(() => undefined)
      .finally(() => this.leaving.get(id) === leaving && this.leaving.delete(id));
    this.leaving.set(id, leaving);
    return done;
  }

  /** Says why, if it still cannot be written. */
  private async restoreTranscript(id: string): Promise<string | undefined> {
    const render = (lines: Line[]): string => transcriptOf(stateView(replay(eventsOf(lines)), "operator"));
    try {
      await this.inTurn(id, () => this.ports.archive.restoreTranscript(id, render));
      return undefined;
    } catch (error) {
      if (isRefusal(error) && error.code !== "unavailable") return undefined;
      return `The record is whole, but its transcript is not written yet. ${messageOf(error)}`;
    }
  }
}

/** A round from its record alone. One that was running, and that no process is writing, shows as interrupted. */
export async function readSnapshot(
  archive: Archive,
  id: string,
  passphrase?: string,
): Promise<Snapshot & { lacksTranscript: boolean }> {
  const { path, lines, beingWritten, lacksTranscript } = await archive.read(id, passphrase);
  const state = stateOf(id, eventsOf(lines));
  return { path, lacksTranscript, state: beingWritten ? state : evolve(state, crashEvents(state)) };
}

function stateOf(id: string, events: ReturnType<typeof eventsOf>): State {
  if (events.length > 0) return replay(events);
  throw new Refusal("not_found", `Round ${id} was cut off before anything was recorded or sent. Ask again.`);
}
