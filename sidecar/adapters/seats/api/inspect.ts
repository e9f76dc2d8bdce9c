import { isLocalAddress } from "../../../../base/locality.js";
import type { Inspection, SeatEnvironment } from "../../../clerk/ports/seat.js";
import { isListening } from "../../programs/network.js";
import { problemOf } from "../failure.js";
import type { Peer } from "../http/status.js";
import { readKey } from "../key.js";

/** Checks the key, and whether a local server takes a connection. It is sent nothing; an outside one is left alone. */
export async function inspectServer(base: string, peer: Peer, environment: SeatEnvironment): Promise<Inspection> {
  const found = problemOf(() => readKey(peer.keyVariable, environment.env));
  if (found.problem || !isLocalAddress(base, environment.trustedHosts)) return found;
  if (await isListening(base)) return { awake: true };
  return { problem: `Nothing listens at ${new URL(base).host}. Start that server, or mend the seat's url.` };
}
