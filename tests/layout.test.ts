import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { execa } from "execa";
import { expect, it, onTestFinished } from "vitest";
import { shippedPath } from "../base/paths.js";

/** From the top down. */
const SIDECAR = ["doors", "chat", "app", "clerk", "adapters", "present", "config", "protocol"];
const LAYERS = [...SIDECAR.map((folder) => `sidecar/${folder}`), "tokenspace", "audit", "base"];

it("has no source outside the layers", () => {
  expect(readdirSync(shippedPath("sidecar")).sort()).toEqual(SIDECAR.toSorted());
  const holdsSource = (folder: string) =>
    readdirSync(shippedPath(folder), { recursive: true }).some((file) => /\.tsx?$/.test(String(file)));
  const folders = readdirSync(shippedPath(), { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !/^(?:\.|node_modules|dist|test-output)/.test(entry.name))
    .map(({ name }) => name);
  expect(folders.filter(holdsSource).sort()).toEqual(["audit", "base", "bench", "sidecar", "tests", "tokenspace"]);
});

it("has a linter that refuses every import that runs upward, from any depth", async () => {
  const root = mkdtempSync(join(tmpdir(), "roundtable-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  cpSync(shippedPath("biome.json"), join(root, "biome.json"));
  const plant = (folder: string, target: string) => {
    const file = join(folder, `${target.replace("/", "-")}.ts`);
    mkdirSync(join(root, dirname(file)), { recursive: true });
    writeFileSync(join(root, file), `export * from "${relative(folder, target)}/x.js";\n`);
    return file;
  };
  const upward = LAYERS.flatMap((layer, index) =>
    LAYERS.slice(0, index).flatMap((above) => [plant(layer, above), plant(`${layer}/a/b`, above)]),
  );
  const downward = plant("sidecar/clerk", "sidecar/protocol");
  const biome = shippedPath("node_modules", ".bin", "biome");
  const flags = ["--vcs-enabled=false", "--reporter=github", "--max-diagnostics=none"];
  const { stdout } = await execa(biome, ["lint", ...flags], { cwd: root, reject: false });
  const refused = stdout.split("\n").filter((line) => line.includes("noRestrictedImports"));
  const isRefused = (file: string) => refused.some((line) => line.replaceAll(`${root}/`, "").includes(`file=${file},`));
  expect(upward.filter((file) => !isRefused(file))).toEqual([]);
  expect([existsSync(join(root, downward)), isRefused(downward)]).toEqual([true, false]);
});
