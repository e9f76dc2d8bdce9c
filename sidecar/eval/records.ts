import { openArchive } from "../../audit/archive.js";
import type { Desk } from "../clerk/desk.js";
import { readSnapshot } from "../clerk/rooms.js";
import { stateView } from "../clerk/snapshot.js";
import type { RoundView } from "../protocol/view.js";
import { isRefusal } from "../refusal.js";

/** The home's rounds. The passphrase is asked for once, and only when a round turns out to be in the vault. */
export interface Records {
  /** Reads the file alone: it takes no lock and starts nothing. */
  find(id: string): Promise<RoundView | undefined>;
  /** Makes a round that was begun earlier ready for commands. */
  takeUp(desk: Desk, id: string): Promise<RoundView>;
}

export function recordsOf(home: string, askPassphrase: () => Promise<string>): Records {
  const archive = openArchive({ home });
  let passphrase: string | undefined;
  const passphraseFor = async (error: unknown): Promise<string> => {
    if (!isRefusal(error) || error.code !== "locked") throw error;
    passphrase ??= await askPassphrase();
    return passphrase;
  };
  return {
    find: (id) =>
      readSnapshot(archive, id)
        .catch(async (error: unknown) => readSnapshot(archive, id, await passphraseFor(error)))
        .then(({ state }) => stateView(state, "operator"))
        .catch((error: unknown) => {
          if (isRefusal(error) && error.code === "not_found") return undefined;
          throw error;
        }),
    takeUp: (desk, id) => desk.view(id).catch(async (error: unknown) => desk.unlock(id, await passphraseFor(error))),
  };
}
