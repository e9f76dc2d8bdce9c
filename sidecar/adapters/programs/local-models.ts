import { availableParallelism, totalmem } from "node:os";
import { hasCloudTag, isLocalAddress } from "../../../base/locality.js";
import { ollamaAt } from "../../../base/ollama.js";
import type { Say } from "../../../base/progress.js";
import { isRefusal } from "../../../base/refusal.js";
import type { Config } from "../../config/schema.js";
import { fetchModel } from "./fetch-models.js";
import { freePort } from "./network.js";
import { type ListedModel, listModels, shortName } from "./ollama-models.js";
import { importOf, STARTER, tierFor } from "./starter-models.js";

const USUAL_PORT = "11434";
const PRIVATE_PORT = 11435;
const SHOW_MS = 15_000;
/** The rest of the memory is for the model's context and for the user's other programs. */
const SHARE_OF_MEMORY = 0.5;

export interface OllamaPlace {
  url: string;
  isPrivate: boolean;
}

export interface LocalModels {
  /** The strongest first. */
  chat: string[];
  embedder?: string;
}

/** Reads OLLAMA_HOST as Ollama's own client does, where the scheme, the host and the port may each be left out. */
export function usersOllamaAddress(setting = ""): string | undefined {
  const given = setting.trim().replace(/^["']|["']$/g, "");
  const hasScheme = /^https?:\/\//i.test(given);
  const address = hasScheme ? given : `http://${given.replace(/^(?=:|$)/, "127.0.0.1")}`;
  if (!URL.canParse(address)) return undefined;
  const url = new URL(address);
  if (!hasScheme && !/:\d+(\/|$)/.test(given)) url.port = USUAL_PORT;
  if (url.hostname === "0.0.0.0" || url.hostname === "[::]") url.hostname = "127.0.0.1";
  return url.origin + url.pathname.replace(/\/$/, "");
}

/** The user's own Ollama if it is running and local, or else the address for a private one. */
export async function locateOllama(config: Config, say: Say): Promise<OllamaPlace> {
  const url = usersOllamaAddress(process.env.OLLAMA_HOST);
  if (!url || !isLocalAddress(url, config.trusted_hosts)) {
    say("OLLAMA_HOST is passed over: it names neither this machine nor a host under trusted_hosts.");
  } else if (await listModels(url)) {
    return { url, isPrivate: url === config.private_ollama };
  }
  return { url: config.private_ollama ?? `http://127.0.0.1:${await freePort(PRIVATE_PORT)}`, isPrivate: true };
}

/** A container's limit counts, where there is one. */
const memoryBytes = (): number => Math.min(totalmem(), process.constrainedMemory() || Infinity);

export const modelsForThisMachine = (): string[] => tierFor(memoryBytes(), availableParallelism());

/** The models that this Ollama holds and runs itself. A cloud model is not even asked about: that would be forwarded. */
export async function modelsAtHand(url: string, memory = memoryBytes()): Promise<LocalModels> {
  const local = (await listModels(url))?.filter(({ name, remote_host }) => !remote_host && !hasCloudTag(name)) ?? [];
  const chat: ListedModel[] = [];
  const embedders: string[] = [];
  for (const model of local.toSorted((one, other) => other.size - one.size)) {
    const ollama = ollamaAt(url, AbortSignal.timeout(SHOW_MS));
    const capabilities = (await ollama.show({ model: model.name }).catch(() => undefined))?.capabilities ?? [];
    if (capabilities.includes("embedding")) embedders.push(shortName(model.name));
    else if (capabilities.includes("completion")) chat.push(model);
  }
  const fitting = chat.filter(({ size }) => size <= memory * SHARE_OF_MEMORY);
  return {
    chat: familiesFirst(fitting.length > 0 ? fitting : chat.slice(-1)).map(({ name }) => shortName(name)),
    embedder: embedders.includes(STARTER.embedder) ? STARTER.embedder : embedders.at(-1),
  };
}

/** Keeps the order, but puts each family's first model ahead of any family's second. */
function familiesFirst(models: ListedModel[]): ListedModel[] {
  const firsts = models.filter(
    (model) => model === models.find(({ details }) => details?.family === model.details?.family),
  );
  return [...new Set([...firsts, ...models])];
}

/** Fetches starter models for whatever is not at hand: from Ollama's library, or failing that from Hugging Face. */
export async function completeModels(url: string, atHand: LocalModels, say: Say): Promise<LocalModels> {
  // Imports at hand mean that the library was out of reach before, and a firewall can make each try a long wait.
  let libraryAnswers = !atHand.chat.some(importOf);
  const fetchEither = async (library: string[], fallback: string[]): Promise<string[]> => {
    const fetched: string[] = [];
    try {
      for (const model of libraryAnswers ? library : []) {
        await fetchModel(url, model, say);
        fetched.push(model);
      }
    } catch (error) {
      if (!isRefusal(error)) throw error;
      say(`${error.message} Going on without the library.`);
      libraryAnswers = false;
    }
    if (fetched.length > 0) return fetched;
    for (const model of fallback) await fetchModel(url, model, say);
    return fallback;
  };
  const hasOwn = atHand.chat.some((model) => !importOf(model));
  const chat = hasOwn ? atHand.chat : await fetchEither(modelsForThisMachine(), STARTER.fallback.models);
  const embedder = atHand.embedder ?? (await fetchEither([STARTER.embedder], [STARTER.fallback.embedder]))[0];
  return { chat, embedder };
}
