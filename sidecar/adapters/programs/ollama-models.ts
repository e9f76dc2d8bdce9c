import { z } from "zod";
import { ollamaAt } from "../../../base/ollama.js";

const LIST_MS = 5000;

const tagsSchema = z.object({
  models: z.array(
    z.object({
      name: z.string(),
      size: z.number().default(0),
      remote_host: z.string().optional(),
      details: z.object({ family: z.string().optional() }).optional(),
    }),
  ),
});

export type ListedModel = z.output<typeof tagsSchema>["models"][number];

/** What the Ollama at this address holds, or nothing if no Ollama answers there. */
export async function listModels(url: string): Promise<ListedModel[] | undefined> {
  const listed = ollamaAt(url, AbortSignal.timeout(LIST_MS)).list();
  return tagsSchema.safeParse(await listed.catch(() => undefined)).data?.models;
}

/** Ollama lists a model that was named without a tag as `NAME:latest`. */
export const shortName = (model: string): string => model.replace(/:latest$/, "");

export async function hasModel(url: string, model: string): Promise<boolean> {
  const wanted = shortName(model).toLowerCase();
  return (await listModels(url))?.some(({ name }) => shortName(name).toLowerCase() === wanted) ?? false;
}
