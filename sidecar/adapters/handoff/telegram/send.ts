import { paragraphs } from "../../../../base/text.js";
import type { Handoff } from "../../../clerk/ports/handoff.js";
import type { TelegramSettings } from "../../../config/handoff.js";
import { inline } from "../../../present/markup.js";
import type { Network } from "../environment.js";
import { Bot } from "./bot.js";

/** Needs no running sidecar, since it only sends. */
export async function sendHandoff(
  settings: TelegramSettings,
  network: Network,
  chat: number,
  { id, agenda, decree }: Handoff,
  signal: AbortSignal,
): Promise<undefined> {
  await new Bot(settings, network, signal).send(
    chat,
    paragraphs(`**Decree on: ${inline(agenda)}**`, decree, `Round \`${id}\``),
  );
}
