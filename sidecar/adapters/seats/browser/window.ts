import { join } from "node:path";
import pTimeout from "p-timeout";
import type { Page } from "playwright-core";
import type { SeatEnvironment } from "../../../clerk/ports/seat.js";
import type { BrowserSettings } from "../../../config/browser-seat.js";
import { attach, launchWithProfile, type Opened } from "./launch.js";
import { tile } from "./tiling.js";

const TILE_MS = 10_000;
const CLOSE_MS = 45_000;

/** This process's open windows by name: they share one screen, and a profile allows only one browser. */
const windows = new Map<string, Promise<Opened>>();
const closing = new Map<string, Promise<void>>();
const shown = new Map<string, Page>();
let tiling: Promise<void> = Promise.resolve();

export function profilePath({ home, key }: SeatEnvironment): string {
  return join(home, "profiles", "seats", encodeURIComponent(key).replaceAll(".", "%2E"));
}

/** A seat's page. Its window goes by the name of its profile. */
export function seatPage(settings: BrowserSettings, environment: SeatEnvironment): Promise<Page> {
  const profile = profilePath(environment);
  return windowPage(profile, () =>
    settings.attach ? attach(settings.attach) : launchWithProfile(profile, settings.executable, environment.env),
  );
}

/** The page of the named window, which is opened and tiled first if it is not there. */
export async function windowPage(name: string, open: () => Promise<Opened>): Promise<Page> {
  const opening = windows.get(name) ?? show(name, open);
  windows.set(name, opening);
  return (await opening).page;
}

/** Ends the browser in good order, so that it saves its sign-ins. */
export function closeWindow(name: string): Promise<void> {
  const opening = windows.get(name);
  if (opening) {
    windows.delete(name);
    shown.delete(name);
    // One that never opened, or has died, needs no closing.
    closing.set(
      name,
      opening.then((opened) => pTimeout(opened.close(), { milliseconds: CLOSE_MS })).catch(() => {}),
    );
  }
  return closing.get(name) ?? Promise.resolve();
}

function show(name: string, open: () => Promise<Opened>): Promise<Opened> {
  const isCurrent = () => windows.get(name) === opening;
  const forget = () => {
    if (isCurrent()) void closeWindow(name);
  };
  const opening = Promise.resolve(closing.get(name)).then(async () => {
    const opened = await open();
    if (!isCurrent()) return opened;
    opened.page.on("close", forget).on("crash", forget);
    opened.page.on("dialog", (dialog) => {
      // A draft must not keep the window from its next chat.
      (dialog.type() === "beforeunload" ? dialog.accept() : dialog.dismiss()).catch(() => {});
    });
    shown.set(name, opened.page);
    await retile(opened.page);
    return opened;
  });
  opening.catch(forget);
  return opening;
}

/** In order of name, so that a window that comes back takes its old place. */
function retile(newest: Page): Promise<void> {
  const pages = () => [...shown].sort(([one], [other]) => one.localeCompare(other)).map(([, page]) => page);
  tiling = tiling.then(() => pTimeout(tile(pages(), newest), { milliseconds: TILE_MS })).catch(() => {});
  return tiling;
}
