import { expect, it } from "vitest";
import { simulatorWith } from "./planted.js";

const SEEDS = 70;

it(`keeps its promises through ${SEEDS} seeded rounds under faults`, async () => {
  expect(await (await simulatorWith())(1, SEEDS)).toBeUndefined();
}, 180_000);
