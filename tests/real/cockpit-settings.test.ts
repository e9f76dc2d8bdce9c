// The settings page in Chromium, from a first visit with no config to a first question.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Browser, Locator, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { configPath, loadConfig } from "../../sidecar/config/load.js";
import { cockpitLink } from "../../sidecar/doors/http/cockpit/link.js";
import { serve } from "../../sidecar/doors/http/serve.js";
import { ChatSite } from "../stand-ins/chat-site/server.js";
import { startListingServer } from "../stand-ins/listing-server.js";
import { startDesktop } from "./browser-support.js";
import { barriers, button, launchBrowser, openHall, photograph, reached } from "./support/cockpit.js";

const KEY = "plain-words-that-open-a-door";
const PHONE = { width: 360, height: 740 };
const DESK = { width: 1280, height: 860 };

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

/** Reaches the control with Tab alone, and types there. */
async function keys(target: Locator, ...presses: string[]): Promise<void> {
  const { keyboard } = target.page();
  await target.waitFor();
  for (let tabs = 0; !(await target.evaluate((element) => element.matches(":focus"))); tabs++) {
    if (tabs > 60) throw new Error(`Tab does not reach ${target}`);
    await keyboard.press("Tab");
  }
  for (const press of presses)
    await (/^(Enter|Space|Arrow\w+)$/.test(press) ? keyboard.press(press) : keyboard.type(press));
}

async function inspect(page: Page, name: string): Promise<void> {
  for (const [device, size] of Object.entries({ phone: PHONE, clerk: DESK })) {
    await page.setViewportSize(size);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(size.width);
    await photograph(page, `settings-${name}-${device}`, true);
  }
  expect(await barriers(page)).toEqual([]);
}

const link = (page: Page, name: string | RegExp) => page.getByRole("link", { name });
const field = (page: Page, name: string) => page.getByLabel(name, { exact: true });

test("a first visit leads by keyboard through two seats and a table to a question", async () => {
  const ollama = await startListingServer(["qwen3:8b", "nomic-embed-text:latest"]);
  const hosted = await startListingServer(["big-model", "small-model"], { key: KEY, script: "Hello there." });
  vi.stubEnv("OLLAMA_HOST", ollama.url);
  const home = mkdtempSync(join(tmpdir(), "roundtable-"));
  const sidecar = await serve({ home, port: 0 });
  const page = await (await browser.newContext({ viewport: DESK })).newPage();
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await page.context().close();
    await Promise.all([sidecar.stop(), ollama.close(), hosted.close()]);
    rmSync(home, { recursive: true });
  });
  const heard: Promise<string>[] = [];
  page.on("response", (response) => heard.push(response.text().catch(() => "")));

  await page.goto(await cockpitLink(sidecar, home));
  await page.getByRole("heading", { name: "Lay your table" }).waitFor();
  await inspect(page, "first");
  await keys(link(page, "Add a seat"), "Enter");
  await link(page, /^Ollama/).waitFor();
  await inspect(page, "providers");
  await keys(link(page, /^Ollama/), "Enter");
  await keys(page.getByRole("combobox", { name: "Model" }), "ArrowDown");
  await keys(button(page, "Add the seat"), "Enter");

  await keys(link(page, "Add a seat"), "Enter");
  await keys(link(page, /^Another server/), "Enter");
  await keys(field(page, "Address"), `${hosted.url}/v1`);
  await keys(page.getByLabel("Key"), "a-wrong-key");
  await keys(button(page, "Test"));
  await page.getByRole("alert").getByText("refused access").waitFor();
  await keys(page.getByLabel("Key"), KEY);
  await page.keyboard.press("Tab");
  await keys(page.getByRole("combobox", { name: "Model" }), "ArrowDown");
  await keys(page.getByText("Its size, price and sight"), "Enter");
  await keys(field(page, "Price of what it reads"), "0.05");
  await keys(field(page, "Price of what it writes"), "10");
  await keys(button(page, "Test"), "Enter");
  await page.getByText("It works. Hello there.").waitFor();
  await inspect(page, "seat");
  await keys(button(page, "Add the seat"), "Enter");

  await keys(link(page, "Make a table"), "Enter");
  await page.getByText(/Nothing leaves your machines. A short question .* costs about 0\.\d+/).waitFor();
  await keys(field(page, "Depth"), "ArrowDown");
  await page.getByText("about 3 calls").waitFor();
  await inspect(page, "table");
  await keys(button(page, "Add the table"), "Enter");
  await keys(page.locator("textarea.question"), "Tea or coffee?");
  await keys(button(page, "See the preflight"), "Enter");
  await reached(page, "preflight");

  expect(loadConfig(home)).toMatchObject({
    seats: { "qwen3-8b": { kind: "ollama" }, "big-model": { price: { input: 0.05, output: 10 } } },
    tables: { "round-table": { chair: "qwen3-8b", seats: ["big-model"], depth: "quick" } },
  });
  await page.context().close();
  expect((await Promise.all(heard)).join()).not.toContain(KEY);
});

test("the page shows a bad edit, and a clash with the file loses neither side unasked", async () => {
  const seats = { kay: { kind: "browser", site: "chatgpt" }, gawain: { price: { input: 3, output: 15 } } };
  const hall = await openHall(browser, {
    seats: {
      ...seats,
      percival: { kind: "openai", preset: "deepseek", model: "deepseek-flash", key_env: "UNSET_KEY" },
    },
    size: 8,
    table: { seats: ["gawain", "morgana"], memory: true },
  });
  onTestFinished(hall.close);
  const path = configPath(hall.home);
  const good = readFileSync(path, "utf8");
  writeFileSync(path, `${good}oops: 1\n`);
  const page = await hall.visit("#/settings", { colorScheme: "dark" });
  await page
    .getByRole("alert")
    .getByText(/line \d+: oops/)
    .waitFor();
  writeFileSync(path, good);
  await page.getByText("may leave this machine for Gawain. A short question").waitFor();
  await inspect(page, "overview");

  await link(page, /^Gawain/).click();
  await field(page, "Name at the table").fill("From the page");
  writeFileSync(path, good.replace("name: Gawain", "name: From the file\n    max_tokens: 900"));
  await button(page, "Save").click();
  await page.getByRole("alert").getByText("seats.gawain.name was changed").waitFor();
  expect(loadConfig(hall.home).seats.gawain?.name).toBe("From the file");
  await button(page, "Save mine over it").click();
  await link(page, /^From the page/).waitFor();
  expect(loadConfig(hall.home).seats.gawain).toMatchObject({ name: "From the page", max_tokens: 900 });
  expect(hall.errors).toEqual([]);
});

test("a browser seat is added, signed in and tested from the page", async () => {
  const [desktop, site] = await Promise.all([startDesktop(), ChatSite.start("claude")]);
  desktop.describe(site);
  site.play({ requiresSignIn: true, personSignsIn: true });
  for (const [name, value] of Object.entries(desktop.env)) vi.stubEnv(name, value);
  const sidecar = await serve({ home: desktop.home, port: 0 });
  const page = await (await browser.newContext()).newPage();
  onTestFinished(async () => {
    await Promise.all([page.context().close(), sidecar.stop()]);
    vi.unstubAllEnvs();
    site.close();
    await desktop.stop();
  });
  await page.goto(`${await cockpitLink(sidecar, desktop.home)}#/settings/seat`);
  await link(page, /^Claude site/).click();
  await page.getByText("can suspend an account").waitFor();
  await button(page, "Add the seat").click();
  await button(page, "Sign in").click();
  await page.getByText("Claude is signed in").waitFor();
  await button(page, "Test").click();
  await page.getByText("Its page is ready").waitFor();
  expect(site.received).toEqual([]);
});
