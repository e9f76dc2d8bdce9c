// Input past each limit, and clients that misbehave, against one real sidecar with a small heap.
import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { Client, request } from "undici";
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from "vitest";
import { speaking, tableHome } from "../stand-ins/table.js";
import { roundtable } from "../support/cli.js";
import { type Served, startServe } from "../support/served.js";

const MB = 1024 * 1024;
const env = { NODE_OPTIONS: "--max-old-space-size=256" };
const ROUND = { agenda: "Which way?", go: true, no_pause: true };
const EXTRA_SEATS = Array.from({ length: 16 }, (_, index) => `extra${index}`);

let table: Awaited<ReturnType<typeof tableHome>>;
let sidecar: Served;

beforeAll(async () => {
  table = await tableHome(speaking(), {
    seats: Object.fromEntries(EXTRA_SEATS.map((key) => [key, { kind: "relay" }])),
  });
  sidecar = await startServe(table.home, env);
});

afterEach(async () => {
  table.server.script = speaking();
  expect((await sidecar.atRest((await sidecar.convene(ROUND)).id)).outcome, "the sidecar lives on").toBe("CONSENSUS");
  table.server.calls.length = 0;
});

afterAll(async () => {
  const stopped = await sidecar?.stop();
  await table.close();
  expect(stopped).toMatchObject({ exitCode: 0, stderr: "" });
});

function endlessly(): Readable {
  const piece = Buffer.alloc(MB / 4, "word ");
  return new Readable({
    read() {
      this.push(piece);
    },
  });
}

test("an agenda may be 1 MB and not a byte more", async () => {
  const agenda = "words é".repeat(MB / 8);
  await expect(sidecar.convene({ ...ROUND, agenda: `${agenda}!` })).rejects.toThrow(/^4\d\d: .*agenda.*limit of 1 MB/);
  expect(table.server.calls).toEqual([]);
  expect((await sidecar.convene({ agenda })).status).toBe("preflight");
});

test("endless standard input is refused", async () => {
  const { exitCode, stderr } = await roundtable(table.home, ["ask", "-", "--yes"], { env, input: endlessly() });
  expect(stderr).toMatch(/over the limit.* 1 MB/);
  expect([exitCode, table.server.calls]).toEqual([1, []]);
});

test("an endless chunked body is refused", async () => {
  const body = endlessly();
  onTestFinished(() => void body.destroy());
  const response = await request(`${sidecar.url}/api/rounds`, { method: "POST", headers: sidecar.headers, body });
  expect(response.statusCode).toBe(413);
  expect(await response.body.text()).toMatch(/limit of 64 MB.*agenda 1 MB/);
});

test("a file over 50 MB is refused by the API", async () => {
  const files = [{ name: "long.txt", text: `${"word ".repeat(10 * MB)}!` }];
  await expect(sidecar.convene({ ...ROUND, files })).rejects.toThrow(/^4\d\d: .*limit of 50 MB/);
  expect(table.server.calls).toEqual([]);
});

test("a file over 50 MB is refused by the command line", async () => {
  const path = join(table.home, "long.txt");
  writeFileSync(path, "word ");
  truncateSync(path, 50 * MB + 1);
  const { exitCode, stderr } = await roundtable(table.home, ["ask", "Which way?", "--file", path, "--yes"], { env });
  expect(stderr).toMatch(/long\.txt.*limit of 50 MB/);
  expect([exitCode, table.server.calls]).toEqual([1, []]);
});

test("an endless reply is cut off, and is only that seat's failure", async () => {
  table.server.script = speaking({ bo: { review: { text: "word ".repeat(2000), endless: true } } });
  const { status, turns } = await sidecar.atRest((await sidecar.convene(ROUND)).id);
  expect(status).toBe("ended");
  expect(turns.filter((turn) => turn.status !== "finished")).toMatchObject([
    { seat: "bo", failure: { cause: "too_large", message: expect.stringContaining("limit of 2 MB") } },
  ]);
  await table.server.callsTo("bo").at(-1)!.closed;
});

test("a table may have 16 seats, the chair included, and not 17", async () => {
  await expect(sidecar.convene({ ...ROUND, seats: EXTRA_SEATS })).rejects.toThrow(/^4\d\d: .*16 seats/);
  expect(table.server.calls).toEqual([]);
  expect((await sidecar.convene({ agenda: ROUND.agenda, seats: EXTRA_SEATS.slice(1) })).seats).toHaveLength(16);
});

test("a round may have 10 review passes and not 11", async () => {
  const { id } = await sidecar.convene(ROUND);
  for (let pass = 2; pass <= 10; pass++) {
    await sidecar.atRest(id);
    await sidecar.command(id, { type: "pass" });
  }
  expect((await sidecar.atRest(id)).passes).toHaveLength(10);
  await expect(sidecar.command(id, { type: "pass" })).rejects.toThrow(/^413: .*10 review passes/);
});

/** Convenes a round whose openings wait until a client, on a connection of its own, has the stream's headers. */
async function followedRound(opening: object) {
  let connected = () => {};
  const held = new Promise<void>((resolve) => (connected = resolve));
  table.server.script = speaking({ "*": { opening: () => held.then(() => opening) } });
  const { id } = await sidecar.convene(ROUND);
  const client = new Client(sidecar.url);
  onTestFinished(() => client.destroy());
  const path = `/api/rounds/${id}/events?until=rest`;
  const { body } = await client.request({ method: "GET", path, headers: sidecar.headers });
  connected();
  return { id, client, body };
}

test("a client that never reads its event stream holds nothing up, and misses nothing", async () => {
  // Far more than a connection's buffers hold.
  const { id, body } = await followedRound({ text: "An answer.", reasoning: "word ".repeat(380_000) });
  expect((await sidecar.atRest(id)).outcome).toBe("CONSENSUS");
  const stream = await text(body);
  expect(stream.length).toBeGreaterThan(7 * MB);
  expect(stream.match(/"type":"turn_finished"/g)).toHaveLength(9);
});

test("a client that vanishes holds nothing up", async () => {
  const { id, client, body } = await followedRound({ chunks: Array(20).fill("word "), chunkDelayMs: 5 });
  for await (const bytes of body.iterator({ destroyOnReturn: false }))
    if (String(bytes).includes("event: delta")) break;
  body.on("error", () => {});
  await client.destroy();
  expect((await sidecar.atRest(id)).outcome).toBe("CONSENSUS");
});
