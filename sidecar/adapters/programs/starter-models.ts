import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { z } from "zod";
import { shippedPath } from "../../../base/paths.js";

const importSchema = z.strictObject({
  repository: z.string(),
  weights_sha256: z.string(),
  quantize: z.string().optional(),
  /** What Ollama needs besides the weights, by path in the repository. */
  files: z.array(z.string()),
});

const starterSchema = z.strictObject({
  version: z.literal(1),
  tiers: z.array(z.strictObject({ memory_gb: z.number(), cores: z.int(), models: z.array(z.string()) })),
  embedder: z.string(),
  fallback: z.strictObject({ models: z.array(z.string()), embedder: z.string() }),
  imported_seat: z.looseObject({ options: z.record(z.string(), z.number()) }),
  imports: z.record(z.string(), importSchema),
});

export type ModelImport = z.output<typeof importSchema>;

export const STARTER = starterSchema.parse(parse(readFileSync(shippedPath("profiles", "starter-models.yaml"), "utf8")));

/** The library's models for a machine of this size, the strongest first. */
export function tierFor(memoryBytes: number, cores: number): string[] {
  return STARTER.tiers.find((tier) => memoryBytes >= tier.memory_gb * 2 ** 30 && cores >= tier.cores)?.models ?? [];
}

export const importOf = (model: string): ModelImport | undefined =>
  Object.hasOwn(STARTER.imports, model) ? STARTER.imports[model] : undefined;

export const isStarterModel = (model: string): boolean =>
  model === STARTER.embedder ||
  importOf(model) !== undefined ||
  STARTER.tiers.some((tier) => tier.models.includes(model));
