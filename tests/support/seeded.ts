import { createHash } from "node:crypto";

/** Gives whole numbers from 0 up to but excluding `bound`, the same ones for the same seed. */
export function seeded(seed: string | number): (bound: number) => number {
  let state = createHash("sha256").update(String(seed)).digest().readUInt32BE();
  return (bound) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}
