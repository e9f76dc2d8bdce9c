// tests/samples/home-1 is what the first release stores. It must open in every later one, so it is never rewritten.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { OPERATOR } from "../sidecar/clerk/callers.js";
import { Presence, presenceFile } from "../sidecar/clerk/presence.js";
import { loadConfig } from "../sidecar/config/load.js";
import { textsIn } from "../sidecar/config/texts.js";
import { HOME, ManualClock, World } from "./support/world.js";

const SAMPLE = join(import.meta.dirname, "samples", "home-1");
const RELAY = { kind: "relay" };

function withRecords() {
  const world = new World({ keys: ["chair", "ann", "bo"], seats: { chair: RELAY, ann: RELAY, bo: RELAY } });
  for (const name of readdirSync(join(SAMPLE, "audit"))) {
    world.storage.files.set(join(HOME, "audit", name), readFileSync(join(SAMPLE, "audit", name)));
  }
  return world;
}

it.each([
  ["r1", "round", "MIXED, 3 of 3 seats", 10],
  ["r2", "round", "CONSENSUS, 3 of 3 seats", 9],
  ["r3", "parley", "CONSENSUS, 3 of 3 seats", 6],
  ["r4", "mentor", "ADVICE, 1 of 1 seat", 1],
  ["r5", "preparation", "PREPARED, 2 of 2 seats", 2],
  ["r6", "review", "CONSENSUS, 3 of 3 seats", 6],
])("rebuilds %s, a %s, as it ended", async (id, procedure, headline, turns) => {
  const view = await withRecords().clerk.view(id, OPERATOR);
  expect(view).toMatchObject({
    status: "ended",
    procedure,
    minutes: expect.stringContaining(`**Outcome: ${headline}**`),
  });
  expect(view.turns).toHaveLength(turns);
});

it("goes on with a motion that was left paused", async () => {
  const world = withRecords();
  world.id = "r7";
  const view = await world.command({ type: "rule", item: "1", ruling: "accept" }, "minutes");
  expect(view).toMatchObject({
    status: "ended",
    outcome: "MIXED",
    versions: ["Use Btrfs.", expect.stringContaining("ZFS")],
  });
  expect(world.calls).toHaveLength(1);
});

it("reads the config, the charter and who sleeps", () => {
  expect(loadConfig(SAMPLE).tables.frugal).toMatchObject({ budget: { tokens: 2000, cost: 0.05 } });
  expect(textsIn(SAMPLE).charter("default")).toMatchObject({ naming: true, language: "English" });
  const presence = new Presence(presenceFile(SAMPLE), new ManualClock());
  expect(presence.of({ key: "deepseek", destination: "api.deepseek.com" }).presence).toBe("SLEEPING");
});
