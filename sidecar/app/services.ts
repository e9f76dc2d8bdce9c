import { randomBytes } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { openArchive } from "../../audit/archive.js";
import { keyPaths } from "../../audit/paths.js";
import { createRedactor, type Redactor } from "../../base/redaction/redact.js";
import { handoffSecrets, handoffSender } from "../adapters/handoff/targets.js";
import { type Memory, openMemory } from "../adapters/memory/memory.js";
import { createSeat, secretsOf } from "../adapters/seats/create-seat.js";
import { Clerk } from "../clerk/clerk.js";
import { systemClock } from "../clerk/clock.js";
import type { Ports } from "../clerk/ports/ports.js";
import type { Seat, SeatEnvironment } from "../clerk/ports/seat.js";
import { Presence, sleepFile } from "../clerk/presence.js";
import { Queues } from "../clerk/queues.js";
import { configPath } from "../config/load.js";
import type { Config } from "../config/schema.js";
import { textsIn } from "../config/texts.js";

const STALE_CONFIG = "roundtable.yaml has changed since Round Table started. Restart it to use the changes.";

/** One home, opened: what every door is given. */
export interface Services {
  home: string;
  config: Config;
  clerk: Clerk;
  memory: Memory;
  redactor: Redactor;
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
  config: Config;
  env?: SeatEnvironment["env"];
  /** Values to redact besides the seats' keys, such as the sidecar's token. */
  secrets?: readonly string[];
  warn?(message: string): void;
}

export function seatEnvironment(key: string, { home, config, env = process.env }: ServiceOptions): SeatEnvironment {
  return {
    key,
    home,
    env,
    trustedHosts: config.trusted_hosts,
    get plainFilesAllowed() {
      return !existsSync(keyPaths(home).vaultRecipient);
    },
  };
}

/** Wires the clerk to the real world. It starts nothing and contacts nobody. */
export function openServices(options: ServiceOptions): Services {
  const { home, config, env = process.env, secrets = [] } = options;
  const redactor = createRedactor([
    ...secrets,
    ...handoffSecrets(config, env),
    ...Object.values(config.seats).flatMap((seat) => secretsOf(seat, env)),
  ]);
  const write = options.warn ?? ((message: string) => process.stderr.write(`${message}\n`));
  const warn = (message: string): void => void write(redactor.redact(message).text);
  const memory = openMemory({ home, config });
  const seats = new Map<string, Promise<Seat>>();
  const listeners: NonNullable<Ports["calling"]>[] = [];
  const configChanged = (): number | undefined => statSync(configPath(home), { throwIfNoEntry: false })?.mtimeMs;
  const configRead = configChanged();
  const clerk = new Clerk({
    notices: () => (configChanged() === configRead ? [] : [STALE_CONFIG]),
    calling(round, seat) {
      for (const listener of listeners) listener(round, seat);
    },
    config,
    memory,
    redactor,
    handoffs: handoffSender(config, env),
    warn,
    archive: openArchive({ home }),
    texts: textsIn(home),
    presence: new Presence(sleepFile(home), systemClock),
    queues: new Queues(),
    clock: systemClock,
    newId: () => randomBytes(5).toString("hex"),
    async seat(key) {
      const settings = config.seats[key];
      if (settings && !seats.has(key)) seats.set(key, createSeat(settings, seatEnvironment(key, options)));
      return seats.get(key);
    },
  });
  const closers = [memory.close];
  return {
    home,
    config,
    clerk,
    memory,
    redactor,
    warn,
    onCall: (listener) => void listeners.push(listener),
    onClose: (listener) => void closers.push(listener),
    async close() {
      await clerk.close();
      const leaving = [...seats.values()].map(async (seat) => (await seat).close?.());
      await Promise.allSettled([...leaving, ...closers.map((close) => close())]);
    },
  };
}
