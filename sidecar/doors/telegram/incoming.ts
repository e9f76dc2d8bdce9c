import type { InlineKeyboardMarkup, Message as TelegramMessage, Update } from "grammy/types";
import { Refusal } from "../../../base/refusal.js";
import { readUpload } from "../../adapters/documents/read.js";
import type { Bot } from "../../adapters/handoff/telegram/bot.js";
import type { Message } from "../../chat/message.js";
import type { PendingReplies } from "./pending-replies.js";

const BUTTON_DATA_BYTES = 64;
const BUTTONS_IN_A_ROW = 2;
/** The id of no reply, so that "go" confirms nothing. */
const UNSEEN = "unseen";

export type Said = Pick<Message, "text" | "files" | "parent">;

/** A button carries the id of the reply that it stands under, so that an old one cannot confirm a new preflight. */
export function keyboard(reply: number, sayings: readonly string[]): InlineKeyboardMarkup | undefined {
  const buttons = sayings
    .map((text) => ({ text, callback_data: `${reply} ${text}` }))
    .filter(({ callback_data: data }) => Buffer.byteLength(data) <= BUTTON_DATA_BYTES);
  const rows = buttons.flatMap((_, at) =>
    at % BUTTONS_IN_A_ROW === 0 ? [buttons.slice(at, at + BUTTONS_IN_A_ROW)] : [],
  );
  return rows.length > 0 ? { inline_keyboard: rows } : undefined;
}

function readButton(data = ""): Said {
  const [, parent = UNSEEN, text = "status"] = /^(\d+) (.+)$/.exec(data) ?? [];
  return { parent, text };
}

/** Who wrote, if it was in their own chat with the bot. In a group, strangers would read the answer. */
export function senderOf({ message, callback_query: press }: Update): number | undefined {
  const { chat } = message ?? press?.message ?? {};
  const { from } = message ?? press ?? {};
  return chat?.type === "private" && chat.id === from?.id ? from.id : undefined;
}

export async function saidIn(
  { message, callback_query: press }: Update,
  bot: Bot,
  pendingReplies: PendingReplies,
): Promise<Said> {
  if (!message) return readButton(press?.data);
  const { text, caption } = message;
  // A photo comes in several sizes, the largest last.
  const document = message.document ?? message.photo?.at(-1);
  if (text === undefined && !document)
    throw new Refusal("invalid", "A table reads words, documents and photos, not sound or video. Type the question.");
  if (document && !caption)
    throw new Refusal("invalid", 'Send the file again with your question, or "review", as its caption.');
  const files = document && [
    await readUpload(
      message.document ? (message.document.file_name ?? "attachment.txt") : "photo",
      await bot.download(document),
    ),
  ];
  return { text: withoutSlash(text ?? caption ?? ""), files, parent: parentOf(message, pendingReplies) };
}

/** Telegram's own way to write a command is "/go", and it opens every chat with "/start". */
function withoutSlash(text: string): string {
  if (/^\/start\b/.test(text)) return "help";
  return text.replace(/^\/([a-z_]+)(?:@\w+)?(?=\s|$)/i, (_, command: string) => command.replaceAll("_", " "));
}

/** Typed words answer the latest reply, but only if it had arrived: a "go" can be sent before its preflight is read. */
function parentOf(
  { chat, message_id: id, reply_to_message: quoted }: TelegramMessage,
  pendingReplies: PendingReplies,
): Said["parent"] {
  if (!quoted) return pendingReplies.wasAnsweredBefore(chat.id, id) ? undefined : UNSEEN;
  const button = quoted.reply_markup?.inline_keyboard[0]?.[0];
  return readButton(button && "callback_data" in button ? button.callback_data : undefined).parent;
}
