import { z } from "zod";
import { probe, under } from "./network.js";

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
  return tagsSchema.safeParse(await probe(under(url, "/api/tags"))).data?.models;
}

/** Ollama lists a model that was named without a tag as `NAME:latest`. */
export const shortName = (model: string): string => model.replace(/:latest$/, "");

export async function hasModel(url: string, model: string): Promise<boolean> {
  const wanted = shortName(model).toLowerCase();
  return (await listModels(url))?.some(({ name }) => shortName(name).toLowerCase() === wanted) ?? false;
}
