import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { shippedPath } from "../../../../base/paths.js";
import {
  modelsAtHand,
  modelsForThisMachine,
  usersOllamaAddress,
} from "../../../../sidecar/adapters/programs/local-models.js";
import { tierFor } from "../../../../sidecar/adapters/programs/starter-models.js";
import { configPath } from "../../../../sidecar/config/load.js";
import { prepareTable, weaknessOf } from "../../../../sidecar/doors/cli/setup/starter-table.js";
import { type HeldModel, startOllamaStore } from "../../../stand-ins/model-sources.js";
import { bareMachine, closing } from "../../../support/scratch-setup.js";

async function machineWith(models: HeldModel[], library?: (model: string) => boolean) {
  const machine = await bareMachine();
  const ollama = closing(await startOllamaStore(models, library));
  vi.stubEnv("OLLAMA_HOST", ollama.url);
  return { ...machine, ollama };
}

const modelsOf = (config) => Object.values(config.seats).map((seat) => seat.model);

test.each([
  [undefined, "http://127.0.0.1:11434"],
  ["0.0.0.0", "http://127.0.0.1:11434"],
  [":9000", "http://127.0.0.1:9000"],
  [' "localhost:9000" ', "http://localhost:9000"],
  ["[::1]", "http://[::1]:11434"],
  ["box:80", "http://box"],
  ["https://box/ollama/", "https://box/ollama"],
  ["two words", undefined],
])("OLLAMA_HOST=%s is %s", (setting, address) => {
  expect(usersOllamaAddress(setting)).toBe(address);
});

test("every size of machine gets three families, and a smaller one smaller models", () => {
  const tiers = [2, 7.6, 15.4, 64].map((gigabytes) => tierFor(gigabytes * 2 ** 30, 8));
  for (const tier of tiers) expect(new Set(tier.map((model) => /^[a-z]+/.exec(model)![0])).size).toBe(3);
  expect(tiers.map(([chair]) => Number(/:([\d.]+)b/.exec(chair!)![1]))).toEqual([1, 3, 4, 8]);
  expect(tierFor(64 * 2 ** 30, 2)).toEqual(tiers[1]);
});

test("the user's models are ranked by size and family, and no cloud model is used or asked about", async () => {
  const { ollama } = await machineWith([
    { name: "small-llama", gigabytes: 3, family: "llama" },
    { name: "too-big", gigabytes: 40 },
    { name: "gemma:1b", gigabytes: 1 },
    { name: "llama:8b", gigabytes: 5, family: "llama" },
    { name: "vectors", embeds: true },
    { name: "huge:120b-cloud" },
    { name: "disguised", remote_host: "https://ollama.com" },
  ]);
  expect(await modelsAtHand(ollama.url, 16e9)).toEqual({
    chat: ["llama:8b", "gemma:1b", "small-llama"],
    embedder: "vectors",
  });
  expect(ollama.modelsIn("/api/show").join()).not.toMatch(/cloud|disguised/);
});

test("one model of the user's fills every seat, and only the embedder is fetched", async () => {
  const { home, say, ollama } = await machineWith([{ name: "mine" }]);
  const { config } = await prepareTable(home, say);
  expect(modelsOf(config)).toEqual(["mine", "mine", "mine"]);
  expect(ollama.modelsIn("/api/pull")).toEqual(["nomic-embed-text"]);
  expect(weaknessOf(config)).toBeUndefined();
});

test("with no model at hand the starters are fetched once, and are called weak", async () => {
  const { home, say, ollama } = await machineWith([]);
  await prepareTable(home, say);
  const { config } = await prepareTable(home, say);
  const [strongest, second, third] = modelsForThisMachine();
  expect(modelsOf(config)).toEqual([second, strongest, third]);
  expect(ollama.modelsIn("/api/pull")).toEqual([...modelsForThisMachine(), "nomic-embed-text"]);
  expect(weaknessOf(config)).toContain("do not rely");
});

test("with the library and Hugging Face both out of reach, the cause is named and no config is left", async () => {
  const { home, say, ollama } = await machineWith([], () => false);
  await expect(prepareTable(home, say)).rejects.toThrow(/SmolLM2-1.7B.*404.*HF_ENDPOINT/);
  expect(ollama.modelsIn("/api/pull")).toHaveLength(1);
  expect(() => readFileSync(configPath(home))).toThrow("ENOENT");
});

test("a user's config is not touched, and their Ollama is given no model but a starter", async () => {
  const { home, say, said, ollama, configure } = await machineWith([], (model) => model !== "gemma3:1b");
  const seat = (model) => `{ kind: ollama, model: "${model}", url: "${ollama.url}" }`;
  const mine = `seats:\n  a: ${seat("their-70b")}\n  b: ${seat("gemma3:1b")}\n  c: ${seat("llama3.2:1b")}\n`;
  configure(mine);
  await prepareTable(home, say);
  expect(readFileSync(configPath(home), "utf8")).toBe(mine);
  expect(ollama.modelsIn("/api/pull")).toEqual(["gemma3:1b", "llama3.2:1b"]);
  expect(said.join()).toMatch(/did not give gemma3:1b.*no such host.*smollm2-1.7b/);
});

test("the settings that Compose begins with survive the starter table", async () => {
  const { home, say, ollama, configure } = await machineWith([]);
  configure(readFileSync(shippedPath("docker", "roundtable.yaml"), "utf8"));
  expect((await prepareTable(home, say)).config).toMatchObject({
    trusted_hosts: ["ollama", "chroma"],
    memory: { chroma: { url: "http://chroma:8000" }, embedder: { url: ollama.url } },
  });
});

test("an Ollama that is not local is passed over, and with no package manager one step is named", async () => {
  const { home, say, said, ollama } = await machineWith([{ name: "mine" }]);
  // This reaches the stand-in, but is not a name that counts as local.
  vi.stubEnv("OLLAMA_HOST", ollama.url.replace("127.0.0.1", "[::ffff:127.0.0.1]"));
  await expect(prepareTable(home, say)).rejects.toThrow(/One step is left.*ollama\.com\/download/);
  expect(said.join()).toContain("trusted_hosts");
  expect(ollama.requests).toEqual([]);
});
