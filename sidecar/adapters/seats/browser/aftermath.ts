import { mkdir, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { isRefusal } from "../../../../base/refusal.js";
import type { Failure, SeatEnvironment } from "../../../clerk/ports/seat.js";
import { type BrowserCall, CallFailed } from "./call.js";
import { ChatPage } from "./chat-page.js";
import { firstLine } from "./launch.js";
import { screenshotsFolder } from "./screenshots.js";
import { selectorReport } from "./selector-report.js";
import { profilePath } from "./window.js";

const EVIDENCE_MS = 10_000;
const TIDY_MS = 5000;
const MAY_HAVE_LEFT = "The prompt may already have been sent: look at the window before you send it again.";

export const CANCELLED: Failure = { ok: false, cause: "cancelled", message: "The turn was stopped." };

/** What to tell of an error that came from outside any page. */
export function failureOf(error: unknown): Failure {
  if (!isRefusal(error))
    return { ok: false, cause: "unreachable", message: `The browser failed (${firstLine(error)}). Try again.` };
  const ofDescription = error.code === "invalid" || error.code === "not_found";
  return { ok: false, cause: ofDescription ? "misconfigured" : "unreachable", message: error.message };
}

/** Names a broken turn's failure, keeps what helps to mend it, and leaves the window fit for the next turn. */
export async function afterFailure(
  turn: BrowserCall,
  error: unknown,
  signal: AbortSignal,
  environment: SeatEnvironment,
): Promise<Failure> {
  const failure = signal.aborted ? CANCELLED : explain(turn, error);
  const sentences = [failure.message];
  if (failure.cause === "needs_relay") {
    sentences.push(turn.stage === "sent" ? MAY_HAVE_LEFT : "Nothing was sent.");
    if (environment.plainFilesAllowed)
      sentences.push(await saveEvidence(turn, environment).catch(() => "No screenshot could be taken."));
    sentences.push(`"roundtable doctor ${environment.key}" shows which selectors match.`);
  }
  // The window may be gone, and the next turn starts on a new page anyway.
  await tidy(turn, failure).catch(() => {});
  return { ...failure, message: sentences.join(" "), partial: turn.partial || undefined, notes: turn.notes };
}

function explain({ chat, stage }: BrowserCall, error: unknown): Failure {
  if (error instanceof CallFailed) return error.failure;
  if (isRefusal(error)) return failureOf(error);
  const lost = /closed|crashed/.test(firstLine(error));
  const what = lost ? "was closed or crashed" : `failed (${firstLine(error)})`;
  const message = `The ${chat.site.name} window ${what} ${stage === "sent" ? "after" : "before"} the prompt was sent. It opens again for the next turn.`;
  return { ok: false, cause: stage === "sent" ? "cut_off" : "unreachable", message };
}

async function saveEvidence({ chat }: BrowserCall, environment: SeatEnvironment): Promise<string> {
  const folder = screenshotsFolder(environment.home);
  const file = join(folder, `${basename(profilePath(environment))}-${new Date().toISOString().replace(/[:.]/g, "-")}`);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await writeFile(`${file}.png`, await chat.page.screenshot({ timeout: EVIDENCE_MS }), { mode: 0o600 });
  await writeFile(`${file}.txt`, `${selectorReport(await chat.countSelectors()).join("\n")}\n`, { mode: 0o600 });
  return `A screenshot is in ${file}.png, with a list of the selectors that matched beside it.`;
}

/** An unsent prompt would be saved as a draft, and an unwanted answer would go on spending the allowance. */
async function tidy({ chat: { page, site }, stage }: BrowserCall, { cause }: Failure): Promise<void> {
  const chat = new ChatPage(page, site, AbortSignal.timeout(TIDY_MS));
  if (stage === "preparing" || (await chat.look()).obstacle) return;
  if (cause === "cancelled" || cause === "too_large") await chat.click("stop");
  if ((await chat.draft()) && (await chat.click("editor"))) await chat.clearEditor();
}
