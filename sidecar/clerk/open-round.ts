import type { RecordWriter } from "../../audit/types.js";
import { messageOf, Refusal } from "../../base/refusal.js";
import { transcriptOf } from "../present/transcript.js";
import { leaveSeat } from "../protocol/absences.js";
import { isLeftOut } from "../protocol/attendance.js";
import type { Event, Prompt } from "../protocol/events.js";
import { exitCheck } from "../protocol/exit-check.js";
import { planOf } from "../protocol/plan.js";
import type { Call } from "../protocol/procedure.js";
import { HUMAN, participant } from "../protocol/setup.js";
import { picturesOf } from "../protocol/sources/titles.js";
import { evolve, replay, type State, type Turn, turnsOf } from "../protocol/state.js";
import { billed, callFailed, failed, finished, started } from "../protocol/turns.js";
import { callSeat, obstacle, type Result } from "./call-seat.js";
import { iso } from "./clock.js";
import { LiveTurn } from "./live-turn.js";
import type { Ports } from "./ports/ports.js";
import type { Progress, Seat } from "./ports/seat.js";
import { redactedTurn } from "./redaction.js";
import { changesOf, type LiveSeats, liveSeats, seatAsShown } from "./reseating.js";
import { crashEvents, prepareView, type Snapshot, stateView, summaryOf } from "./snapshot.js";

/** How long a turn waits for the operator's hand. */
const HAND_MS = 15 * 60_000;
/** A timer does not follow the time of day when that is set anew or the machine sleeps, so none runs for longer. */
const ALARM_MS = 10_000;

type Decision = (state: State) => Event[];

interface Job {
  decision: Decision;
  resolve(): void;
  reject(error: unknown): void;
}

interface Launch {
  call: Call;
  prompt: Prompt;
  seat: Seat;
}

/**
 * One open round. Everything that changes it goes through `act`, one batch at a time: decide, add the calls that are
 * then due, sync all of it in one write, and only then tell anyone or call a seat.
 */
export class OpenRound {
  private jobs: Job[] = [];
  private draining: Promise<void> | undefined;
  private readonly calls = new Map<string, AbortController>();
  private readonly live = new Map<string, LiveTurn>();
  /** The calls that have not come back. One that was cut off may still bring its bill. */
  private unreturned = 0;
  private cancelAlarm: (() => void) | undefined;
  private fault: string | undefined;

  /** `saved` is false for a new round, whose opening events go out with the first batch. */
  constructor(
    private readonly ports: Ports,
    private seats: LiveSeats,
    readonly writer: RecordWriter,
    private state: State,
    private saved: boolean,
    private readonly onChange: (change: "state" | "live") => void,
  ) {}

  get snapshot(): Snapshot {
    const { state, fault, live } = this;
    return { state: fault ? evolve(state, crashEvents(state)) : state, path: this.writer.path, live, fault };
  }

  /** True if nothing more can happen here unless someone gives a command. */
  get isIdle(): boolean {
    const waits = ["running", "awaiting", "waiting"].includes(planOf(this.state).status);
    return this.fault !== undefined || (!waits && this.jobs.length === 0 && this.unreturned === 0);
  }

  /** Resolves once the decision's events are synced. A decision that throws changes nothing. */
  act(decision: Decision): Promise<void> {
    if (this.fault) return Promise.reject(new Refusal("unavailable", this.fault));
    return new Promise((resolve, reject) => {
      this.jobs.push({ decision, resolve, reject });
      this.draining ??= Promise.resolve().then(() => this.drain());
    });
  }

  /**
   * Before an order: takes the seats as the config now has them, so that a mended key counts. If one has another model
   * or address, that goes on the record and the order is refused, since it was given for the seat as it was shown.
   */
  async takeUpSeats(): Promise<void> {
    const isAtRest = (state: State): boolean => !["running", "closed"].includes(planOf(state).status);
    if (!isAtRest(this.state)) return;
    this.seats = await liveSeats(this.ports, this.state.public.setup);
    const changes = await changesOf(this.ports, this.state.public, this.seats);
    if (!changes) return;
    await this.act((state) => (isAtRest(state) ? changes.events : []));
    throw changes.refusal;
  }

  /** Ends the calls and frees the record. What was under way counts as interrupted. */
  async leave(): Promise<void> {
    const wasIdle = this.isIdle;
    this.abandon("Round Table was shut down. Resume the round to go on.");
    if (!wasIdle) this.onChange("state");
    await this.draining;
    await this.writer.close();
  }

  /** For a decision that nobody waits for. A failure to write is reported by the batch. */
  private readonly advance = (decision: Decision = () => []): void => {
    this.act(decision).catch((error: unknown) => {
      if (this.fault) return;
      this.abandon(`Round Table failed while running this round: ${messageOf(error)}`);
      this.onChange("state");
    });
  };

  private abandon(fault: string): void {
    this.fault ??= fault;
    this.cancelAlarm?.();
    for (const controller of this.calls.values()) controller.abort();
    this.calls.clear();
  }

  private async drain(): Promise<void> {
    while (this.jobs.length > 0) {
      const jobs = this.jobs.splice(0);
      const launches: Launch[] = [];
      try {
        if (!this.fault) await this.commit(jobs, launches);
      } catch (error) {
        this.abandon(
          `The record cannot be written, so no seat is being called. Mend this, then resume: ${messageOf(error)}`,
        );
        this.ports.warn(`Round ${this.state.opened.id} was interrupted: its record could not be written.`);
      }
      for (const launch of launches) {
        if (this.fault) this.ports.queues.release(launch.seat.traits.queue);
        else void this.run(launch);
      }
      for (const job of jobs) this.fault ? job.reject(new Refusal("unavailable", this.fault)) : job.resolve();
      this.onChange("state");
    }
    this.draining = undefined;
  }

  private async commit(jobs: readonly Job[], launches: Launch[]): Promise<void> {
    let head = this.state;
    const add = (events: Event[]): number => {
      head = evolve(head, events);
      return events.length;
    };
    for (const { decision, reject } of jobs) {
      try {
        add(decision(head));
      } catch (error) {
        reject(error);
      }
      await this.ports.giveWay?.();
    }
    for (const [turn, controller] of this.calls) {
      if (head.operator.turns.get(turn)?.status === "running") continue;
      controller.abort();
      this.calls.delete(turn);
    }
    // A seat that fails without a call can make the next stage due at once.
    while (add(this.overdue(head)) + add(await this.begin(head, launches)) > 0);
    if (head === this.state && this.saved) return this.setAlarm();

    const { status } = planOf(head);
    await prepareView(this.ports, head, "operator");
    const view = status === "running" ? undefined : stateView(head, "operator");
    if (view?.outcome && !head.ended && (status === "ended" || status === "halted")) {
      add([
        { type: "ended", label: view.withheld ? "private" : "public", outcome: view.outcome, minutes: view.minutes },
      ]);
    }
    const seal = view && { summary: summaryOf(head, view), transcript: () => transcriptOf(view) };
    const lines = await this.writer.append(head.events.slice(this.saved ? this.state.events.length : 0), seal);
    this.state = this.saved ? evolve(this.state, lines) : replay(lines);
    this.saved = true;
    for (const turn of this.live.keys()) if (!this.calls.has(turn)) this.live.delete(turn);
    this.setAlarm();
  }

  /** The intents for the calls that may start now. A seat whose queue is busy has no intent yet, and no deadline. */
  private async begin(state: State, launches: Launch[]): Promise<Event[]> {
    const check = exitCheck(state);
    const eventsFor = (call: Call): Event[] => {
      if (call.seat === HUMAN.key || isLeftOut(state.operator, call.seat)) {
        const intent = started(state, call, check);
        return intent.type === "turn_started" ? [intent, this.relayed(call, "It is your turn.")] : [intent];
      }
      const who = participant(state.public.setup, call.seat);
      const seat = seatAsShown(this.seats, who);
      const reason = obstacle(this.ports, who, seat);
      if (reason || !seat) return reason ? [failed(call, reason)] : [];
      if (!this.ports.queues.take(seat.traits.queue, this.advance)) return [];
      let intent: Event | undefined;
      try {
        intent = started(state, call, check);
        return [intent];
      } finally {
        if (intent?.type === "turn_started") launches.push({ call, prompt: intent.prompt, seat });
        else this.ports.queues.release(seat.traits.queue);
      }
    };
    const events: Event[] = [];
    for (const call of planOf(state).ready) {
      events.push(...eventsFor(call));
      await this.ports.giveWay?.();
    }
    return events;
  }

  private relayed({ turn, label }: Call | Turn, message: string): Event {
    return { type: "turn_relayed", label, turn, message, due: iso(this.ports.clock.now() + HAND_MS) };
  }

  private async run({ call, prompt, seat }: Launch): Promise<void> {
    const controller = new AbortController();
    const live = new LiveTurn(this.ports.redactor, prompt.schema !== undefined);
    this.calls.set(call.turn, controller);
    this.live.set(call.turn, live);
    const report = (progress: Progress): void => {
      if (controller.signal.aborted) return;
      live.add(progress);
      this.onChange("live");
    };
    const who = participant(this.state.public.setup, call.seat);
    this.ports.calling?.(this.state.opened.id, who);
    const pictures = picturesOf(this.state[call.label === "public" ? "public" : "operator"], prompt);
    this.unreturned++;
    const result = await callSeat(this.ports, { who, seat, prompt, pictures, signal: controller.signal, report });
    this.ports.queues.release(seat.traits.queue);
    this.advance((state) => {
      this.unreturned--;
      const turn = state.operator.turns.get(call.turn);
      if (this.calls.get(call.turn) !== controller || turn?.status !== "running")
        return billed(state, call, prompt, ("failure" in result ? result.failure : result.answer).usage);
      this.calls.delete(call.turn);
      return [this.settle(state, turn, result)];
    });
  }

  private settle(state: State, turn: Turn, result: Result): Event {
    if ("failure" in result) {
      const byHand = result.failure.cause === "needs_relay" && !state.public.unattended;
      return byHand ? this.relayed(turn, result.failure.message) : callFailed(turn, result.failure);
    }
    const event = finished(state, turn, result.answer);
    // Decoding JSON can spell out a secret that was escaped in the raw reply.
    return event.type === "turn_finished" && event.text !== event.raw.trim()
      ? redactedTurn(this.ports.redactor, event)
      : event;
  }

  /** What the passing of time decides: a sleeper has woken, or the operator has not come. */
  private overdue(state: State): Event[] {
    const isPast = (time: string | undefined): boolean =>
      time !== undefined && Date.parse(time) <= this.ports.clock.now();
    const { unattended } = state.public;
    const late = turnsOf(
      state.operator,
      (turn) => turn.status === "relayed" && (unattended || isPast(turn.relay?.due)),
    );
    const events = late.flatMap((turn) =>
      turn.seat === HUMAN.key
        ? leaveSeat(state, "absent", "The operator did not speak in time, and left the seat.")
        : [failed(turn, { cause: "needs_relay", message: `No answer was relayed in time. ${turn.relay?.message}` })],
    );
    if (state.gate !== "open" || state.notBefore === undefined) return events;
    const sleeps = state.public.setup.seats.some(
      (seat) => !isLeftOut(state.operator, seat.key) && this.ports.presence.of(seat).wakes,
    );
    if (sleeps && !isPast(state.notBefore)) return events;
    return [...events, { type: "went", label: "private", turns: state.granted, unattended }];
  }

  private setAlarm(): void {
    this.cancelAlarm?.();
    const { state } = this;
    const dues = turnsOf(state.operator, ({ status }) => status === "relayed").map(({ relay }) => relay?.due);
    const times = [...dues, state.gate === "open" ? state.notBefore : undefined].flatMap((time) =>
      time ? [Date.parse(time)] : [],
    );
    if (times.length === 0 || this.fault) return;
    const { clock } = this.ports;
    this.cancelAlarm = clock.after(Math.min(Math.min(...times) - clock.now(), ALARM_MS), () => {
      if (this.overdue(this.state).length > 0) this.advance();
      else this.setAlarm();
    });
  }
}
