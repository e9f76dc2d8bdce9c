import { sayToStderr } from "../../../base/progress.js";
import type { Config } from "../../config/schema.js";
import type { Stoppable } from "./server-process.js";

/** Runs the private Ollama, if the config has one, with the models it names, until `stop` or the end of this process. */
export async function ensureServices(config: Config): Promise<Stoppable> {
  if (!config.private_ollama) return { stop: async () => {} };
  const { holdPrivateOllama } = await import("./private-ollama.js");
  const { fetchMissingModels } = await import("./fetch-models.js");
  const ollama = await holdPrivateOllama(config.private_ollama, sayToStderr);
  await fetchMissingModels(config, "private", sayToStderr);
  return ollama;
}
