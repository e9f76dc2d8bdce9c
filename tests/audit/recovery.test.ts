import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { openArchive } from "../../audit/archive.js";
import { verifyRecord } from "../../audit/verify.js";
import { Crash, FaultyDisk } from "../stand-ins/faulty-disk.js";

const home = "/home";
const path = "/home/audit/2026-03-01-r1.jsonl";
const summary = { plain: {}, text: {} };
const seal = { summary, transcript: () => "Minutes" };
const boot = (storage) => openArchive({ home, disk: storage.boot(), now: () => new Date("2026-03-01") });
const said = (turn) => ({ type: "said", turn, text: 'é🙂 "}\\\n', figures: [-1.5e-9, null, true, false] });
const turnsIn = (lines) => lines.filter(({ type }) => type === "said").map(({ turn }) => turn);

/** Writes turns 0 to 3 from wherever the record stands, and notes each one that is acknowledged. */
async function work(storage, acknowledged) {
  const archive = boot(storage);
  const { writer, lines } = storage.files.has(path)
    ? await archive.reopen("r1")
    : { writer: await archive.create("r1", summary), lines: [] };
  try {
    expect(turnsIn(lines)).toEqual(expect.arrayContaining(acknowledged));
    for (let turn = turnsIn(lines).length; turn < 4; turn += 1) {
      await writer.append([said(turn)], turn % 2 ? seal : undefined);
      acknowledged.push(turn);
    }
  } finally {
    await writer.close();
  }
}

/** Each fault ends one run. After each, the record must verify and must only have grown. */
async function survive(faults) {
  const storage = new FaultyDisk();
  const acknowledged = [];
  for (const fault of [...faults, undefined]) {
    const before = storage.files.get(path) ?? Buffer.alloc(0);
    const target = storage.writes + fault?.write;
    storage.fault = ({ number }) => (number === target ? fault : undefined);
    await work(storage, acknowledged).catch((error) => {
      if (!fault || !(error instanceof Crash || error.code === "unavailable" || error.code === "ENOSPC")) throw error;
    });
    if (!storage.files.has(path)) continue;
    expect(storage.files.get(path)!.subarray(0, before.length).equals(before)).toBe(true);
    expect((await verifyRecord(path, { home, disk: storage.boot() })).problems).toEqual([]);
  }
  expect(turnsIn((await boot(storage).read("r1")).lines)).toEqual([0, 1, 2, 3]);
  return storage;
}

const crash = (write, keep) => ({ kind: "crash", write, keep });

describe("recovery", () => {
  // The first write of a new home is its key.
  it("survives a tear anywhere in the first line, with recovery crashing after its line feed", async () => {
    for (let keep = 0; keep < 260; keep += keep < 20 ? 1 : 11) await survive([crash(2, keep), crash(1, 1)]);
  });

  it("survives a tear anywhere in a seal, and in a recovery", async () => {
    for (let keep = 215; keep < 590; keep += 7) await survive([crash(3, keep), crash(1, 1), crash(1, keep - 215)]);
  });

  it("survives any series of crashes and full disks", async () => {
    const fault = fc.record({
      kind: fc.constantFrom("crash", "full"),
      write: fc.integer({ min: 1, max: 6 }),
      keep: fc.nat(700),
    });
    const property = fc.asyncProperty(
      fc.array(fault, { maxLength: 6 }),
      async (faults) => void (await survive(faults)),
    );
    await fc.assert(property, { seed: 3, numRuns: 60 });
  });

  it("records the fragment, and notices when it is changed or dropped later", async () => {
    const storage = await survive([crash(3, 12)]);
    const text = storage.files.get(path)!.toString();
    expect(JSON.parse(text.split("\n")[2])).toMatchObject({ seq: 2, type: "recovered", fragment: { length: 12 } });
    const verdict = () => verifyRecord(path, { home, disk: storage.boot() });
    expect((await verdict()).notices).toEqual(["Line 2 was torn by a crash; line 3 records its recovery."]);
    for (const other of ['{"seq":2,"tX\n', ""]) {
      storage.files.set(path, Buffer.from(text.replace('{"seq":2,"ti\n', other)));
      expect((await verdict()).problems[0]).toContain("has since been changed or dropped");
    }
  });

  it("keeps a whole last line that lacks only its line feed", async () => {
    const storage = await survive([]);
    const whole = storage.files.get(path)!;
    storage.files.set(path, whole.subarray(0, -1));
    await boot(storage).reopen("r1");
    expect(storage.files.get(path)).toEqual(whole);
  });

  it("names a full disk, and writes no more even when there is room again", async () => {
    const storage = new FaultyDisk();
    const writer = await boot(storage).create("r1", summary);
    storage.freeBytes = 10;
    await expect(writer.append([said(0)])).rejects.toThrow("the disk is full");
    storage.freeBytes = 1e6;
    await expect(writer.append([said(0)])).rejects.toThrow("the disk is full");
    expect(storage.files.get(path)).toHaveLength(10);
  });
});
