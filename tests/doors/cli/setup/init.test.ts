import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { BROWSER_TERMS_NOTICE } from "../../../../sidecar/adapters/seats/browser/terms.js";
import { rosterOf } from "../../../../sidecar/config/cross-check.js";
import { configPath, loadConfig, parseConfig } from "../../../../sidecar/config/load.js";
import { init } from "../../../../sidecar/doors/cli/setup/init.js";
import { presetNames, readPreset } from "../../../../sidecar/doors/cli/setup/presets.js";
import { startOllamaStore } from "../../../stand-ins/model-sources.js";
import { bareMachine, closing } from "../../../support/scratch-setup.js";

const SIZES = { "all-local": 3, arthurian: 4, "four-seat": 4, nine: 9, parley: 2 };

test.each(Object.entries(SIZES))("the %s preset seats %i, as shipped and as init writes it", async (preset, size) => {
  const { home, say } = await bareMachine();
  const report = await init(home, { preset }, say);
  for (const config of [parseConfig(String(readPreset(preset)), preset), loadConfig(home)]) {
    expect(rosterOf(config.tables[config.default_table!]!)).toHaveLength(size);
  }
  expect(readFileSync(configPath(home), "utf8")).toMatch(/^# /);
  expect(report.split(BROWSER_TERMS_NOTICE)).toHaveLength(preset === "four-seat" ? 2 : 1);
});

test("an unknown preset is refused with the names of those there are", async () => {
  const { home, say } = await bareMachine();
  expect(presetNames()).toEqual(Object.keys(SIZES));
  await expect(init(home, { preset: "../providers" }, say)).rejects.toThrow("Choose from: all-local, arthurian");
});

test("the four-seat table takes the user's own Ollama and models, downloads nothing and names the steps left", async () => {
  const { home, say } = await bareMachine();
  const ollama = closing(await startOllamaStore([{ name: "mine:7b", gigabytes: 0.1 }]));
  vi.stubEnv("OLLAMA_HOST", ollama.url);
  const report = await init(home, { preset: "Four-Seat" }, say);

  const config = loadConfig(home);
  expect(config.seats.ougway).toMatchObject({ model: "mine:7b", url: ollama.url });
  expect(config.seats.deepseek).toMatchObject({ monitor: true });
  expect(config.private_ollama).toBeUndefined();
  expect(ollama.modelsIn("/api/pull")).toEqual([]);
  for (const step of ["DEEPSEEK_API_KEY", "roundtable login claude", "roundtable start"])
    expect(report).toContain(step);
  expect([statSync(home).mode & 0o777, statSync(configPath(home)).mode & 0o777]).toEqual([0o700, 0o600]);
});

test("a config is replaced only by force, and then is kept, with its other settings carried over", async () => {
  const { home, say, said, configure } = await bareMachine();
  const mine =
    "\ufeffprivate_in_chat: false\r\nmemory:\r\n  embedder: { model: mine }\r\n  chroma:\r\nseats:\r\n  a: { kind: relay }\r\n";
  configure(mine);
  await expect(init(home, { preset: "nine" }, say)).rejects.toThrow("roundtable init --preset nine --force");
  expect(readdirSync(home)).toEqual(["roundtable.yaml"]);

  await init(home, { preset: "nine", force: true }, say);
  await init(home, { preset: "parley", force: true }, say);
  expect(readFileSync(join(home, "roundtable.yaml.old-1"), "utf8")).toBe(mine);
  expect(said.join()).toContain("roundtable.yaml.old-2");
  const config = loadConfig(home);
  expect(config).toMatchObject({ private_in_chat: false, memory: { embedder: { model: "mine" } } });
  expect(config.tables).toMatchObject({ parley: { procedure: "parley", charter: "naming" } });
  expect(config.seats.a).toBeUndefined();
});

test("force is the way out of a config that does not load", async () => {
  const { home, say, said, configure } = await bareMachine();
  configure("seats: [");
  await init(home, { preset: "all-local", force: true }, say);
  expect(loadConfig(home).default_table).toBe("local");
  expect(said.join()).toContain("none of its settings are carried over");
});
