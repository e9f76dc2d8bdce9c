import { Refusal } from "../../../../base/refusal.js";
import type { SeatEnvironment } from "../../../clerk/ports/seat.js";
import { launchPlain } from "./launch.js";
import { closeWindow, profilePath, windowPage } from "./window.js";

/**
 * Shows a seat's monitor page in a window tiled with the seats' own. A second call for the same seat reuses the
 * window, or brings it back. Refuses if there is no browser or no display.
 */
export async function openMonitor(url: string, environment: SeatEnvironment): Promise<{ close(): Promise<void> }> {
  const name = `${profilePath(environment)} monitor`;
  const page = await windowPage(name, () => launchPlain(environment.env));
  try {
    await page.goto(url, { waitUntil: "domcontentloaded" });
  } catch {
    await closeWindow(name);
    // The browser's own message would repeat the address, which may hold a token.
    throw new Refusal("unavailable", `The monitor page at ${new URL(url).host} did not load. Is the sidecar running?`);
  }
  return { close: () => closeWindow(name) };
}
