import { existsSync } from "node:fs";
import { typed } from "../../../../base/invocation.js";
import type { Say } from "../../../../base/progress.js";
import { isRefusal, Refusal } from "../../../../base/refusal.js";
import {
  type LocalModels,
  locateOllama,
  modelsAtHand,
  modelsForThisMachine,
  type OllamaPlace,
} from "../../../adapters/programs/local-models.js";
import { findOllama } from "../../../adapters/programs/ollama-program.js";
import { holdPrivateOllama } from "../../../adapters/programs/private-ollama.js";
import { BROWSER_TERMS_NOTICE } from "../../../adapters/seats/browser/terms.js";
import { configPath, loadConfig } from "../../../config/load.js";
import { providerOf } from "../../../config/providers.js";
import { type Config, configSchema } from "../../../config/schema.js";
import { fitPreset, readPreset } from "./presets.js";
import { writeConfig, writtenSettings } from "./write-config.js";

/** Writes a preset as the home's config, downloading nothing, and gives the report for the user. */
export async function init(home: string, options: { preset: string; force?: boolean }, say: Say): Promise<string> {
  const preset = readPreset(options.preset);
  const path = configPath(home);
  if (existsSync(path) && !options.force) {
    const again = typed(`init --preset ${options.preset} --force`);
    const mend = `To replace its seats and tables, and keep a copy of it, run: ${again}`;
    throw new Refusal("conflict", `${path} is already there, and was left as it is. ${mend}`);
  }
  const earlier = earlierConfig(home, say);
  const ollama = await locateOllama(earlier ?? configSchema.parse({}), say);
  const atHand = await lookInto(ollama, say);
  const models = { ...atHand, chat: atHand.chat.length > 0 ? atHand.chat : modelsForThisMachine() };
  const config = writeConfig(home, fitPreset(preset, ollama, models, earlier ? writtenSettings(home) : {}), say);

  const steps = [
    ...new Set(Object.entries(config.seats).flatMap(stepsFor)),
    ...(atHand.chat.length > 0 && atHand.embedder ? [] : [`Fetch the local models and try it: ${typed("start")}`]),
    `Check it all: ${typed("doctor")}`,
    `Open it in a chat: ${typed("up")}`,
  ];
  const hasBrowser = Object.values(config.seats).some(({ kind }) => kind === "browser");
  const next = ["Next:", ...steps.map((step, index) => `  ${index + 1}. ${step}`)].join("\n");
  return [`Wrote ${path}`, ...(hasBrowser ? [BROWSER_TERMS_NOTICE] : []), next].join("\n\n");
}

function earlierConfig(home: string, say: Say): Config | undefined {
  try {
    return loadConfig(home);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    say("Your earlier config has a mistake in it, so none of its settings are carried over.");
    return undefined;
  }
}

async function lookInto(ollama: OllamaPlace, say: Say): Promise<LocalModels> {
  if (!ollama.isPrivate) return modelsAtHand(ollama.url);
  if (!findOllama()) return { chat: [] };
  const held = await holdPrivateOllama(ollama.url, say);
  return modelsAtHand(ollama.url).finally(held.stop);
}

function stepsFor([key, seat]: [string, Config["seats"][string]]): string[] {
  if (seat.kind === "browser") return [`Sign in to ${seat.name ?? key}: ${typed(`login ${key}`)}`];
  const provider = seat.kind === "openai" ? providerOf(seat) : undefined;
  const variable = provider?.keyVariable;
  if (!variable || process.env[variable]) return [];
  return [
    `Put your ${provider.preset?.name ?? key} key in the environment variable ${variable}, or paste it in Settings: ${typed("cockpit")}`,
  ];
}
