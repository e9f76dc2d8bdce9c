// The two programs that are killed, and how each is brought back.

import type { RoundView } from "../../../sidecar/present/view.js";
import type { Recorded } from "../../../sidecar/protocol/events.js";
import { roundtable } from "../cli.js";
import { readEvents, type Served, startServe } from "../served.js";
import type { Scene, Trial } from "./scene.js";

/** Fields of an event that the program told its user of, and that the record must therefore hold. */
export type Acknowledged = Partial<Recorded>;

export interface Door {
  /** Sets a round going. `told` resolves once the process is gone. */
  begin(trial: Trial): Promise<{ pid: number; told(): Promise<Acknowledged[]> }>;
  resume(id: string): Promise<RoundView>;
  close(): Promise<unknown>;
}

const UNATTENDED = ["--yes", "--no-pause", "--json"];

function ask({ home, env }: Scene): Door {
  return {
    async begin({ agenda, table }) {
      const child = roundtable(home, ["ask", agenda, "--table", table, ...UNATTENDED], { env });
      const told = async (): Promise<Acknowledged[]> => {
        const { stdout, stderr, exitCode } = await child;
        if (exitCode) throw new Error(`roundtable ask failed:\n${stderr}`);
        return [...(stderr ? [{ type: "opened" } as const] : []), ...(stdout ? [{ type: "ended" } as const] : [])];
      };
      return { pid: child.pid!, told };
    },
    async resume(id) {
      const { stdout, stderr, exitCode } = await roundtable(home, ["resume", id, ...UNATTENDED], { env });
      if (exitCode !== 0) throw new Error(`roundtable resume failed:\n${stderr}`);
      return JSON.parse(stdout);
    },
    close: async () => undefined,
  };
}

/** The sidecar that resumes one round is the next one's victim. */
function serve({ home, env }: Scene): Door {
  let sidecar: Served | undefined;
  const running = async (): Promise<Served> => (sidecar ??= await startServe(home, env));
  return {
    async begin({ agenda, table }) {
      const victim = await running();
      const heard: Acknowledged[] = [];
      const attend = async (): Promise<void> => {
        const { id } = await victim.convene({ agenda, table, go: true, no_pause: true });
        heard.push({ type: "opened", id }, { type: "went" });
        await readEvents(await victim.events(id), (name, data) => name === "recorded" && heard.push(JSON.parse(data)));
      };
      // The kill cuts the client off. A refusal, which starts with its status, is another matter.
      const attending = attend().catch((error: Error) => (/^\d{3}:/.test(error.message) ? error : undefined));
      const told = async (): Promise<Acknowledged[]> => {
        const refusal = await attending;
        sidecar = undefined;
        await victim.stop("SIGKILL");
        if (refusal) throw refusal;
        return heard;
      };
      return { pid: victim.pid, told };
    },
    async resume(id) {
      const restarted = await running();
      const { commands } = await restarted.atRest(id);
      if (commands.includes("go")) await restarted.command(id, { type: "go", no_pause: true });
      return restarted.atRest(id);
    },
    close: async () => sidecar?.stop(),
  };
}

export const DOORS = { ask, serve };
