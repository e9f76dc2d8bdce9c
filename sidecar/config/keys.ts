import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { Refusal } from "../../base/refusal.js";
import { replaceFile } from "../../base/replace-file.js";
import { anthropicProviderOf, baseOf, providerOf } from "./providers.js";
import type { Config } from "./schema.js";
import type { SeatSettings } from "./seats.js";

const joinedSchema = z.object({
  url: z.string(),
  /** Where that Open WebUI reaches the sidecar, if not at the sidecar's own address. */
  sidecar_url: z.string().optional(),
  /** Where the user asked the sidecar to listen for it. */
  host: z.string().optional(),
  port: z.int().optional(),
});

const keysFile = z.object({
  version: z.literal(1),
  keys: z.record(z.string(), z.string()),
  joined: joinedSchema.optional(),
});

/** Keys by the address that each was given for. A key goes to that address and to no other. */
export type StoredKeys = Readonly<Record<string, string>>;

/** The user's own Open WebUI, with an administrator's key to it. */
export type Joined = z.infer<typeof joinedSchema> & { key: string };

export const keysPath = (home: string): string => join(home, "keys", "seats.json");

function read(home: string): z.infer<typeof keysFile> {
  const path = keysPath(home);
  try {
    return existsSync(path) ? keysFile.parse(JSON.parse(readFileSync(path, "utf8"))) : { version: 1, keys: {} };
  } catch {
    // The parser's own message would quote a key.
    throw new Refusal("invalid", "keys/seats.json in the home cannot be read. Delete it, and paste the keys again.");
  }
}

const write = (home: string, file: object): void => replaceFile(keysPath(home), `${JSON.stringify(file)}\n`);

export const readKeys = (home: string): StoredKeys => read(home).keys;

/** Without a key, the address's key is dropped. */
export function storeKey(home: string, address: string, key?: string): void {
  const file = read(home);
  if (file.keys[address] !== key) write(home, { ...file, keys: { ...file.keys, [address]: key } });
}

export function readJoined(home: string): Joined | undefined {
  const { keys, joined } = read(home);
  const key = joined && keys[joined.url];
  return key ? { ...joined, key } : undefined;
}

export function storeJoined(home: string, { key, ...joined }: Joined): void {
  const file = read(home);
  write(home, { ...file, keys: { ...file.keys, [joined.url]: key }, joined });
}

export const webuiBaseOf = (url: string): string => baseOf(url, /\/api(\/v1)?$/);

/** Where a stored key would be sent, for the kinds of seat that can use one. */
export function keyAddressOf(seat: SeatSettings): string | undefined {
  switch (seat.kind) {
    case "openai":
      return providerOf(seat).base;
    case "anthropic":
      return anthropicProviderOf(seat).base;
    case "ollama":
      return baseOf(seat.url, /\/(v1|api|api\/chat)$/);
    case "open-webui":
      return webuiBaseOf(seat.url);
    default:
      return undefined;
  }
}

/** Drops the key of each address that seats had and none has now. The joined Open WebUI's also serves its picker. */
export function dropLeftKeys(home: string, now: Config, before: Config): void {
  const addressesOf = ({ seats }: Config): string[] => Object.values(seats).flatMap((seat) => keyAddressOf(seat) ?? []);
  const inUse = [...addressesOf(now), read(home).joined?.url];
  for (const address of addressesOf(before)) if (!inUse.includes(address)) storeKey(home, address);
}
