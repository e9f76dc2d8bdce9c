import { z } from "zod";
import type { MemorySettings } from "../../tokenspace/settings.js";
import { Refusal } from "../refusal.js";
import { hasCloudTag, isLocalAddress } from "../seats/locality.js";

const SHOW_DEADLINE_MS = 5_000;
const forwarded = z.union([
  z.object({ remote_host: z.string().min(1) }),
  z.object({ remote_model: z.string().min(1) }),
]);

/** Refuses an address that is not local, and a model that is named as a cloud model. */
function assertLocalNames({ embedder, chroma }: MemorySettings, trustedHosts: readonly string[]): void {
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

function cloudModel(model: string): Refusal {
  return new Refusal(
    "forbidden",
    `Memory must stay local, but the embedder "${model}" is a cloud model: Ollama would send your notes off ` +
      "this machine. Set memory.embedder.model to a local one, such as nomic-embed-text.",
  );
}

/** Says whether Ollama vouched for the embedder; false means that it could not be asked. Sends only the model's name. */
export async function checkLocal(settings: MemorySettings, trustedHosts: readonly string[]): Promise<boolean> {
  assertLocalNames(settings, trustedHosts);
  const { url, model } = settings.embedder;
  let shown: unknown;
  try {
    const response = await fetch(`${url.replace(/\/+$/, "")}/api/show`, {
      method: "POST",
      body: JSON.stringify({ model }),
      redirect: "error",
      signal: AbortSignal.timeout(SHOW_DEADLINE_MS),
    });
    shown = await response.json();
    if (!response.ok) return false;
  } catch {
    return false;
  }
  if (forwarded.safeParse(shown).success) throw cloudModel(model);
  return true;
}

export async function assertLocal(settings: MemorySettings, trustedHosts: readonly string[]): Promise<void> {
  await checkLocal(settings, trustedHosts);
}
