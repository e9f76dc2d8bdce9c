import pTimeout from "p-timeout";
import { isRefusal, messageOf } from "../../../../base/refusal.js";
import type {
  Answer,
  CallContext,
  Failure,
  Seat,
  SeatEnvironment,
  SeatRequest,
  Traits,
} from "../../../clerk/ports/seat.js";
import type { BrowserSettings } from "../../../config/browser-seat.js";
import { afterFailure, CANCELLED, failureOf } from "../browser/aftermath.js";
import { type BrowserCall, CallFailed, FROZEN } from "../browser/call.js";
import { ChatPage } from "../browser/chat-page.js";
import { browserToLaunch } from "../browser/find-browser.js";
import { prepareChat } from "../browser/prepare.js";
import { typeable } from "../browser/prompt-text.js";
import { receiveAnswer } from "../browser/receive.js";
import { sendPrompt } from "../browser/send.js";
import { loadSite } from "../browser/site.js";
import type { Site } from "../browser/site-schema.js";
import { closeWindow, profilePath, seatPage } from "../browser/window.js";
import { imagesOf, promptOf } from "../settle.js";

const TIMEOUT_SECONDS = 900;
const OPERATOR_WAIT_SECONDS = 180;
const WINDOW_MS = 120_000;
const CONTEXT_TOKENS = 32_000;

/** The site's description is read anew for each turn, so a mended one needs no restart. */
export function createSeat(settings: BrowserSettings, environment: SeatEnvironment): Seat {
  const readSite = () => loadSite(environment.home, settings.site);
  let site: Site | undefined;
  try {
    site = readSite();
  } catch {
    // `inspect` and `call` report it.
  }

  return {
    traits: traitsOf(settings, environment, site),

    async inspect() {
      try {
        const traits = traitsOf(settings, environment, readSite());
        if (!settings.attach) browserToLaunch(settings.executable, environment.env);
        return { traits };
      } catch (error) {
        return { problem: messageOf(error) };
      }
    },

    async call(request, context) {
      if (context.signal.aborted) return CANCELLED;
      try {
        return await takeTurn(request, readSite(), settings, environment, context);
      } catch (error) {
        return context.signal.aborted ? CANCELLED : failureOf(error);
      }
    },

    close: () => closeWindow(profilePath(environment)),
  };
}

function traitsOf(settings: BrowserSettings, environment: SeatEnvironment, site: Site | undefined): Traits {
  const showsFiles = Boolean(site?.controls.attachment.length);
  const cautions = [
    "uses your own account in a browser window",
    site?.caution,
    settings.vision && !showsFiles && "is sent no pictures, since its site's description has no controls.attachment",
    !environment.plainFilesAllowed && "the browser may keep parts of the chat in its profile, outside the vault",
  ];
  return {
    destination: site ? new URL(site.url).host : settings.site,
    local: false,
    contextTokens: settings.context_tokens ?? site?.context_tokens ?? CONTEXT_TOKENS,
    timeoutSeconds: settings.timeout_seconds ?? TIMEOUT_SECONDS,
    conversation: false,
    constrained: false,
    vision: settings.vision === true && showsFiles,
    queue: `browser:${environment.key}`,
    caution: cautions.filter(Boolean).join("; "),
  };
}

async function takeTurn(
  request: SeatRequest,
  site: Site,
  settings: BrowserSettings,
  environment: SeatEnvironment,
  { signal, report }: CallContext,
): Promise<Answer | Failure> {
  const prompt = typeable(promptOf(request));
  for (let attempt = 1; ; attempt++) {
    const page = await pTimeout(seatPage(settings, environment), { milliseconds: WINDOW_MS, message: FROZEN, signal });
    const operatorWaitMs = (settings.operator_wait_seconds ?? OPERATOR_WAIT_SECONDS) * 1000;
    const turn: BrowserCall = {
      chat: new ChatPage(page, site, signal),
      report,
      operatorWaitMs,
      notes: [],
      stage: "preparing",
    };
    try {
      await prepareChat(turn);
      const wasStopped = await turn.chat.watchStop();
      await sendPrompt(turn, prompt, imagesOf(request));
      return { ...(await receiveAnswer(turn, prompt, wasStopped)), notes: turn.notes };
    } catch (error) {
      const windowBroke = !signal.aborted && !(error instanceof CallFailed) && !isRefusal(error);
      if (windowBroke) await closeWindow(profilePath(environment));
      // A new window gets one more try, but only while the prompt has not touched the page.
      if (windowBroke && attempt === 1 && turn.stage === "preparing") continue;
      return afterFailure(turn, error, signal, environment);
    }
  }
}
