import { existsSync } from "node:fs";
import { keyPaths } from "../../audit/paths.js";
import { createSeat } from "../adapters/seats/create-seat.js";
import type { Seat, SeatEnvironment } from "../clerk/ports/seat.js";
import { keyAddressOf, readKeys, type StoredKeys } from "../config/keys.js";
import type { Config } from "../config/schema.js";
import type { SeatSettings } from "../config/seats.js";

/** A seat is given its stored key as a variable of this name, so that its messages say where to mend the key. */
const STORED_KEY = "the cockpit's Settings";

export interface Place {
  home: string;
  config: Config;
  env?: SeatEnvironment["env"];
}

export function seatEnvironment(key: string, { home, config, env = process.env }: Place): SeatEnvironment {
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

/** The stored key that a seat uses. A variable that the seat itself names, and that is set, comes first. */
export function storedKeyOf(settings: SeatSettings, keys: StoredKeys, env: SeatEnvironment["env"]): string | undefined {
  if ("key_env" in settings && settings.key_env && env[settings.key_env]?.trim()) return undefined;
  return keys[keyAddressOf(settings) ?? ""];
}

/** The seat that these settings describe, with its stored key. Contacts nobody. */
export function openSeat(
  key: string,
  settings: SeatSettings,
  place: Place,
  keys = readKeys(place.home),
): Promise<Seat> {
  const { env = process.env } = place;
  const stored = storedKeyOf(settings, keys, env);
  if (stored === undefined) return createSeat(settings, seatEnvironment(key, place));
  const environment = seatEnvironment(key, { ...place, env: { ...env, [STORED_KEY]: stored } });
  return createSeat({ ...settings, key_env: STORED_KEY } as SeatSettings, environment);
}
