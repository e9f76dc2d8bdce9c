import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { vi } from "vitest";
import { stringify } from "yaml";
import { findBrowser } from "../../sidecar/adapters/seats/browser/find-browser.js";
import { overridePath } from "../../sidecar/adapters/seats/browser/site.js";
import { seatPage } from "../../sidecar/adapters/seats/browser/window.js";
import { createSeat as createBrowserSeat } from "../../sidecar/adapters/seats/kinds/browser.js";
import type { Image, Progress } from "../../sidecar/clerk/ports/seat.js";
import type { BrowserSettings } from "../../sidecar/config/browser-seat.js";
import type { ChatSite } from "../stand-ins/chat-site/server.js";

export const SCREEN = { width: 1600, height: 900 };

export const eventually = <T>(check: () => T | Promise<T>) => vi.waitFor(check, { timeout: 90_000, interval: 100 });

export type Desktop = Awaited<ReturnType<typeof startDesktop>>;

/** A virtual screen with a window manager, a home, and a browser that can reach nothing but loopback. */
export async function startDesktop() {
  const installed = findBrowser();
  if (!installed) throw new Error("These tests need Chrome or Chromium, Xvfb, openbox and ImageMagick.");
  const folder = mkdtempSync(join(tmpdir(), "roundtable-browser-"));
  const home = join(folder, "home");
  const browser = join(folder, "google-chrome-stable");
  const confined = '--no-proxy-server --disable-gpu --host-resolver-rules="MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"';
  writeFileSync(browser, `#!/bin/sh\nexec "${installed}" ${confined} "$@"\n`, { mode: 0o755 });

  const size = `${SCREEN.width}x${SCREEN.height}x24`;
  const xvfb = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", size, "-nolisten", "tcp"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  await once(xvfb, "spawn");
  const DISPLAY = `:${String((await once(xvfb.stdout, "data"))[0]).trim()}`;
  const env = { DISPLAY, HOME: folder, PATH: `${folder}${delimiter}${process.env.PATH}`, ROUNDTABLE_HOME: home };
  const manager = spawn("openbox", ["--startup", "echo ready"], { env, stdio: ["ignore", "pipe", "ignore"] });
  await once(manager, "spawn");
  await once(manager.stdout, "data");

  return {
    home,
    env,
    browser,
    /** Points a site's description at its stand-in. */
    describe(site: ChatSite, more = {}) {
      const file = overridePath(home, site.site);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, stringify({ url: site.url, ...more }));
    },
    screenshot(name: string) {
      mkdirSync("test-output", { recursive: true });
      execFileSync("import", ["-window", "root", join("test-output", name)], { env });
    },
    async stop() {
      await end(manager);
      await end(xvfb);
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

export async function end(child: ChildProcess, signal: NodeJS.Signals = "SIGTERM") {
  if (child.kill(signal)) await once(child, "exit");
}

/** The ids of the running browser processes whose command line holds the text. */
export function browserProcesses(text: string): number[] {
  return execFileSync("ps", ["-eww", "-o", "pid=,args="], { encoding: "utf8" })
    .split("\n")
    .filter((line) => line.includes(`--user-data-dir=${text}`))
    .map((line) => Number.parseInt(line, 10));
}

/** A seat, with the means to watch its progress and to act in its window as the operator would. */
export function seatAt(
  desktop: Desktop,
  site: string,
  more: Partial<BrowserSettings> = {},
  key = "seat",
  plainFilesAllowed = true,
) {
  const settings: BrowserSettings = { kind: "browser", site, ...more };
  const environment = { key, home: desktop.home, env: desktop.env, trustedHosts: [], plainFilesAllowed };
  const seat = createBrowserSeat(settings, environment);
  const progress: Progress[] = [];
  return {
    settings,
    environment,
    ask: (content = "What is the capital of France?", signal = AbortSignal.timeout(180_000), images?: Image[]) =>
      seat.call({ messages: [{ role: "user", content, images }] }, { signal, report: (event) => progress.push(event) }),
    streamed: () => progress.map((event) => (event.type === "answer" ? event.delta : "")).join(""),
    notices: () => progress.flatMap((event) => (event.type === "notice" ? [event.text] : [])),
    page: () => seatPage(settings, environment),
    close: () => seat.close!(),
  };
}
