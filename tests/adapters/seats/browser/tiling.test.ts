import { expect, test } from "vitest";
import { tileBounds } from "../../../../sidecar/adapters/seats/browser/tiling.js";

const tiles = (width: number, count: number) =>
  Array.from({ length: count }, (_, index) =>
    Object.values(tileBounds({ left: 60, top: 30, width, height: 1000 }, count, index)),
  );

test("windows stand side by side in the usable part of the screen", () => {
  expect(tiles(1800, 3)).toEqual([
    [60, 30, 600, 1000],
    [660, 30, 600, 1000],
    [1260, 30, 600, 1000],
  ]);
});

test("windows that would be too narrow share even rows", () => {
  expect(tiles(1800, 4)).toEqual([
    [60, 30, 900, 500],
    [960, 30, 900, 500],
    [60, 530, 900, 500],
    [960, 530, 900, 500],
  ]);
});
