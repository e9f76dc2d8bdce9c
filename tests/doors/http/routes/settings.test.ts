import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { openServices } from "../../../../sidecar/app/services.js";
import { readKeys } from "../../../../sidecar/config/keys.js";
import { configPath, loadConfig } from "../../../../sidecar/config/load.js";
import { createApp } from "../../../../sidecar/doors/http/app.js";
import { EDITOR_HEADER, editorKey } from "../../../../sidecar/doors/http/cockpit/editor-key.js";
import type { SettingsView } from "../../../../sidecar/doors/http/settings/view.js";
import { readToken } from "../../../../sidecar/doors/http/token.js";
import { startListingServer } from "../../../stand-ins/listing-server.js";

const KEY = "plain-words-that-open-a-door";
const CONFIGS = "tests/samples/release-1/configs";
const TWO = "seats:\n  a: { kind: relay } # first\n  b: { kind: relay }\ntables:\n  t: { seats: [a, b] }\n";

async function open(text?: string) {
  const home = mkdtempSync(join(tmpdir(), "roundtable-"));
  const path = configPath(home);
  if (text) writeFileSync(path, text);
  /** Every line of the log and every response. */
  const heard: string[] = [];
  const services = openServices({ home, config: loadConfig(home), env: {}, warn: (line) => heard.push(line) });
  onTestFinished(() => services.close().then(() => rmSync(home, { recursive: true })));
  const bearer = { Authorization: `Bearer ${readToken(home, {})}` };
  const app = createApp(services, { token: readToken(home, {}) });
  async function signIn(proof: Record<string, string>) {
    const { link } = await (
      await app.request("/cockpit/links", { method: "POST", headers: { ...bearer, ...proof } })
    ).json();
    return { Cookie: (await app.request(link)).headers.get("Set-Cookie")!.split(";")[0]! };
  }
  const editor = await signIn({ [EDITOR_HEADER]: editorKey(home) });
  async function send(route: string, body?: object, headers: Record<string, string> = editor) {
    const init = body ? { method: "POST", body: JSON.stringify(body) } : {};
    const response = await app.request(`/cockpit/settings${route}`, { ...init, headers });
    heard.push(await response.text());
    const answer = JSON.parse(heard.at(-1)!);
    return { status: response.status, message: answer.error?.message, ...answer };
  }
  const view = (): Promise<SettingsView> => send("");
  return { home, path, heard, services, bearer, signIn, send, view, text: () => readFileSync(path, "utf8") };
}

it("lets neither the token nor a sign-in got with it read or edit the settings", async () => {
  const { send, bearer, signIn, text } = await open(TWO);
  const reader = await signIn({});
  const regraded = { Cookie: reader.Cookie.replace("=1.", "=2."), ...bearer };
  for (const headers of [bearer, reader, await signIn({ [EDITOR_HEADER]: "a guess" }), regraded]) {
    expect((await send("", undefined, headers)).status).toBe(403);
    expect((await send("/seat", { now: { kind: "relay" } }, headers)).status).toBe(403);
  }
  expect(text()).toBe(TWO);
  expect((await send("/seat", { now: { kind: "relay" } })).status).toBe(200);
});

it("refuses what is set in the file alone, and a new address for a key in the environment", async () => {
  const config = `${TWO.replace("tables", "  c: { kind: anthropic, model: m, key_env: MINE }\n  d: { kind: claude-cli }\ntables")}`;
  const { send, text } = await open(config);
  const changes = [
    ...["command", "executable", "key_env", "role", "pass_env"].map((field) => ["/seat", "d", { [field]: "x" }]),
    ["/seat", "c", { url: "https://elsewhere.example" }],
    ["/seat", "d", { url: "https://elsewhere.example" }],
    ["/seat", undefined, { kind: "codex-cli" }],
    ["/table", "t", { auto_confirm: ["v1"] }],
  ] as [string, string | undefined, object][];
  for (const [route, key, now] of changes) expect((await send(route, { key, now })).status).toBe(403);
  expect(text()).toBe(config);
});

it("lists, tests and stores with a pasted key, never says it, and drops it with the address", async () => {
  const server = await startListingServer(["talker", "text-embedding-3"], { key: KEY, script: `Hello, ${KEY}` });
  onTestFinished(async () => void (await server.close()));
  const { send, view, heard, home, text } = await open();
  const now = { kind: "openai", url: `${server.url}/v1`, model: "talker" };
  const wrong = await send("/seat/test", { now, api_key: "not-the-right-key" });
  expect(wrong).toMatchObject({ ok: false, text: expect.stringContaining("refused access (status 401)") });
  expect((await send("/seat", { now, api_key: `${KEY} and more` })).message).toContain("Copy it again");
  expect((await send("/seat/models", { now, api_key: ` ${KEY}\n` })).models).toEqual([
    { id: "talker", name: "talker" },
  ]);
  expect(await send("/seat/test", { now, api_key: KEY })).toMatchObject({ ok: true, text: "Hello, [REDACTED]" });
  expect(existsSync(configPath(home))).toBe(false);

  const { key } = await send("/seat", { now, api_key: KEY });
  expect((await view()).seats).toMatchObject([{ key: "talker", keyIn: { stored: true } }]);
  expect(await send("/seat/test", { key, was: now, now })).toMatchObject({ ok: true });
  const moved = { key, was: now, now: { ...now, url: `${server.url}/v2` } };
  expect(await send("/seat/test", moved)).toMatchObject({ ok: false });
  await send("/seat", moved);
  expect(readKeys(home)).toEqual({});
  expect(heard.join() + text()).not.toMatch(/plain-words|not-the-right/);
});

it("merges an edit made in the file meanwhile, and refuses one that would be written over", async () => {
  const { send, path, text, services } = await open(TWO);
  const was = { kind: "relay" };
  writeFileSync(path, TWO.replace("kind: relay", "kind: relay, name: Filed"));
  const clash = await send("/seat", { key: "a", was, now: { ...was, name: "Paged" } });
  expect(clash).toMatchObject({ status: 409, message: expect.stringContaining("seats.a.name was changed") });
  await send("/seat", { key: "a", was, now: { ...was, context_tokens: 4000 } });
  expect(services.config.seats.a).toEqual({ kind: "relay", name: "Filed", context_tokens: 4000 });
  expect(text()).toContain("# first");
});

it("says so, and keeps a copy, when an editor saves the old lines over the page's change", async () => {
  const { send, path, view } = await open(TWO);
  await send("/seat", { now: { kind: "relay", name: "New" } });
  writeFileSync(path, `${TWO}private_in_chat: false\n`);
  expect((await view()).notices).toEqual([expect.stringContaining("saved without the change to seats.new")]);
  expect(readFileSync(`${path}.from-page`, "utf8")).toContain("name: New");
});

it("saves nothing that would not load, and nothing over a file with a mistake", async () => {
  const { send, path, view, text } = await open(TWO);
  const thin = await send("/table", { key: "t", was: { seats: ["a", "b"] }, now: { seats: ["a"] } });
  expect(thin.message).toMatch(/^seats: a table has 2 to 16 seats/);
  expect((await send("/seat", { key: "a" })).message).toContain("Take it off that table first");
  writeFileSync(path, `${TWO}oops: 1\n`);
  expect(await view()).toMatchObject({ notices: [expect.stringContaining("line 6")], tables: [{ key: "t" }] });
  expect((await send("/seat", { now: { kind: "relay" } })).status).toBe(409);
  expect(text()).toBe(`${TWO}oops: 1\n`);
});

it("prices a table that is not saved, from the catalogue, and records nothing", async () => {
  const seats = { a: { kind: "openai", preset: "openai", model: "gpt-4o" }, b: { kind: "relay" } };
  const { send, home } = await open(JSON.stringify({ seats }));
  const estimate = await send("/table/estimate", { now: { name: "New", seats: ["a", "b"] } });
  expect(estimate.cost).toBeGreaterThan(0);
  expect(estimate.unpriced).toEqual(["b"]);
  expect(existsSync(join(home, "audit"))).toBe(false);
});

it.each(readdirSync(CONFIGS))(
  "keeps every setting and comment of the first release's %s through saves",
  async (name) => {
    const before = readFileSync(join(CONFIGS, name, "roundtable.yaml"), "utf8");
    const { send, view, home, text } = await open(before);
    const expected = loadConfig(home);
    const shown = await view();
    for (const [route, section] of [
      ["/seat", "seats"],
      ["/table", "tables"],
    ] as const) {
      for (const { key, fields } of shown[section]) {
        expect((await send(route, { key, was: fields, now: { ...fields, name: `New ${key}` } })).status).toBe(200);
        expected[section][key]!.name = `New ${key}`;
      }
    }
    expect(loadConfig(home)).toEqual(expected);
    expect(text().match(/#.*/g)).toEqual(before.match(/#.*/g));
  },
);
