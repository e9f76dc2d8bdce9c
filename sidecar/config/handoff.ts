import { z } from "zod";
import { httpUrl, variableName } from "./common.js";

/** The handoff targets that are not webhooks. */
const RESERVED = ["bridge", "telegram"];
const USER_ID = "must be a numeric Telegram user id, not a @name. Write to the bot, and the sidecar's log shows yours";

/** An id reads the same with or without quotes. */
const telegramId = (message: string) =>
  z.preprocess((value) => (typeof value === "string" && /^-?\d+$/.test(value) ? Number(value) : value), z.int(message));

const webhook = z
  .strictObject({
    url: httpUrl.optional(),
    /** For an address that is itself the secret. */
    url_env: variableName.optional(),
    /** Sent as a bearer token. */
    key_env: variableName.optional(),
  })
  .refine(({ url, url_env }) => (url === undefined) !== (url_env === undefined), "needs either url or url_env");

const webhooks = z.record(z.string(), webhook).superRefine((named, context) => {
  const taken = [...RESERVED];
  for (const name of Object.keys(named)) {
    const mistake = (message: string): void => context.addIssue({ code: "custom", path: [name], message });
    if (!/^[A-Za-z0-9][\w-]{0,39}$/.test(name)) mistake("must be up to 40 letters, digits, dashes or underscores");
    else if (taken.includes(name.toLowerCase())) mistake("is the name of another handoff target. Rename it");
    taken.push(name.toLowerCase());
  }
});

const telegram = z.strictObject({
  token_env: variableName.default("TELEGRAM_BOT_TOKEN"),
  /** Nobody else gets an answer. */
  users: z.array(telegramId(USER_ID).refine((id) => id > 0, USER_ID)).default([]),
  /** Left out, the default table. */
  table: z.string().optional(),
  /** Where "hand off telegram" goes. Left out, the first user. */
  handoff_chat: telegramId("must be a numeric Telegram chat id").optional(),
  api_root: httpUrl.default("https://api.telegram.org").transform((url) => url.replace(/\/+$/, "")),
});

export const handoffSettings = { webhooks: webhooks.default({}), telegram: telegram.optional() };

export type WebhookSettings = z.output<typeof webhook>;
export type TelegramSettings = z.output<typeof telegram>;
