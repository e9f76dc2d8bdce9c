import { expect, it } from "vitest";
import { SEEDS, simulatorWith } from "./planted.js";

it(`keeps its promises through ${SEEDS} seeded rounds under faults`, async () => {
  expect(await (await simulatorWith())(1, SEEDS)).toBeUndefined();
}, 180_000);
