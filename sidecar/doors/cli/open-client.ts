import { ensureHome } from "../../../base/paths.js";
import { agent, OPERATOR } from "../../clerk/callers.js";
import { type ClerkClient, type ClosableClient, clientOf } from "../../clerk/client.js";
import { loadConfig } from "../../config/load.js";
import { findSidecar } from "../http/address.js";
import { knownToken } from "../http/token.js";

/** The running sidecar's clerk if there is one, else one in this process. `asAgent` gives up memory and private text. */
export async function openClient(home: string, asAgent?: string): Promise<ClosableClient> {
  const sidecar = await findSidecar(home);
  if (sidecar) return (await import("../http/remote-client.js")).remoteClient(sidecar, asAgent);

  const config = loadConfig(ensureHome(home));
  const [{ openServices }, { ensureServices }] = await Promise.all([
    import("../../app/services.js"),
    import("../../adapters/programs/services.js"),
  ]);
  const programs = await ensureServices(config);
  const services = openServices({ home, config, secrets: [knownToken(home) ?? ""] });
  return {
    ...clientOf(services.clerk, asAgent ? agent(asAgent) : OPERATOR),
    async close() {
      await services.close();
      await programs.stop();
    },
  };
}

export async function withClient<T>(home: string, work: (clerk: ClerkClient) => Promise<T>): Promise<T> {
  const clerk = await openClient(home);
  try {
    return await work(clerk);
  } finally {
    await clerk.close();
  }
}
