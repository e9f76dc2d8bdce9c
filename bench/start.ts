// From starting the process to the end of `roundtable --help`, and to the first answer of `serve` at /health.
import { execa } from "execa";
import { roundtable } from "../tests/support/cli.js";
import { alternate, median, ms, note, report, sized, timed } from "./support/figures.js";
import { Rig } from "./support/rig.js";
import { homeWithRounds } from "./support/stored.js";

const STORED = sized(10_000, 100);

async function help(home: string): Promise<void> {
  const works = {
    node: () => execa(process.execPath, ["--eval", "0"], { extendEnv: false }),
    async ours() {
      const { stdout, stderr } = await roundtable(home, ["--help"]);
      if (!stdout.startsWith("Usage:")) throw new Error(`roundtable --help failed:\n${stderr}`);
    },
  };
  await alternate(1, works);
  const runs = sized(15, 1);
  const { ours, node } = await alternate(runs, works);
  report("roundtable --help", ours, 200, "ms");
  note(`Node alone takes ${ms(node)}; medians of ${runs}`);
}

async function healthy(rig: Rig, home: string): Promise<{ healthMs: number; listMs: number }> {
  const start = performance.now();
  const sidecar = await rig.serve(home);
  const healthMs = performance.now() - start;
  const listMs = await timed(() => sidecar.ask("/api/rounds"));
  await sidecar.stop();
  return { healthMs, listMs };
}

export function run(): Promise<void> {
  return Rig.use(async (rig) => {
    await help(rig.home());
    const home = await homeWithRounds(rig, STORED);
    await healthy(rig, home);
    const runs = [];
    while (runs.length < sized(5, 1)) runs.push(await healthy(rig, home));
    report(`serve to healthy with ${STORED} stored rounds`, median(runs.map(({ healthMs }) => healthMs)), 1500, "ms");
    note(`The first list of rounds then takes ${ms(median(runs.map(({ listMs }) => listMs)))}`);
    note(`Medians of ${runs.length}, with the files in the system's cache`);
  });
}
