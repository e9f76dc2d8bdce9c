import { setTimeout as sleep } from "node:timers/promises";
import { Api, GrammyError, HttpError } from "grammy";
import type { InlineKeyboardMarkup, Update } from "grammy/types";
import pRetry from "p-retry";
import { messageOf, Refusal } from "../../../../base/refusal.js";
import { withDeadline } from "../../../../base/waiting.js";
import type { TelegramSettings } from "../../../config/handoff.js";
import { Endpoint, readBody } from "../../seats/http/endpoint.js";
import { type Network, readBotToken } from "../environment.js";
import { type RichText, richText, split } from "./rich-text.js";

const POLL_SECONDS = 30;
const CALL_SECONDS = POLL_SECONDS + 30;
const MOST_TRIES = 8;
const LONGEST_WAIT_SECONDS = 120;
/** Telegram's own limit on what a bot may download. */
const FILE_BYTES = 20 * 1024 * 1024;
/** Telegram would otherwise fetch any address that a model writes. */
const NO_PREVIEW = { link_preview_options: { is_disabled: true } };

/** grammY's types name a stand-in for the class that Node now has. */
type Signal = Parameters<Api["getMe"]>[0];

/** Holds neither the token nor what was being sent, as grammY's own errors do. */
export class TelegramError extends Error {
  override readonly name = "TelegramError";
  /** Telegram's error code. Absent if it was not reached. */
  readonly code: number | undefined;
  readonly retryAfterSeconds: number | undefined;

  constructor(error: unknown, token: string) {
    const refused = error instanceof GrammyError ? error : undefined;
    const cause = refused
      ? `Telegram answered ${refused.error_code}: ${refused.description}`
      : messageOf(error instanceof HttpError ? error.error : error);
    super(cause.replaceAll(token, "[REDACTED]"));
    this.code = refused?.error_code;
    this.retryAfterSeconds = refused?.parameters.retry_after;
  }

  get willPass(): boolean {
    return this.code === undefined || this.code === 429 || this.code >= 500;
  }
}

/** The Bot API, until `signal` aborts. It goes through the same proxy as the seats, and follows no redirect. */
export class Bot {
  /** The bot's public id. */
  readonly id: string;
  readonly #token: string;
  readonly #files: string;
  readonly #api: Api;
  readonly #endpoint: Endpoint;

  constructor(
    settings: TelegramSettings,
    network: Network,
    private readonly signal: AbortSignal,
  ) {
    const { token, id } = readBotToken(settings, network);
    const apiRoot = settings.api_root;
    this.#token = token;
    this.id = id;
    this.#files = `${apiRoot}/file/bot${this.#token}`;
    this.#endpoint = new Endpoint(
      { name: "Telegram", ifUnreachable: "Check the network, and api_root if it is set." },
      network,
    );
    const fetch = async (url: string, { body, signal }: { body: string; signal: AbortSignal }): Promise<Response> => {
      const response = await this.#endpoint.send(url, { body, signal });
      const text = await readBody(response);
      const unreadable = { ok: false, error_code: response.statusCode, description: "that was not the Bot API" };
      return new Response(text.startsWith("{") ? text : JSON.stringify(unreadable));
    };
    this.#api = new Api(this.#token, { apiRoot, timeoutSeconds: CALL_SECONDS, fetch });
  }

  /** Asking with an `offset` tells Telegram to forget the updates before it. */
  updates(offset: number | undefined): Promise<Update[]> {
    return this.once((signal) =>
      this.#api.getUpdates({ offset, timeout: POLL_SECONDS, allowed_updates: ["message", "callback_query"] }, signal),
    );
  }

  /** Sends Markdown in as many messages as it takes, with the buttons under the last. Gives that one's id. */
  async send(chat: number, markdown: string, buttons?: InlineKeyboardMarkup): Promise<number> {
    const parts = split(richText(markdown));
    let last = 0;
    for (const part of parts) {
      const markup = part === parts.at(-1) ? buttons : undefined;
      last = await this.sendPart(chat, part, markup).catch((error: TelegramError) => {
        if (error.code !== 400 || part.entities.length === 0) throw error;
        return this.sendPart(chat, { ...part, entities: [] }, markup);
      });
    }
    return last;
  }

  /** Leaves the message without buttons unless they are given again. */
  async edit(chat: number, message: number, text: string, buttons?: InlineKeyboardMarkup): Promise<void> {
    await this.patiently((signal) =>
      this.#api.editMessageText(chat, message, text, { ...NO_PREVIEW, reply_markup: buttons }, signal),
    );
  }

  async remove(chat: number, message: number): Promise<void> {
    await this.patiently((signal) => this.#api.deleteMessage(chat, message, signal));
  }

  /** Stops the spinner on a pressed button. */
  async acknowledge(press: string): Promise<void> {
    await this.once((signal) => this.#api.answerCallbackQuery(press, {}, signal));
  }

  async download({ file_id: file, file_size: size = 0 }: { file_id: string; file_size?: number }): Promise<Buffer> {
    if (size > FILE_BYTES)
      throw new Refusal("too_large", "That file is over Telegram's limit of 20 MB for bots. Send a smaller one.");
    const { file_path: path } = await this.patiently((signal) => this.#api.getFile(file, signal));
    return this.once(async () => {
      const response = await this.#endpoint.send(`${this.#files}/${path}`, {
        signal: withDeadline(CALL_SECONDS, this.signal),
      });
      const chunks: Buffer[] = [];
      let length = 0;
      for await (const chunk of (await this.#endpoint.accept(response)).body) {
        length += chunk.length;
        if (length > FILE_BYTES) throw new Error("Telegram sent a longer file than it allows.");
        chunks.push(chunk);
      }
      return Buffer.concat(chunks);
    });
  }

  private async sendPart(chat: number, { text, entities }: RichText, buttons?: InlineKeyboardMarkup): Promise<number> {
    const options = { ...NO_PREVIEW, entities, reply_markup: buttons };
    return (await this.patiently((signal) => this.#api.sendMessage(chat, text, options, signal))).message_id;
  }

  private once<T>(call: (signal: Signal) => Promise<T>): Promise<T> {
    return call(this.signal as Signal).catch((error: unknown) => {
      throw new TelegramError(error, this.#token);
    });
  }

  private patiently<T>(call: (signal: Signal) => Promise<T>): Promise<T> {
    return pRetry(() => this.once(call), {
      retries: MOST_TRIES - 1,
      // Telegram says how long to wait, so the waiting is done here.
      minTimeout: 0,
      shouldRetry: ({ error, attemptNumber }) => {
        if (!(error instanceof TelegramError && error.willPass)) return false;
        const seconds = error.retryAfterSeconds ?? 2 ** attemptNumber / 8;
        return (
          seconds <= LONGEST_WAIT_SECONDS && sleep(seconds * 1000, true, { signal: this.signal }).catch(() => false)
        );
      },
    });
  }
}
