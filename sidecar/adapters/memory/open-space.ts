import { join } from "node:path";
import { namedChroma, ownChroma } from "../../../tokenspace/chroma-index.js";
import { ollamaEmbedder } from "../../../tokenspace/embedder.js";
import { TokenSpace } from "../../../tokenspace/token-space.js";
import type { VectorIndex } from "../../../tokenspace/types.js";
import type { MemorySettings } from "../../config/memory.js";
import { assertLocalModel, assertLocalNames } from "./locality.js";

/** Both ways out, to the embedder and to Chroma, are checked at every use, whatever the caller did before. */
export function openSpace(home: string, settings: MemorySettings, trustedHosts: readonly string[]): TokenSpace {
  const folder = join(home, "tokenspace");
  const { embedder, chroma } = settings;
  const guard = () => assertLocalNames(settings, trustedHosts);
  const index: VectorIndex = chroma
    ? namedChroma(chroma.url, guard)
    : ownChroma(folder, async () => (await import("./install-chroma.js")).installChroma());
  const guardedEmbedder = ollamaEmbedder(embedder.url, embedder.model, async (signal) => {
    guard();
    await assertLocalModel(embedder, signal);
  });
  return new TokenSpace(folder, guardedEmbedder, index);
}
