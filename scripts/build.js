// Compiles the source into dist/, file for file, and bundles the cockpit's page.
import { mkdirSync, renameSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { build } from "esbuild";
import { ROOT, STAMP, sources } from "./sources.js";

const began = new Date();
const cockpit = join(ROOT, "sidecar", "doors", "cockpit");
const files = sources();
const shared = { outdir: join(ROOT, "dist"), outbase: ROOT, format: "esm", write: false, logLevel: "error" };

const results = await Promise.all([
  build({ ...shared, entryPoints: files.filter((file) => !file.startsWith(cockpit)), target: "node20" }),
  build({
    ...shared,
    entryPoints: files.filter((file) => file === join(cockpit, "main.tsx")),
    bundle: true,
    minify: true,
    target: "es2022",
  }),
]);

// Renaming keeps each file whole for a roundtable command that is starting meanwhile.
for (const { path, contents } of results.flatMap((result) => result.outputFiles)) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, contents);
  renameSync(`${path}.${process.pid}`, path);
}
writeFileSync(STAMP, "");
utimesSync(STAMP, began, began);
