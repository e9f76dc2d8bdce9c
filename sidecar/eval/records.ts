import { openArchive } from "../../audit/archive.js";
import type { Desk } from "../clerk/desk.js";
import { readSnapshot } from "../clerk/rooms.js";
import { stateView } from "../clerk/snapshot.js";
import { createUnlocking, viewUnlocked } from "../cli/unlocking.js";
import type { RoundView } from "../protocol/view.js";
import { isRefusal } from "../refusal.js";

/** The home's rounds. The passphrase is asked for once, and only when a round turns out to be in the vault. */
export interface Records {
  /** Reads the file alone: it takes no lock and starts nothing. */
  find(id: string): Promise<RoundView | undefined>;
  /** Makes a round that was begun earlier ready for commands. */
  takeUp(desk: Desk, id: string): Promise<RoundView>;
}

export function recordsOf(home: string): Records {
  const archive = openArchive({ home });
  const unlocking = createUnlocking();
  return {
    find: (id) =>
      unlocking((passphrase) => readSnapshot(archive, id, passphrase))
        .then(({ state }) => stateView(state, "operator"))
        .catch((error: unknown) => {
          if (isRefusal(error) && error.code === "not_found") return undefined;
          throw error;
        }),
    takeUp: (desk, id) => viewUnlocked(desk, id, unlocking),
  };
}
