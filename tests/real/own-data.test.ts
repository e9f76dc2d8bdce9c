// Removing, forgetting and backing up, through the built commands, with a real sidecar and a real Chroma.
import { readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { verifyRecord } from "../../audit/verify.js";
import { cachePath } from "../../base/paths.js";
import { startEmbedder } from "../stand-ins/embedder.js";
import { speaking, tableHome } from "../stand-ins/table.js";
import { roundtable } from "../support/cli.js";
import { held } from "../support/home-with-doors.js";
import { startServe } from "../support/served.js";

const env = { PATH: process.env.PATH, ROUNDTABLE_CACHE: cachePath() };
const NOTE = { text: "The quokka sleeps in the boathouse.", source: "diary" };

async function servedHome() {
  const embedder = await startEmbedder();
  onTestFinished(embedder.stop);
  const config = { memory: { embedder: { model: "words", url: embedder.url } } };
  const { home, server, close } = await tableHome(speaking(), { config, table: { memory: true } });
  onTestFinished(close);
  const sidecar = await startServe(home, env);
  onTestFinished(async () => void (await sidecar.stop().catch(() => undefined)));
  await sidecar.ask("/api/memory", NOTE);
  return { home, server, sidecar };
}

const holding = (home: string, word: string) =>
  readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && readFileSync(join(entry.parentPath, entry.name)).includes(word))
    .map(({ name }) => name);

test("after forgetting a note and removing the round that recalled it, no byte of either is left", async () => {
  const { home, sidecar } = await servedHome();
  const files = [{ name: "a.txt", text: "A wombat. ".repeat(400) }];
  const { id } = await sidecar.convene({ agenda: "Who sleeps in the boathouse?", files, go: true, no_pause: true });
  await sidecar.atRest(id);
  await sidecar.convene({ agenda: "Never sent: numbat?" });
  expect((await roundtable(home, ["list", "QUOKKA"])).stdout).toContain(id);

  expect((await roundtable(home, ["memory", "forget", "diary"], { env })).stdout).toContain(`remove ${id} --yes`);
  expect(await roundtable(home, ["remove", id])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("Nothing was removed"),
  });
  expect(holding(home, "uokka").length).toBeGreaterThan(0);
  expect((await roundtable(home, ["remove", id, "--yes"])).stdout).toBe(`Round ${id} is removed.`);
  await sidecar.stop();
  expect((await roundtable(home, ["remove", "--unsent", "--yes"])).stdout).toBe("Removed 1 unsent round.");
  expect(["uokka", "wombat", "boathous", "numbat", id].flatMap((word) => holding(home, word))).toEqual([]);
});

test("a home is backed up in the middle of a round, moved, and goes on by itself", async () => {
  const { home, server, sidecar } = await servedHome();
  const [backup, moved] = [`${home}-backup`, `${home}-moved`];
  onTestFinished(() => rmSync(moved, { recursive: true, force: true, maxRetries: 5 }));
  const slow = held("SUPPORT A");
  server.script = speaking({ bo: { review: slow.line } });
  const { id } = await sidecar.convene({ agenda: "Who sleeps in the boathouse?", go: true, no_pause: true });
  await expect.poll(() => server.callsTo("bo").length, { timeout: 30_000 }).toBe(2);

  expect((await roundtable(home, ["backup", join(home, "inside")])).stderr).toContain("inside the home");
  expect((await roundtable(home, ["backup", backup])).exitCode).toBe(0);
  slow.release();
  expect((await sidecar.atRest(id)).status).toBe("ended");
  renameSync(backup, moved);

  const copy = await startServe(moved, env);
  onTestFinished(async () => void (await copy.stop()));
  expect((await copy.atRest(id)).status).toBe("interrupted");
  await copy.command(id, { type: "go", no_pause: true });
  const { status, record } = await copy.atRest(id);
  expect([status, (await verifyRecord(record, { home: moved })).problems]).toEqual(["ended", []]);
  expect(await copy.ask("/api/memory/search?q=quokka")).toMatchObject({ hits: [NOTE] });
  await roundtable(moved, ["remove", id, "--yes"]);
  expect((await sidecar.atRest(id)).status).toBe("ended");
});
