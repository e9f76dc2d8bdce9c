import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { openArchive } from "../../audit/archive.js";
import { localDisk } from "../../audit/local-disk.js";
import { verifyRecord } from "../../audit/verify.js";

const summary = (status) => ({ plain: { status }, text: { title: "Tabs or spaces?" } });
const seal = { summary: summary("ended"), transcript: () => "# Minutes" };
let home;

beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), "roundtable-archive-"));
  return () => rmSync(home, { recursive: true });
});

async function store(id, entries, sealing?, day = "2026-03-01") {
  const writer = await openArchive({ home, now: () => new Date(day) }).create(id, summary("open"));
  await writer.append(entries, sealing);
  await writer.close();
  return writer.path;
}

describe("writing", () => {
  it("gives back what was written, from private files, across seals and days", async () => {
    const entry = { type: "said", text: "one\ntwo\r\n\u2028three \ud83d 🙂", 1: "a key that sorts first" };
    const path = await store("r1", [entry], seal);
    expect(path).toBe(join(home, "audit", "2026-03-01-r1.jsonl"));
    const { writer, lines } = await openArchive({ home }).reopen("r1");
    expect(lines[0]).toEqual({ seq: 1, time: "2026-03-01T00:00:00.000Z", ...entry });
    expect(await writer.append([{ type: "more" }], seal)).toMatchObject([{ seq: 3, type: "more" }]);
    await writer.close();

    expect(await verifyRecord(path, { home })).toEqual({ ok: true, lines: 4, sealed: true, problems: [], notices: [] });
    expect(readFileSync(path.replace(".jsonl", ".md"), "utf8")).toMatch(/^# Minutes\n[\s\S]*Sealed at line 4/);
    const modes = readdirSync(home, { recursive: true }).map((name) => [name, statSync(join(home, name)).mode & 0o777]);
    expect(Object.fromEntries(modes)).toEqual({
      audit: 0o700,
      "audit/2026-03-01-r1.jsonl": 0o600,
      "audit/2026-03-01-r1.md": 0o600,
      keys: 0o700,
      "keys/seal.pem": 0o600,
    });
  });

  it("keeps overlapping appends in order, and takes none after closing", async () => {
    const writer = await openArchive({ home }).create("r1", summary("open"));
    const appends = ["a", "b", "c"].map((type) => writer.append([{ type }]));
    await writer.close();
    expect((await Promise.all(appends)).flat().map(({ seq, type }) => seq + type)).toEqual(["1a", "2b", "3c"]);
    await expect(writer.append([{ type: "d" }])).rejects.toMatchObject({ code: "conflict" });
    expect(await verifyRecord(writer.path)).toMatchObject({ ok: true, lines: 3 });
  });

  it("agrees on one key when several archives start at once", async () => {
    const paths = await Promise.all(["a", "b", "c", "d"].map((id) => store(id, [{ type: "said" }], seal)));
    for (const path of paths) expect((await verifyRecord(path, { home })).problems).toEqual([]);
  });

  it("refuses bad ids, a second record of one id, and the record's own words", async () => {
    const archive = openArchive({ home });
    for (const id of ["", "../x", "A1", "a-b", "a\n", "a".repeat(65)]) {
      await expect(archive.create(id, summary("open"))).rejects.toMatchObject({ code: "invalid" });
      await expect(archive.read(id)).rejects.toMatchObject({ code: "invalid" });
    }
    await expect(archive.locate("gone")).rejects.toMatchObject({ name: "Refusal", code: "not_found" });
    expect(readdirSync(home)).toEqual([]);
    const writer = await archive.create("r1", summary("open"));
    await expect(writer.append([{ type: "sealed" }])).rejects.toThrow("belongs to the record");
    await expect(writer.append([{ type: "said", seq: 9 }])).rejects.toThrow("belongs to the record");
    await writer.append([{ type: "said" }]);
    await writer.close();
    await expect(archive.create("r1", summary("open"))).rejects.toMatchObject({ code: "conflict" });
  });

  it("will not go on with a record cut short, which would hide the cut", async () => {
    const path = await store("r1", [{ type: "a" }, { type: "b" }], seal);
    const cut = `${readFileSync(path, "utf8").split("\n")[0]}\n`;
    writeFileSync(path, cut);
    await expect(openArchive({ home }).reopen("r1")).rejects.toThrow("cut short");
    expect(readFileSync(path, "utf8")).toBe(cut);
    expect(await localDisk.isLocked(path)).toBe(false);
  });
});

describe("the lock", () => {
  it("holds against another process, and is free as soon as that is killed", async () => {
    await store("r1", [{ type: "said" }]);
    const script = `
      const { openArchive } = await import(${JSON.stringify(new URL("../../audit/archive.ts", import.meta.url))});
      globalThis.held = await openArchive({ home: ${JSON.stringify(home)} }).reopen("r1");
      console.log("held");
      process.stdin.resume();`;
    const child = spawn(process.execPath, ["--import", "tsx", "--input-type=module", "-e", script]);
    onTestFinished(() => void child.kill("SIGKILL"));
    await once(child.stdout, "data");
    const archive = openArchive({ home });
    await expect(archive.reopen("r1")).rejects.toMatchObject({ code: "conflict" });
    expect((await archive.read("r1")).beingWritten).toBe(true);

    child.kill("SIGKILL");
    await once(child, "exit");
    expect((await archive.read("r1")).beingWritten).toBe(false);
    const rivals = await Promise.allSettled(Array.from({ length: 8 }, () => openArchive({ home }).reopen("r1")));
    const winners = rivals.filter((rival) => rival.status === "fulfilled");
    expect(winners).toHaveLength(1);
    await winners[0]!.value.writer.close();
  });
});

describe("listing", () => {
  it("is newest first, and one damaged record hides no other", async () => {
    await store("old", [{ type: "said" }], seal, "2026-01-01");
    const long = { type: "said", text: "x".repeat(100_000) };
    appendFileSync(await store("torn", [long, long, long], undefined, "2026-02-01"), '{"seq":4,"ti');
    await store("empty", []);
    writeFileSync(join(home, "audit", "2026-01-15-bad.jsonl"), "not a record\n");
    writeFileSync(join(home, "audit", "notes.txt"), "mine");
    expect(await openArchive({ home }).list()).toMatchObject([
      { id: "torn", sealed: false, summary: { status: "open", title: "Tabs or spaces?" } },
      { id: "bad", damage: expect.stringContaining("no readable line") },
      { id: "old", sealed: true, encrypted: false, opened: "2026-01-01T00:00:00.000Z", summary: { status: "ended" } },
    ]);
  });

  it("reads only a record's ends, and again only when it has changed; creating reads no record", async () => {
    await store("r1", [{ type: "a" }, { type: "b", text: "x".repeat(1_000_000) }], seal);
    const disk = { ...localDisk, names: vi.fn(localDisk.names), readPart: vi.fn(localDisk.readPart) };
    const archive = openArchive({ home, disk });
    await (await archive.create("r2", summary("open"))).close();
    await archive.locate("r2");
    expect(disk.names).not.toHaveBeenCalled();

    await archive.list();
    await archive.list();
    expect(disk.readPart.mock.calls.map(([, , length]) => length)).toEqual([8192, 8192]);
    const { writer } = await archive.reopen("r1");
    await writer.append([], { ...seal, summary: summary("closed") });
    await writer.close();
    expect(await archive.list()).toMatchObject([{ summary: { status: "closed" } }]);
  });
});
