import type { Failure, FailureCause, Progress } from "../../../clerk/ports/seat.js";
import type { ChatPage, View } from "./chat-page.js";
import { noticedFailure } from "./notices.js";

/** What one call has done so far. */
export interface BrowserCall {
  chat: ChatPage;
  report(progress: Progress): void;
  operatorWaitMs: number;
  notes: string[];
  /** `sent` from the moment that the prompt may have left. */
  stage: "preparing" | "typing" | "sent";
  partial?: string;
}

/** Ends a turn from any depth. The seat returns it as a value. */
export class CallFailed extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

export function fail(cause: FailureCause, message: string): never {
  throw new CallFailed({ ok: false, cause, message });
}

export function notUnderstood(turn: BrowserCall, what: string): never {
  fail("needs_relay", `The ${turn.chat.site.name} page was not understood: ${what}.`);
}

export function failOnNotice(turn: BrowserCall, view: View): void {
  const failure = noticedFailure(turn.chat.site, view.notices, Date.now());
  if (failure) throw new CallFailed(failure);
}

const OBSTACLES = {
  sign_in: { task: "Sign in", cause: "not_signed_in", state: "is not signed in" },
  challenge: { task: "Pass the site's check", cause: "unreachable", state: "is asking to verify a human" },
  choice: {
    task: "Choose one of the two answers",
    cause: "provider_error",
    state: "gave two answers, and none was chosen",
  },
} as const;

/** Hands the window to the operator until the chat is back, and fails the turn if it is not back in time. */
export async function waitForOperator(turn: BrowserCall, obstacle: keyof typeof OBSTACLES): Promise<void> {
  const { chat, operatorWaitMs } = turn;
  const { task, cause, state } = OBSTACLES[obstacle];
  const { name } = chat.site;
  await chat.bringToFront();
  turn.report({
    type: "notice",
    text: `${task}, in the ${name} window. Waiting up to ${operatorWaitMs / 1000} seconds.`,
  });
  const isBack = (view: View) => !view.obstacle && view.controls.includes("editor");
  if (!isBack(await chat.until(isBack, operatorWaitMs)))
    fail(cause, `${name} ${state}. ${task} in its window, then try again.`);
}

export const FROZEN = "the browser stopped responding";
