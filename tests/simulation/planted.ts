// Builds the simulator, if asked with one fault planted in the product's source.
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build, type Plugin } from "esbuild";
import type { firstBreach } from "./simulate.js";

const ROOT = join(import.meta.dirname, "..", "..");
let builds = 0;

/** How many rounds `npm test` simulates. Each planted fault must be caught within the same ones. */
export const SEEDS = 70;

export interface Edit {
  file: string;
  from: string;
  to: string;
}

/** A bundle also runs several times faster than the test runner's modules. */
export async function simulatorWith(...edits: Edit[]): Promise<typeof firstBreach> {
  const planting: Plugin = {
    name: "planting",
    setup: (bundler) =>
      bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => {
        let contents = readFileSync(path, "utf8");
        for (const { file, from, to } of edits.filter(({ file }) => join(ROOT, file) === path)) {
          if (!contents.includes(from)) throw new Error(`${file} no longer holds: ${from}`);
          contents = contents.replace(from, to);
        }
        return { contents, loader: "ts" };
      }),
  };
  const folder = join(ROOT, "node_modules", ".cache");
  mkdirSync(folder, { recursive: true });
  const outfile = join(folder, `simulator-${process.pid}-${builds++}.mjs`);
  const entryPoints = [join(import.meta.dirname, "simulate.ts")];
  await build({
    entryPoints,
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
    plugins: [planting],
  });
  try {
    return (await import(pathToFileURL(outfile).href)).firstBreach;
  } finally {
    rmSync(outfile);
  }
}
