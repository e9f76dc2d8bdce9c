import { z } from "zod";

const address = (example: string) => z.url({ protocol: /^https?$/, error: `must be an address like "${example}"` });

/** The config's `memory:` block. Every key may be left out. */
export const memorySettings = z.strictObject({
  embedder: z
    .strictObject({
      kind: z.literal("ollama").default("ollama"),
      model: z.string().trim().min(1).default("nomic-embed-text"),
      url: address("http://127.0.0.1:11434").default("http://127.0.0.1:11434"),
    })
    .prefault({}),
  /** A Chroma that someone else runs. Without it, memory starts its own. */
  chroma: z.strictObject({ url: address("http://127.0.0.1:8000") }).optional(),
});

export type MemorySettings = z.output<typeof memorySettings>;
