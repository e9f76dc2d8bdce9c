import type { Config } from "../config/schema.js";
import { Refusal } from "../refusal.js";
import { createSeat } from "../seats/create-seat.js";
import type { SeatEnvironment, Traits } from "../seats/seat.js";
import type { SeatSettings } from "../seats/settings.js";

const INSPECTION_MS = 15_000;

export interface SeatFacts extends Traits {
  problem?: string;
  awake?: boolean;
}

export function seatSettingsOf(config: Config, key: string): SeatSettings {
  const settings = Object.hasOwn(config.seats, key) ? config.seats[key] : undefined;
  if (settings) return settings;
  throw new Refusal("not_found", `There is no seat "${key}". Choose from: ${Object.keys(config.seats).join(", ")}.`);
}

export function environmentOf(home: string, config: Config, key: string): SeatEnvironment {
  return { key, home, env: process.env, trustedHosts: config.trusted_hosts, plainFilesAllowed: false };
}

/** What a preflight would learn of a seat. It contacts nobody outside. */
export async function inspectSeat(home: string, config: Config, key: string): Promise<SeatFacts> {
  const seat = await createSeat(seatSettingsOf(config, key), environmentOf(home, config, key));
  try {
    const { problem, awake, traits } = await seat.inspect(AbortSignal.timeout(INSPECTION_MS));
    return { ...seat.traits, ...traits, problem, awake };
  } finally {
    await seat.close?.();
  }
}
