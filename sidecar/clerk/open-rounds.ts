import type { Archive, RecordWriter } from "../../audit/types.js";
import { messageOf, Refusal } from "../../base/refusal.js";
import type { Event } from "../protocol/events.js";
import { evolve, replay, type State } from "../protocol/state.js";
import { Room } from "./open-round.js";
import type { Parts } from "./ports/ports.js";
import { crashEvents, eventsOf, type Snapshot, summaryOf } from "./snapshot.js";

/** Vault rounds cannot be read back without the passphrase, so this many are kept in memory while at rest. */
const RESTING_VAULT_ROUNDS = 100;

interface Holding {
  opening: Promise<Room>;
  room?: Room;
  users: number;
}

/** The rounds that this process holds open. A round at rest is let go, and its record alone carries it. */
export class Rooms {
  private readonly held = new Map<string, Holding>();
  private readonly leaving = new Map<string, Promise<void>>();
  private readonly restingInVault = new Set<string>();
  private readonly watchers = new Map<string, Set<(snapshot: Snapshot) => void>>();

  constructor(private readonly parts: Parts) {}

  /** Creates the record. `first` runs before anyone else can reach the room, and must write to it. */
  create<T>(id: string, events: Event[], first: (room: Room) => Promise<T>): Promise<T> {
    const state = replay(events);
    return this.hold(id, first, async () =>
      this.roomFor(state, await this.parts.archive.create(id, summaryOf(state)), false),
    );
  }

  /** Opens the round for writing, if it is not open, and notes any crash before `work` sees it. */
  use<T>(id: string, passphrase: string | undefined, work: (room: Room) => Promise<T>): Promise<T> {
    return this.hold(id, work, async () => {
      const { writer, lines } = await this.parts.archive.reopen(id, passphrase);
      try {
        const room = await this.roomFor(stateOf(id, eventsOf(lines)), writer, true);
        await room.act(crashEvents);
        return room;
      } catch (error) {
        await writer.close();
        throw error;
      }
    });
  }

  /** The round as it stands, without opening it for writing. */
  async read(id: string): Promise<Snapshot> {
    const room = await this.held.get(id)?.opening.catch(() => undefined);
    if (room) return room.snapshot;
    await this.leaving.get(id);
    return readSnapshot(this.parts.archive, id);
  }

  peek(id: string): Snapshot | undefined {
    return this.held.get(id)?.room?.snapshot;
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

  private async hold<T>(id: string, work: (room: Room) => Promise<T>, open: () => Promise<Room>): Promise<T> {
    const holding = this.held.get(id) ?? { opening: Promise.resolve(this.leaving.get(id)).then(open), users: 0 };
    this.held.set(id, holding);
    this.restingInVault.delete(id);
    holding.users++;
    try {
      holding.room = await holding.opening;
      return await work(holding.room);
    } finally {
      holding.users--;
      if (holding.room) this.tidy(id);
      else if (this.held.get(id) === holding) this.held.delete(id);
    }
  }

  private async roomFor(state: State, writer: RecordWriter, saved: boolean): Promise<Room> {
    const { id, setup } = state.opened;
    const seats = new Map(
      await Promise.all(setup.seats.map(async ({ key }) => [key, await this.parts.seat(key)] as const)),
    );
    const room = new Room(this.parts, seats, writer, state, saved, (change) => {
      for (const watcher of this.watchers.get(id) ?? []) watcher(room.snapshot);
      if (change === "state") this.tidy(id);
    });
    return room;
  }

  private tidy(id: string): void {
    const { room, users } = this.held.get(id) ?? {};
    if (!room?.isIdle || users !== 0) return;
    const { state, fault } = room.snapshot;
    if (room.writer.encrypted && state.gate !== "closed" && !fault) this.restingInVault.add(id);
    else this.letGo(id);
    const [oldest] = this.restingInVault;
    if (oldest && this.restingInVault.size > RESTING_VAULT_ROUNDS) this.letGo(oldest);
  }

  private letGo(id: string): void {
    const room = this.held.get(id)?.room;
    this.held.delete(id);
    this.restingInVault.delete(id);
    if (!room) return;
    const leaving = room
      .leave()
      .catch((error: unknown) =>
        this.parts.warn(`The record of round ${id} did not close cleanly: ${messageOf(error)}`),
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

function stateOf(id: string, events: ReturnType<typeof eventsOf>): State {
  if (events.length > 0) return replay(events);
  throw new Refusal("not_found", `Round ${id} was cut off before anything was recorded or sent. Ask again.`);
}
