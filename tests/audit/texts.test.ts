import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { openArchive } from "../../audit/archive.js";
import { sha256 } from "../../audit/line.js";
import { initVault } from "../../audit/vault.js";
import { verifyRecord } from "../../audit/verify.js";
import { OPERATOR } from "../../sidecar/clerk/callers.js";
import { FaultyDisk } from "../stand-ins/faulty-disk.js";
import { hashOf } from "../support/released.js";
import { World } from "../support/world.js";

const home = "/home";
const summary = { plain: {}, text: {} };
const numbered = (lines: number, word = "Clause"): string =>
  Array.from({ length: lines }, (_, line) => `${word} ${line} binds the tenant 🙂 for ${line * 7} days.`).join("\n");

/** Writes each entry with a new process, as a round that is resumed does. */
async function stored(repeated: string[], entries: object[], passphrase?: string) {
  const storage = new FaultyDisk();
  const disk = storage.boot();
  if (passphrase) await initVault(home, passphrase, { disk, workFactor: 2 });
  const archive = openArchive({ home, disk });
  for (const [place, entry] of entries.entries()) {
    const writer = place
      ? (await archive.reopen("r", passphrase)).writer
      : await archive.create("r", summary, repeated);
    await writer.append([{ type: "said", ...entry }]);
    await writer.close();
  }
  const { path, lines } = await archive.read("r", passphrase);
  expect(lines.map(({ seq, time, type, ...entry }) => entry)).toEqual(entries);
  expect((await verifyRecord(path, { home, disk })).problems).toEqual([]);
  return String(storage.files.get(path));
}

it("stores a text once, under its hash, whether entries hold it whole, its start or excerpts", async () => {
  const file = numbered(2000);
  const image = Buffer.from(file).toString("base64");
  const record = await stored(
    [file, image, file],
    [
      { files: [{ text: file }, { text: file }], image },
      { messages: [{ content: `Read:\n${file}\nAnswer.`, images: [image] }] },
      { content: `Read:\n${file.slice(0, 30_001)}\n[SHORTENED]` },
      { content: `One: ${file.slice(5003, 9000)} Two: ${file.slice(70_001, 75_000)}` },
    ],
  );
  expect(JSON.parse(record.split("\n")[0]!)).toMatchObject({ format: 2, type: "text", hash: sha256(file), text: file });
  expect(record.length).toBeLessThan(JSON.stringify([file, image]).length + 3000);
});

it("spreads a long text over several lines, none of which splits a character", async () => {
  const file = `a${"🙂".repeat(600_000)}`;
  const record = await stored([file], [{ file }, { prompt: `Read:\n${file}` }]);
  expect(record.split("\n").filter((line) => line.includes('"type":"text"'))).toHaveLength(2);
  expect(record).not.toContain("\\ud83d");
  expect(record.length).toBeLessThan(file.length + 2000);
});

it("shows neither a text nor its hash in the vault", async () => {
  const file = numbered(1000);
  const record = await stored([file], [{ file }, { prompt: `Read:\n${file}` }], "a few words");
  expect(record).not.toMatch(new RegExp(`tenant|${sha256(file)}`));
  expect(record.length).toBeLessThan(Buffer.byteLength(file) * 1.6);
});

it("gives back any entry exactly, whatever it shares with the texts", async () => {
  const unit = fc.constantFrom("a", "b. ", "\n", "\ud83d", "🙂", "the same line again.\n".repeat(9), "x".repeat(150));
  const text = fc.string({ unit, minLength: 30, maxLength: 90 });
  const cut = fc.tuple(fc.nat(1), fc.nat(1500), fc.nat(4000), fc.string({ unit, maxLength: 2 }));
  const property = fc.asyncProperty(text, text, fc.array(cut, { maxLength: 4 }), async (one, other, cuts) => {
    const prompt = cuts.map(([which, from, to, glue]) => (which ? one : other).slice(from, to) + glue).join("");
    await stored([one, other], [{ one, nested: [{ other, parts: [{ hash: "0", start: 0, end: 1 }] }] }, { prompt }]);
  });
  await fc.assert(property, { seed: 7, numRuns: 100 });
});

it("keeps a 103 KB file once at four seats, and each exact prompt a look-up", async () => {
  const text = numbered(2300);
  const keys = ["chair", "a", "b", "c"];
  const world = new World({ keys, traits: Object.fromEntries(keys.map((key) => [key, { contextTokens: 128_000 }])) });
  const { turns } = await world.convene({ files: [{ name: "lease.txt", text }] });
  const record = String(world.storage.files.get(world.recordPath));
  expect(record.split("Clause 1200 binds")).toHaveLength(2);
  expect(record.length).toBeLessThan(text.length * 2);
  const prompts = await Promise.all(turns.map(({ turn }) => world.clerk.prompt(world.id, turn, OPERATOR)));
  const sent = world.calls.map(({ request }) => request.messages);
  expect(prompts.map(({ messages }) => messages)).toEqual(expect.arrayContaining(sent));
  expect(sent.filter((messages) => messages[0]!.content.includes(text)).length).toBeGreaterThanOrEqual(4);
});

it("tells a public reader nothing of how much the chair was confided", async () => {
  async function followed(text: string) {
    const world = new World();
    await world.convene({ go: false, files: [{ name: "mine.txt", text, chair_only: true }] });
    const { value } = await world.clerk.follow(world.id, { ...OPERATOR, audience: "public" }).next();
    return value;
  }
  expect(await followed(numbered(500))).toEqual(await followed("Short."));
});

it("opens the stored sample of format 2 with the prompts that were sent, searches its index, and goes on", async () => {
  const sample = join(import.meta.dirname, "..", "samples", "record-2");
  const said = JSON.parse(readFileSync(join(sample, "said.json"), "utf8"));
  const world = new World();
  for (const name of readdirSync(join(sample, "audit")))
    world.storage.files.set(join(home, "audit", name), readFileSync(join(sample, "audit", name)));
  world.id = "r1";
  const { turns, ...view } = await world.settle();
  expect(view).toMatchObject({ status: "ended", answer: said.answer, outcome: said.outcome });
  const prompts = await Promise.all(turns.map(({ turn }) => world.clerk.prompt("r1", turn, OPERATOR)));
  expect(prompts.map(hashOf).sort()).toEqual(said.prompts);
  expect((await world.clerk.list(OPERATOR, { q: "cafe" })).total).toBe(1);
  expect(world.storage.writes).toBe(0);
  await world.command("pass");
  expect(JSON.stringify(world.calls[0]!.request)).toContain("Clause 60: the tenant of the café");
  expect((await verifyRecord(world.recordPath, { disk: world.disk })).problems).toEqual([]);
});
