import { dirname } from "node:path";
import { isRefusal, messageOf, Refusal } from "../../base/refusal.js";
import { validate } from "../../base/validate.js";
import type { RoundView } from "../present/view.js";
import { withoutHome } from "../present/without-home.js";
import { type Command, commandSchema } from "../protocol/commands.js";
import { decide } from "../protocol/decide.js";
import type { Event, Prompt } from "../protocol/events.js";
import { planOf } from "../protocol/plan.js";
import { isOrder } from "../protocol/reach.js";
import type { State } from "../protocol/state.js";
import { admit, type Caller, idForKey } from "./callers.js";
import { openingEvents } from "./convene.js";
import { Cursor, snapshots, type Update } from "./follow.js";
import { handOff, handoffTargets } from "./handoff.js";
import { OpenRounds } from "./open-rounds.js";
import type { Ports } from "./ports/ports.js";
import { noted, redacted } from "./redaction.js";
import { type Removal, Remover } from "./removal.js";
import { type CheckedRequest, type RoundRequest, requestSchema } from "./request.js";
import { type Holders, RoundFinder, type RoundList, type RoundQuery } from "./round-list.js";
import { prepareView, type Snapshot, snapshotView, stateView } from "./snapshot.js";

/** Carries the protocol out. Every door comes here, says who is calling, and gets only what that caller may see. */
export class Clerk {
  private readonly rounds: OpenRounds;
  private readonly finder: RoundFinder;
  private readonly remover: Remover;
  private readonly convening = new Map<string, Promise<RoundView>>();

  constructor(private readonly ports: Ports) {
    this.rounds = new OpenRounds(ports);
    this.finder = new RoundFinder(ports.archive, (id) => this.rounds.peek(id));
    this.remover = new Remover(ports, this.rounds, this.finder);
  }

  /** Opens a round at its preflight, or with `go`, sets it running. */
  async convene(given: RoundRequest, caller: Caller): Promise<RoundView> {
    const request = validate(requestSchema, given);
    if (request.key === undefined) return this.open(this.ports.newId(), request, caller);
    const id = idForKey(caller, request.key);
    const once =
      this.convening.get(id) ??
      this.view(id, caller)
        .catch((error: unknown) => {
          if (isRefusal(error) && error.code === "not_found") return this.open(id, request, caller);
          throw error;
        })
        .finally(() => this.convening.delete(id));
    this.convening.set(id, once);
    return once;
  }

  /**
   * Resolves once the command is on the record; any calls that it starts go on afterwards. With `seen`, the `version`
   * that the caller was shown, it is refused if the round has moved on since.
   */
  async command(id: string, given: Command, caller: Caller, seen?: number): Promise<RoundView> {
    const { value: command, count } = redacted(this.ports.redactor, validate(commandSchema, given));
    return this.rounds.use(id, undefined, async (round) => {
      admit(caller, round.snapshot.state.opened, "command");
      if (isOrder(command.type) || command.type === "budget") await round.takeUpSeats();
      await round.act((state) => {
        if (seen === undefined || seen === state[caller.audience].version)
          return noted(this.decide(state, command, caller), count);
        throw new Refusal("conflict", "The round has moved on since you saw it. Look again before you answer.");
      });
      return this.show(round.snapshot, caller);
    });
  }

  async view(id: string, caller: Caller): Promise<RoundView> {
    return this.show(await this.read(id, caller), caller);
  }

  /** The view now and after each change, streamed text included. A slow reader skips to the latest. */
  async *watch(id: string, caller: Caller, signal?: AbortSignal): AsyncGenerator<RoundView> {
    for await (const snapshot of this.snapshots(id, caller, signal)) yield this.show(snapshot, caller);
  }

  /** The view once the round is no longer running. */
  async atRest(id: string, caller: Caller, signal?: AbortSignal): Promise<RoundView> {
    for await (const snapshot of this.snapshots(id, caller, signal)) {
      if (planOf(snapshot.state).status !== "running") return this.show(snapshot, caller);
    }
    return this.view(id, caller);
  }

  /** In batches: the recorded events past `after`, then events and streamed text as they come. */
  async *follow(id: string, caller: Caller, after = 0, signal?: AbortSignal): AsyncGenerator<Update[]> {
    const cursor = new Cursor(caller.audience, after);
    for await (const snapshot of this.snapshots(id, caller, signal)) {
      const updates = cursor.advance(snapshot);
      if (updates.length > 0) yield updates;
    }
  }

  /** Exactly what a seat was sent for a turn, or is about to be. */
  async prompt(id: string, turn: string, caller: Caller): Promise<Prompt> {
    const { state } = await this.read(id, caller);
    await prepareView(this.ports, state, caller.audience);
    const due = (): Prompt | undefined =>
      stateView(state, caller.audience).upcoming.find((call) => call.turn === turn)?.prompt;
    const prompt = state[caller.audience].turns.get(turn)?.prompt ?? due();
    if (prompt) return prompt;
    throw new Refusal("not_found", `Round ${id} has no prompt for the turn "${turn}".`);
  }

  /** The record's path. */
  locate(id: string): Promise<string> {
    return this.ports.archive.locate(id);
  }

  /** Newest first. */
  list(caller: Caller, query: RoundQuery = {}): Promise<RoundList> {
    return this.finder.list(caller, query);
  }

  /** The rounds in which the chair was given a passage from one of these sources of its memory. */
  recalling(sources: readonly string[], caller: Caller): Promise<Holders> {
    return this.finder.recalling(sources, caller);
  }

  /** Erases a round that is not running, for good. The door asks first. */
  remove(id: string, caller: Caller): Promise<Removal> {
    return this.remover.remove(id, caller);
  }

  /** Erases the caller's rounds that never got past their preflight. The door asks first. */
  removeUnsent(caller: Caller): Promise<{ removed: string[] }> {
    return this.remover.removeUnsent(caller);
  }

  /** Takes a round out of the vault into memory, so that it can be read and resumed until it is closed. */
  unlock(id: string, passphrase: string, caller: Caller): Promise<RoundView> {
    return this.rounds.use(id, passphrase, async (round) => {
      admit(caller, round.snapshot.state.opened, "command");
      return this.show(round.snapshot, caller);
    });
  }

  handoffTargets(table: string): string[] {
    return handoffTargets(this.ports, table);
  }

  /** Resolves once the delivery, or its failure, is on the record: see the view's last act. */
  handOff(id: string, target: string, caller: Caller): Promise<RoundView> {
    if (caller.role === "guest") throw new Refusal("forbidden", "Only the operator can hand a decree off.");
    return this.rounds.use(id, undefined, async (round) => {
      admit(caller, round.snapshot.state.opened, "command");
      await handOff(this.ports, round, target);
      return this.show(round.snapshot, caller);
    });
  }

  /** After a restart, sets the clocks going again for rounds that wait for a sleeper or for the operator's hand. */
  async recover(): Promise<void> {
    for (const { id, summary, encrypted } of await this.ports.archive.list()) {
      if (encrypted || (summary.status !== "waiting" && summary.status !== "awaiting")) continue;
      await this.rounds
        .use(id, undefined, async () => undefined)
        .catch((error: unknown) => this.ports.warn(`Round ${id} could not be taken up again: ${messageOf(error)}`));
    }
  }

  /** Ends all calls. A round that was running is left as after a crash, and can be resumed. */
  close(): Promise<void> {
    return this.rounds.close();
  }

  private async open(id: string, request: CheckedRequest, caller: Caller): Promise<RoundView> {
    const stateOf = async (other?: string): Promise<State | undefined> =>
      other ? (await this.read(other, caller)).state : undefined;
    const earlier = { follows: await stateOf(request.follows), from: await stateOf(request.from) };
    const events = await openingEvents(this.ports, id, caller, request, earlier);
    return this.rounds.create(id, events, async (round) => {
      await round.act((state) =>
        request.go ? this.decide(state, { type: "go", no_pause: request.no_pause }, caller) : [],
      );
      return this.show(round.snapshot, caller);
    });
  }

  private decide(state: State, command: Command, { audience }: Caller): Event[] {
    const waits = command.type === "go" && command.wait;
    const wakes = waits ? state.public.setup.seats.flatMap((seat) => this.ports.presence.of(seat).wakes ?? []) : [];
    return decide(state, command, { audience, wakes: wakes.sort().at(-1) });
  }

  private async read(id: string, caller: Caller): Promise<Snapshot> {
    const snapshot = await this.rounds.read(id);
    admit(caller, snapshot.state.opened, "read");
    return snapshot;
  }

  private snapshots(id: string, caller: Caller, signal?: AbortSignal): AsyncGenerator<Snapshot> {
    return snapshots(this.rounds, id, () => this.read(id, caller), signal);
  }

  private async show(snapshot: Snapshot, { audience, role }: Caller): Promise<RoundView> {
    await prepareView(this.ports, snapshot.state, audience);
    const view = snapshotView(snapshot, audience, this.ports.presence);
    if (audience === "operator") return view;
    // A public view may leave the machine, so it holds no path. An agent's is sure to, and holds no local address.
    const notices = view.notices.map((notice) => withoutHome(notice, dirname(dirname(snapshot.path))));
    const seats = view.seats.map((seat) =>
      seat.local && role === "agent" ? { ...seat, destination: "this machine" } : seat,
    );
    return { ...view, record: "", notices, seats };
  }
}
