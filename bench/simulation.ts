// Many more seeds than the tests take. SEEDS and FIRST_SEED choose which.
import { simulatorWith } from "../tests/simulation/planted.js";

const BATCH = 500;

export async function run(): Promise<void> {
  const first = Number(process.env.FIRST_SEED ?? 1);
  const end = first + Number(process.env.SEEDS ?? 20_000);
  const firstBreach = await simulatorWith();
  for (let seed = first; seed < end; seed += BATCH) {
    const count = Math.min(BATCH, end - seed);
    const breach = await firstBreach(seed, count);
    if (breach) throw new Error(breach);
    console.log(`Seeds ${first} to ${seed + count - 1}: no promise broken.`);
  }
}
