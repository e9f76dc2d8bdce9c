import { existsSync } from "node:fs";
import { keyPaths } from "../../audit/paths.js";
import { createSeat } from "../adapters/seats/create-seat.js";
import type { Seat, SeatEnvironment } from "../clerk/ports/seat.js";
import { withCatalogue } from "../config/catalogue.js";
import { keyAddressOf, readKeys, type StoredKeys } from "../config/keys.js";
import type { Config } from "../config/schema.js";
import type { SeatSettings } from "../config/seats.js";

/** A seat is given its stored key as a variable of this name, so that its messages say where to mend the key. */
const STORED_KEY = "the cockpit's Settings";

type Env = SeatEnvironment["env"];

export interface Place {
  home: string;
  config: Config;
  env?: Env;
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
export function storedKeyOf(settings: SeatSettings, keys: StoredKeys, env: Env): string | undefined {
  if ("key_env" in settings && settings.key_env && env[settings.key_env]?.trim()) return undefined;
  return keys[keyAddressOf(settings) ?? ""];
}

/** The seat that these settings describe, with its stored key and what the catalogue knows. Contacts nobody. */
export async function openSeat(
  key: string,
  given: SeatSettings,
  place: Place,
  keys = readKeys(place.home),
): Promise<Seat> {
  const { settings, env } = withStoredKey(withCatalogue(given), keys, place.env ?? process.env);
  const seat = await createSeat(settings, seatEnvironment(key, { ...place, env }));
  if (!seat.traits.local || !isAtWebui(given, place.config)) return seat;
  return { traits: { ...seat.traits, local: false }, inspect: (signal) => seat.inspect(signal), call: seat.call };
}

export function withStoredKey(
  settings: SeatSettings,
  keys: StoredKeys,
  env: Env,
): { settings: SeatSettings; env: Env } {
  const stored = storedKeyOf(settings, keys, env);
  if (stored === undefined) return { settings, env };
  return { settings: { ...settings, key_env: STORED_KEY } as SeatSettings, env: { ...env, [STORED_KEY]: stored } };
}

/** Open WebUI also answers as an OpenAI server and as an Ollama, and passes the text on all the same. */
function isAtWebui(settings: SeatSettings, { seats }: Config): boolean {
  const hostOf = (url: string): string => new URL(url).host.replace(/^localhost/, "127.0.0.1");
  const address = keyAddressOf(settings);
  return Object.values(seats).some(
    (seat) => address && seat.kind === "open-webui" && hostOf(seat.url) === hostOf(address),
  );
}
