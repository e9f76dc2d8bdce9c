import { LIMITS } from "../../../../base/limits.js";
import type { Answer } from "../../../clerk/ports/seat.js";
import { type BrowserCall, fail, failOnNotice, notUnderstood, waitForOperator } from "./call.js";
import type { View } from "./chat-page.js";
import { Deltas } from "./deltas.js";
import { toMarkdown } from "./markdown.js";
import { findNotice, noticedFailure } from "./notices.js";
import { compareSent } from "./prompt-text.js";

/** Sites go on drawing an answer for a moment after they mark it finished. */
const SETTLE_MS = 1200;
const SETTLE_LOOKS = 3;

const SENT_NOTES = {
  unseen: "the page never showed the sent prompt",
  shortened: "the page showed only part of the sent prompt",
  escaped: "the site added backslashes to the prompt's punctuation",
};

/** Streams the answer until the site marks it finished. While the site says it is busy, only the signal ends the wait. */
export async function receiveAnswer(
  turn: BrowserCall,
  prompt: string,
  wasStopped: () => Promise<boolean>,
): Promise<Answer> {
  const { chat } = turn;
  const deltas = new Deltas();
  const stream = (delta: string) => delta && turn.report({ type: "answer", delta });
  let last = { html: "", finished: false, since: Date.now(), looks: 0 };
  let sent: string | undefined;

  for (; ; await chat.pause()) {
    const view = await chat.look();
    if (view.obstacle) {
      await waitForOperator(turn, view.obstacle);
      if (view.obstacle === "choice") turn.notes.push("the operator chose between two answers");
      last.since = Date.now();
      continue;
    }
    if (view.sent.length > 1) notUnderstood(turn, "the chat holds a second message");
    sent = view.sent[0] ?? sent;

    if (view.answerHtml !== last.html) {
      turn.partial = toMarkdown(view.answerHtml);
      if (Buffer.byteLength(turn.partial) > LIMITS.replyBytes) tooLarge(turn);
      stream(deltas.next(turn.partial));
    }
    const busy = view.controls.includes("busy") || view.controls.includes("stop");
    const finished = !busy && view.controls.includes("finished");
    const changed = busy || view.answerHtml !== last.html || finished !== last.finished;
    last = changed
      ? { html: view.answerHtml, finished, since: Date.now(), looks: 0 }
      : { ...last, looks: last.looks + 1 };

    const quietMs = Date.now() - last.since;
    const settled = quietMs >= SETTLE_MS && last.looks >= SETTLE_LOOKS;
    const outOfPatience = settled && quietMs >= chat.patienceMs;
    // A limit can be announced beside the last answer that it allows, so it fails only a turn that has none.
    const cause = noticedFailure(chat.site, view.notices, Date.now())?.cause;
    const isLimit = cause === "quota" || cause === "throttled";
    if (!isLimit || (settled && !turn.partial) || (outOfPatience && !finished)) failOnNotice(turn, view);

    if (settled && (await wasStopped())) fail("cut_off", `The answer was stopped in the ${chat.site.name} window.`);
    if (settled && finished && turn.partial) {
      const answer = conclude(turn, view, turn.partial, sent === undefined ? "unseen" : compareSent(prompt, sent));
      stream(deltas.upTo(answer.text));
      return answer;
    }
    if (outOfPatience) notUnderstood(turn, whatIsMissing(view, sent));
  }
}

function conclude(
  turn: BrowserCall,
  view: View,
  text: string,
  sent: ReturnType<typeof compareSent> | "unseen",
): Answer {
  if (sent === "different") notUnderstood(turn, "the message that it shows as sent is not the prompt");
  if (view.unrendered) notUnderstood(turn, "part of the answer's code is not in the page");
  if (sent !== "same") turn.notes.push(SENT_NOTES[sent]);
  const { not_blocking, quota, throttled } = turn.chat.site.phrases;
  const limit = findNotice(view.notices, [...not_blocking, ...quota, ...throttled]);
  if (limit) turn.notes.push(`the site also said: "${limit.line}"`);
  return { ok: true, text, ...(view.controls.includes("cut") && { cut: true }) };
}

function tooLarge(turn: BrowserCall): never {
  turn.partial = undefined;
  fail("too_large", `The answer passed the limit of ${LIMITS.replyBytes / 2 ** 20} MB. Ask for a shorter one.`);
}

function whatIsMissing(view: View, sent: string | undefined): string {
  if (view.answerHtml && !view.controls.includes("finished"))
    return "the answer was never marked as finished (controls.finished)";
  if (sent === undefined) return "Send was clicked, but no message appeared (regions.user_message)";
  return "no answer was found (regions.answer, regions.answer_body)";
}
