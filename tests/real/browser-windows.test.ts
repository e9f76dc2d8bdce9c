import { spawn } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { chromium, type Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { openMonitor } from "../../sidecar/adapters/seats/browser/monitor.js";
import { profilePath } from "../../sidecar/adapters/seats/browser/window.js";
import { ChatSite } from "../stand-ins/chat-site/server.js";
import { browserProcesses, type Desktop, end, eventually, SCREEN, seatAt, startDesktop } from "./browser-support.js";

let desktop: Desktop;
let site: ChatSite;

beforeAll(async () => {
  desktop = await startDesktop();
  site = await ChatSite.start("claude");
  desktop.describe(site);
});

afterEach(() => site.play({}));

afterAll(async () => {
  await seatAt(desktop, "claude").close();
  site.close();
  await desktop.stop();
});

async function minimise(page: Page) {
  const session = await page.context().newCDPSession(page);
  const { windowId } = await session.send("Browser.getWindowForTarget");
  await session.send("Browser.setWindowBounds", { windowId, bounds: { windowState: "minimized" } });
}

test("a window stays open between turns, hides nothing about itself, and shares the screen with a monitor", async () => {
  const seat = seatAt(desktop, "claude");
  await seat.ask("First");
  const page = await seat.page();
  const monitor = await openMonitor(site.url, seat.environment);
  onTestFinished(monitor.close);
  expect(await seat.ask("Second")).toMatchObject({ ok: true });

  expect(await seat.page()).toBe(page);
  expect(await page.evaluate(() => navigator.webdriver)).toBe(true);
  expect(site.bounds).toEqual([0, 0, SCREEN.width / 2, SCREEN.height]);
});

test("windows are tiled even while one of them is between two pages", async () => {
  const [first, second] = [seatAt(desktop, "claude"), seatAt(desktop, "claude", {}, "the next seat")];
  onTestFinished(second.close);
  await first.close();
  const loading = await first.page();
  let arrive = () => {};
  const opened = new Promise<void>((resolve) => {
    arrive = resolve;
  });
  await loading.route("**/slow", (route) => opened.then(() => route.fulfill({ body: "Here at last" })));
  const [asked, loaded] = [loading.waitForRequest("**/slow"), loading.goto(new URL("/slow", site.url).href)];
  await asked;
  const blank = await second.page();
  arrive();
  await loaded;

  const half = SCREEN.width / 2;
  const across = (page: Page) => page.evaluate(() => [screenX, outerWidth]);
  await vi.waitFor(async () => {
    expect([await across(loading), await across(blank)]).toEqual([
      [0, half],
      [half, half],
    ]);
  }, 20_000);
});

test("a minimised window still sends, once", async () => {
  const seat = seatAt(desktop, "claude");
  await minimise(await seat.page());
  expect(await seat.ask()).toMatchObject({ ok: true });
  expect(site.received).toHaveLength(1);
});

test("a window comes back after it is closed, and after its browser is killed", async () => {
  const seat = seatAt(desktop, "claude");
  await (await seat.page()).close();
  expect(await seat.ask("After closing")).toMatchObject({ ok: true });

  process.kill(-browserProcesses(profilePath(seat.environment))[0]!, "SIGKILL");
  expect(await seat.ask("After a crash")).toMatchObject({ ok: true });
  expect(site.received.map(({ text }) => text)).toEqual(["After closing", "After a crash"]);
});

test("a page that crashes during an answer fails the turn, and the prompt is not sent again", async () => {
  site.play({ reply: () => [{ text: "The first half" }] });
  const seat = seatAt(desktop, "claude");
  const turn = seat.ask();
  const page = await seat.page();
  await page.getByText("The first half").waitFor();
  await page.goto("chrome://crash").catch(() => {});

  expect(await turn).toMatchObject({ cause: "cut_off", message: expect.stringContaining("after the prompt was sent") });
  expect(site.received).toHaveLength(1);
});

test("a site that does not load is unreachable", async () => {
  const gone = await ChatSite.start("gemini");
  desktop.describe(gone);
  gone.close();
  const failure = await seatAt(desktop, "gemini").ask();
  expect(failure).toMatchObject({ cause: "unreachable", message: expect.stringContaining("ERR_CONNECTION_REFUSED") });
});

test("a profile locked from another machine is left alone, with the mend", async () => {
  const seat = seatAt(desktop, "claude", {}, "moved");
  const lock = join(profilePath(seat.environment), "SingletonLock");
  mkdirSync(profilePath(seat.environment), { recursive: true });
  symlinkSync("old-container-17", lock);
  expect(await seat.ask()).toMatchObject({ cause: "unreachable", message: expect.stringContaining(`delete ${lock}`) });
});

test("a seat can attach to the user's own browser, and leaves it running with its tabs", async () => {
  const profile = join(desktop.env.HOME, "own-profile");
  const ownTab = new URL("/login", site.url).href;
  const flags = ["--password-store=basic", "--no-first-run", "--remote-debugging-port=0", `--user-data-dir=${profile}`];
  if (process.getuid?.() === 0) flags.push("--no-sandbox");
  const own = spawn(desktop.browser, [...flags, ownTab], { env: desktop.env, stdio: "ignore" });
  onTestFinished(() => end(own));
  const port = await eventually(() => /^\d+(?=\n)/.exec(readFileSync(join(profile, "DevToolsActivePort"), "utf8"))![0]);
  const attach = `http://127.0.0.1:${port}`;
  await eventually(async () =>
    expect(await (await fetch(`${attach}/json`)).json()).toContainEqual(expect.objectContaining({ title: "Sign in" })),
  );

  const seat = seatAt(desktop, "claude", { attach }, "attached");
  await minimise(await seat.page());
  expect(await seat.ask()).toMatchObject({ ok: true, text: "An answer." });
  await seat.close();

  const browser = await chromium.connectOverCDP(attach);
  expect(
    browser
      .contexts()[0]!
      .pages()
      .map((page) => page.url()),
  ).toEqual([ownTab]);
  await browser.close();
});
