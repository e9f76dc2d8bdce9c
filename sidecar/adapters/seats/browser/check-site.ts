import type { SeatEnvironment } from "../../../clerk/ports/seat.js";
import type { BrowserSettings } from "../../../config/browser-seat.js";
import { failureOf } from "./aftermath.js";
import { ChatPage, type View } from "./chat-page.js";
import { noticedFailure } from "./notices.js";
import { loadChat } from "./prepare.js";
import { selectorReport } from "./selector-report.js";
import { loadSite, overridePath } from "./site.js";
import { closeWindow, profilePath, seatPage } from "./window.js";

export interface SiteCheck {
  /** What would fail a turn, each with its mend. Empty if the page is ready. */
  problems: string[];
  /** What matched on the page, ready to print. */
  lines: string[];
}

const CHECK_MS = 300_000;
const SEND_BUTTON_MS = 3000;

/** Opens the seat's window on a new chat, sees which selectors match, and closes it. It sends nothing and never rejects. */
export async function checkSite(settings: BrowserSettings, environment: SeatEnvironment): Promise<SiteCheck> {
  try {
    const site = loadSite(environment.home, settings.site);
    const chat = new ChatPage(await seatPage(settings, environment), site, AbortSignal.timeout(CHECK_MS));
    let view = await loadChat(chat);
    if (view.obstacle) {
      const state = view.obstacle === "sign_in" ? "is not signed in" : "is waiting for you";
      return { problems: [`${site.name} ${state}. Run "roundtable login ${environment.key}".`], lines: [] };
    }

    await chat.click("dismiss", SEND_BUTTON_MS);
    // Sites show their Send button only once there is something to send.
    const typing = (await chat.draft()) === "" && (await chat.click("editor", SEND_BUTTON_MS));
    if (typing) await chat.write("Hello");
    view = await chat.until(({ controls }) => controls.includes("send"), SEND_BUTTON_MS);
    const lines = selectorReport(await chat.countSelectors());
    if (typing) await chat.clearEditor();
    lines.push("Selectors for messages, answers and interruptions match only when the page shows one.");
    return { problems: problemsOf(chat, view, overridePath(environment.home, settings.site)), lines };
  } catch (error) {
    return { problems: [failureOf(error).message], lines: [] };
  } finally {
    await closeWindow(profilePath(environment));
  }
}

function problemsOf({ site }: ChatPage, view: View, override: string): string[] {
  const notice = noticedFailure(site, view.notices, Date.now());
  if (notice) return [notice.message];
  return (["editor", "send"] as const)
    .filter((control) => !view.controls.includes(control))
    .map(
      (control) =>
        `Nothing on the page matches controls.${control}. Give a selector in ${override}; docs/browser-seats.md shows how.`,
    );
}
