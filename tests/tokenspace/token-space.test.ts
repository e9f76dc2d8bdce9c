import { copyFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Libsql from "libsql";
import { expect, test } from "vitest";
import { LANDMARKS } from "../../tokenspace/landmarks.js";
import { blend } from "../../tokenspace/vectors.js";
import { hashedWords } from "../stand-ins/embedder.js";
import { jsonl, memorySpace } from "../support/memory-space.js";

const DOG = "Our beagle answers to Rex.";
const LOAN = "The mortgage rate is fixed until spring.";

async function filled() {
  const kit = await memorySpace();
  await kit.space.remember(DOG, "pets");
  await kit.space.remember(LOAN, "money");
  kit.embedder.inputs.length = 0;
  return kit;
}

test("an empty memory answers without the embedder and leaves no file", async () => {
  const { space, embedder, home } = await memorySpace();
  expect([await space.search("anything"), space.list(), [...space.export()]]).toEqual([[], [], []]);
  expect([await space.forget("anything"), await space.reindex()]).toEqual([0, 0]);
  expect(embedder.inputs).toEqual([]);
  expect(existsSync(home)).toBe(false);
});

test("a passage is found by meaning alone, by words alone and by its source, and not by anything else", async () => {
  const { space, embedder, found } = await filled();
  embedder.embed = (text) => hashedWords(text.replace("hound", "beagle answers"));
  expect(await found("hound")).toEqual([DOG]);
  expect(await found("REX")).toEqual([DOG]);
  expect(await space.search("money")).toMatchObject([{ text: LOAN, source: "money" }]);
  expect(await found("How many moons circle Neptune?")).toEqual([]);
  expect(await found('" OR NEAR( * ^ -')).toEqual([]);
});

test("an embedder to which all texts look alike still finds nothing for an unrelated question", async () => {
  const { space, embedder, found } = await memorySpace();
  embedder.embed = (text) => [1.5, ...blend([hashedWords(text)])];
  await space.remember(DOG, "pets");
  expect(await found("How many moons circle Neptune?")).toEqual([]);
  expect(await found("Which beagle answers?")).toEqual([DOG]);
});

test("a reply ranks higher beside its question, but only within one source", async () => {
  const { write, add, found } = await memorySpace();
  const question = "Where should the wedding dinner happen?";
  const notes = [
    { text: "Dinner was late.", source: "monday" },
    { text: question, source: "friday" },
    { text: "Dinner at Lisbon.", source: "friday" },
  ];
  await add(write("talk.jsonl", jsonl(notes)));
  expect((await found("wedding dinner")).slice(0, 2)).toEqual([question, "Dinner at Lisbon."]);
});

test("a megabyte of query is searched by its ends and a few pieces", async () => {
  const { embedder, found } = await filled();
  const filler = Array.from({ length: 110_000 }, (_, index) => `item${index}`).join(" ");
  expect(await found(`${filler}\n\n${"Is the mortgage rate fixed? ".repeat(30)}`)).toContain(LOAN);
  expect(embedder.inputs.join("").length).toBeLessThan(10_000);
});

test("a limit out of range is refused, and a search can be cancelled", async () => {
  const { space, embedder } = await filled();
  for (const limit of [0, 101, 1.5, Number.NaN]) {
    await expect(space.search("dog", { limit })).rejects.toMatchObject({ code: "invalid" });
  }
  const cancel = new AbortController();
  embedder.fault = () => new Promise(() => cancel.abort(new Error("Stopped")));
  await expect(space.search("dog", { signal: cancel.signal })).rejects.toThrow("Stopped");
});

test("a lost index is filled again without embedding the passages", async () => {
  const { index, embedder, found } = await filled();
  index.indexes.clear();
  expect(await found("beagle")).toEqual([DOG]);
  expect([...index.indexes.values()].map(({ size }) => size)).toEqual([2]);
  expect(embedder.inputs.sort()).toEqual([LANDMARKS[0], "beagle"]);
});

test.each([
  ["another name", "other", 0, 256],
  ["the same name and other weights", "words", 1, 256],
  ["the same name and another size", "words", 0, 64],
])("an embedder with %s gets an index of its own", async (_, model, seed, dimensions) => {
  const { index, embedder, open, found } = await filled();
  const [before] = index.indexes.keys();
  embedder.embed = (text) => hashedWords(text, seed, dimensions);
  expect(await found("beagle", open(model))).toEqual([DOG]);
  expect(embedder.inputs).toEqual(expect.arrayContaining([DOG, LOAN]));
  expect([...index.indexes].map(([name, { size }]) => [name === before, size])).toEqual([[false, 2]]);
});

test("vectors made before another process changed the embedder are thrown away", async () => {
  const { write, add, embedder, open, index } = await filled();
  embedder.fault = async (_, { model, input }) => {
    if (model === "words" && input.includes("Late note")) await open("other").reindex();
  };
  await expect(add(write("late.txt", "Late note"))).rejects.toThrow(/began to rebuild/);
  expect([...index.indexes.values()].map(({ size }) => size)).toEqual([3]);
});

test("a note is kept while the embedder is down, and indexed by the next search", async () => {
  const { space, embedder, found } = await memorySpace();
  embedder.fault = () => [500, { error: "out of memory" }];
  await space.remember(DOG, "pets");
  expect(space.count()).toEqual({ passages: 1, sources: 1, pending: 1 });
  await expect(found("beagle")).rejects.toMatchObject({
    code: "unavailable",
    message: expect.stringContaining("out of memory"),
  });
  embedder.fault = () => undefined;
  expect(await found("beagle")).toEqual([DOG]);
  expect(space.count().pending).toBe(0);
});

test("what is forgotten leaves the results, the index and the files, while another connection is open", async () => {
  const { write, add, open, space, index, found, holding } = await memorySpace();
  const notes = Array.from({ length: 600 }, (_, place) =>
    place % 7
      ? { text: `Plain note ${place}`, source: "kept" }
      : { text: `Quillfeather${place} `.repeat(place + 1), source: "hidden diary" },
  );
  await add(write("notes.jsonl", jsonl(notes)));
  const other = open();
  expect(await found("quillfeather7", other)).toContain(notes[7].text);
  expect(holding("uillfeath")).not.toEqual([]);

  expect(await space.forget("hidden diary")).toBe(86);
  expect([holding("uillfeath"), holding("hidden")]).toEqual([[], []]);
  expect((await found("quillfeather7", other)).join()).not.toContain("Quill");
  expect([...index.indexes.values()].map(({ size }) => size)).toEqual([514]);
});

test("text that SQLite cannot hold loses only the odd character, and is stored once", async () => {
  const { space } = await memorySpace();
  for (const added of [1, 0]) expect(await space.remember("a\0b \ud83d c", "odd")).toMatchObject({ added });
  expect([...space.export()]).toEqual([{ text: "a\ufffdb \ufffd c", source: "odd" }]);
});

test("a store of version 1 opens, and one from a later version or a damaged one is refused", async () => {
  const { home, open, found } = await memorySpace();
  const path = join(home, "tokenspace", "passages.db");
  mkdirSync(join(home, "tokenspace"), { recursive: true });
  writeFileSync(path, "not a database ".repeat(100));
  expect(() => open().list()).toThrow(/Restore it from a backup/);
  copyFileSync(new URL("../samples/memory-1/passages.db", import.meta.url), path);
  expect(await found("Rex")).toEqual([DOG]);
  new Libsql(path).exec("PRAGMA user_version = 2");
  expect(() => open().list()).toThrow(/newer Round Table/);
});
