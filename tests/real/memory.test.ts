import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { ensureHome, shippedPath } from "../../base/paths.js";
import { installChroma } from "../../sidecar/adapters/memory/install-chroma.js";
import { openMemory } from "../../sidecar/adapters/memory/memory.js";
import { loadConfig } from "../../sidecar/config/load.js";
import { serveChroma } from "../../tokenspace/chroma-server.js";
import { startEmbedder } from "../stand-ins/embedder.js";
import { jsonl, memoryScratch } from "../support/memory-space.js";
import { MODELS, startOllama } from "./support/ollama.js";

const DOG = "Our beagle answers to Rex.";
const INVOICE = "Invoice ZX-4471 was disputed by Quillfeather.";

let ollama;
beforeAll(async () => {
  ollama = await startOllama();
});
afterAll(() => ollama?.stop());

function setUp(settings = {}) {
  const scratch = memoryScratch();
  const { home } = scratch;
  const memory = { embedder: { model: MODELS.embedder, url: ollama.url }, ...settings };
  writeFileSync(join(ensureHome(home), "roundtable.yaml"), JSON.stringify({ memory }));
  const folders = () => readdirSync(join(home, "tokenspace")).filter((name) => name.startsWith("roundtable-"));
  return {
    ...scratch,
    indexFolders: () => folders().map((name) => join(home, "tokenspace", name)),
    chromaUrl: () => `http://127.0.0.1:${readFileSync(join(home, "tokenspace", folders()[0], "port"), "utf8")}`,
    command: (...args) =>
      execa(process.execPath, [shippedPath("bin", "roundtable.js"), "memory", ...args], {
        env: { ROUNDTABLE_HOME: home },
      }),
    open() {
      const opened = openMemory({ home, config: loadConfig(home) });
      onTestFinished(() => opened.close());
      return opened;
    },
  };
}

const texts = (hits) => hits.map(({ text }) => text);
const answers = (url) =>
  fetch(`${url}/api/v2/heartbeat`).then(
    ({ ok }) => ok,
    () => false,
  );

test("the commands add, search, export, forget and reindex on real embeddings", async () => {
  const { write, notes, command, holding, indexFolders, chromaUrl } = setUp();
  const dog = write("pets.md", DOG);
  const invoice = write("bills.txt", INVOICE);
  expect((await command("add", notes)).stdout).toContain("2 passages added");
  expect(await answers(chromaUrl())).toBe(false);

  const { stdout } = await command("search", "What is my dog called?", "--json");
  expect(JSON.parse(stdout).hits).toMatchObject([{ text: DOG, source: dog }]);
  expect((await command("search", "How many moons has Neptune?")).stdout).toContain("Nothing in memory is relevant");

  await command("forget", invoice);
  expect(holding("uillfeath")).toEqual([]);
  expect((await command("export")).stdout).toBe(jsonl([{ text: DOG, source: dog }]));
  expect((await command("list")).stdout).toMatch(/1 .* .*pets\.md$/);

  const [before] = indexFolders();
  expect((await command("reindex")).stdout).toBe("Indexed 1 passage.");
  expect(indexFolders().map((folder) => folder === before)).toEqual([false]);
});

test("processes share one Chroma, take it over when its owner leaves, and fill it again when it is lost", async () => {
  const { write, command, open, chromaUrl, indexFolders } = setUp();
  const [owner, guest] = [open(), open()];
  await owner.remember(DOG, "chat");
  const url = chromaUrl();
  await command("add", write("bills.txt", INVOICE));
  expect(texts(await guest.search("a quarrel over a bill"))).toEqual([INVOICE]);
  expect([chromaUrl(), await answers(url)]).toEqual([url, true]);

  await owner.close();
  expect(texts(await guest.search("What is my dog called?"))).toEqual([DOG]);
  await guest.close();

  for (const folder of indexFolders()) rmSync(folder, { recursive: true });
  const racing = await Promise.all([open(), open(), open()].map((memory) => memory.search("What is my dog called?")));
  expect(racing.map(texts)).toEqual([[DOG], [DOG], [DOG]]);
});

test("kill -9 in the middle of adding leaves no Chroma, and the next run does only the rest", async () => {
  const embedder = await startEmbedder();
  onTestFinished(() => embedder.stop());
  const { write, command, open, chromaUrl } = setUp({ embedder: { model: "words", url: embedder.url } });
  const file = write("notes.jsonl", jsonl(Array.from({ length: 300 }, (_, place) => ({ text: `Note item${place}` }))));
  const midway = new Promise<void>((resolve) => {
    embedder.fault = (_, { input }) => (input?.includes("Note item200") ? new Promise(() => resolve()) : undefined);
  });
  const adding = command("add", file);
  await Promise.race([midway, adding]);
  const url = chromaUrl();
  expect(await answers(url)).toBe(true);
  adding.kill("SIGKILL");
  await expect(adding).rejects.toMatchObject({ signal: "SIGKILL" });
  await vi.waitFor(async () => expect(await answers(url)).toBe(false), 30_000);

  embedder.fault = () => undefined;
  embedder.inputs.length = 0;
  const memory = open();
  await memory.add([file]);
  expect(embedder.inputs).not.toContain("Note item0");
  expect(await memory.status()).toMatchObject({ passages: 300, pending: 0 });
  expect(texts(await memory.search("item299", { limit: 1 }))).toEqual(["Note item299"]);
});

test("a named Chroma gets no text, and memory is unavailable once it stops", async () => {
  const elsewhere = memoryScratch();
  const chroma = await serveChroma(await installChroma(), elsewhere.home, new AbortController().signal);
  onTestFinished(() => chroma.release());
  const { open, indexFolders } = setUp({ chroma: { url: chroma.url } });
  const memory = open();
  await memory.remember(DOG, "kennel");
  await memory.reindex();
  expect(texts(await memory.search("What is my dog called?"))).toEqual([DOG]);
  const collections = `${chroma.url}/api/v2/tenants/default_tenant/databases/default_database/collections`;
  expect(await (await fetch(collections)).json()).toHaveLength(1);
  expect([indexFolders(), elsewhere.holding("beagle"), elsewhere.holding("kennel")]).toEqual([[], [], []]);

  await chroma.release();
  await expect(memory.search("dog")).rejects.toMatchObject({
    code: "unavailable",
    message: expect.stringContaining(chroma.url),
  });
  expect(await memory.forget("kennel")).toBe(1);
});
