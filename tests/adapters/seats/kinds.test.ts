import { readdirSync } from "node:fs";
import { afterEach, beforeEach, expect, test } from "vitest";
import { shippedPath } from "../../../base/paths.js";
import { SEAT_KINDS, seatSettings } from "../../../sidecar/config/seats.js";
import { type ModelServer, startModelServer } from "../../stand-ins/model-server.js";
import { PICTURE, seatFrom, WITH_PICTURE } from "../../stand-ins/seat-harness.js";

let server: ModelServer;
beforeEach(async () => {
  server = await startModelServer();
});
afterEach(() => server.close());

test("each kind that the config takes has its file, and each file its kind", () => {
  const files = readdirSync(shippedPath("sidecar", "adapters", "seats", "kinds"));
  expect(files.sort()).toEqual(SEAT_KINDS.map((kind) => `${kind}.ts`).sort());
});

test.each([
  ["openai", PICTURE],
  ["anthropic", PICTURE],
  ["ollama", { data: PICTURE.data }],
] as const)("an %s seat sends a picture in its own format", async (kind, image) => {
  const seat = await seatFrom({ ...server.seat(kind), vision: true });
  expect(await seat.ask("", WITH_PICTURE)).toMatchObject({ ok: true });
  expect(server.calls).toMatchObject([{ prompt: "What colour?", images: [image] }]);
});

test.each([
  [{ model: "openai/gpt-5.2" }, true],
  [{ model: "Qwen/Qwen2.5-VL-7B-Instruct" }, true],
  [{ model: "o3-mini" }, false],
  [{ model: "gpt-oss-120b" }, false],
  [{ model: "unheard-of", vision: true }, true],
  [{ model: "gemini-3-pro", vision: false }, false],
])("whether %j sees is known by its name, unless the config says", async (settings, vision) => {
  expect((await seatFrom({ ...server.seat("openai"), ...settings })).traits.vision).toBe(vision);
});

test("Ollama says whether its model sees, unless the config does", async () => {
  server.ollama.models.sighted = { capabilities: ["completion", "vision"] };
  const sees = async (model: string, vision?: boolean) =>
    (await (await seatFrom({ ...server.seat("ollama", model), vision })).inspect()).traits?.vision;
  expect([await sees("sighted"), await sees("llava"), await sees("sighted", false)]).toEqual([true, false, false]);
});

test("Codex is sent no picture while the vault is on, since it takes only a plain file", async () => {
  const seat = await seatFrom({ kind: "codex-cli", command: process.execPath }, { plainFilesAllowed: false });
  expect(await seat.inspect()).toEqual({ traits: { vision: false } });
  expect(await seat.ask("", WITH_PICTURE)).toMatchObject({ message: expect.stringContaining("vault") });
});

test("a browser seat sees only if asked to, and only where its site shows what is attached", async () => {
  const sees = async (site: string, vision?: boolean) =>
    (await seatFrom({ kind: "browser", site, vision })).traits.vision;
  expect([await sees("claude"), await sees("claude", true), await sees("gemini", true)]).toEqual([false, true, false]);
});

test("a kind that cannot be sent pictures refuses to be told that it sees", () => {
  expect(seatSettings.safeParse({ kind: "relay", vision: true }).error?.message).toContain("cannot be sent pictures");
});
