import { Refusal } from "../refusal.js";
import type { SeatEnvironment } from "../seats/seat.js";

/** Where a bridge finds its secrets and its proxy. */
export type Network = Pick<SeatEnvironment, "env" | "trustedHosts">;

/** `what` completes "Put … in it". No message quotes the value. */
export function readSecret(variable: string, what: string, { env }: Network): string {
  const value = env[variable]?.trim();
  const refuse = (fault: string): Refusal =>
    new Refusal(
      "invalid",
      `The environment variable ${variable} ${fault}. Put ${what} in it and start Round Table again.`,
    );
  if (!value) throw refuse("is not set");
  if (!/^[\x21-\x7e]+$/.test(value)) throw refuse("holds a space or a character that does not belong");
  return value;
}
