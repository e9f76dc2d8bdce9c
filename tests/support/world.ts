// The real clerk, protocol and record, with time, storage, memory and seats in the test's hands.
import { setImmediate as tick } from "node:timers/promises";
import { openArchive } from "../../audit/archive.js";
import { createRedactor } from "../../base/redaction/redact.js";
import { OPERATOR } from "../../sidecar/clerk/callers.js";
import { Clerk } from "../../sidecar/clerk/clerk.js";
import type { Clock } from "../../sidecar/clerk/clock.js";
import type { Ports } from "../../sidecar/clerk/ports/ports.js";
import type { Answer, CallContext, Failure, Seat, SeatRequest, Traits } from "../../sidecar/clerk/ports/seat.js";
import { Presence } from "../../sidecar/clerk/presence.js";
import { Queues } from "../../sidecar/clerk/queues.js";
import type { RoundRequest } from "../../sidecar/clerk/request.js";
import { configSchema } from "../../sidecar/config/schema.js";
import type { Command } from "../../sidecar/protocol/commands.js";
import { FaultyDisk, type ProcessDisk } from "../stand-ins/faulty-disk.js";
import { kindOf, type TurnKind, usualLine } from "../stand-ins/table.js";

export const HOME = "/home";
const redactor = createRedactor([]);

export interface SeatCall {
  seat: string;
  request: SeatRequest;
  /** The last message. */
  prompt: string;
  context: CallContext;
  open: boolean;
  answer(reply: string | Answer | Failure): void;
}

/** Undefined leaves the call open, for the test to answer or to let hang. */
export type Line = string | Answer | Failure | undefined;
export type Lines = Record<string, Partial<Record<TurnKind, Line | ((call: SeatCall) => Line)>>>;

export const HANG = (): undefined => undefined;
export const DEAD: Failure = { ok: false, cause: "unreachable", message: "Nothing listens there." };

/** Everyone supports A, except as given by seat (or "*") and kind of turn. */
export const saying =
  (lines: Lines = {}) =>
  (call: SeatCall): Line => {
    const kind = kindOf(call);
    const line = lines[call.seat]?.[kind] ?? lines["*"]?.[kind] ?? usualLine(kind, call.seat);
    return typeof line === "function" ? line(call) : line;
  };

/** The lines in order, and the last one from then on. */
export const inOrder =
  (...lines: Line[]) =>
  (): Line =>
    lines.length > 1 ? lines.shift() : lines[0];

export class ManualClock implements Clock {
  time = Date.parse("2030-01-01T00:00:00Z");
  timers = new Set<{ at: number; action(): void }>();
  now = () => this.time;

  after(milliseconds: number, action: () => void) {
    const timer = { at: this.time + milliseconds, action };
    this.timers.add(timer);
    return () => void this.timers.delete(timer);
  }

  advance(milliseconds: number) {
    this.time += milliseconds;
    for (const timer of [...this.timers].sort((a, b) => a.at - b.at)) {
      if (timer.at <= this.time && this.timers.delete(timer)) timer.action();
    }
  }
}

export interface WorldOptions {
  /** The first is the chair. */
  keys?: string[];
  table?: object;
  seats?: Record<string, object>;
  traits?: Record<string, Partial<Traits>>;
  script?(call: SeatCall): Line;
  passages?: { text: string; source: string }[];
  naming?: boolean;
  parts?: Partial<Ports>;
}

const settingsOf = (key: string, given: object = {}) =>
  "kind" in given ? given : { kind: "ollama", model: key, ...given };

export class World {
  readonly storage = new FaultyDisk();
  readonly clock = new ManualClock();
  readonly calls: SeatCall[] = [];
  readonly warnings: string[] = [];
  readonly keys: string[];
  disk!: ProcessDisk;
  clerk!: Clerk;
  /** The round that was last opened. */
  id = "";
  script: (call: SeatCall) => Line;
  /** What a call gives when it is cut off. */
  cancellation: Failure = { ok: false, cause: "cancelled", message: "Cancelled." };
  private sleeping = {};
  private rounds = 0;
  private parsed = { path: "", bytes: 0, lines: [] as ReturnType<typeof readLine> };

  constructor(readonly options: WorldOptions = {}) {
    this.keys = options.keys ?? ["chair", "ann", "bo", "cy"];
    this.script = options.script ?? saying();
    this.restart();
  }

  /** As kill -9, then a new process on the same files. */
  restart() {
    const { options, keys, clock } = this;
    this.disk?.crash();
    clock.timers.clear();
    for (const call of this.calls) call.open = false;
    this.disk = this.storage.boot();
    const seats = new Map(keys.map((key) => [key, this.seat(key)]));
    this.clerk = new Clerk({
      config: configSchema.parse({
        seats: Object.fromEntries(keys.map((key) => [key, settingsOf(key, options.seats?.[key])])),
        tables: { main: { chair: keys[0], seats: keys.slice(1), depth: "classic", ...options.table } },
      }),
      archive: openArchive({ home: HOME, disk: this.disk, now: () => new Date(clock.now()) }),
      seat: async (key) => seats.get(key),
      memory: {
        assertLocal: async () => {},
        search: async () => (options.passages ?? []).map((hit) => ({ ...hit, score: 1 })),
      },
      texts: {
        role: (name) => ({ name, brief: `You are the ${name}.` }),
        charter: () => ({
          path: "charter.md",
          text: "The charter.",
          language: "English",
          names: {},
          naming: options.naming ?? false,
        }),
      },
      presence: new Presence({ load: () => this.sleeping, save: (sleeping) => (this.sleeping = sleeping) }, clock),
      queues: new Queues(),
      clock,
      redactor,
      newId: () => `r${++this.rounds}`,
      warn: (message) => this.warnings.push(message),
      ...options.parts,
    });
  }

  private seat(key: string): Seat {
    const traits = {
      destination: key,
      local: true,
      contextTokens: 32_000,
      timeoutSeconds: 60,
      conversation: true,
      constrained: false,
    };
    return {
      traits: { ...traits, ...this.options.traits?.[key] },
      inspect: async () => ({}),
      call: (request, context) =>
        new Promise((resolve) => {
          const answer: SeatCall["answer"] = (reply) => {
            if (call.open) resolve(typeof reply === "string" ? { ok: true, text: reply } : reply);
            call.open = false;
          };
          const call: SeatCall = {
            seat: key,
            request,
            prompt: request.messages.at(-1)!.content,
            context,
            open: true,
            answer,
          };
          this.calls.push(call);
          context.signal.addEventListener("abort", () => answer(this.cancellation));
          const line = this.script(call);
          if (line !== undefined) answer(line);
        }),
    };
  }

  get open() {
    return this.calls.filter((call) => call.open);
  }

  callsTo(seat: string) {
    return this.calls.filter((call) => call.seat === seat);
  }

  /** Lets everything happen that can without a seat, the clock or the operator. Then gives the view. */
  async settle(caller = OPERATOR) {
    await tick();
    return this.clerk.view(this.id, caller);
  }

  async convene(request: RoundRequest = {}, caller = OPERATOR) {
    this.id = (await this.clerk.convene({ agenda: "Which file system?", go: true, ...request }, caller)).id;
    return this.settle(caller);
  }

  async command(...commands: (Command | Command["type"])[]) {
    for (const command of commands) {
      await this.clerk.command(
        this.id,
        (typeof command === "string" ? { type: command } : command) as Command,
        OPERATOR,
      );
      await tick();
    }
    return this.settle();
  }

  async wait(milliseconds: number) {
    this.clock.advance(milliseconds);
    return this.settle();
  }

  get recordPath() {
    return [...this.storage.files.keys()].find((path) => path.endsWith(`-${this.id}.jsonl`))!;
  }

  /** The record's lines, straight from storage, without those that a crash tore. */
  record() {
    const file = this.storage.files.get(this.recordPath) ?? Buffer.alloc(0);
    if (this.parsed.path !== this.recordPath) this.parsed = { path: this.recordPath, bytes: 0, lines: [] };
    const whole = file.lastIndexOf("\n") + 1;
    this.parsed.lines.push(...String(file.subarray(this.parsed.bytes, whole)).split("\n").flatMap(readLine));
    this.parsed.bytes = whole;
    return [...this.parsed.lines, ...readLine(String(file.subarray(whole)))];
  }
}

function readLine(line: string) {
  try {
    return line ? [JSON.parse(line)] : [];
  } catch {
    return [];
  }
}
