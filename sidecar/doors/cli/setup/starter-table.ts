import type { Say } from "../../../../base/progress.js";
import { fetchMissingModels } from "../../../adapters/programs/fetch-models.js";
import { completeModels, locateOllama, modelsAtHand } from "../../../adapters/programs/local-models.js";
import { holdPrivateOllama } from "../../../adapters/programs/private-ollama.js";
import type { Stoppable } from "../../../adapters/programs/server-process.js";
import { importOf, isStarterModel } from "../../../adapters/programs/starter-models.js";
import { configPath, loadConfig } from "../../../config/load.js";
import type { Config } from "../../../config/schema.js";
import { fitPreset, readPreset } from "./presets.js";
import { writeConfig, writtenSettings } from "./write-config.js";

const NOTHING: Stoppable = { stop: async () => {} };

/** Makes the home ready to sit: its own config if that has seats, or else a starter table. `stop` lets Ollama go. */
export async function prepareTable(home: string, say: Say): Promise<Stoppable & { config: Config }> {
  const own = loadConfig(home);
  if (Object.keys(own.seats).length > 0) {
    const { stop } = own.private_ollama ? await holdPrivateOllama(own.private_ollama, say) : NOTHING;
    await fetchMissingModels(own, "local", say);
    return { config: own, stop };
  }

  const ollama = await locateOllama(own, say);
  say(
    ollama.isPrivate ? "No Ollama is running, so Round Table starts its own." : `Using your Ollama at ${ollama.url}.`,
  );
  const { stop } = ollama.isPrivate ? await holdPrivateOllama(ollama.url, say) : NOTHING;
  try {
    const models = await completeModels(ollama.url, await modelsAtHand(ollama.url), say);
    const config = writeConfig(home, fitPreset(readPreset("all-local"), ollama, models, writtenSettings(home)), say);
    say(`Wrote a starter table to ${configPath(home)}`);
    return { config, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** What to expect of a config whose every seat is a starter model. */
export function weaknessOf(config: Config): string | undefined {
  const models = Object.values(config.seats).map((seat) => (seat.kind === "ollama" ? seat.model : ""));
  if (!models.every(isStarterModel)) return undefined;
  const verdict = models.some(importOf) ? "are tiny and often wrong" : "are small, and weak beside the big hosted ones";
  const names = new Intl.ListFormat("en-GB").format(new Set(models));
  return `The starter models (${names}) ${verdict}. They show how a round goes: do not rely on what they say.`;
}
