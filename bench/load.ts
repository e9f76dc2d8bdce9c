// Heavy work in one sidecar, while /health is asked again and again. Its longest wait is the longest stall.

import { once } from "node:events";
import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import type { Served } from "../tests/support/served.js";
import { ms, note, report, sized, timed, usageOf } from "./support/figures.js";
import { proseTokens } from "./support/prose.js";
import { AT_ONCE, Rig, ROUND, roundOverHttp, whole } from "./support/rig.js";

const STALL_MS = 250;
const MB = 2 ** 20;

/** In a thread of its own, so that this process's handling of large bodies is not counted. */
const PROBE = `
const { parentPort, workerData: { url, pid } } = require("node:worker_threads");
const busyMs = () => parseInt(require("node:fs").readFileSync("/proc/" + pid + "/schedstat", "utf8")) / 1e6;
const longest = { waited: 0, busy: 0 };
parentPort.on("message", () => parentPort.postMessage(longest));
(async () => {
  await (await fetch(url)).text();
  parentPort.postMessage(longest);
  for (;;) {
    const [start, busy] = [performance.now(), busyMs()];
    await (await fetch(url)).text();
    longest.waited = Math.max(longest.waited, performance.now() - start);
    longest.busy = Math.max(longest.busy, busyMs() - busy);
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
})();`;

async function watched<Result>(label: string, { url, pid }: Served, work: () => Promise<Result>): Promise<Result> {
  const probe = new Worker(PROBE, { eval: true, workerData: { url: `${url}/health`, pid } });
  await once(probe, "message");
  let result: Result | undefined;
  const took = await timed(async () => (result = await work()));
  await sleep(100);
  probe.postMessage("report");
  const [longest] = await once(probe, "message");
  await probe.terminate();
  report(`${label}, longest stall`, longest.waited, STALL_MS, "ms");
  note(`It took ${ms(took)}. The most processor time that the main thread used in one wait: ${ms(longest.busy)}`);
  return result as Result;
}

function proseOf(bytes: number): string {
  let text = "";
  for (let seed = 0; text.length < bytes; seed++) text += `${proseTokens(seed, 10_000).join("")}\n\n`;
  return text.slice(0, bytes);
}

async function warm(rig: Rig, home = rig.home()): Promise<Served> {
  await rig.setPace(AT_ONCE);
  const sidecar = await rig.serve(home);
  await roundOverHttp(sidecar);
  return sidecar;
}

async function hugeFile(rig: Rig): Promise<void> {
  const megabytes = sized(40, 1);
  const label = `A ${megabytes} MB file at four seats`;
  const files = [{ name: "huge.txt", text: proseOf(megabytes * MB) }];
  const sidecar = await warm(rig);
  const before = usageOf(sidecar.pid).megabytes;
  const view = await watched(`${label}, to the preflight`, sidecar, () =>
    sidecar.convene({ ...ROUND, go: false, files }),
  );
  report(`${label}, peak memory`, usageOf(sidecar.pid).megabytes, 400, "MB");
  note(`Before the file it was ${before.toFixed(0)} MB`);
  const fitted = Math.max(...view.upcoming.map(({ prompt }) => JSON.stringify(prompt ?? "").length));
  const response = JSON.stringify(view).length;
  note(`The response has ${(response / MB).toFixed(2)} MB, and the longest prompt ${(fitted / MB).toFixed(2)} MB`);
  await watched(`${label}, read again`, sidecar, () => sidecar.ask(`/api/rounds/${view.id}`));
  await watched(`${label}, searched`, sidecar, () => sidecar.ask("/api/rounds?q=replica"));
  await watched(`${label}, the round`, sidecar, async () => {
    await sidecar.command(view.id, { type: "go", no_pause: true });
    await sidecar.atRest(view.id);
  });
  await sidecar.stop();
}

async function longReplies(rig: Rig): Promise<void> {
  const count = sized(16, 5);
  const sidecar = await warm(rig, rig.home({ seats: count }));
  await rig.setPace({ ...AT_ONCE, callMs: 500, words: 3000 });
  await watched(`${count} seats with 20 KB replies, two passes`, sidecar, async () => {
    const { id } = await roundOverHttp(sidecar);
    await sidecar.command(id, { type: "pass" });
    whole(await sidecar.atRest(id), count * 3);
  });
  await sidecar.stop();
}

async function storedOnce(rig: Rig): Promise<void> {
  const sidecar = await warm(rig);
  const text = proseOf(103_000);
  const sizeWith = async (files: { name: string; text: string }[]): Promise<number> =>
    statSync(whole(await sidecar.atRest((await sidecar.convene({ ...ROUND, files })).id)).record).size;
  const [without, withFile] = [await sizeWith([]), await sizeWith([{ name: "lease.txt", text }])];
  report("A 103 KB file at four seats, what it adds to the record", (withFile - without) / text.length, 1.1, "×");
  note(`${Math.round(withFile / 1000)} KB with the file, ${Math.round(without / 1000)} KB without`);
  await sidecar.stop();
}

export function run(): Promise<void> {
  return Rig.use(async (rig) => {
    for (const row of [hugeFile, longReplies, storedOnce]) await row(rig);
  });
}
