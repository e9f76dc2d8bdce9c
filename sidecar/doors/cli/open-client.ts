import { ensureHome } from "../../../base/paths.js";
import { agent, OPERATOR } from "../../clerk/callers.js";
import { type ClosableDesk, type Desk, deskOf } from "../../clerk/client.js";
import { loadConfig } from "../../config/load.js";
import { findSidecar } from "../http/address.js";
import { knownToken } from "../http/token.js";

/** The running sidecar's clerk if there is one, else one in this process. `asAgent` gives up memory and private text. */
export async function openDesk(home: string, asAgent?: string): Promise<ClosableDesk> {
  const sidecar = await findSidecar(home);
  if (sidecar) return (await import("../http/remote-client.js")).remoteDesk(sidecar, asAgent);

  const config = loadConfig(ensureHome(home));
  const [{ openServices }, { ensureServices }, { bridgesOf }] = await Promise.all([
    import("../../app/services.js"),
    import("../../adapters/programs/services.js"),
    import("../../adapters/handoff/targets.js"),
  ]);
  const { courier, secrets } = bridgesOf(config);
  const programs = await ensureServices(config);
  const services = openServices({ home, config, courier, secrets: [knownToken(home) ?? "", ...secrets] });
  return {
    ...deskOf(services.clerk, asAgent ? agent(asAgent) : OPERATOR),
    async close() {
      await services.close();
      await programs.stop();
    },
  };
}

export async function withDesk<T>(home: string, work: (desk: Desk) => Promise<T>): Promise<T> {
  const desk = await openDesk(home);
  try {
    return await work(desk);
  } finally {
    await desk.close();
  }
}
