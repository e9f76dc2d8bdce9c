import type { Config } from "../config/schema.js";
import type { Stoppable } from "./server-process.js";

/** Has what the config says Round Table runs for itself running, until `stop` or the end of this process. */
export async function ensureServices(config: Pick<Config, "private_ollama">): Promise<Stoppable> {
  if (!config.private_ollama) return { stop: async () => {} };
  const { holdPrivateOllama } = await import("./private-ollama.js");
  return holdPrivateOllama(config.private_ollama);
}
