import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { openArchive } from "../../audit/archive.js";
import { verifyRecord } from "../../audit/verify.js";
import { FaultyDisk } from "../stand-ins/faulty-disk.js";

const home = "/home";
const path = "/home/audit/2026-03-01-r1.jsonl";
const transcript = "/home/audit/2026-03-01-r1.md";
const summary = { plain: {}, text: { title: "Café" } };

/** Two entries, a seal, an entry and a seal. The transcript quotes a false seal, as a seat might. */
async function written(text) {
  const storage = new FaultyDisk();
  const writer = await openArchive({ home, disk: storage.boot(), now: () => new Date("2026-03-01") }).create(
    "r1",
    summary,
  );
  const seal = { summary, transcript: () => `Sealed at line 99, SHA-256 \`${"0".repeat(64)}\`` };
  await writer.append([{ type: "asked" }, { type: "said", text }], seal);
  await writer.append([{ type: "ruled" }], seal);
  return storage.files;
}

const files = await written("yes 🙂");
const original = files.get(path)!;
const rows = original.toString().split(/(?<=\n)/);

function diskWith(changes) {
  const storage = new FaultyDisk();
  for (const [name, bytes] of Object.entries({ ...Object.fromEntries(files), ...changes })) {
    if (bytes !== undefined) storage.files.set(name, Buffer.from(bytes));
  }
  return storage.boot();
}
const verify = (record, others = {}) => verifyRecord(path, { home, disk: diskWith({ [path]: record, ...others }) });
const alone = { [transcript]: undefined };

describe("verify", () => {
  it("passes a sound record, and says when there is no transcript to show a cut", async () => {
    expect(await verify(original)).toEqual({ ok: true, lines: 5, sealed: true, problems: [], notices: [] });
    expect(await verify(original, alone)).toMatchObject({
      ok: true,
      notices: [expect.stringContaining("no transcript")],
    });
  });

  it("catches a change to any byte, the final seal's too, with no transcript to help", async () => {
    const missed = [];
    for (let index = 0; index < original.length - 1; index += 1) {
      const changed = Buffer.from(original);
      changed[index] ^= 1;
      if ((await verifyRecord(path, { disk: diskWith({ [path]: changed, ...alone }) })).ok) missed.push(index);
    }
    expect(missed).toEqual([]);
  });

  it("fails an empty copy, but not a record of this home that crashed before its first line", async () => {
    const disk = diskWith({ "/mail/copy.jsonl": "" });
    expect((await verifyRecord("/mail/copy.jsonl", { home, disk })).problems).toEqual([
      expect.stringContaining("no whole line"),
    ]);
    expect(await verify("", alone)).toMatchObject({ ok: true, lines: 0, sealed: false });
  });

  it("catches a cut anywhere", async () => {
    for (let length = 0; length < original.length - 1; length += 7) {
      expect((await verify(original.subarray(0, length))).problems).toEqual([expect.stringContaining("cut short")]);
    }
  });

  it.each([
    ["changed", [rows[0], rows[1].replace("yes", "no"), ...rows.slice(2)], "Line 2 was changed"],
    ["dropped", rows.toSpliced(1, 1), "Line 2 has sequence number 3"],
    ["dropped first", rows.slice(1), "Line 1 has sequence number 2"],
    ["reordered", [rows[1], rows[0], ...rows.slice(2)], "Line 1 has sequence number 2"],
    ["repeated", [...rows, rows[4]], "Line 6 has sequence number 5"],
    ["inserted", rows.toSpliced(2, 0, "\n"), "Line 3 is unreadable"],
    ["garbled", [...rows, "garbage\n"], "Line 6 is unreadable"],
    ["garbled but well begun", [...rows, '{"seq":6,"time":"x" oops\n'], "Line 6 is unreadable"],
    ["newer", [rows[0].replace('"format":2', '"format":3')], "Update Round Table"],
    ["foreign", ["# Notes"], "not a Round Table record"],
  ])("names the line: %s", async (_name, changed, problem) => {
    const verdict = await verify(changed.join(""));
    expect(verdict.ok).toBe(false);
    expect(verdict.problems[0]).toContain(problem);
  });

  it("fails this home's record under a foreign key, and only remarks on another home's", async () => {
    const forged = await written("no");
    const [record, beside] = [forged.get(path), forged.get(transcript)];
    expect((await verify(record, { [transcript]: beside })).problems).toEqual([expect.stringContaining("rewritten")]);
    const disk = diskWith({ "/mail/theirs.jsonl": record, "/mail/theirs.md": beside });
    expect(await verifyRecord("/mail/theirs.jsonl", { home, disk })).toMatchObject({
      ok: true,
      notices: [expect.stringContaining("not this installation's")],
    });
  });

  it.each([
    ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
    ["a byte order mark", (text) => `\ufeff${text}`],
    ["UTF-16", (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le")],
  ])("tells a copy with %s from a changed one", async (_name, save) => {
    const others = { [transcript]: save(files.get(transcript)!.toString()) };
    expect(await verify(save(original.toString()), others)).toMatchObject({
      ok: true,
      sealed: true,
      notices: [expect.stringContaining("line endings or encoding")],
    });
    expect((await verify(save(original.toString().replace("yes", "no")), others)).ok).toBe(false);
    const archive = openArchive({ home, disk: diskWith({ [path]: save(original.toString()) }) });
    expect(await archive.list()).toMatchObject([{ sealed: true, summary: { title: "Café" } }]);
  });

  it("answers any mangling with a verdict, and never reads back a changed line", async () => {
    const sound = (await openArchive({ home, disk: diskWith({}) }).read("r1")).lines;
    const noise = fc.oneof(
      fc.uint8Array({ maxLength: 8 }),
      fc.constantFrom("\n", "\r", '"', "null", "{}", ...rows),
      fc.json(),
    );
    const edits = fc.array(fc.tuple(fc.nat(original.length), fc.nat(300), noise), { minLength: 1, maxLength: 3 });
    const property = fc.asyncProperty(edits, async (changes) => {
      const record = changes.reduce(
        (bytes, [at, cut, added]) =>
          Buffer.concat([bytes.subarray(0, at), Buffer.from(added), bytes.subarray(at + cut)]),
        original,
      );
      const archive = openArchive({ home, disk: diskWith({ [path]: record }) });
      expect(await archive.list()).toHaveLength(1);
      if ((await verify(record)).ok) expect((await archive.read("r1")).lines).toEqual(sound);
      else await expect(archive.read("r1")).rejects.toMatchObject({ name: "Refusal", code: "invalid" });
    });
    await fc.assert(property, { seed: 11, numRuns: 200 });
  });

  it("gives up early on a flood of bad lines", async () => {
    for (const unit of ["\n", '"prev"\n', rows[4], "["]) {
      const record = unit.repeat(2_000_000 / unit.length);
      const { ok, problems } = await verify(record);
      expect([ok, problems.length < 30]).toEqual([false, true]);
      expect(await openArchive({ home, disk: diskWith({ [path]: record }) }).list()).toMatchObject([
        { damage: expect.any(String) },
      ]);
    }
  });
});
