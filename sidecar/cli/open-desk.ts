import { agent, OPERATOR } from "../clerk/callers.js";
import { type ClosableDesk, type Desk, deskOf } from "../clerk/desk.js";
import { loadConfig } from "../config/load.js";
import { ensureHome } from "../config/paths.js";
import { findSidecar } from "../server/address.js";
import { knownToken } from "../server/token.js";

/** The running sidecar's clerk if there is one, else one in this process. `asAgent` gives up memory and private text. */
export async function openDesk(home: string, asAgent?: string): Promise<ClosableDesk> {
  const sidecar = await findSidecar(home);
  if (sidecar) return (await import("../server/remote-desk.js")).remoteDesk(sidecar, asAgent);

  const config = loadConfig(ensureHome(home));
  const [{ openServices }, { ensureServices }, { bridgesOf }] = await Promise.all([
    import("../clerk/services.js"),
    import("../stack/services.js"),
    import("../bridges/bridges.js"),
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
