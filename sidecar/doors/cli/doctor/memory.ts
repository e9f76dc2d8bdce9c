import { typed } from "../../../../base/invocation.js";
import { CHROMA_VERSION } from "../../../../tokenspace/chroma-server.js";
import { openMemory } from "../../../adapters/memory/memory.js";
import { probe, under } from "../../../adapters/programs/network.js";
import { hasModel, listModels } from "../../../adapters/programs/ollama-models.js";
import { findConda, findProgram, isInstalled } from "../../../adapters/programs/programs.js";
import { memorySettings } from "../../../config/memory.js";
import type { Config } from "../../../config/schema.js";
import { type Finding, ok, problem, warning } from "./finding.js";
import { missingPrivateModel } from "./seats.js";

export async function checkMemory(home: string, config: Config): Promise<Finding[]> {
  if (!Object.values(config.tables).some((table) => table.memory)) return [];
  const { embedder, chroma } = config.memory ?? memorySettings.parse({});
  const memory = openMemory({ home, config });
  try {
    await memory.assertLocal();
    const { passages, sources, pending } = await memory.status();
    const held = passages
      ? `passages: ${passages}, sources: ${sources}`
      : `empty. To give the chair your notes, run: ${typed("memory add FOLDER")}`;
    return [
      await checkEmbedder(config, embedder.url, embedder.model),
      await checkChroma(chroma?.url),
      pending
        ? warning("memory", `not every passage is in the index yet (${pending} to go). Run: ${typed("memory reindex")}`)
        : ok("memory", held),
    ];
  } finally {
    await memory.close();
  }
}

async function checkEmbedder(config: Config, url: string, model: string): Promise<Finding> {
  if (await hasModel(url, model)) return ok("embedder", `${model} at ${new URL(url).host}`);
  const trouble = (await listModels(url))
    ? `Ollama has no model "${model}". Run: ollama pull ${model}`
    : `No Ollama answers at ${new URL(url).host}. Start it with "ollama serve", or correct memory.embedder.url.`;
  return problem("embedder", (await missingPrivateModel(config, url, model)) ?? trouble);
}

async function checkChroma(url: string | undefined): Promise<Finding> {
  if (url) {
    const { host } = new URL(url);
    return (await probe(under(url, "/api/v2/heartbeat")))
      ? ok("Chroma", `answers at ${host}`)
      : problem(
          "Chroma",
          `none answers at ${host}. Start it, or remove memory.chroma to have Round Table run its own.`,
        );
  }
  if (isInstalled(`chroma-${CHROMA_VERSION}`)) return ok("Chroma", "installed, and started when memory needs it");
  return (findProgram("python3", "python") ?? findConda())
    ? ok("Chroma", "will be installed when you first add notes")
    : problem("Chroma", "it needs Python. Install that from https://www.python.org/downloads/.");
}
