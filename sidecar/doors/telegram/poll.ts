import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Update } from "grammy/types";
import type { Network } from "../../adapters/handoff/environment.js";
import { Bot, type TelegramError } from "../../adapters/handoff/telegram/bot.js";
import type { Services } from "../../app/services.js";
import { Conversation } from "../../chat/conversation.js";
import type { TelegramSettings } from "../../config/handoff.js";
import { Chat, type Door } from "./chat.js";
import { senderOf } from "./incoming.js";
import { PendingReplies, type PendingReply } from "./pending-replies.js";
import { BETWEEN_PIECES_SECONDS, joinPieces, mayBeUnfinished } from "./pieces.js";

const LONGEST_PAUSE_SECONDS = 60;
const MOST_STRANGERS_LOGGED = 20;
/** For each run of the sidecar. */
const MOST_RESENDS = 5;

/** Starts listening, without waiting for Telegram to answer. */
export async function startTelegram(
  services: Services,
  settings: TelegramSettings,
  network: Network,
): Promise<{ stop(): Promise<void> }> {
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const bot = new Bot(settings, network, closing.signal);
  const pendingReplies = await PendingReplies.open(services.home, bot.id);
  const door = {
    services,
    bot,
    pendingReplies,
    conversation: new Conversation(services),
    table: settings.table,
    closing: closing.signal,
  };
  const polling = new Poller(door, settings).run();
  return {
    async stop() {
      closing.abort();
      await polling;
    },
  };
}

class Poller {
  private readonly chats: Map<number | undefined, Chat>;
  private readonly strangers = new Set<number>();
  private readonly resends = new WeakMap<PendingReply, number>();

  constructor(
    private readonly door: Door,
    private readonly settings: TelegramSettings,
  ) {
    this.chats = new Map(settings.users.map((user) => [user, new Chat(door, user)]));
  }

  /** An outage is outlasted, with one line in the log. Only a token that Telegram refuses ends the listening. */
  async run(): Promise<void> {
    const { services, closing } = this.door;
    let offset: number | undefined;
    for (let failures = 0; !closing.aborted; ) {
      if (failures === 0) this.resend();
      const polled = await this.poll(offset).catch((error: TelegramError) => error);
      if (Array.isArray(polled)) {
        for (const update of joinPieces(polled)) if (!closing.aborted) await this.take(update);
        const last = polled.at(-1);
        [failures, offset] = [0, last && last.update_id + 1];
      } else if (polled.code === 401 || polled.code === 404) {
        services.warn(
          `Telegram is off: it refused the token in ${this.settings.token_env}. Copy it again from @BotFather.`,
        );
        break;
      } else if (!closing.aborted) {
        const mend =
          polled.code === 409
            ? " Another program is using this bot: stop that, or make a bot for Round Table alone."
            : "";
        if (failures++ === 0) services.warn(`${polled.message}${mend} Round Table keeps trying.`);
        const seconds = polled.retryAfterSeconds ?? Math.min(2 ** failures / 4, LONGEST_PAUSE_SECONDS);
        await sleep(seconds * 1000, undefined, { signal: closing }).catch(() => undefined);
      }
    }
    await Promise.all([...this.chats.values()].map((chat) => chat.idle()));
  }

  /** Waits for the rest of a split text. Its pieces stay with Telegram meanwhile, so a crash loses none. */
  private async poll(offset: number | undefined): Promise<Update[]> {
    const { bot, closing } = this.door;
    let updates = await bot.updates(offset);
    for (let known = 0; updates.length > known; ) {
      if (!mayBeUnfinished(updates.filter((update) => this.chats.has(senderOf(update))))) break;
      known = updates.length;
      await sleep(BETWEEN_PIECES_SECONDS * 1000, undefined, { signal: closing });
      updates = await bot.updates(offset);
    }
    return updates;
  }

  private async take(update: Update): Promise<void> {
    const sender = senderOf(update);
    const chat = this.chats.get(sender);
    if (chat && !this.door.pendingReplies.isHandled(update.update_id)) return chat.take(update);
    if (chat || sender === undefined || this.strangers.has(sender) || this.strangers.size >= MOST_STRANGERS_LOGGED)
      return;
    this.strangers.add(sender);
    this.door.services.warn(
      `Telegram user ${sender} wrote, and was ignored. If that is you, add the number to telegram.users.`,
    );
  }

  private resend(): void {
    for (const pending of this.door.pendingReplies.owed) {
      const tries = this.resends.get(pending) ?? 0;
      if (tries < MOST_RESENDS && this.chats.get(pending.user)?.resend(pending)) this.resends.set(pending, tries + 1);
    }
  }
}
