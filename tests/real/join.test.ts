// `roundtable join` in a terminal, against a real Open WebUI whose three models are stand-ins.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { type PrivateWebui, startPrivateWebui } from "../../sidecar/adapters/programs/private-webui.js";
import { keysPath, readJoined } from "../../sidecar/config/keys.js";
import { configPath } from "../../sidecar/config/load.js";
import { cockpitLink } from "../../sidecar/doors/http/cockpit/link.js";
import { serve } from "../../sidecar/doors/http/serve.js";
import { type Admin, signIn } from "../../sidecar/doors/open-webui/admin.js";
import { startListingServer } from "../stand-ins/listing-server.js";
import { speaking } from "../stand-ins/table.js";
import { newcomer, ROUNDTABLE } from "./support/stack.js";
import { launchBrowser, signInTo } from "./support/webui-page.js";

const PROVIDER_KEY = "the-key-that-stays-in-open-webui";
const IN_A_TERMINAL = "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))";
const FILTER = `class Filter:
    def inlet(self, body: dict) -> dict:
        body["messages"][-1]["content"] += " FILTERED"
        return body`;
const patiently = { timeout: 120_000, interval: 200 };

const user = await newcomer();
const hosted = await startListingServer(["gpt-4o", "deepseek-flash"], { key: PROVIDER_KEY, script: speaking() });
const remote = await startListingServer(["mistral:7b"], { script: speaking() });
const local = await startListingServer(["qwen3:8b"], { script: speaking() });
const env = { ...user.env, OLLAMA_HOST: local.url, BROWSER: "true", DISPLAY: "", XDG_CURRENT_DESKTOP: "" };
let webui: PrivateWebui;
let admin: Admin;

beforeAll(async () => {
  webui = await startPrivateWebui({ home: join(user.folder, "theirs"), port: 0 }, () => {});
  admin = await signIn(webui);
  const set = (route: string, body: object) => admin.call(route, z.unknown(), body);
  await set("/openai/config/update", {
    ENABLE_OPENAI_API: true,
    OPENAI_API_BASE_URLS: [`${hosted.url}/v1`],
    OPENAI_API_KEYS: [PROVIDER_KEY],
    OPENAI_API_CONFIGS: {},
  });
  await set("/ollama/config/update", {
    ENABLE_OLLAMA_API: true,
    OLLAMA_BASE_URLS: [remote.url],
    OLLAMA_API_CONFIGS: {},
  });
  await set("/api/v1/functions/create", { id: "marker", name: "Marker", content: FILTER, meta: {} });
  for (const toggle of ["toggle", "toggle/global"]) await set(`/api/v1/functions/id/marker/${toggle}`, {});
}, 600_000);

afterAll(async () => {
  await webui?.stop();
  await Promise.all([hosted.close(), remote.close(), local.close(), user.close()]);
});

test("one command and six answers put a question to the three models, and a new table reaches the picker", async () => {
  const args = ["-c", IN_A_TERMINAL, process.execPath, ROUNDTABLE, "join", "--port", "0"];
  const terminal = execa("python3", args, { env, reject: false });
  onTestFinished(async () => {
    terminal.stdin.write("\x03");
    await terminal;
  });
  let screen = "";
  terminal.stdout.on("data", (bytes) => {
    screen += bytes;
  });
  const answers = [
    ["address", webui.url],
    ["email", webui.login.email],
    ["Password", webui.login.password],
    ["Press Enter", ""],
  ];
  for (const [question, answer] of answers) {
    await expect.poll(() => screen, patiently).toContain(question);
    terminal.stdin.write(`${answer}\r`);
  }
  await expect.poll(() => screen, patiently).toContain(`ready at ${webui.url}/?model=round_table.my-models`);
  expect(screen).toContain("qwen3:8b chairs, on this machine");
  expect(screen + readFileSync(keysPath(user.home), "utf8")).not.toContain(webui.login.password);

  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const person = await signInTo(browser, webui.url, webui.login);
  await person.newChat("my-models");
  await person.type("Tea or coffee?");
  await person.button("go").waitFor();
  await person.screenshot("join");
  expect([...hosted.behind.calls, ...remote.behind.calls]).toEqual([]);
  await person.press("go");
  await person.reads("Written by");
  await person.screenshot("joined");
  const calls = [...hosted.behind.calls, ...remote.behind.calls];
  expect(new Set(calls.map(({ model }) => model))).toEqual(new Set(["gpt-4o", "deepseek-flash", "mistral:7b"]));
  expect(calls.filter(({ raw, messages }) => raw.includes("FILTERED") || messages[0]?.role !== "user")).toEqual([]);

  const path = configPath(user.home);
  writeFileSync(path, `${readFileSync(path, "utf8")}  pair: { name: Pair, seats: [gpt-4o, mistral-7b] }\n`);
  const picker = z.object({ data: z.array(z.object({ name: z.string(), info: z.unknown().optional() })) });
  const recorded = async () =>
    (await admin.call("/api/models", picker)).data.flatMap(({ name, info }) => (info ? name : []));
  await expect.poll(recorded, patiently).toContain("Round Table: Pair");
}, 300_000);

test("the settings page signs in to it, lists its models and tests one", async () => {
  const home = join(user.folder, "paged");
  const sidecar = await serve({ home, port: 0 });
  const browser = await launchBrowser();
  onTestFinished(() => browser.close().then(sidecar.stop));
  const page = await browser.newPage();
  await page.goto(`${await cockpitLink(sidecar, home)}#/settings/seat`);
  await page.getByRole("link", { name: /^Open WebUI/ }).click();
  await page.getByLabel("Address").fill(webui.url);
  await page.getByLabel("Email").fill(webui.login.email);
  await page.getByLabel("Password").fill("not the password");
  await page.screenshot({ path: "test-output/cockpit-settings-webui-sign-in.png", fullPage: true });
  await page.keyboard.press("Enter");
  await page.getByText("did not sign you in").waitFor();
  await page.getByLabel("Password").fill(webui.login.password);
  await page.keyboard.press("Enter");
  const models = page.getByRole("combobox", { name: "Model" });
  await models.selectOption("gpt-4o");
  expect(await models.locator("option").allInnerTexts()).toEqual(["deepseek-flash", "gpt-4o", "mistral:7b"]);
  await page.getByRole("button", { name: "Test" }).click();
  await page.getByText("It works.").waitFor();
  await page.screenshot({ path: "test-output/cockpit-settings-webui.png", fullPage: true });
}, 120_000);

test("takes an API key once those are on, and says what to change when Open WebUI cannot reach the sidecar", async () => {
  const settings = await admin.call("/api/v1/auths/admin/config", z.looseObject({}));
  await admin.call("/api/v1/auths/admin/config", z.unknown(), { ...settings, ENABLE_API_KEYS: true });
  const flags = ["--port", "0", "--models", "gpt-4o,mistral:7b", "--sidecar-url", user.env.OLLAMA_HOST];
  const { exitCode, stderr } = await execa(process.execPath, [ROUNDTABLE, "join", ...flags], { env, reject: false });
  expect(stderr).toMatch(/cannot reach Round Table.*--host 0\.0\.0\.0/s);
  expect(exitCode).toBe(1);
  expect(readJoined(user.home)?.key).toMatch(/^sk-/);
}, 120_000);
