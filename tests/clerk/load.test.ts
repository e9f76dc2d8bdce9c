import { expect, it, onTestFinished, vi } from "vitest";
import { initVault } from "../../audit/vault.js";
import { verifyRecord } from "../../audit/verify.js";
import { createRedactor } from "../../base/redaction/redact.js";
import { OPERATOR } from "../../sidecar/clerk/callers.js";
import { systemClock, within } from "../../sidecar/clerk/clock.js";
import { redacted, redactedInTurns } from "../../sidecar/clerk/redaction.js";
import { withoutRepeats, withRepeats } from "../../sidecar/doors/http/repeated-prompts.js";
import { serveOnLoopback } from "../stand-ins/loopback.js";
import { HOME, saying, World } from "../support/world.js";

it.each([0, 200, 5000, 9000])("takes a request's key again after the disk was full at byte %i", async (free) => {
  const world = new World();
  await world.convene();
  const request = { key: "once", files: [{ name: "a.txt", text: "Some words here. ".repeat(500) }] };
  const before = [...world.storage.files.keys()];
  world.storage.freeBytes = free;
  await expect(world.convene(request)).rejects.toThrow("the disk is full");
  expect([...world.storage.files.keys()]).toEqual(before);
  world.storage.freeBytes = Number.POSITIVE_INFINITY;
  expect((await world.convene(request)).status).toBe("ended");
});

it("takes a key again after a crash in its first write", async () => {
  const world = new World();
  world.storage.fault = ({ operation }) => (operation === "append" ? { kind: "crash", keep: 40 } : undefined);
  await expect(world.convene({ key: "once" })).rejects.toThrow();
  world.storage.fault = () => undefined;
  world.restart();
  expect((await world.convene({ key: "once" })).status).toBe("ended");
});

it("says that a full disk kept the transcript from being written, and writes it once there is room", async () => {
  const world = new World();
  world.storage.fault = ({ operation }) => (operation === "replace" ? { kind: "full", keep: 0 } : undefined);
  await world.convene();
  const view = await world.settle();
  expect(view).toMatchObject({ status: "ended", notices: [expect.stringMatching(/transcript.*disk is full/)] });
  world.storage.fault = () => undefined;
  world.restart();
  expect((await world.settle()).notices).toEqual([]);
  expect(String(world.storage.files.get(view.record.replace(".jsonl", ".md")))).toContain("The opening of ann.");
  expect(await verifyRecord(view.record, { home: HOME, disk: world.disk })).toMatchObject({ ok: true, notices: [] });
});

it("keeps a paused vault round open behind any number of abandoned preflights", async () => {
  const world = new World({ script: saying({ ann: { review: "AMENDMENT\nMake it two." } }) });
  await initVault(HOME, "a few words", { disk: world.disk, workFactor: 2 });
  const { id } = await world.convene();
  expect((await world.clerk.atRest(id, OPERATOR)).status).toBe("paused");
  const first = await world.convene({ go: false });
  for (let count = 0; count < 100; count++) await world.convene({ go: false });
  expect((await world.clerk.view(id, OPERATOR)).status).toBe("paused");
  await expect(world.clerk.view(first.id, OPERATOR)).rejects.toMatchObject({ code: "locked" });
});

it("blames no seat for a deadline that passed while the sidecar itself stood still", async () => {
  const server = await serveOnLoopback((_, response) => void response.end("In time."));
  onTestFinished(server.close);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const now = vi.spyOn(performance, "now").mockReturnValue(0);
  onTestFinished(() => {
    vi.useRealTimers();
    now.mockRestore();
  });
  const late = () => "Too late.";
  const reply = within(systemClock, 1000, async () => (await fetch(server.url)).text(), late);
  const silence = within(systemClock, 1000, () => new Promise<string>(() => {}), late);
  now.mockReturnValue(4000);
  vi.advanceTimersByTime(1000);
  expect(await reply).toBe("In time.");
  vi.advanceTimersByTime(3000);
  expect(await silence).toBe("Too late.");
});

it("redacts a long text in turns just as it would at once, secrets across the seams included", async () => {
  const redactor = createRedactor(["my-own-long-secret"]);
  const filler = "Plain words. ".repeat(50_000);
  const texts = [filler, `${filler.slice(0, 2 ** 19 - 5)} my-own-long-secret ${filler} my-own-long-secret`];
  let turns = 0;
  const counting = setInterval(() => turns++, 0);
  const result = await redactedInTurns(redactor, { texts, short: "my-own-long-secret" });
  clearInterval(counting);
  expect(result).toEqual(redacted(redactor, { texts, short: "my-own-long-secret" }));
  expect([result.count, turns > 0]).toEqual([3, true]);
});

it("sends a huge file's excerpts once in a response, fitted to the seat, and stores the file once", async () => {
  const text = Array.from({ length: 120_000 }, (_, row) => `Row ${row} of the ledger is in order.`).join("\n");
  const world = new World();
  const view = await world.clerk.convene({ agenda: "Is row 77777 right?", files: [{ name: "a.txt", text }] }, OPERATOR);
  expect(view.upcoming.map(({ fits }) => fits)).toEqual([true, true, true, true]);
  const sent = JSON.stringify(withoutRepeats(view));
  expect([sent.split("Row 77777 of").length - 1, sent.length < 150_000]).toEqual([1, true]);
  expect(withRepeats(JSON.parse(sent)).upcoming).toMatchObject(view.upcoming);
  expect(world.storage.files.get(view.record)!.length).toBeLessThan(view.files[0]!.characters * 1.05);
});
