// The depths `quick` and `full` against the calls that must follow one another in them.
import type { Depth } from "../sidecar/protocol/setup.js";
import { readEvents, type Served } from "../tests/support/served.js";
import { median, ms, note, report, sized } from "./support/figures.js";
import { Rig, ROUND, whole } from "./support/rig.js";

const PACE = { callMs: sized(2000, 200), words: 300, writes: 20 };
const RUNS = sized(3, 1);
const CROWD = sized(20, 3);
/** With every check agreeing there is no revision. `before` counts the stages ahead of the writer's. */
const PATHS = { quick: { before: 1, turns: 5 }, full: { before: 2, turns: 13 } };
const FULL_STAGES = 5;

/** As a client of the event stream sees them, from the moment that it asks. */
async function timesOf(sidecar: Served, depth: Depth & keyof typeof PATHS) {
  const start = performance.now();
  let firstWord: number | undefined;
  const { id } = await sidecar.convene({ ...ROUND, depth });
  await readEvents(await sidecar.events(id), (name, data) => {
    if (firstWord === undefined && name === "delta" && JSON.parse(data).turn.startsWith("synthesis/"))
      firstWord = performance.now() - start;
  });
  const end = performance.now() - start;
  return { id, end, firstWord: firstWord ?? end };
}

export function run(): Promise<void> {
  return Rig.use(async (rig) => {
    const sidecar = await rig.serve(rig.home());
    const hold = async (depth: keyof typeof PATHS, atOnce = 1) => {
      const rounds = await Promise.all(Array.from({ length: atOnce }, () => timesOf(sidecar, depth)));
      for (const { id } of rounds) whole(await sidecar.atRest(id), PATHS[depth].turns);
      return rounds;
    };
    for (let round = 0; round < sized(10, 1); round++) await hold("full");
    await rig.setPace(PACE);
    const path = FULL_STAGES * PACE.callMs;

    for (const depth of ["quick", "full"] as const) {
      const rounds: Awaited<ReturnType<typeof timesOf>>[] = [];
      while (rounds.length < RUNS) rounds.push(...(await hold(depth)));
      const floor = (PATHS[depth].before + 1 / PACE.writes) * PACE.callMs;
      const first = median(rounds.map(({ firstWord }) => firstWord));
      report(`The answer's first word at ${depth}, against the ${ms(floor)} before it`, first / floor, 1.05, "×");
      if (depth === "full")
        report(`A full round, against its path of ${ms(path)}`, median(rounds.map(({ end }) => end)) / path, 1.03, "×");
    }
    const last = Math.max(...(await hold("full", CROWD)).map(({ end }) => end));
    report(`The last of ${CROWD} full rounds at once, against the same path`, last / path, 1.1, "×");
    note(`Four seats at ${PACE.callMs} ms a call, through the HTTP API; medians of ${RUNS}, and one crowd`);
  });
}
