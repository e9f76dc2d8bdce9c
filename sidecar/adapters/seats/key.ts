import type { SeatEnvironment } from "../../clerk/ports/seat.js";
import { SeatError } from "./failure.js";

/** The key that a seat's config names, or nothing if it names none. Throws if the key is named but unusable. */
export function readKey(variable: string | undefined, env: SeatEnvironment["env"]): string | undefined {
  if (variable === undefined) return undefined;
  const key = env[variable]?.trim();
  if (!key) {
    throw new SeatError(
      "not_signed_in",
      `The environment variable ${variable} is not set. Put this seat's key in it and start Round Table again, or paste the key in the cockpit's Settings.`,
    );
  }
  if (!/^[\x21-\x7e]+$/.test(key)) {
    throw new SeatError(
      "not_signed_in",
      `The key in ${variable} holds a space, a line break or a character that no key has. Copy it again.`,
    );
  }
  return key;
}

export function bearer(key: string | undefined): Record<string, string> {
  return key === undefined ? {} : { authorization: `Bearer ${key}` };
}
