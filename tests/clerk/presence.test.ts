import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { Presence, presenceFile } from "../../sidecar/clerk/presence.js";
import { inOrder, ManualClock, saying, World } from "../support/world.js";

const HOUR = 3_600_000;
const YEAR = 365 * 24 * HOUR;

/** A round that waits for a seat whose quota resets in an hour. */
async function waiting() {
  const world = new World();
  const quota = { ok: false, cause: "quota", message: "Spent.", wakesAt: world.clock.now() + HOUR } as const;
  world.script = saying({ ann: { opening: inOrder(quota, "Awake.") } });
  await world.convene();
  await world.convene({ go: false });
  expect((await world.command({ type: "go", wait: true })).status).toBe("waiting");
  return world;
}

it.each([
  ["forward, as after the machine has slept", 2 * HOUR],
  ["back a year", -YEAR],
])("a wait ends when the clock jumps %s", async (_, jump) => {
  const world = await waiting();
  expect((await world.wait(10_000)).status).toBe("waiting");
  // Timers count the time that passes, whatever the clock shows.
  world.clock.time += jump;
  for (const timer of world.clock.timers) timer.at += jump;
  expect((await world.wait(10_000)).status).toBe("ended");
});

it("the preflight after a refused key says so, across a restart, until a call succeeds", async () => {
  const refused = { ok: false, cause: "not_signed_in", message: "401." } as const;
  const world = new World({ script: saying({ ann: { opening: refused, review: refused } }) });
  await world.convene();
  await world.wait(120_000);
  world.restart();
  const preflight = await world.convene({ go: false });
  expect(preflight.seats[1].presence).toBe("NOT_READY");
  expect(preflight.notices).toEqual([
    "ann may not be ready. Its last call failed 2 minutes ago: its key or sign-in was refused.",
  ]);
  world.script = saying();
  await world.command("go");
  expect(await world.convene({ go: false })).toMatchObject({ notices: [], seats: [{}, { presence: "AWAKE" }, {}, {}] });
});

it("another process learns of a failure from the file, which a local check or a quarter of an hour outdates", () => {
  const home = mkdtempSync(join(tmpdir(), "presence-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const clock = new ManualClock();
  const open = () => new Presence(presenceFile(home), clock, expect.unreachable);
  const [down, keyless] = ["down", "keyless"].map((key) => ({ key, destination: "here" }));
  open().sawFail(down, { cause: "unreachable" });
  open().sawFail(keyless, { cause: "not_signed_in" });
  const presence = open();
  const states = () => [down, keyless].map((seat) => presence.of(seat).presence);
  expect(states()).toEqual(["NOT_READY", "NOT_READY"]);
  for (const seat of [down, keyless]) presence.sawInspection(seat, { awake: true });
  expect(states()).toEqual(["AWAKE", "NOT_READY"]);
  clock.advance(HOUR / 4);
  presence.sawInspection(down, { problem: "Nothing listens." });
  expect(states()).toEqual(["NOT_READY", "UNKNOWN"]);
});
