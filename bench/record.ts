import { copyFile, mkdtemp, open, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openArchive } from "../audit/archive.js";
import type { Archive } from "../audit/types.js";
import { initVault } from "../audit/vault.js";
import { createRedactor } from "../base/redaction/redact.js";

const PROSE = "The seats agree on the plan, though one asks who will see to its second stage. ";
const SUMMARY = { plain: { status: "ended" }, text: { title: "A question" } };
const BATCH = Array.from({ length: 5 }, () => ({ type: "said", text: PROSE.repeat(25) }));
const STORED = 10_000;
let rounds = 0;

async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function writeRound(archive: Archive): Promise<string> {
  const writer = await archive.create(`r${rounds++}`, SUMMARY);
  for (let step = 0; step < 3; step += 1) await writer.append(BATCH);
  await writer.append(BATCH, { summary: SUMMARY, transcript: () => PROSE.repeat(500) });
  await writer.close();
  return writer.path;
}

/** The least that a durable record can cost: the same entries and syncs, and nothing else. */
async function writeBare(home: string): Promise<void> {
  const file = await open(join(home, `bare${rounds++}`), "a");
  for (let step = 0; step < 4; step += 1) await file.appendFile(JSON.stringify(BATCH)).then(() => file.datasync());
  await file.close();
}

/** Takes turns, so that a change in the machine's load falls on all alike. */
async function medians(runs: number, ...works: (() => unknown)[]): Promise<number[]> {
  const times = works.map((): number[] => []);
  for (let run = 0; run < runs; run += 1) {
    for (const [index, work] of works.entries()) times[index]?.push(await timed(work));
  }
  return times.map((list) => list.sort((a, b) => a - b)[runs >> 1] ?? Number.NaN);
}

function show(name: string, ms = Number.NaN, base?: number): void {
  console.log(`${name}: ${ms.toFixed(1)} ms${base ? ` (${(ms / base).toFixed(1)} ×)` : ""}`);
}

async function measureRecords(home: string): Promise<void> {
  const archive = openArchive({ home });
  await initVault(join(home, "vault"), "passphrase", { workFactor: 2 });
  const vault = openArchive({ home: join(home, "vault") });
  const [bare, plain] = await medians(
    101,
    () => writeBare(home),
    () => writeRound(archive),
  );
  show("Four bare synced appends", bare);
  show("A round's record", plain, bare);
  show("The same in the vault", (await medians(11, () => writeRound(vault)))[0], bare);
  show("200 at once", await timed(() => Promise.all(Array.from({ length: 200 }, () => writeRound(archive)))));

  const sample = await writeRound(archive);
  for (let index = 0; index < STORED; index += 1)
    await copyFile(sample, join(home, "audit", `2025-01-01-s${index}.jsonl`));
  const fresh = openArchive({ home });
  show(`First look-up among ${STORED} more`, await timed(() => fresh.locate("s5000")));
  show("First listing", await timed(() => fresh.list()));
  show("Later listing", await timed(() => fresh.list()));
}

async function measureRedaction(): Promise<void> {
  const redactor = createRedactor(["a-configured-key-0001"]);
  for (const unit of [PROSE, "sk-", "://a:", "token=", "-----BEGIN PRIVATE KEY----- ", "a-configured-key-0001"]) {
    const texts = [100_000, 1_000_000].map((length) => unit.repeat(length / unit.length));
    const [small, large] = await medians(3, ...texts.map((text) => () => redactor.redact(text)));
    show(`Redacting 1 MB of "${unit.slice(0, 12)}", against 100 kB`, large, small);
  }
}

export async function run(): Promise<void> {
  const home = await mkdtemp(join(tmpdir(), "roundtable-bench-"));
  try {
    await measureRecords(home);
    await measureRedaction();
  } finally {
    await rm(home, { recursive: true });
  }
}
