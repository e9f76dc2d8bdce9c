import { Refusal } from "../../../base/refusal.js";
import type { SeatEnvironment } from "../../clerk/ports/seat.js";
import type { TelegramSettings, WebhookSettings } from "../../config/handoff.js";

/** Where a webhook or the Telegram bot finds its secrets and its proxy. */
export type Network = Pick<SeatEnvironment, "env" | "trustedHosts">;

/** `what` completes "Put … in it". No message quotes the value. */
function readSecret(variable: string, what: string, { env }: Network): string {
  const value = env[variable]?.trim();
  const refuse = (fault: string): Refusal =>
    new Refusal(
      "invalid",
      `The environment variable ${variable} ${fault}. Put ${what} in it and start Round Table again.`,
    );
  if (!value) throw refuse("is not set");
  if (!/^[\x21-\x7e]+$/.test(value)) throw refuse("holds a space or a character that does not belong");
  return value;
}

/** A webhook's address, and its key if it has one. */
export function readWebhook(
  { url, url_env: variable = "", key_env }: WebhookSettings,
  network: Network,
): { url: URL; key?: string } {
  const address = url ?? readSecret(variable, "the webhook's address", network);
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
    throw new Refusal(
      "invalid",
      `The environment variable ${variable} must hold an address that begins with https:// or http://.`,
    );
  }
  return { url: new URL(address), key: key_env && readSecret(key_env, "the webhook's key", network) };
}

/** A Telegram bot's token, and the public id that it starts with. */
export function readBotToken(
  { token_env: variable }: TelegramSettings,
  network: Network,
): { token: string; id: string } {
  const token = readSecret(variable, "the token that @BotFather gave you", network);
  const id = /^(\d+):[\w-]+$/.exec(token)?.[1];
  if (id) return { token, id };
  throw new Refusal(
    "invalid",
    `${variable} does not hold a bot token, which is digits, a colon and letters. Copy it again from @BotFather.`,
  );
}
