import type { Update } from "grammy/types";
import { isRefusal, messageOf } from "../../../base/refusal.js";
import { type Bot, TelegramError } from "../../adapters/handoff/telegram/bot.js";
import { telegramMarkup } from "../../adapters/handoff/telegram/rich-text.js";
import type { Services } from "../../app/services.js";
import type { Conversation } from "../../chat/conversation.js";
import { statusLine } from "../../chat/live.js";
import type { Message, Reader, Reply } from "../../chat/message.js";
import { buttonsOf } from "../../chat/next-steps.js";
import { plainReply } from "../../chat/reply.js";
import { seatSteps } from "../../chat/seat-steps.js";
import { agent } from "../../clerk/callers.js";
import { sentence } from "../../present/style.js";
import type { RoundView } from "../../present/view.js";
import { withoutHome } from "../../present/without-home.js";
import { keyboard, type Said, saidIn } from "./incoming.js";
import type { PendingReplies, PendingReply } from "./pending-replies.js";
import { StatusMessage } from "./status-message.js";

export interface Door {
  services: Services;
  conversation: Conversation;
  bot: Bot;
  pendingReplies: PendingReplies;
  table: string | undefined;
  /** The sidecar is stopping. What is owed stays owed. */
  closing: AbortSignal;
}

/** A reply that is being worked on. */
interface Answering {
  done: Promise<void>;
  round?: string;
  /** Aborts once a later message follows the same round, so that one status message and one reply come of both. */
  overtaken: AbortController;
}

/** One allowed user's chat with the bot. */
export class Chat {
  private readonly reader: Reader;
  private readonly answering = new Map<PendingReply, Answering>();
  /** The parts of two replies never mix. */
  private sending: Promise<unknown> = Promise.resolve();
  /** The last reply to go out, and the updates that were then still being answered. */
  private lastSent: { text: string; alongside: PendingReply[]; message: Promise<number> } | undefined;

  constructor(
    private readonly door: Door,
    private readonly user: number,
  ) {
    this.reader = { caller: agent(`telegram:${user}`), style: { markup: telegramMarkup, brief: true } };
  }

  /** Resolves once the update is acted on and its reply is owed on disk, so that Telegram may forget it. */
  async take(update: Update): Promise<void> {
    const { bot, pendingReplies, closing } = this.door;
    if (update.callback_query) bot.acknowledge(update.callback_query.id).catch(() => undefined);
    const pending = { user: this.user, update: update.update_id };
    await new Promise<void>((resolve) => {
      let noted: Promise<void> | undefined;
      const acted = (): Promise<void> => {
        noted ??= (closing.aborted ? Promise.resolve() : pendingReplies.add(pending)).finally(resolve);
        return noted;
      };
      this.start(pending, () => saidIn(update, bot, pendingReplies), acted);
    });
  }

  /**
   * Answers an update whose words are gone: the conversation knows it by its id, and only shows how its round stands.
   * False if it is being answered already.
   */
  resend(pending: PendingReply): boolean {
    if (this.answering.has(pending)) return false;
    this.start(pending, async () => ({ text: "status" }));
    return true;
  }

  async idle(): Promise<void> {
    await Promise.all([...this.answering.values()].map(({ done }) => done));
  }

  private start(pending: PendingReply, said: () => Promise<Said>, acted?: () => Promise<void>): void {
    const answering: Answering = { overtaken: new AbortController(), done: Promise.resolve() };
    this.answering.set(pending, answering);
    answering.done = this.answer(pending, answering, said, acted)
      .catch((error: unknown) => this.door.services.warn(`Telegram's state could not be saved: ${messageOf(error)}`))
      .finally(() => this.answering.delete(pending));
  }

  private async answer(
    pending: PendingReply,
    answering: Answering,
    said: () => Promise<Said>,
    acted?: () => Promise<void>,
  ): Promise<void> {
    const { services, conversation, bot, pendingReplies, table, closing } = this.door;
    const status = new StatusMessage(bot, pendingReplies, pending);
    const overtaken = answering.overtaken.signal;
    const signal = AbortSignal.any([closing, overtaken]);
    const onChange = async (view: RoundView): Promise<void> => {
      await acted?.();
      this.follows(answering, view.id);
      status.show(withoutHome(statusLine(view), services.home), buttonsOf(seatSteps(view)));
    };
    const ids: Omit<Message, "text"> = { chat: `${bot.id}:${this.user}`, id: String(pending.update), table };
    let failed = false;
    const reply = await said()
      .then((words) => conversation.answer({ ...ids, ...words }, this.reader, { signal, onChange }))
      .catch((error: unknown) => {
        failed = true;
        return this.failure(error);
      });
    await acted?.();
    await status.end(overtaken.aborted ? undefined : reply.status);
    if (closing.aborted) return;
    if (overtaken.aborted) return pendingReplies.settle(pending);
    const delivered = await this.deliver(pending, reply).catch((error: TelegramError) => error);
    // After a question that could not be read, "go" must not confirm the preflight of an older one.
    if (typeof delivered === "number") return pendingReplies.settle(pending, failed ? undefined : delivered);
    if (closing.aborted) return;
    services.warn(`A reply did not reach Telegram user ${this.user}. ${delivered.message}`);
    if (!delivered.willPass) await pendingReplies.settle(pending);
  }

  private follows(answering: Answering, round: string): void {
    if (answering.round) return;
    for (const other of this.answering.values()) if (other.round === round) other.overtaken.abort();
    answering.round = round;
  }

  /** "stop" and the "go" that it cuts short come to the same reply, which goes out once. */
  private deliver(pending: PendingReply, reply: Reply): Promise<number> {
    const text = withoutHome(reply.text, this.door.services.home);
    if (reply.view && this.lastSent?.text === text && this.lastSent.alongside.includes(pending))
      return this.lastSent.message;
    const send = (): Promise<number> => this.door.bot.send(this.user, text, keyboard(pending.update, reply.buttons));
    const message = this.sending.then(send, send);
    this.sending = message;
    this.lastSent = { text, message, alongside: [...this.answering.keys()].filter((other) => other !== pending) };
    return message;
  }

  private failure(error: unknown): Reply {
    const { services } = this.door;
    const expected = isRefusal(error) || error instanceof TelegramError;
    if (!expected) services.warn(`A Telegram message failed: ${error instanceof Error ? error.name : "unknown error"}`);
    const words = services.redactor.redact(`${expected ? "" : "Round Table failed: "}${messageOf(error)}`).text;
    return plainReply(`⚠️ ${sentence(words, this.reader.style)}`, "Round Table failed");
  }
}
