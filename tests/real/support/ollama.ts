import { sayToStderr } from "../../../base/progress.js";
import { importModel } from "../../../sidecar/adapters/programs/hugging-face.js";
import { freePort } from "../../../sidecar/adapters/programs/network.js";
import { ensureOllamaProgram, serveOllama } from "../../../sidecar/adapters/programs/ollama-program.js";
import { STARTER } from "../../../sidecar/adapters/programs/starter-models.js";

export const MODELS = { tiny: "smollm2-135m", small: "smollm2-360m", embedder: "all-minilm-l6-v2" };

/** A real Ollama of the caller's own, on a free port, with every one of MODELS. The first call fills the cache. */
export async function startOllama() {
  const url = `http://127.0.0.1:${await freePort()}`;
  const { stop } = await serveOllama(await ensureOllamaProgram(sayToStderr), url);
  try {
    for (const name of Object.values(MODELS)) await importModel(url, name, STARTER.imports[name]!, sayToStderr);
  } catch (error) {
    await stop();
    throw error;
  }
  return { url, stop };
}
