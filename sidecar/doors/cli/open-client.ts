import { ensureHome } from "../../../base/paths.js";
import { agent, OPERATOR } from "../../clerk/callers.js";
import { type ClerkClient, type ClosableClient, clientOf } from "../../clerk/client.js";
import { loadConfig } from "../../config/load.js";
import { findSidecar } from "../http/address.js";
import { knownToken } from "../http/token.js";

/** The running sidecar's clerk if there is one, else one in this process. `asAgent` gives up memory and private text. */
export function openClient(home: string, asAgent?: string): Promise<ClosableClient> {
  return connect(home, { asAgent, callsSeats: true });
}

async function connect(
  home: string,
  { asAgent, callsSeats }: { asAgent?: string; callsSeats: boolean },
): Promise<ClosableClient> {
  const sidecar = await findSidecar(home);
  if (sidecar) return (await import("../http/remote-client.js")).remoteClient(sidecar, asAgent);

  const config = loadConfig(ensureHome(home));
  const [{ openServices }, { ensureServices }] = await Promise.all([
    import("../../app/services.js"),
    import("../../adapters/programs/services.js"),
  ]);
  const programs = callsSeats ? await ensureServices(config) : undefined;
  const services = openServices({ home, config, secrets: [knownToken(home) ?? ""] });
  return {
    ...clientOf(services.clerk, asAgent ? agent(asAgent) : OPERATOR),
    async close() {
      await services.close();
      await programs?.stop();
    },
  };
}

export const withClient = <T>(home: string, work: (clerk: ClerkClient) => Promise<T>): Promise<T> =>
  using(openClient(home), work);

/** For work that calls no seat, and so needs no program started. */
export const withRecords = <T>(home: string, work: (clerk: ClerkClient) => Promise<T>): Promise<T> =>
  using(connect(home, { callsSeats: false }), work);

async function using<T>(opening: Promise<ClosableClient>, work: (clerk: ClerkClient) => Promise<T>): Promise<T> {
  const clerk = await opening;
  try {
    return await work(clerk);
  } finally {
    await clerk.close();
  }
}
