// Ten times the seats' text, the passes or the stored rounds. Each sample has a sidecar of its own, and seats that
// answer at once. Memory is how far the peak rises above that of a sidecar which has just started on an empty home.
import { statSync } from "node:fs";
import type { RoundList } from "../sidecar/clerk/round-list.js";
import { median, ms, note, report, sized, usageOf } from "./support/figures.js";
import { AT_ONCE, Rig, roundOverHttp, SEATS, whole } from "./support/rig.js";
import { homeWithRounds } from "./support/stored.js";

const RUNS = sized(3, 1);
const WORDS = sized(2000, 100);
const STORED = sized(1000, 20);

interface Sample {
  /** The text handled: the bytes of a round's record, which holds every prompt and reply, or a count of rounds. */
  size: number;
  ms: number;
  megabytes: number;
}

async function round(rig: Rig, words: number, passes: number): Promise<Sample> {
  const sidecar = await rig.serve(rig.home());
  await rig.setPace(AT_ONCE);
  await roundOverHttp(sidecar);
  await rig.setPace({ ...AT_ONCE, words });
  const start = performance.now();
  const { id, record } = await roundOverHttp(sidecar);
  for (let pass = 2; pass <= passes; pass++) {
    await sidecar.command(id, { type: "pass" });
    whole(await sidecar.atRest(id), SEATS.length * (pass + 1));
  }
  const sample = { ms: performance.now() - start, size: statSync(record).size, ...usageOf(sidecar.pid) };
  await sidecar.stop();
  return sample;
}

async function listing(rig: Rig, home: string): Promise<Sample> {
  const sidecar = await rig.serve(home);
  const start = performance.now();
  const { total } = await sidecar.ask<RoundList>("/api/rounds");
  const sample = { ms: performance.now() - start, size: total, ...usageOf(sidecar.pid) };
  await sidecar.stop();
  return sample;
}

async function compare(label: string, idleMegabytes: number, ...pair: (() => Promise<Sample>)[]): Promise<void> {
  const samples = pair.map((): Sample[] => []);
  for (let run = 0; run < RUNS; run++) {
    for (const [index, take] of pair.entries()) samples[index]!.push(await take());
  }
  const [small, large] = samples.map((list) => ({
    size: median(list.map(({ size }) => size)),
    ms: median(list.map(({ ms }) => ms)),
    // Below a megabyte, a rise is noise.
    rise: Math.max(1, median(list.map(({ megabytes }) => megabytes)) - idleMegabytes),
  }));
  const text = large!.size / small!.size;
  report(`${label}, time`, large!.ms / small!.ms, text, "×");
  report(`${label}, memory`, large!.rise / small!.rise, text, "×");
  note(`${ms(small!.ms)} to ${ms(large!.ms)}; ${small!.rise.toFixed(0)} MB to ${large!.rise.toFixed(0)} MB`);
}

export function run(): Promise<void> {
  return Rig.use(async (rig) => {
    const [few, many] = [await homeWithRounds(rig, STORED), await homeWithRounds(rig, STORED * 10)];
    const { megabytes: idle } = await listing(rig, rig.home());
    await compare(
      `Replies of ${WORDS} and ${WORDS * 10} words`,
      idle,
      () => round(rig, WORDS, 1),
      () => round(rig, WORDS * 10, 1),
    );
    await compare(
      "1 and 10 passes",
      idle,
      () => round(rig, AT_ONCE.words, 1),
      () => round(rig, AT_ONCE.words, 10),
    );
    await compare(
      `The first list of ${STORED} and ${STORED * 10} stored rounds`,
      idle,
      () => listing(rig, few),
      () => listing(rig, many),
    );
    note(
      `Each target is the growth of the text handled; medians of ${RUNS}; an idle sidecar has ${idle.toFixed(0)} MB`,
    );
  });
}
