import { hasCloudTag, isLocalAddress } from "../../../base/locality.js";
import { ollamaAt } from "../../../base/ollama.js";
import { downloadMeter, type Say } from "../../../base/progress.js";
import { isRefusal, messageOf, Refusal } from "../../../base/refusal.js";
import type { Config } from "../../config/schema.js";
import { hasModel, listModels, shortName } from "./ollama-models.js";
import { importOf, isStarterModel, STARTER } from "./starter-models.js";

/** Gives the Ollama at `url` a model: a starter's import from Hugging Face, or any other from Ollama's library. */
export async function fetchModel(url: string, model: string, say: Say): Promise<void> {
  const source = importOf(model);
  if (source) return (await import("./hugging-face.js")).importModel(url, model, source, say);
  say(`Fetching ${model} from Ollama's library…`);
  const meter = downloadMeter(model, say);
  try {
    // Node's fetch gives up after five silent minutes, which is the deadline.
    for await (const { completed, total } of await ollamaAt(url).pull({ model, stream: true })) {
      meter(completed ?? 0, total);
    }
  } catch (error) {
    throw new Refusal("unavailable", `Ollama's library did not give ${model} (${messageOf(error)}).`);
  }
}

/**
 * Fetches the models that a config names and its Ollamas lack: any for the private Ollama, which the user has no other
 * way to fill, and only starter models for one of their own. A model that cannot be had fails only its own seat.
 */
export async function fetchMissingModels(config: Config, scope: "private" | "local", say: Say): Promise<void> {
  const seats = Object.values(config.seats).flatMap((seat) => (seat.kind === "ollama" && !seat.cloud ? [seat] : []));
  const tried = new Set<string>();
  for (const { url, model: named } of config.memory ? [...seats, config.memory.embedder] : seats) {
    const model = shortName(named);
    const isOurs = isPrivateOllama(config, url);
    const wanted = isOurs || (scope === "local" && isStarterModel(model) && isLocalAddress(url, config.trusted_hosts));
    if (!wanted || hasCloudTag(model) || tried.has(`${url} ${model}`)) continue;
    tried.add(`${url} ${model}`);
    if ((await hasModel(url, model)) || !(await listModels(url))) continue;
    try {
      await fetchModel(url, model, say);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      const other = named === config.memory?.embedder.model ? STARTER.fallback.embedder : STARTER.fallback.models[0];
      const mend = ` Check the name and the network, or name ${other} in roundtable.yaml: it comes from Hugging Face.`;
      say(error.message + (importOf(model) ? "" : mend));
    }
  }
}

export function isPrivateOllama(config: Config, url: string): boolean {
  const origin = new URL(url).origin.replace("//localhost", "//127.0.0.1");
  return config.private_ollama !== undefined && origin === new URL(config.private_ollama).origin;
}
