import { randomBytes } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { importModel } from "../../../sidecar/adapters/programs/hugging-face.js";
import { sha256, startHub, startOllamaStore } from "../../stand-ins/model-sources.js";
import { bareMachine, closing } from "../../support/scratch-setup.js";

const weights = randomBytes(400_000);
const source = { repository: "maker/model", weights_sha256: sha256(weights), files: ["pooling/config.json"] };

async function setUp(served: Buffer, drops = 0) {
  const { say, folder } = await bareMachine();
  const hub = closing(await startHub({ "model.safetensors": served, "pooling/config.json": Buffer.from("{}") }, drops));
  const ollama = closing(await startOllamaStore([]));
  vi.stubEnv("HF_ENDPOINT", hub.url);
  const leftOver = () => readdirSync(join(folder, "cache", "downloads"));
  return { hub, ollama, leftOver, run: () => importModel(ollama.url, "model", source, say) };
}

test("a download that breaks off goes on where it stopped, once for all who ask", async () => {
  const { hub, ollama, leftOver, run } = await setUp(weights, 1);
  await Promise.all([run(), run()]);
  expect(hub.ranges).toEqual([undefined, expect.stringMatching(/^bytes=[1-9]\d*-$/)]);
  expect(ollama.modelsIn("/api/create")).toEqual(["model"]);
  expect(leftOver()).toEqual([]);
});

test("weights that are not the pinned ones never reach Ollama", async () => {
  const { ollama, leftOver, run } = await setUp(randomBytes(2000));
  await expect(run()).rejects.toThrow("is damaged and was deleted");
  expect(ollama.requests.filter(({ path }) => path !== "/api/tags")).toEqual([]);
  expect(leftOver()).toEqual([]);
});
