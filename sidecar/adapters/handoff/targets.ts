import { messageOf } from "../../../base/refusal.js";
import type { HandoffSender } from "../../clerk/ports/handoff.js";
import type { Config } from "../../config/schema.js";
import { addressSecrets, withoutSecrets } from "../seats/secrets.js";

const TELEGRAM = "telegram";
/** Redacting anything shorter would eat ordinary words. */
const SHORTEST_SECRET = 8;

/** Loads no SDK and contacts nobody until a target is used. */
export function handoffSender(config: Config, env: NodeJS.ProcessEnv): HandoffSender {
  const { webhooks, telegram } = config;
  const network = { env, trustedHosts: config.trusted_hosts };
  const secrets = handoffSecrets(config, env);
  const handoffChat = telegram?.handoff_chat ?? telegram?.users[0];

  const deliver: HandoffSender["deliver"] = async (target, handoff, signal) => {
    const webhook = Object.hasOwn(webhooks, target) ? webhooks[target] : undefined;
    if (webhook) return (await import("./webhook.js")).postHandoff(target, webhook, network, handoff, signal);
    if (!telegram || handoffChat === undefined) throw new Error(`There is nowhere called "${target}" to hand off to.`);
    const { sendHandoff } = await import("./telegram/send.js");
    return sendHandoff(telegram, network, handoffChat, handoff, signal);
  };

  return {
    targets: [...Object.keys(webhooks), ...(handoffChat === undefined ? [] : [TELEGRAM])],
    deliver: (...delivery) =>
      deliver(...delivery).catch((error: unknown) => {
        throw new Error(withoutSecrets(messageOf(error), secrets));
      }),
  };
}

/** The tokens and secret addresses of the webhooks and of Telegram, to be redacted everywhere. */
export function handoffSecrets({ webhooks, telegram }: Config, env: NodeJS.ProcessEnv): string[] {
  const valueIn = (variable: string | undefined): string => (variable && env[variable]?.trim()) || "";
  const token = valueIn(telegram?.token_env);
  const ofWebhooks = Object.values(webhooks).flatMap(({ url, url_env, key_env }) => [
    valueIn(url_env),
    ...addressSecrets(url ?? valueIn(url_env)),
    valueIn(key_env),
  ]);
  // The digits before a token's colon are the bot's public id.
  return [token, token.replace(/^\d+:/, ""), ...ofWebhooks].filter((secret) => secret.length >= SHORTEST_SECRET);
}
