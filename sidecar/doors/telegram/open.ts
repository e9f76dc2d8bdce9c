import { messageOf } from "../../../base/refusal.js";
import type { Services } from "../../app/services.js";

/** Starts listening, if the config has a bot. One that cannot start is logged, and stops no other door. */
export async function openTelegram(services: Services, env = process.env): Promise<{ stop(): Promise<void> }> {
  const { telegram, trusted_hosts: trustedHosts } = services.config;
  try {
    if (telegram) return await (await import("./poll.js")).startTelegram(services, telegram, { env, trustedHosts });
  } catch (error) {
    services.warn(`Telegram is off. ${messageOf(error)}`);
  }
  return { stop: async () => undefined };
}
