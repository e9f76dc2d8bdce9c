import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { z } from "zod";
import { decodeText } from "../../../../base/decode.js";
import { shippedPath } from "../../../../base/paths.js";
import { splitChapters } from "../../../protocol/procedures/document-review/chapters.js";
import { locator } from "../../../protocol/procedures/document-review/quotations.js";

const answersSchema = z.strictObject({
  version: z.literal(1),
  sample: z.string(),
  errors: z.array(z.strictObject({ name: z.string(), places: z.array(z.string()), signs: z.array(z.string()) })),
});

export interface PlantedError {
  name: string;
  /** The paragraphs that a finding may quote: the error's own, and the one it contradicts. */
  paragraphs: number[];
  /** Words of which a claim must hold one, to show that it saw what is wrong. */
  signs: string[];
}

export interface Sample {
  file: { name: string; text: string };
  errors: PlantedError[];
  /** How many paragraphs have no part in any error. */
  controls: number;
  chapters: number;
}

export function loadSample(): Sample {
  const read = (name: string): string => decodeText(readFileSync(shippedPath("profiles", "qualify", name)));
  const answers = answersSchema.parse(parse(read("answers.yaml")));
  const text = read(answers.sample);
  const { chapters } = splitChapters(text);
  const paragraphs = chapters.flatMap((chapter) => chapter.paragraphs);
  const locate = locator(paragraphs);
  const errors = answers.errors.map(({ name, places, signs }) => ({
    name,
    signs,
    paragraphs: places.map((place) => {
      const paragraph = locate(place, 1);
      if (paragraph === undefined) throw new Error(`The sample does not hold "${place}", which its answers cite.`);
      return paragraph;
    }),
  }));
  const controls = paragraphs.length - new Set(errors.flatMap((error) => error.paragraphs)).size;
  return { file: { name: answers.sample, text }, errors, controls, chapters: chapters.length };
}
