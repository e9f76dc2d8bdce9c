import { messageOf } from "../../../base/refusal.js";
import type { Services } from "../../app/services.js";
import type { Courier } from "../../clerk/handoff.js";
import type { Config } from "../../config/schema.js";
import { addressSecrets, withoutSecrets } from "../seats/secrets.js";

const TELEGRAM = "telegram";
/** Redacting anything shorter would eat ordinary words. */
const SHORTEST_SECRET = 8;

export interface Bridges {
  /** Tokens and secret addresses, to be redacted everywhere. */
  secrets: string[];
  courier: Courier;
  /** Starts those that listen. Only the sidecar calls it. A bridge that cannot start is logged, and stops no other door. */
  start(services: Services): Promise<{ stop(): Promise<void> }>;
}

/** Loads no SDK and contacts nobody until a bridge is used. */
export function bridgesOf(config: Config, env: NodeJS.ProcessEnv = process.env): Bridges {
  const { webhooks, telegram } = config;
  const network = { env, trustedHosts: config.trusted_hosts };
  const secrets = bridgeSecrets(config, env);
  const handoffChat = telegram?.handoff_chat ?? telegram?.users[0];

  const deliver: Courier["deliver"] = async (target, handoff, signal) => {
    const webhook = Object.hasOwn(webhooks, target) ? webhooks[target] : undefined;
    if (webhook) return (await import("./webhook.js")).postHandoff(target, webhook, network, handoff, signal);
    if (!telegram || handoffChat === undefined) throw new Error(`There is nowhere called "${target}" to hand off to.`);
    const { sendHandoff } = await import("./telegram/send.js");
    return sendHandoff(telegram, network, handoffChat, handoff, signal);
  };

  return {
    secrets,
    courier: {
      targets: [...Object.keys(webhooks), ...(handoffChat === undefined ? [] : [TELEGRAM])],
      deliver: (...delivery) =>
        deliver(...delivery).catch((error: unknown) => {
          throw new Error(withoutSecrets(messageOf(error), secrets));
        }),
    },
    async start(services) {
      try {
        if (telegram)
          return await (await import("../../doors/telegram/poll.js")).startTelegram(services, telegram, network);
      } catch (error) {
        services.warn(`Telegram is off. ${messageOf(error)}`);
      }
      return { stop: async () => undefined };
    },
  };
}

function bridgeSecrets({ webhooks, telegram }: Config, env: NodeJS.ProcessEnv): string[] {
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
