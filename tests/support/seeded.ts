import { createHash } from "node:crypto";

/** Gives fractions from 0 up to but excluding 1, the same ones for the same start. */
export function fractionsFrom(start: number): () => number {
  let state = start;
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Gives whole numbers from 0 up to but excluding `bound`, the same ones for the same seed. */
export function seeded(seed: string | number): (bound: number) => number {
  const next = fractionsFrom(createHash("sha256").update(String(seed)).digest().readUInt32BE());
  return (bound) => Math.floor(next() * bound);
}
