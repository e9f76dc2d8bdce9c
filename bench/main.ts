// `npm run bench` runs the speed table; `npm run bench -- NAME...` runs the files of those names in this folder.
// With BENCH_SMALL=1 the speed table and `kills` run at a size that only shows that they work.
import { readdirSync } from "node:fs";
import { availableParallelism, loadavg } from "node:os";

const SPEED_TABLE = [
  "council",
  "stages",
  "cache-share",
  "model-loads",
  "prompt-cache",
  "token-latency",
  "crowd",
  "start",
  "growth",
];

const known = readdirSync(new URL(".", import.meta.url))
  .filter((file) => /^[\w-]+\.ts$/.test(file) && file !== "main.ts")
  .map((file) => file.slice(0, -".ts".length));
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !known.includes(name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". Use one of: ${known.join(", ")}.`);
  process.exit(1);
}

console.log(`Node ${process.version}, ${availableParallelism()} cores, load ${loadavg()[0]!.toFixed(1)}`);
for (const name of asked.length > 0 ? asked : SPEED_TABLE) {
  console.log(`\n== ${name}`);
  const start = performance.now();
  try {
    await (await import(`./${name}.js`)).run();
  } catch (error) {
    console.error(error);
    process.exitCode = 1;
  }
  console.log(`(${Math.round((performance.now() - start) / 1000)} s)`);
}
