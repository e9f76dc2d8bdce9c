import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { Refusal } from "../../base/refusal.js";
import { anthropicProviderOf, baseOf, providerOf } from "./providers.js";
import { replaceFile } from "./replace-file.js";
import type { Config } from "./schema.js";
import type { SeatSettings } from "./seats.js";

const keysFile = z.object({ version: z.literal(1), keys: z.record(z.string(), z.string()) });

/** Keys by the address that each was given for. A key goes to that address and to no other. */
export type StoredKeys = Readonly<Record<string, string>>;

export const keysPath = (home: string): string => join(home, "keys", "seats.json");

export function readKeys(home: string): StoredKeys {
  const path = keysPath(home);
  try {
    return existsSync(path) ? keysFile.parse(JSON.parse(readFileSync(path, "utf8"))).keys : {};
  } catch {
    // The parser's own message would quote a key.
    throw new Refusal("invalid", "keys/seats.json in the home cannot be read. Delete it, and paste the keys again.");
  }
}

/** Without a key, the address's key is dropped. */
export function storeKey(home: string, address: string, key?: string): void {
  const keys = readKeys(home);
  if (keys[address] === key) return;
  replaceFile(keysPath(home), `${JSON.stringify({ version: 1, keys: { ...keys, [address]: key } })}\n`);
}

/** Where a stored key would be sent, for the kinds of seat that can use one. */
export function keyAddressOf(seat: SeatSettings): string | undefined {
  switch (seat.kind) {
    case "openai":
      return providerOf(seat).base;
    case "anthropic":
      return anthropicProviderOf(seat).base;
    case "ollama":
      return baseOf(seat.url, /\/(v1|api|api\/chat)$/);
    default:
      return undefined;
  }
}

/** Drops the key of each address that seats had and none has now. */
export function dropLeftKeys(home: string, now: Config, before: Config): void {
  const addressesOf = ({ seats }: Config): string[] => Object.values(seats).flatMap((seat) => keyAddressOf(seat) ?? []);
  const inUse = addressesOf(now);
  for (const address of addressesOf(before)) if (!inUse.includes(address)) storeKey(home, address);
}
