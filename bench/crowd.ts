// Many rounds convened at once through the HTTP API of one sidecar, each with a client that reads its event stream.
import { finished } from "node:stream/promises";
import type { Served } from "../tests/support/served.js";
import { median, ms, note, report, sized, timed, usageOf } from "./support/figures.js";
import { Rig, ROUND, roundOverHttp, whole } from "./support/rig.js";

const ROUNDS = sized(200, 10);
const RUNS = sized(3, 1);
const PACE = { callMs: 2000, words: 100, writes: 10 };
const FLOOR_MS = 3 * PACE.callMs;

const crowdOf = <T>(work: () => Promise<T>): Promise<T[]> => Promise.all(Array.from({ length: ROUNDS }, work));

async function followed(sidecar: Served): Promise<string> {
  const { id } = await sidecar.convene(ROUND);
  await finished((await sidecar.events(id)).resume());
  return id;
}

/** Each run has a sidecar of its own, so that the peak is that of one crowd. */
async function measure(rig: Rig) {
  await rig.setPace({ ...PACE, callMs: 0 });
  const sidecar = await rig.serve(rig.home());
  for (let round = 0; round < sized(10, 1); round++) await roundOverHttp(sidecar);
  await rig.setPace(PACE);

  const before = { sidecar: usageOf(sidecar.pid), standIn: usageOf(rig.standInPid) };
  const start = performance.now();
  const ids = await crowdOf(() => followed(sidecar));
  const ours = performance.now() - start;
  const { megabytes, cpuMs } = usageOf(sidecar.pid);
  const standInCpuMs = usageOf(rig.standInPid).cpuMs - before.standIn.cpuMs;
  for (const id of ids) whole(await sidecar.atRest(id));
  await sidecar.stop();
  const peer = await timed(() => crowdOf(rig.peerRound));
  return { ours, peer, megabytes, cpuMs: cpuMs - before.sidecar.cpuMs, standInCpuMs };
}

export function run(): Promise<void> {
  return Rig.use(async (rig) => {
    const runs: Awaited<ReturnType<typeof measure>>[] = [];
    while (runs.length < RUNS) runs.push(await measure(rig));
    const middle = (name: keyof (typeof runs)[number]): number => median(runs.map((run) => run[name]));
    report("The sidecar's peak memory", Math.max(...runs.map(({ megabytes }) => megabytes)), 400, "MB");
    note(`All ${ROUNDS} rounds finished, in ${ms(middle("ours"))}; the floor is ${FLOOR_MS} ms`);
    note(`llm-council, with no streams or record, took ${ms(middle("peer"))}`);
    note(`Processor time: the sidecar ${ms(middle("cpuMs"))}, the stand-in ${ms(middle("standInCpuMs"))}`);
    note(`Medians of ${RUNS}; each reply is ${PACE.words} events in ${PACE.writes} writes over ${PACE.callMs} ms`);
  });
}
