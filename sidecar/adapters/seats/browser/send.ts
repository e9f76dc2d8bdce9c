import type { Image } from "../../../clerk/ports/seat.js";
import { type BrowserCall, failOnNotice, notUnderstood } from "./call.js";
import type { View } from "./chat-page.js";
import { sameText } from "./prompt-text.js";

const TRIAL_MS = 1000;

/** Puts the prompt in place of any draft, reads it back, and clicks Send once. */
export async function sendPrompt(turn: BrowserCall, prompt: string, images: Image[]): Promise<void> {
  const { chat } = turn;
  await waitUntilClickable(turn, "editor", "something covers the message box");
  if (!(await chat.click("editor"))) notUnderstood(turn, "the message box would not take a click");
  turn.stage = "typing";
  await chat.clearEditor();
  if (await chat.draft()) notUnderstood(turn, "an earlier draft could not be cleared");
  await chat.write(prompt);

  await checkDraft(turn, prompt, 0);
  if (images.length > 0) {
    await chat.paste(images);
    await chat.until(({ attachments }) => attachments >= images.length, chat.patienceMs);
  }
  await waitUntilClickable(turn, "send", "the Send button is missing or disabled (controls.send)");
  await checkDraft(turn, prompt, images.length);
  turn.stage = "sent";
  // Whether the click landed is judged by what the page shows next. It is never made twice.
  await chat.click("send");
}

async function checkDraft(turn: BrowserCall, prompt: string, pictures: number): Promise<void> {
  const view = await lookBeforeSending(turn);
  if (view.attachments < pictures)
    notUnderstood(turn, "the message box did not take the picture (controls.attachment)");
  if (view.attachments > pictures)
    notUnderstood(turn, "the message box holds an attachment, which the model may never read");
  if (view.controls.includes("wrong_mode")) notUnderstood(turn, "it is not in its chat mode");
  if (!sameText((await turn.chat.draft()) ?? "", prompt))
    notUnderstood(turn, "the message box does not hold the prompt as it was inserted");
}

async function waitUntilClickable(turn: BrowserCall, control: "editor" | "send", otherwise: string): Promise<void> {
  const { chat } = turn;
  const deadline = Date.now() + chat.patienceMs;
  while (!(await chat.canClick(control, TRIAL_MS))) {
    const view = await lookBeforeSending(turn);
    if (Date.now() >= deadline) notUnderstood(turn, otherwise);
    if (view.controls.includes("dismiss")) await chat.click("dismiss", TRIAL_MS);
    await chat.pause();
  }
}

async function lookBeforeSending(turn: BrowserCall): Promise<View> {
  const view = await turn.chat.look();
  if (view.sent.length > 0) {
    turn.stage = "sent";
    notUnderstood(turn, "a message went out before Send was clicked");
  }
  failOnNotice(turn, view);
  if (view.obstacle) notUnderstood(turn, "it left the chat while the prompt was being entered");
  return view;
}
