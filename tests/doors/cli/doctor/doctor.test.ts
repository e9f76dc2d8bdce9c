import { chmodSync, cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { shippedPath } from "../../../../base/paths.js";
import { accountPath, readAccount } from "../../../../sidecar/adapters/programs/private-webui.js";
import { diagnose } from "../../../../sidecar/doors/cli/doctor/doctor.js";
import { serveOnLoopback } from "../../../stand-ins/loopback.js";
import { startOllamaStore } from "../../../stand-ins/model-sources.js";
import { bareMachine, closing } from "../../../support/scratch-setup.js";

async function troubles(home: string, seat?: string) {
  const found: string[] = [];
  for await (const { state, part, text } of diagnose(home, seat))
    if (state !== "ok") found.push(`${state} ${part}: ${text}`);
  return found;
}

async function healthy() {
  const machine = await bareMachine();
  const ollama = closing(await startOllamaStore([{ name: "chat" }, { name: "vectors", embeds: true }]));
  const asked: string[] = [];
  const other = closing(
    await serveOnLoopback((request, response) => {
      asked.push(request.url!);
      response.end("{}");
    }),
  );
  vi.stubEnv("A_KEY", "dummy");
  const config = {
    seats: {
      chair: { kind: "ollama", model: "chat", url: ollama.url },
      outside: { kind: "openai", preset: "lm-studio", model: "any", url: other.url, key_env: "A_KEY" },
    },
    tables: { table: { chair: "chair", seats: ["outside"], memory: true } },
    memory: { embedder: { model: "vectors", url: ollama.url }, chroma: { url: other.url } },
  };
  machine.configure(config);
  return { ...machine, ollama, asked, config };
}

test("a sound set-up has nothing to mend, and no seat is sent anything", async () => {
  const { home, ollama, asked } = await healthy();
  expect(await troubles(home)).toEqual([]);
  expect(asked).toEqual(["/api/v2/heartbeat"]);
  expect(new Set(ollama.requests.map(({ path }) => path))).toEqual(new Set(["/api/version", "/api/show", "/api/tags"]));
});

test("each broken part is named with its mend, and none hides another", async () => {
  const { home, ollama, config, configure, nothing } = await healthy();
  ollama.models.length = 0;
  vi.stubEnv("A_KEY", "");
  vi.stubEnv("WEBUI_URL", nothing);
  config.tables.table = { chair: "outside", seats: ["chair"], memory: true };
  config.memory.chroma.url = nothing;
  configure({ ...config, seats: { ...config.seats, spare: config.seats.chair } });
  chmodSync(home, 0o755);
  expect(await troubles(home)).toEqual(
    [
      /^warning home: .*chmod 700/,
      /^problem seat chair: .*ollama pull chat/,
      /^problem seat outside: .*A_KEY is not set/,
      /^problem table table: its chair has memory/,
      /^warning seat spare/,
      /^problem embedder: .*ollama pull vectors/,
      /^problem Chroma: .*Start it/,
      /^problem Open WebUI: .*WEBUI_ADMIN_PASSWORD/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect(await troubles(home, "spare")).toEqual([expect.stringMatching(/^problem seat spare/)]);
  expect(await troubles(home, "constructor")).toEqual([expect.stringContaining("Choose from: chair, outside, spare")]);
});

test("a local server that is not running is named", async () => {
  const { home, config, configure } = await healthy();
  const stopped = await serveOnLoopback(() => {});
  config.seats.outside.url = stopped.url;
  configure(config);
  expect(await troubles(home)).toEqual([]);
  await stopped.close();
  expect(await troubles(home)).toEqual([expect.stringMatching(/^problem seat outside: Nothing listens at 127/)]);
});

test("a bridge whose secret is missing or malformed is named, and none is contacted", async () => {
  const { home, config, configure, asked } = await healthy();
  const webhooks = { sound: { url: config.seats.outside.url, key_env: "A_KEY" }, bare: { url_env: "A_HOOK" } };
  configure({ ...config, webhooks, telegram: { token_env: "A_BOT", api_root: config.seats.outside.url } });
  expect(await troubles(home)).toEqual([
    expect.stringMatching(/^problem webhook bare: .*A_HOOK is not set/),
    expect.stringMatching(/^problem Telegram: .*A_BOT is not set/),
  ]);
  vi.stubEnv("A_HOOK", "hooks.example/path");
  vi.stubEnv("A_BOT", "my_bot");
  expect(await troubles(home)).toEqual([
    expect.stringMatching(/^problem webhook bare: .*A_HOOK must hold an address/),
    expect.stringMatching(/^problem Telegram: A_BOT does not hold a bot token/),
  ]);
  vi.stubEnv("A_HOOK", config.seats.outside.url);
  vi.stubEnv("A_BOT", "1:dummy");
  expect(await troubles(home)).toEqual([expect.stringMatching(/^warning Telegram: .*telegram.users/)]);
  expect(new Set(asked)).toEqual(new Set(["/api/v2/heartbeat"]));
});

test("a missing config, a mistake in one, and a private Ollama that is not installed", async () => {
  const { home, configure, nothing } = await bareMachine();
  expect(await troubles(home)).toEqual([expect.stringContaining("roundtable start")]);
  configure("seats:\n  a: { kind: olama }\n");
  expect(await troubles(home)).toEqual([expect.stringContaining("line 2")]);
  configure({ private_ollama: nothing, seats: { a: { kind: "relay" } } });
  expect(await troubles(home)).toEqual([
    expect.stringContaining("has no table"),
    expect.stringMatching(/private Ollama: .*not installed.*roundtable start/),
  ]);
});

test("a version 1 account file is read, and a damaged one is reported", async () => {
  const { home } = await healthy();
  cpSync(shippedPath("tests", "samples", "webui-account-v1.json"), accountPath(home));
  expect(readAccount(home)).toMatchObject({ email: "operator@example.com", port: 3000 });
  cpSync(join(home, "roundtable.yaml"), accountPath(home));
  expect(await troubles(home)).toEqual([expect.stringContaining("account.json is damaged")]);
});
