import { isRefusal } from "../../../base/refusal.js";
import type { ClerkClient } from "../../clerk/client.js";
import type { RoundView } from "../../present/view.js";
import { readPassphrase } from "./passphrase.js";

/** Reads a round, and if it turns out to be in the vault, reads it again with the passphrase. */
type Unlocking = <T>(read: (passphrase?: string) => Promise<T>) => Promise<T>;

/** The passphrase is asked for once, however many rounds need it. */
export function createUnlocking(): Unlocking {
  let passphrase: string | undefined;
  return (read) =>
    read().catch(async (error: unknown) => {
      if (!isRefusal(error) || error.code !== "locked") throw error;
      passphrase ??= await readPassphrase();
      return read(passphrase);
    });
}

/** The round, made ready for commands even if it is in the vault. */
export function viewUnlocked(clerk: ClerkClient, id: string, unlocking = createUnlocking()): Promise<RoundView> {
  return unlocking((passphrase) => (passphrase === undefined ? clerk.view(id) : clerk.unlock(id, passphrase)));
}
