import { isRefusal, Refusal } from "../../../../base/refusal.js";
import type { SeatEnvironment } from "../../../clerk/ports/seat.js";
import type { BrowserSettings } from "../../../config/browser-seat.js";
import { ChatPage, type View } from "./chat-page.js";
import { firstLine } from "./launch.js";
import { loadSite } from "./site.js";
import { closeWindow, profilePath, seatPage } from "./window.js";

const WAIT_MINUTES = 15;

/** Opens the seat's window for the user to sign in by hand, and closes it once the site shows them signed in. */
export async function login(
  settings: BrowserSettings,
  environment: SeatEnvironment,
  say: (line: string) => void,
): Promise<string> {
  const site = loadSite(environment.home, settings.site);
  const chat = new ChatPage(await seatPage(settings, environment), site, new AbortController().signal);
  const isSignedIn = (view: View) => !view.obstacle && view.controls.includes("signed_in");
  try {
    await chat.openNewChat();
    await chat.bringToFront();
    say(`Sign in to ${site.name} in the window that has opened. If it stays open afterwards, close it.`);
    if (isSignedIn(await chat.until(isSignedIn, WAIT_MINUTES * 60_000))) return `${site.name} is signed in.`;
    throw new Refusal(
      "unavailable",
      `No sign-in was seen in ${WAIT_MINUTES} minutes. Run the command again when you are ready.`,
    );
  } catch (error) {
    if (isRefusal(error)) throw error;
    const what = /closed/.test(firstLine(error)) ? "was closed" : `failed (${firstLine(error)})`;
    throw new Refusal(
      "unavailable",
      `The window ${what} before a sign-in was seen. If you did sign in, check with "roundtable doctor ${environment.key}".`,
    );
  } finally {
    await closeWindow(profilePath(environment));
  }
}
