import { z } from "zod";
import { hasCloudTag, isLocalAddress } from "../../../base/locality.js";
import { OllamaError, ollamaAt } from "../../../base/ollama.js";
import { Refusal } from "../../../base/refusal.js";
import { withDeadline } from "../../../base/waiting.js";
import { embedderDown } from "../../../tokenspace/embedder.js";
import type { MemorySettings } from "../../config/memory.js";

const SHOW_SECONDS = 15;
const shownModel = z.object({ remote_host: z.string().nullish(), remote_model: z.string().nullish() });

/** Refuses an address that is not local, and a model that is named as a cloud model. Contacts nobody. */
export function assertLocalNames({ embedder, chroma }: MemorySettings, trustedHosts: readonly string[]): void {
  for (const [key, url] of Object.entries({ embedder: embedder.url, chroma: chroma?.url })) {
    if (url === undefined || isLocalAddress(url, trustedHosts)) continue;
    throw new Refusal(
      "forbidden",
      `Memory must stay local, but memory.${key}.url points to ${new URL(url).host}. ` +
        "Use an address on this machine, or list that host under trusted_hosts if it is yours.",
    );
  }
  if (hasCloudTag(embedder.model)) throw cloudModel(embedder.model);
}

/** Asks Ollama whether it would forward the model, by its name alone. Without an answer, memory is `unavailable`. */
export async function assertLocalModel(
  { url, model }: MemorySettings["embedder"],
  signal?: AbortSignal,
): Promise<void> {
  const answer = await ollamaAt(url, withDeadline(SHOW_SECONDS, signal))
    .show({ model })
    .catch((error: unknown) => {
      signal?.throwIfAborted();
      if (!(error instanceof OllamaError)) throw embedderDown(url, "cannot be reached");
      // A model that Ollama lacks cannot be forwarded, and the call to embed says how to get it.
      if (error.status === 404) return {};
      throw embedderDown(url, `does not say whether it is local (HTTP ${error.status})`);
    });
  const shown = shownModel.safeParse(answer).data;
  if (!shown) throw embedderDown(url, "does not say whether it is local");
  if (shown.remote_host || shown.remote_model) throw cloudModel(model);
}

function cloudModel(model: string): Refusal {
  return new Refusal(
    "forbidden",
    `Memory must stay local, but the embedder "${model}" is a cloud model: Ollama would send your notes off ` +
      "this machine. Set memory.embedder.model to a local one, such as nomic-embed-text.",
  );
}
