import { randomUUID } from "node:crypto";
import { mkdir, readlink } from "node:fs/promises";
import { connect } from "node:net";
import { hostname } from "node:os";
import { join } from "node:path";
import type { LaunchOptions, Page } from "playwright-core";
import { messageOf, Refusal } from "../../../../base/refusal.js";
import type { SeatEnvironment } from "../../../clerk/ports/seat.js";
import { browserToLaunch } from "./find-browser.js";

/** A page in a window of its own, and the way to end both. */
export interface Opened {
  page: Page;
  close(): Promise<void>;
}

const START_MS = 60_000;
const SECRET_NAME = /KEY|TOKEN|SECRET|PASSW|PASSPHRASE/i;

/** Playwright's messages go on with a log, which can quote the page. */
export const firstLine = (error: unknown): string => messageOf(error).split("\n")[0] ?? "";

/** Starts a browser that keeps its sign-ins in `profile`. */
export async function launchWithProfile(
  profile: string,
  executable: string | undefined,
  env: SeatEnvironment["env"],
): Promise<Opened> {
  const options = launchOptions(executable, env);
  await mkdir(profile, { recursive: true, mode: 0o700 });
  await refuseIfInUse(profile);
  const { chromium } = await import("playwright-core");
  const context = await chromium
    .launchPersistentContext(profile, { ...options, viewport: null, colorScheme: null })
    .catch(refuseStart);
  return { page: context.pages()[0] ?? (await context.newPage()), close: () => context.close() };
}

/** Starts a browser that keeps nothing of its pages on disk. */
export async function launchPlain(env: SeatEnvironment["env"]): Promise<Opened> {
  const options = launchOptions(undefined, env);
  const { chromium } = await import("playwright-core");
  const browser = await chromium.launch(options).catch(refuseStart);
  return { page: await browser.newPage({ viewport: null, colorScheme: null }), close: () => browser.close() };
}

/** Opens one more window in the user's own browser. Closing it leaves that browser and its other tabs alone. */
export async function attach(address: string): Promise<Opened> {
  const { chromium } = await import("playwright-core");
  const browser = await chromium.connectOverCDP(address, { timeout: START_MS, noDefaults: true }).catch((error) => {
    if (/Timeout/.test(firstLine(error))) {
      throw new Refusal(
        "unavailable",
        "The browser to attach to did not respond. Close any tab of it that is stuck, or restart it.",
      );
    }
    throw new Refusal(
      "unavailable",
      `No browser answers at ${new URL(address).host}. Start it with --remote-debugging-port and a --user-data-dir of its own, or remove the seat's "attach".`,
    );
  });
  try {
    const context = browser.contexts()[0] ?? (await browser.newContext());
    // With no listener, Playwright would dismiss the dialogs of the user's other tabs.
    context.on("dialog", () => {});
    const url = `about:blank#${randomUUID()}`;
    const session = await browser.newBrowserCDPSession();
    const [page] = await Promise.all([
      context.waitForEvent("page", (opened) => opened.url() === url),
      session.send("Target.createTarget", { url, newWindow: true }),
    ]);
    return { page, close: () => page.close().finally(() => browser.close()) };
  } catch (error) {
    await browser.close();
    throw error;
  }
}

/** The browser is driven through a pipe, and quits by itself when this process dies and the pipe closes. */
function launchOptions(executable: string | undefined, env: SeatEnvironment["env"]): LaunchOptions {
  return {
    executablePath: browserToLaunch(executable, env),
    headless: false,
    // Chromium refuses to start as root with its sandbox on.
    chromiumSandbox: process.getuid?.() !== 0,
    // Under Wayland a program cannot place its windows; under XWayland it can.
    args: ["--hide-crash-restore-bubble", ...(env.WAYLAND_DISPLAY && env.DISPLAY ? ["--ozone-platform=x11"] : [])],
    env: Object.fromEntries(Object.entries(env).filter(([name]) => !SECRET_NAME.test(name))),
    timeout: START_MS,
    // Playwright's own handlers would exit the process before a stopped round is recorded.
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
  };
}

function refuseStart(error: unknown): never {
  const log = messageOf(error);
  const mend = /sandbox/i.test(log.replaceAll("--no-sandbox", ""))
    ? "Its sandbox is not available here. Install the browser from its maker's or your system's package."
    : /X server|\$DISPLAY/.test(log)
      ? "It could not reach the display. Check DISPLAY."
      : "Check that it starts by hand, and that no other window uses this seat's profile.";
  throw new Refusal("unavailable", `The browser did not start (${firstLine(error)}). ${mend}`);
}

/** Chromium clears the lock of a dead browser on this machine by itself, but cannot judge one from another. */
async function refuseIfInUse(profile: string): Promise<void> {
  const lock = join(profile, "SingletonLock");
  const owner = (await readlink(lock).catch(() => undefined))?.replace(/-\d+$/, "");
  if (owner === undefined) return;
  if (await listens(await readlink(join(profile, "SingletonSocket")).catch(() => undefined))) {
    throw new Refusal(
      "locked",
      "This seat's window is open in another Round Table process. Use that window, or close it and try again.",
    );
  }
  if (owner !== hostname()) {
    throw new Refusal(
      "locked",
      `This seat's profile is locked by a browser on "${owner}". If none runs there any more, delete ${lock}.`,
    );
  }
}

function listens(socketPath: string | undefined): Promise<boolean> {
  return new Promise((resolve) => {
    if (!socketPath) return resolve(false);
    const socket = connect(socketPath, () => {
      socket.destroy();
      resolve(true);
    });
    socket.on("error", () => resolve(false));
  });
}
