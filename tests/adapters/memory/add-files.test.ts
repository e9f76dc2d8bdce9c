import { createHash } from "node:crypto";
import { mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { jsonl, memorySpace } from "../../support/memory-space.js";

test("a second run does only what changed, and erases what the files no longer say", async () => {
  const { write, add, space, embedder, holding } = await memorySpace();
  write("home.md", "# Roof\nIt leaks.\n# Safe\nThe code is marzipan.");
  const deleted = write("deep/old.txt", "Quillfeather owes us.");
  write("emptied.txt", "Soon blank.");
  expect(await add()).toMatchObject({ files: 3, added: 4, removed: 0 });

  embedder.inputs.length = 0;
  expect(await add()).toMatchObject({ files: 3, added: 0, unchanged: 4 });
  expect(embedder.inputs).toEqual([]);

  write("home.md", "# Door\nIt sticks.\n# Roof\nIt leaks.");
  write("emptied.txt", "\r\n");
  rmSync(deleted);
  expect(await add()).toMatchObject({ added: 1, unchanged: 1, removed: 3, failed: [] });
  expect(embedder.inputs.filter((text) => text.startsWith("#"))).toEqual(["# Door\nIt sticks."]);
  expect([...space.export()].map(({ text }) => text)).toEqual(["# Door\nIt sticks.", "# Roof\nIt leaks."]);
  expect(["marzipan", "uillfeath", "old.txt"].flatMap(holding)).toEqual([]);
});

test("a file that the first release's reader indexed is read again, and what is lost of it is named", async () => {
  const { write, add, space } = await memorySpace();
  const page = "<p>H<sub>2</sub>O<img src=tap.png>";
  const path = write("tap.html", page);
  space.store.replace(path, createHash("sha256").update(page).digest("hex"), [{ text: "H2O", source: path }]);
  expect(await add()).toMatchObject({
    added: 1,
    removed: 1,
    notices: [{ path, notices: [expect.stringContaining("pictures")] }],
  });
  expect([...space.export()].map(({ text }) => text)).toEqual(["H_2O"]);
});

test("a file that cannot be read is named, keeps what it said, and stops no other", async () => {
  const { write, add, space, notes } = await memorySpace();
  write("a.jsonl", jsonl([{ text: "Kept." }]));
  await add();
  write("a.jsonl", '{"text": "Kept."}\n\n{"text": "cut');
  write("b.pdf", "no PDF");
  write("c.txt", "Fine.");
  const picture = write("d.png", "x");
  const { failed, skipped } = await add(notes, join(notes, "missing.txt"));
  expect(failed.map(({ reason }) => reason)).toEqual([
    expect.stringMatching(/a\.jsonl\. Line 3 is not a note/),
    expect.stringMatching(/b\.pdf\. It is damaged/),
    expect.stringMatching(/missing\.txt\. There is no such file/),
  ]);
  expect(skipped).toEqual([picture]);
  expect([...space.export()].map(({ text }) => text)).toEqual(["Kept.", "Fine."]);
});

test("a folder that has gone missing is reported, and what it held stays", async () => {
  const { write, add, space, notes } = await memorySpace();
  write("a.txt", "On a drive.");
  await add();
  renameSync(notes, `${notes}-unplugged`);
  expect(await add()).toMatchObject({ removed: 0, failed: [{ path: notes }] });
  expect(space.count().passages).toBe(1);
});

test("hidden files, the home and loops of links are passed over, and a file has one name", async () => {
  const { write, add, space, notes, home, root } = await memorySpace();
  const path = write("a.txt", "Seen.");
  write(".git/config.txt", "Hidden.");
  mkdirSync(home);
  write("../home/record.txt", "Minutes that nobody chose to remember.");
  symlinkSync(notes, join(notes, "loop"));
  await add(root, join(notes, "loop", "a.txt"));
  expect([...space.export()]).toEqual([{ text: "Seen.", source: path }]);
});

test("an export reads back in order, a line to a passage", async () => {
  const { add, write, space } = await memorySpace();
  const notes = Array.from({ length: 1100 }, (_, place) => ({
    text: ` Note\n${place % 500}\u2028`,
    source: `day ${place % 3}`,
  }));
  notes.push({ text: "A long line. ".repeat(400), source: "long" }, notes[0], notes[0]);
  await add(write("notes.jsonl", jsonl(notes)));
  expect([...space.export()]).toEqual(notes);
});

test("copies restored from an export are pointed out, and forgetting their folder clears them", async () => {
  const { add, write, space, notes } = await memorySpace();
  const source = write("lease.md", "It ends in June.");
  expect((await add(write("../export.jsonl", jsonl([{ text: "It ends in March.", source }])))).copied).toEqual([]);
  expect((await add()).copied).toEqual([notes]);
  await space.forget(notes);
  expect((await add()).copied).toEqual([]);
  expect([...space.export()]).toEqual([{ text: "It ends in June.", source }]);
});

test("a passage that was added twice is found once", async () => {
  const { write, add, found } = await memorySpace();
  for (const name of ["a.jsonl", "b.jsonl"]) write(name, jsonl([{ text: "Twice said.", source: "diary" }]));
  await add();
  expect(await found("twice")).toEqual(["Twice said."]);
});

test("notes read alike however the file was saved", async () => {
  const { write, add, space } = await memorySpace();
  const text = '\ufeff{"Text": "Café", "Source": 7}\r\n\r\n\ufeff{"text": "Thé", "extra": 1}\r\n';
  const path = write("NOTES.JSONL", Buffer.from(text, "utf16le"));
  await add();
  expect([...space.export()]).toEqual([
    { text: "Café", source: "7" },
    { text: "Thé", source: path },
  ]);
});

test("after the embedder fails midway, the next run embeds only the rest", async () => {
  const { write, add, space, embedder } = await memorySpace();
  write("notes.jsonl", jsonl(Array.from({ length: 200 }, (_, place) => ({ text: `Note ${place}` }))));
  embedder.fault = (_, { input }) => (input.includes("Note 150") ? [500, { error: "crashed" }] : undefined);
  await expect(add()).rejects.toThrow(/crashed.*What was read is kept/);
  const { pending } = space.count();
  expect(pending).toBeLessThan(200);

  embedder.fault = () => undefined;
  embedder.inputs.length = 0;
  await add();
  expect(embedder.inputs.filter((text) => text.startsWith("Note"))).toHaveLength(pending);
  expect(space.count().pending).toBe(0);
});

test("forgetting a folder spares one with a longer name, and adding it again brings it back", async () => {
  const { write, add, space, notes } = await memorySpace();
  write("work/a.jsonl", jsonl([{ text: "One.", source: "diary" }, { text: "Two." }]));
  write("workshop/b.txt", "Three.");
  await add();
  expect(await space.forget("diary")).toBe(1);
  expect(await add()).toMatchObject({ added: 1, unchanged: 2 });
  expect(await space.forget(join(notes, "work"))).toBe(2);
  expect([...space.export()].map(({ text }) => text)).toEqual(["Three."]);
});
