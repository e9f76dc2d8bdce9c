import { type BrowserCall, failOnNotice, notUnderstood, waitForOperator } from "./call.js";
import type { View } from "./chat-page.js";
import { noticedFailure } from "./notices.js";
import type { Control } from "./site-schema.js";

/** How long a control may lag behind the editor, or behind the click that should bring it. */
const LAG_MS = 4000;
/** A challenge, a sign-in, and a challenge again. */
const MOST_HANDOVERS = 3;

const showing =
  (...controls: Control[]) =>
  (view: View): boolean =>
    controls.some((control) => view.controls.includes(control));

/** Brings the page to an empty temporary chat, signed in, in the right mode, with the account's memory off. */
export async function prepareChat(turn: BrowserCall): Promise<void> {
  const view = await reachEditor(turn);
  if (view.sent.length > 0 || view.answerHtml) notUnderstood(turn, "the new chat already holds messages");
  if (!view.controls.includes("signed_in")) turn.notes.push("the sign-in could not be confirmed");

  await dismissWelcome(turn);
  if (view.controls.includes("wrong_mode")) {
    await turn.chat.click("mode_switch");
    const switched = await turn.chat.until((next) => !showing("wrong_mode")(next), LAG_MS);
    if (showing("wrong_mode")(switched)) notUnderstood(turn, "it is not in its chat mode, and would not switch");
  }
  if (!(await switchOn(turn, "temporary", ["temporary_switch"]))) {
    turn.notes.push("the temporary chat could not be confirmed, so the site may keep this one in its history");
  }
  await dismissWelcome(turn);
  if (!(await switchOn(turn, "memory_off", ["memory_menu", "memory_switch"]))) {
    turn.notes.push("the account's memory could not be confirmed to be off");
  }
}

/** Opens a new chat and waits until it is clear whether it can be used. Guests get an editor too. */
export async function loadChat(chat: BrowserCall["chat"]): Promise<View> {
  const isHalted = (view: View) => !!view.obstacle || !!noticedFailure(chat.site, view.notices, Date.now());
  await chat.openNewChat();
  const view = await chat.until((next) => isHalted(next) || showing("editor")(next), chat.patienceMs);
  if (isHalted(view) || !showing("editor")(view)) return view;
  return chat.until((next) => isHalted(next) || showing("signed_in")(next), LAG_MS);
}

async function reachEditor(turn: BrowserCall): Promise<View> {
  for (let handovers = 0; handovers <= MOST_HANDOVERS; handovers++) {
    const view = await loadChat(turn.chat);
    if (view.obstacle) {
      // Signing in ends on an ordinary chat, so the temporary one is opened afresh.
      await waitForOperator(turn, view.obstacle);
      continue;
    }
    failOnNotice(turn, view);
    if (!showing("editor")(view)) notUnderstood(turn, "no message box was found (controls.editor)");
    return view;
  }
  return notUnderstood(turn, "it keeps going back to its sign-in or its check");
}

async function dismissWelcome({ chat }: BrowserCall): Promise<void> {
  if (await chat.click("dismiss", LAG_MS)) await chat.until((view) => !showing("dismiss")(view), LAG_MS);
}

/** Clicks through the switches unless the marker shows already. True if it shows in the end. */
async function switchOn({ chat }: BrowserCall, marker: Control, switches: Control[]): Promise<boolean> {
  if (chat.site.controls[marker].length === 0) return false;
  for (const control of switches) {
    const view = await chat.until(showing(marker, control), LAG_MS);
    if (showing(marker)(view)) return true;
    if (!showing(control)(view) || !(await chat.click(control, LAG_MS))) return false;
  }
  return showing(marker)(await chat.until(showing(marker), LAG_MS));
}
