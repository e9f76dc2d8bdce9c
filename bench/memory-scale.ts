import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openMemory } from "../sidecar/adapters/memory/memory.js";
import { memorySettings } from "../sidecar/config/memory.js";
import { startEmbedder } from "../tests/stand-ins/embedder.js";
import { fractionsFrom } from "../tests/support/seeded.js";

const PASSAGES = Number(process.env.BENCH_PASSAGES ?? 100_000);
const IN_A_FILE = 100;
const QUERIES = 200;
const VOCABULARY = 50_000;
const DIMENSIONS = 384;

/** About 600 characters that follow Zipf's law from the tenth rank on: the commonest word is in half of all passages. */
function passageOf(random: () => number): string {
  const word = () =>
    `w${Math.floor(10 * (VOCABULARY / 10) ** random())
      .toString(36)
      .padStart(4, "0")}x`;
  return Array.from({ length: 86 }, word).join(" ");
}

/** Near one of 500 topics, which the first word decides. */
function vectorOf(text: string): number[] {
  const hash = (part: string) => [...part].reduce((sum, letter) => Math.imul(sum, 31) + letter.charCodeAt(0), 7) >>> 0;
  const topic = fractionsFrom(Math.imul(hash(text.slice(0, 6)) % 500, 2654435761));
  const own = fractionsFrom(hash(text));
  return Array.from({ length: DIMENSIONS }, () => Math.round(1000 * (topic() + own() - 1)));
}

/** The seconds of CPU time that this process and its running children, Chroma among them, have used. Linux only. */
function cpuSeconds(): number {
  const children = readdirSync("/proc/self/task").flatMap((task) =>
    readFileSync(`/proc/self/task/${task}/children`, "utf8").split(" ").filter(Boolean),
  );
  const ticks = children.map((pid) => {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]!.split(" ");
    return Number(fields[11]) + Number(fields[12]);
  });
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6 + ticks.reduce((sum, used) => sum + used, 0) / 100;
}

async function measured(work: () => Promise<unknown>): Promise<{ cpu: number; wall: number }> {
  const cpu = cpuSeconds();
  const began = performance.now();
  await work();
  return { wall: (performance.now() - began) / 1000, cpu: cpuSeconds() - cpu };
}

function percentiles(seconds: number[]): string {
  const sorted = seconds.toSorted((one, other) => one - other);
  const at = (share: number) => Math.round(1000 * sorted[Math.ceil(share * sorted.length) - 1]!);
  return `median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms`;
}

/** Writes passages as JSONL files, and gives the first of each file. */
function writeNotes(folder: string, count: number, random: () => number): string[] {
  mkdirSync(folder, { recursive: true });
  return Array.from({ length: count / IN_A_FILE }, (_, file) => {
    const texts = Array.from({ length: IN_A_FILE }, () => passageOf(random));
    writeFileSync(join(folder, `${file}.jsonl`), texts.map((text) => JSON.stringify({ text })).join("\n"));
    return texts[0]!;
  });
}

export async function run(): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), "roundtable-scale-"));
  const notes = join(scratch, "notes");
  const embedder = await startEmbedder();
  embedder.embed = vectorOf;
  const config = { memory: memorySettings.parse({ embedder: { model: "synthetic", url: embedder.url } }) };
  const memory = openMemory({ home: join(scratch, "home"), config });
  try {
    // Installing and starting Chroma must not pad the first figure.
    await memory.remember("warming up", "start");
    await memory.reindex();
    const random = fractionsFrom(1);
    const samples = [];
    const costs = [];
    for (let tenth = 1; tenth <= 10; tenth++) {
      samples.push(...writeNotes(join(notes, String(tenth)), PASSAGES / 10, random));
      costs.push((await measured(() => memory.add([notes]))).cpu);
      const cost = costs.reduce((sum, seconds) => sum + seconds);
      const ratio = (cost / costs[0]!).toFixed(1);
      console.log(`Adding ${(tenth * PASSAGES) / 10}: ${cost.toFixed(1)} s of CPU time, ${ratio} times the first`);
    }

    embedder.inputs.length = 0;
    const again = await measured(() => memory.add([notes]));
    console.log(`The unchanged folder: ${embedder.inputs.length} texts embedded, ${again.cpu.toFixed(1)} s`);

    const searches = [];
    let found = 0;
    for (let index = 0; index < QUERIES; index++) {
      const sample = samples[Math.floor(random() * samples.length)]!;
      const query = sample.split(" ", 3 + (index % 10)).join(" ");
      const search = async () => {
        if ((await memory.search(query, { limit: 10 })).some(({ text }) => text === sample)) found++;
      };
      searches.push(await measured(search));
    }
    console.log(`${QUERIES} searches of 3 to 12 words; ${found} found the passage that the words came from`);
    console.log(`  by the clock: ${percentiles(searches.map(({ wall }) => wall))}`);
    console.log(`  in CPU time:  ${percentiles(searches.map(({ cpu }) => cpu))}`);
    const forgetting = await measured(() => memory.forget("start"));
    console.log(`Forgetting one note: ${forgetting.cpu.toFixed(1)} s of CPU time`);
  } finally {
    await memory.close();
    await embedder.stop();
    rmSync(scratch, { recursive: true, force: true });
  }
}
