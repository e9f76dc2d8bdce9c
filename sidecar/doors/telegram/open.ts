import { isDeepStrictEqual } from "node:util";
import { messageOf } from "../../../base/refusal.js";
import type { Services } from "../../app/services.js";

interface Listening {
  stop(): Promise<void>;
}

/** Listens while the config has a bot, and starts afresh when the bot's settings change. */
export async function openTelegram(services: Services, env = process.env): Promise<Listening> {
  let listening = listen(services, env);
  let stopped = false;
  services.liveConfig.onChange((now, before) => {
    if (stopped || isDeepStrictEqual([now.telegram, now.trusted_hosts], [before.telegram, before.trusted_hosts]))
      return;
    listening = listening.then((earlier) => earlier?.stop()).then(() => listen(services, env));
  });
  await listening;
  return {
    async stop() {
      stopped = true;
      await (await listening)?.stop();
    },
  };
}

/** A bot that cannot start is logged, and stops no other door. */
async function listen(services: Services, env: NodeJS.ProcessEnv): Promise<Listening | undefined> {
  const { telegram, trusted_hosts: trustedHosts } = services.config;
  try {
    if (telegram) return await (await import("./poll.js")).startTelegram(services, telegram, { env, trustedHosts });
  } catch (error) {
    services.warn(`Telegram is off. ${messageOf(error)}`);
  }
  return undefined;
}
