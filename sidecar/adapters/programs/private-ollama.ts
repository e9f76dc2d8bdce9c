import { fork } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cachePath, shippedPath } from "../../../base/paths.js";
import type { Say } from "../../../base/progress.js";
import { Refusal } from "../../../base/refusal.js";
import { withCacheLock } from "./cache-lock.js";
import { isFree } from "./network.js";
import { listModels } from "./ollama-models.js";
import { ensureOllamaProgram } from "./ollama-program.js";
import type { Stoppable } from "./server-process.js";

const SUPERVISOR_SECONDS = 120;

/**
 * Keeps the private Ollama at `url` running. Commands share one: each holds a connection to its supervisor
 * (ollama-supervisor.ts), which stops Ollama when the last of them lets go or dies.
 */
export async function holdPrivateOllama(url: string, say: Say): Promise<Stoppable> {
  const port = Number(new URL(url).port);
  const name = `roundtable-ollama-${port}`;
  const address = process.platform === "win32" ? `\\\\.\\pipe\\${name}` : join(tmpdir(), `${name}.sock`);
  return withCacheLock(`ollama-port-${port}`, say, async () => {
    const held = await hold(address);
    if (held) return held;
    if (await listModels(url)) return { stop: async () => {} };
    if (!(await isFree(port))) {
      const mend = `Stop that program, or change ${port} to another number everywhere in roundtable.yaml.`;
      throw new Refusal("conflict", `Another program has port ${port}, where the private Ollama runs. ${mend}`);
    }
    return startSupervisor(await ensureOllamaProgram(say), url, address);
  });
}

async function startSupervisor(program: string, url: string, address: string): Promise<Stoppable> {
  const supervisor = fork(
    shippedPath("dist", "sidecar", "adapters", "programs", "ollama-supervisor.js"),
    [program, url, address],
    {
      detached: true,
      execArgv: [],
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    },
  );
  try {
    const signal = AbortSignal.timeout(SUPERVISOR_SECONDS * 1000);
    const [report] = await Promise.race([once(supervisor, "message", { signal }), once(supervisor, "exit")]).catch(
      () => [],
    );
    const held = await hold(address);
    if (held) return held;
    const silent = `The private Ollama did not start. Its logs are in ${join(cachePath(), "ollama")}.`;
    throw new Refusal("unavailable", report?.trouble ?? silent);
  } finally {
    if (supervisor.connected) supervisor.disconnect();
    supervisor.unref();
  }
}

/** Gives nothing if there is no supervisor, or once one that was stopping has gone. */
async function hold(address: string): Promise<Stoppable | undefined> {
  const socket = connect(address).on("error", () => {});
  const closed = new Promise<false>((resolve) => socket.once("close", () => resolve(false)));
  const welcomed = new Promise<true>((resolve) => socket.once("data", () => resolve(true)));
  socket.setTimeout(SUPERVISOR_SECONDS * 1000).on("timeout", () => socket.destroy());
  if (!(await Promise.race([welcomed, closed]))) return undefined;
  socket.setTimeout(0).unref();
  return {
    async stop() {
      socket
        .ref()
        .setTimeout(SUPERVISOR_SECONDS * 1000)
        .end();
      await closed;
    },
  };
}
