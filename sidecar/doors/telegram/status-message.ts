import { setTimeout as sleep } from "node:timers/promises";
import type { Bot } from "../../adapters/handoff/telegram/bot.js";
import { inline } from "../../present/markup.js";
import { keyboard } from "./incoming.js";
import type { PendingReplies, PendingReply } from "./pending-replies.js";

/** Telegram allows a chat about one message a second, and edits count. */
const BETWEEN_EDITS_MS = 2000;

/** The one message that shows a round's progress. It skips to the latest line, and its failure holds nothing up. */
export class StatusMessage {
  private wanted = "";
  private shown = "";
  private buttons: readonly string[] = [];
  private drawing: Promise<void> | undefined;
  private readonly over = new AbortController();

  constructor(
    private readonly bot: Bot,
    private readonly pendingReplies: PendingReplies,
    private readonly pending: PendingReply,
  ) {}

  /** `buttons` stand beside Stop. */
  show(line: string, buttons: readonly string[]): void {
    [this.wanted, this.buttons] = [line, buttons];
    this.drawing ??= this.draw().finally(() => {
      this.drawing = undefined;
    });
  }

  /** Leaves a last line in place of the Stop button, or without one, takes the message away. */
  async end(line?: string): Promise<void> {
    this.over.abort();
    await this.drawing;
    const { user, status } = this.pending;
    if (status === undefined) return;
    await (line ? this.bot.edit(user, status, line) : this.bot.remove(user, status)).catch(() => undefined);
  }

  private async draw(): Promise<void> {
    const { signal } = this.over;
    while (this.shown !== this.wanted && !signal.aborted) {
      this.shown = this.wanted;
      await this.write(this.shown).catch(() => undefined);
      await sleep(BETWEEN_EDITS_MS, undefined, { signal, ref: false }).catch(() => undefined);
    }
  }

  private async write(line: string): Promise<void> {
    const { user, update, status } = this.pending;
    const stop = keyboard(update, ["stop", ...this.buttons]);
    if (status !== undefined) return this.bot.edit(user, status, line, stop);
    await this.pendingReplies.noteStatus(this.pending, await this.bot.send(user, inline(line), stop));
  }
}
