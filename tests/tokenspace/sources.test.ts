import { expect, test } from "vitest";
import { memorySpace } from "../support/memory-space.js";

test("a corrected note replaces the old one, of which no byte stays", async () => {
  const { space, found, holding } = await memorySpace();
  await space.remember("The rent is ninehundred.", "lease.md");
  await expect(space.remember("The rent is 950.", "lease.md", "refuse")).rejects.toMatchObject({ code: "conflict" });
  expect(await space.remember("The rent is 950.", "lease.md", "replace")).toMatchObject({ added: 1, removed: 1 });
  expect(await space.remember("The rent is 950.", "lease.md", "refuse")).toMatchObject({ added: 0, unchanged: 1 });
  expect([await found("rent"), holding("ninehundr")]).toEqual([["The rent is 950."], []]);
});

test("two files of one name are two sources, and forgetting one spares the other", async () => {
  const { space } = await memorySpace();
  for (const text of ["Sow the beans.", "Oil the chain.", "Oil the chain."])
    await space.remember(text, "notes.txt", "rename");
  expect(space.list().map(({ source }) => source)).toEqual(["notes.txt", "notes.txt (2)"]);
  await space.forget("notes.txt");
  expect(space.list()).toMatchObject([{ source: "notes.txt (2)", words: "Oil the chain." }]);
});

test("sources are listed by their words, without the embedder", async () => {
  const { space, add, write, embedder } = await memorySpace();
  await space.remember(`${"Nothing yet. ".repeat(200)}\n\nThe Café opens early.`, "long");
  await space.remember("The cafeteria is shut.", "short");
  const path = write("pets.md", "Our beagle.");
  await add();
  embedder.fault = () => [503, {}];
  const listed = (query: string) => space.list(query).map(({ source }) => source);
  expect([listed("CAFE"), listed("cafe nothing"), listed('beagle" *'), listed("zebra")]).toEqual([
    ["long", "short"],
    ["long"],
    [path],
    [],
  ]);
  expect(space.list().map(({ file }) => file)).toEqual([true, false, false]);
  await expect(space.remember("A cat.", path, "replace")).rejects.toThrow("Edit the file");
});

test("a note of many passages is read back for editing with each heading once", async () => {
  const { space } = await memorySpace();
  const paragraph = (word: string) => `${word} `.repeat(150).trim();
  const text = `# Lease\n${paragraph("rent")}\n\n${paragraph("keys")}\n\n## Pets\n${paragraph("dogs")}`;
  await space.remember(text, "lease.md");
  expect(space.read("lease.md")).toBe(text);
});
