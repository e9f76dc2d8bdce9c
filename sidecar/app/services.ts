import { randomBytes } from "node:crypto";
import { openArchive } from "../../audit/archive.js";
import type { Redactor } from "../../base/redaction/redact.js";
import { giveWay } from "../../base/waiting.js";
import { handoffSender } from "../adapters/handoff/targets.js";
import { type Memory, openMemory } from "../adapters/memory/memory.js";
import { removeScreenshots } from "../adapters/seats/browser/screenshots.js";
import { Clerk } from "../clerk/clerk.js";
import { systemClock } from "../clerk/clock.js";
import type { Ports } from "../clerk/ports/ports.js";
import type { Seat, SeatEnvironment } from "../clerk/ports/seat.js";
import { Presence, presenceFile } from "../clerk/presence.js";
import { Queues } from "../clerk/queues.js";
import { dropLeftKeys } from "../config/keys.js";
import { LiveConfig } from "../config/live.js";
import type { Config } from "../config/schema.js";
import { textsIn } from "../config/texts.js";
import { type Estimate, estimateAt } from "./estimate.js";
import { openSeat, storedKeyOf } from "./seats.js";
import { Secrets } from "./secrets.js";
import { sourcesOf } from "./sources.js";

const RESTART = "private_ollama has changed. Restart Round Table, so that it runs its Ollama at the new address.";

/** One home, opened: what every door is given. */
export interface Services {
  home: string;
  /** As the file now stands. Read it at each use, and keep no copy. */
  readonly config: Config;
  liveConfig: LiveConfig;
  env: SeatEnvironment["env"];
  clerk: Clerk;
  memory: Memory;
  redactor: Redactor;
  /** What a round would take at a table of a config that is not saved yet. */
  estimate(config: Config, table: string): Promise<Estimate>;
  /** Tells the listener of each call to a seat as it starts. The listener must not throw. */
  onCall(listener: NonNullable<Ports["calling"]>): void;
  /** Adds to what `close` waits for. */
  onClose(listener: () => Promise<void>): void;
  /** For the log. Never give it a round's words. */
  warn(message: string): void;
  close(): Promise<void>;
}

export interface ServiceOptions {
  home: string;
  /** The config to start from. The home's file replaces it whenever that loads. */
  config: Config;
  env?: SeatEnvironment["env"];
  /** Values to redact besides the seats' keys, such as the sidecar's token. */
  secrets?: readonly string[];
  warn?(message: string): void;
}

/** Stands for whatever `current` gives at each use, so that it can be kept while the settings change. */
const following = <Part extends object>(current: () => Part): Part =>
  new Proxy({} as Part, {
    get: (_, name) => Reflect.get(current(), name),
    has: (_, name) => Reflect.has(current(), name),
    ownKeys: () => Reflect.ownKeys(current()),
    getOwnPropertyDescriptor: (_, name) => Reflect.getOwnPropertyDescriptor(current(), name),
    defineProperty: (_, name, property) => Reflect.defineProperty(current(), name, property),
  });

/** Wires the clerk to the real world. It starts nothing and contacts nobody. */
export function openServices(options: ServiceOptions): Services {
  const { home, env = process.env } = options;
  const write = options.warn ?? ((message: string) => process.stderr.write(`${message}\n`));
  const warn = (message: string): void => void write(redactor.redact(message).text);
  const live = new LiveConfig(home, options.config, warn);
  const secrets = new Secrets(home, live, env, options.secrets ?? []);
  const redactor = following(() => secrets.current.redactor);
  live.onChange((now, before) => dropLeftKeys(home, now, before));

  // One that the settings have replaced may still be at work, so it is closed only with the rest.
  const memories = new Map<string, Memory>();
  const seats = new Map<string, Promise<Seat>>();
  const memory = following(() => {
    const config = live.current;
    return kept(memories, [config.memory, config.trusted_hosts], () => openMemory({ home, config }));
  });

  const listeners: NonNullable<Ports["calling"]>[] = [];
  const ports: Ports = {
    configProblem: () => live.problem && redactor.redact(live.problem).text,
    notices: () =>
      [live.problem, secrets.current.problem, live.current.private_ollama !== options.config.private_ollama && RESTART]
        .filter((notice) => typeof notice === "string")
        .map((notice) => redactor.redact(notice).text),
    calling(round, seat) {
      for (const listener of listeners) listener(round, seat);
    },
    get config() {
      return live.current;
    },
    memory,
    redactor,
    sources: following(() => sourcesOf(live.current, env)),
    handoffs: following(() => handoffSender(live.current, env)),
    warn,
    archive: openArchive({ home }),
    removeScreenshots: (messages) => removeScreenshots(home, messages),
    texts: textsIn(home),
    presence: new Presence(presenceFile(home), systemClock, warn),
    queues: new Queues(),
    clock: systemClock,
    giveWay,
    newId: () => randomBytes(5).toString("hex"),
    async seat(key) {
      const config = live.current;
      const settings = Object.hasOwn(config.seats, key) ? config.seats[key] : undefined;
      if (!settings) return undefined;
      const { keys } = secrets.current;
      const basis = [key, settings, config.trusted_hosts, storedKeyOf(settings, keys, env)];
      return kept(seats, basis, () => openSeat(key, settings, { home, config, env }, keys));
    },
  };
  const clerk = new Clerk(ports);
  const closers: (() => Promise<void>)[] = [];
  return {
    home,
    get config() {
      return live.current;
    },
    liveConfig: live,
    env,
    clerk,
    memory,
    redactor,
    warn,
    estimate: (config, table) => estimateAt(ports, config, table),
    onCall: (listener) => void listeners.push(listener),
    onClose: (listener) => void closers.push(listener),
    async close() {
      await clerk.close();
      const leaving = [...seats.values(), ...memories.values()].map(async (part) => (await part).close?.());
      await Promise.allSettled([...leaving, ...closers.map((close) => close())]);
    },
  };
}

/** The part that was made from these settings, made now if none was. */
function kept<Part>(parts: Map<string, Part>, settings: unknown[], make: () => Part): Part {
  const name = JSON.stringify(settings);
  const part = parts.get(name) ?? make();
  parts.set(name, part);
  return part;
}
