// What every row of the speed table needs: the stand-in's process, a home that seats it, and the built product.
import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { LLMCouncil } from "llm-council";
import { stringify } from "yaml";
import type { Services } from "../../sidecar/app/services.js";
import { OPERATOR } from "../../sidecar/clerk/callers.js";
import type { RoundRequest } from "../../sidecar/clerk/request.js";
import type { RoundView } from "../../sidecar/present/view.js";
import { type Served, startServe } from "../../tests/support/served.js";
import { QUESTION } from "./prose.js";
import type { Pace, Sent } from "./stand-in-main.js";

export const SEATS = ["chair", "ann", "bo", "cy"];
export const ROUND = { agenda: QUESTION, go: true, no_pause: true };
/** For warming up, and for measuring the product's own work. */
export const AT_ONCE: Pace = { callMs: 0, words: 300, writes: 10 };

const built = (path: string) => import(new URL(`../../dist/sidecar/${path}`, import.meta.url).href);

/** A round in which a seat failed would be quick for the wrong reason. */
export function whole(view: RoundView, turns = 9): RoundView {
  const finished = view.turns.filter(({ status }) => status === "finished").length;
  if (view.status === "ended" && finished === view.turns.length && finished >= turns) return view;
  const failures = view.turns.flatMap(({ failure }) => failure?.message ?? []).join(" ");
  throw new Error(`A round is ${view.status} with ${finished} of ${turns} turns finished. ${failures}`);
}

export async function roundOverHttp(sidecar: Served): Promise<RoundView> {
  return whole(await sidecar.atRest((await sidecar.convene(ROUND)).id));
}

export class Rig {
  readonly closers: (() => unknown)[] = [];
  private readonly standIn = fork(new URL("stand-in-main.ts", import.meta.url), { execArgv: ["--import", "tsx"] });
  readonly standInPid = this.standIn.pid!;
  url = "";

  /** Runs `work`, then stops and removes whatever it asked the rig for. */
  static async use(work: (rig: Rig) => Promise<void>): Promise<void> {
    const rig = new Rig();
    try {
      rig.url = await rig.heard<string>();
      await rig.setPace(AT_ONCE);
      await work(rig);
    } finally {
      for (const close of rig.closers.reverse()) await close();
      rig.standIn.kill();
    }
  }

  async setPace(pace: Pace): Promise<void> {
    this.standIn.send({ pace });
    await this.heard();
  }

  sent(): Promise<Sent> {
    this.standIn.send({});
    return this.heard();
  }

  /** Its table is `classic`, which is the nine calls that most rows count on. */
  home({ table, chair, seats = SEATS.length }: { table?: object; chair?: object; seats?: number } = {}): string {
    const keys = Array.from({ length: seats }, (_, place) => SEATS[place] ?? `seat${place}`);
    const home = mkdtempSync(join(tmpdir(), "roundtable-bench-"));
    this.closers.push(() => rmSync(home, { recursive: true, force: true }));
    const seat = (model: string) => ({ kind: "openai", model, url: `${this.url}/v1`, context_tokens: 128_000 });
    const config = {
      seats: { ...Object.fromEntries(keys.map((key) => [key, seat(key)])), ...(chair && { chair }) },
      tables: { main: { chair: "chair", seats: keys.slice(1), depth: "classic", ...table } },
      memory: { embedder: { url: this.url } },
    };
    writeFileSync(join(home, "roundtable.yaml"), stringify(config));
    return home;
  }

  async serve(home: string): Promise<Served> {
    const sidecar = await startServe(home);
    this.closers.push(() => sidecar.stop());
    return sidecar;
  }

  /** The built clerk in this process, as `roundtable ask` holds it. A round resolves once it is sealed and synced. */
  async clerk(home: string) {
    const [{ openServices }, { loadConfig }] = await Promise.all([built("app/services.js"), built("config/load.js")]);
    const { clerk, close }: Services = openServices({ home, config: loadConfig(home) });
    this.closers.push(close);
    return {
      async round(request: RoundRequest = {}, turns?: number): Promise<RoundView> {
        const { id } = await clerk.convene({ ...ROUND, ...request }, OPERATOR);
        return whole(await clerk.atRest(id, OPERATOR), turns);
      },
      prompt: (id: string, turn: string) => clerk.prompt(id, turn, OPERATOR),
    };
  }

  /** The same nine calls by llm-council: four answers, four rankings and the chair's synthesis. */
  readonly peerRound = async (): Promise<void> => {
    const settings = { apiKey: "unused", baseUrl: `${this.url}/v1`, models: SEATS, chairmanModel: "chair" };
    const { error, stage1, stage2 } = await new LLMCouncil({ provider: "openrouter", ...settings }).run(QUESTION);
    if (error || stage1?.length !== SEATS.length || stage2?.rankings.length !== SEATS.length)
      throw new Error(`llm-council did not make its nine calls. ${error ?? ""}`);
  };

  private async heard<T>(): Promise<T> {
    return (await once(this.standIn, "message", { signal: AbortSignal.timeout(60_000) }))[0];
  }
}
