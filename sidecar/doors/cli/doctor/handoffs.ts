import { readBotToken, readWebhook } from "../../../adapters/handoff/environment.js";
import type { Config } from "../../../config/schema.js";
import { examine, type Finding, ok, warning } from "./finding.js";

/** Whether the secrets of each webhook and of Telegram are at hand. Nobody is contacted. */
export async function* checkHandoffs({ webhooks, telegram, trusted_hosts }: Config): AsyncGenerator<Finding> {
  const network = { env: process.env, trustedHosts: trusted_hosts };
  for (const [name, settings] of Object.entries(webhooks)) {
    yield* await examine(`webhook ${name}`, async () => {
      readWebhook(settings, network);
      return [ok(`webhook ${name}`, "set up; not contacted")];
    });
  }
  if (!telegram) return;
  yield* await examine("Telegram", async () => {
    readBotToken(telegram, network);
    const mend = "Write to the bot, then put the id from the sidecar's log under telegram.users.";
    return [
      telegram.users.length > 0
        ? ok("Telegram", "set up; not contacted")
        : warning("Telegram", `nobody is allowed to use it. ${mend}`),
    ];
  });
}
