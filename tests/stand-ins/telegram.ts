// The Telegram Bot API on loopback, with its offsets, long polling, length limits and rate limit.
//
//   const telegram = await startTelegram();
//   const ann = telegram.user(42);
//   ann.say("Tea or coffee?");
//   ann.press((await ann.receives("Preflight")), "go");
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { vi } from "vitest";
import { serveOnLoopback } from "./loopback.js";

export const BOT_TOKEN = "7000001:stand-in_secret-of-the-bot";

interface Params {
  chat_id: number;
  message_id: number;
  text: string;
  entities?: { type: string; offset: number; length: number }[];
  reply_markup?: { inline_keyboard: { text: string; callback_data: string }[][] };
  file_id: string;
  offset?: number;
  timeout?: number;
}

/** A message of the bot's, as it now stands. `earlier` holds what edits have replaced. */
export type BotMessage = Params & { earlier: string[]; deleted?: boolean };

export class ApiError extends Error {
  constructor(
    readonly code: number,
    description: string,
    readonly retryAfter?: number,
  ) {
    super(description);
  }
}

function checkMessage({ text, entities = [], reply_markup: markup }: Params): void {
  const bad = (why: string) => new ApiError(400, `Bad Request: ${why}`);
  if (!text.trim()) throw bad("message text is empty");
  if (text.length > 4096) throw bad("message is too long");
  if (/\p{Surrogate}/u.test(text)) throw bad("text must be encoded in UTF-8");
  if (entities.some(({ offset, length }) => offset < 0 || length < 1 || offset + length > text.length))
    throw bad("can't parse entities");
  if (markup?.inline_keyboard.flat().some(({ callback_data: data }) => !data || Buffer.byteLength(data) > 64))
    throw bad("BUTTON_DATA_INVALID");
}

class BotApi {
  readonly messages: BotMessage[] = [];
  readonly calls: { method: string; params: Params; status?: number }[] = [];
  readonly files = new Map<string, string>();
  /** The updates that no offset has acknowledged. */
  waiting: { update_id: number }[] = [];
  /** Every update that there has been. */
  readonly updates: { update_id: number }[] = [];
  nextUpdate = 1000;
  /** For each chat. Edits count. */
  messagesPerSecond = Number.POSITIVE_INFINITY;
  /** Called before each method. It may throw an ApiError. */
  before: (method: string, params: Params) => void | Promise<void> = () => undefined;
  lastMessage = 0;
  private readonly sentAt = new Map<number, number[]>();
  private poll: ((error?: ApiError) => void) | undefined;

  push(update: object): void {
    this.updates.push({ update_id: this.nextUpdate++, ...update });
    this.again(this.updates.slice(-1));
  }

  /** Offers updates once more, as Telegram does when the bot died before it acknowledged them. */
  again(updates: { update_id: number }[]): void {
    this.waiting.push(...updates);
    this.poll?.();
  }

  async call(method: string, params: Params): Promise<unknown> {
    await this.before(method, params);
    if (method === "getUpdates") return this.getUpdates(params);
    if (method === "answerCallbackQuery") return true;
    if (method === "getFile") return { file_id: params.file_id, file_path: `documents/${params.file_id}` };
    if (method === "deleteMessage") return Object.assign(this.find(params), { deleted: true }).deleted;
    if (method !== "sendMessage" && method !== "editMessageText") throw new ApiError(404, "Not Found");
    checkMessage(params);
    this.count(params.chat_id);
    if (method === "sendMessage") {
      this.messages.push({ ...params, message_id: ++this.lastMessage, earlier: [] });
      return { message_id: this.lastMessage, text: params.text };
    }
    const message = this.find(params);
    const same =
      JSON.stringify([message.text, message.reply_markup]) === JSON.stringify([params.text, params.reply_markup]);
    if (same) throw new ApiError(400, "Bad Request: message is not modified");
    message.earlier.push(message.text);
    return Object.assign(message, { reply_markup: undefined }, params);
  }

  private async getUpdates({ offset = 0, timeout = 0 }: Params): Promise<unknown> {
    this.poll?.(new ApiError(409, "Conflict: terminated by other getUpdates request"));
    this.waiting = this.waiting.filter(({ update_id: id }) => id >= offset);
    if (this.waiting.length === 0) {
      await new Promise<void>((resolve, reject) => {
        this.poll = (error) => (error ? reject(error) : resolve());
        setTimeout(resolve, timeout * 1000).unref();
      });
    }
    return this.waiting.slice(0, 100);
  }

  private find({ chat_id: chat, message_id: id }: Params): BotMessage {
    const message = this.messages.find((each) => each.chat_id === chat && each.message_id === id && !each.deleted);
    if (!message) throw new ApiError(400, "Bad Request: message not found");
    return message;
  }

  private count(chat: number): void {
    const recent = (this.sentAt.get(chat) ?? []).filter((time) => Date.now() - time < 1000);
    if (recent.length >= this.messagesPerSecond) throw new ApiError(429, "Too Many Requests: retry after 1", 1);
    this.sentAt.set(chat, [...recent, Date.now()]);
  }
}

function userOf(api: BotApi, id: number, group?: number) {
  const from = { id, is_bot: false, first_name: "Someone" };
  const chat = group ? { id: group, type: "group" } : { id, type: "private" };
  const inbox = () => api.messages.filter((message) => message.chat_id === chat.id && !message.deleted);
  const send = (fields: object) =>
    api.push({ message: { message_id: ++api.lastMessage, date: 1, from, chat, ...fields } });
  let read = 0;
  return {
    inbox,
    send,
    say: (text: string, replyTo?: BotMessage) => send({ text, reply_to_message: replyTo }),
    attach(name: string, text: string, caption?: string) {
      const file = `file-${api.files.size}`;
      api.files.set(file, text);
      send({ caption, document: { file_id: file, file_name: name, file_size: Buffer.byteLength(text) } });
    },
    press(message: BotMessage, label: string) {
      const button = message.reply_markup?.inline_keyboard.flat().find(({ text }) => text === label);
      if (!button) throw new Error(`There is no button "${label}" under: ${message.text}`);
      api.push({
        callback_query: {
          id: `press-${api.nextUpdate}`,
          from,
          message: { ...message, chat },
          data: button.callback_data,
        },
      });
    },
    /** The next message that holds these words, after the last one that this gave. */
    receives: (words: string) =>
      vi.waitFor(
        () => {
          const found = inbox().find((message) => message.message_id > read && message.text.includes(words));
          if (!found)
            throw new Error(
              `No message holds "${words}":\n${inbox()
                .map(({ text }) => text)
                .join("\n-----\n")}`,
            );
          read = found.message_id;
          return found;
        },
        { timeout: 30_000, interval: 10 },
      ),
  };
}

export async function startTelegram() {
  const api = new BotApi();
  const app = new Hono();
  app.get(`/file/:bot/documents/:file`, (context) => {
    const text = context.req.param("bot") === `bot${BOT_TOKEN}` ? api.files.get(context.req.param("file")) : undefined;
    return text === undefined ? context.notFound() : context.text(text);
  });
  app.post("/:bot/:method", async (context) => {
    const call: BotApi["calls"][number] = { method: context.req.param("method"), params: await context.req.json() };
    api.calls.push(call);
    try {
      if (context.req.param("bot") !== `bot${BOT_TOKEN}`) throw new ApiError(401, "Unauthorized");
      return context.json({ ok: true, result: await api.call(call.method, call.params) });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      call.status = error.code;
      const parameters = error.retryAfter === undefined ? undefined : { retry_after: error.retryAfter };
      return Response.json(
        { ok: false, error_code: error.code, description: error.message, parameters },
        { status: error.code },
      );
    }
  });
  const { url, close } = await serveOnLoopback(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  return Object.assign(api, { url, close, user: (id: number, group?: number) => userOf(api, id, group) });
}
