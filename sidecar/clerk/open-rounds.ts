import type { Archive, RecordWriter } from "../../audit/types.js";
import { messageOf, Refusal } from "../../base/refusal.js";
import type { Event } from "../protocol/events.js";
import { evolve, replay, type State } from "../protocol/state.js";
import { OpenRound } from "./open-round.js";
import type { Ports } from "./ports/ports.js";
import { crashEvents, eventsOf, type Snapshot, summaryOf } from "./snapshot.js";

/** Vault rounds cannot be read back without the passphrase, so this many are kept in memory while at rest. */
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
  private readonly restingInVault = new Set<string>();
  private readonly watchers = new Map<string, Set<(snapshot: Snapshot) => void>>();

  constructor(private readonly ports: Ports) {}

  /** Creates the record. `first` runs before anyone else can reach the round, and must write to it. */
  create<T>(id: string, events: Event[], first: (round: OpenRound) => Promise<T>): Promise<T> {
    const state = replay(events);
    return this.hold(id, first, async () =>
      this.roundFor(state, await this.ports.archive.create(id, summaryOf(state), longTextsIn(events)), false),
    );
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
    return readSnapshot(this.ports.archive, id);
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
    const seats = new Map(
      await Promise.all(setup.seats.map(async ({ key }) => [key, await this.ports.seat(key)] as const)),
    );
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
    if (round.writer.encrypted && state.gate !== "closed" && !fault) this.restingInVault.add(id);
    else this.letGo(id);
    const [oldest] = this.restingInVault;
    if (oldest && this.restingInVault.size > RESTING_VAULT_ROUNDS) this.letGo(oldest);
  }

  private letGo(id: string): void {
    const round = this.held.get(id)?.round;
    this.held.delete(id);
    this.restingInVault.delete(id);
    if (!round) return;
    const leaving = round
      .leave()
      .catch((error: unknown) =>
        this.ports.warn(`The record of round ${id} did not close cleanly: ${messageOf(error)}`),
      )
      .finally(() => this.leaving.delete(id));
    this.leaving.set(id, leaving);
  }
}

/** A round from its record alone. One that was running, and that no process is writing, shows as interrupted. */
export async function readSnapshot(archive: Archive, id: string, passphrase?: string): Promise<Snapshot> {
  const { path, lines, beingWritten } = await archive.read(id, passphrase);
  const state = stateOf(id, eventsOf(lines));
  return { path, state: beingWritten ? state : evolve(state, crashEvents(state)) };
}

function longTextsIn(value: unknown): string[] {
  if (typeof value === "string") return value.length >= LONG_TEXT ? [value] : [];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(longTextsIn) : [];
}

function stateOf(id: string, events: ReturnType<typeof eventsOf>): State {
  if (events.length > 0) return replay(events);
  throw new Refusal("not_found", `Round ${id} was cut off before anything was recorded or sent. Ask again.`);
}
