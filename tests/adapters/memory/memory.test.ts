import { existsSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { assertLocalNames } from "../../../sidecar/adapters/memory/locality.js";
import { openMemory } from "../../../sidecar/adapters/memory/memory.js";
import { memorySettings } from "../../../sidecar/config/memory.js";
import { startEmbedder } from "../../stand-ins/embedder.js";
import { memoryScratch } from "../../support/memory-space.js";

/** A memory whose one note could not be indexed, so that a search has to call out. */
async function withNote() {
  const { home, write } = memoryScratch();
  const embedder = await startEmbedder();
  onTestFinished(() => embedder.stop());
  function open(model) {
    const memory = openMemory({
      home,
      config: { memory: memorySettings.parse({ embedder: { url: embedder.url, model } }) },
    });
    onTestFinished(() => memory.close());
    return memory;
  }
  embedder.fault = () => [503, {}];
  await open("words").remember("A private note.", "chat");
  embedder.fault = () => undefined;
  return { embedder, open, file: write("a.txt", "A private file.") };
}

test("a home without a memory block has an empty memory, and asking it writes nothing", async () => {
  const { home } = memoryScratch();
  const memory = openMemory({ home, config: {} });
  expect(await memory.search("anything")).toEqual([]);
  expect(await memory.status()).toEqual({ passages: 0, sources: 0, pending: 0, embedder: "nomic-embed-text" });
  await expect(memory.forget("nothing")).rejects.toMatchObject({ code: "not_found" });
  await memory.close();
  expect(existsSync(home)).toBe(false);
});

test.each(["embedder", "chroma"])("an outside %s is forbidden unless its host is trusted", (key) => {
  const settings = memorySettings.parse({ [key]: { url: "http://attic.invalid:8000" } });
  expect(() => assertLocalNames(settings, [])).toThrow(`memory.${key}.url points to attic.invalid:8000`);
  expect(() => assertLocalNames(settings, ["attic.invalid"])).not.toThrow();
});

test.each([
  ["by its tag", "words:CLOUD", {}],
  ["by what Ollama says of it", "words", { remote_host: "https://cloud.invalid" }],
])("a model that is a cloud model %s is sent nothing", async (_, model, shown) => {
  const { embedder, open, file } = await withNote();
  embedder.shown = shown;
  const memory = open(model);
  const calls = [
    memory.assertLocal,
    () => memory.search("private"),
    () => memory.add([file]),
    () => memory.remember("More.", "chat"),
    () => memory.reindex(),
  ];
  for (const call of calls) await expect(call()).rejects.toMatchObject({ code: "forbidden" });
  expect(embedder.inputs).toEqual([]);
  expect(await memory.forget("chat")).toBe(1);
});

test("an embedder that will not say whether it is local is down, and is sent nothing", async () => {
  const { embedder, open } = await withNote();
  embedder.fault = (path) => (path === "/api/show" ? [500, { error: "busy" }] : undefined);
  const memory = open("words");
  await memory.assertLocal();
  await expect(memory.search("private")).rejects.toMatchObject({ code: "unavailable" });
  expect(embedder.inputs).toEqual([]);
});

test("a missing model and a stopped Ollama each name their mend", async () => {
  const { embedder, open } = await withNote();
  embedder.fault = () => [404, { error: 'model "words" not found' }];
  await expect(open("words").search("private")).rejects.toThrow("ollama pull words");
  await embedder.stop();
  await expect(open("words").search("private")).rejects.toThrow("Start Ollama");
});
