import { openArchive } from "../../../../audit/archive.js";
import { isRefusal } from "../../../../base/refusal.js";
import type { ClerkClient } from "../../../clerk/client.js";
import { readSnapshot } from "../../../clerk/open-rounds.js";
import { stateView } from "../../../clerk/snapshot.js";
import type { RoundView } from "../../../present/view.js";
import type { PublicView } from "../../../protocol/state.js";
import { createUnlocking, viewUnlocked } from "../unlocking.js";

/** The home's rounds. The passphrase is asked for once, and only when a round turns out to be in the vault. */
export interface Records {
  /** Reads the file alone: it takes no lock and starts nothing. */
  find(id: string): Promise<RoundView | undefined>;
  /** What the prompts of a round that is on the record are made from. */
  publicView(id: string): Promise<PublicView>;
  /** Makes a round that was begun earlier ready for commands. */
  takeUp(clerk: ClerkClient, id: string): Promise<RoundView>;
}

export function recordsOf(home: string): Records {
  const archive = openArchive({ home });
  const unlocking = createUnlocking();
  const read = (id: string) => unlocking((passphrase) => readSnapshot(archive, id, passphrase));
  return {
    publicView: async (id) => (await read(id)).state.public,
    find: (id) =>
      read(id)
        .then(({ state }) => stateView(state, "operator"))
        .catch((error: unknown) => {
          if (isRefusal(error) && error.code === "not_found") return undefined;
          throw error;
        }),
    takeUp: (clerk, id) => viewUnlocked(clerk, id, unlocking),
  };
}
