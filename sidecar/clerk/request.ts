import { z } from "zod";
import { LIMITS } from "../../base/limits.js";
import { oneLine } from "../../base/text.js";
import { budgetSchema, DEPTHS, PROCEDURES } from "../protocol/setup.js";

const MOST_FILES = 50;
const MOST_OPTIONS = 26;
const LONGEST_QUERY = 300;
export const MOST_LINKS = 10;

const sized = (bytes: number, limit: string): z.ZodString =>
  z.string().refine((text) => Buffer.byteLength(text) <= bytes, `is over the limit of ${limit}`);

/** The words of a question that go to a search engine. */
export const queryOf = (question: string): string =>
  [...oneLine(question).slice(0, 2 * LONGEST_QUERY)].slice(0, LONGEST_QUERY).join("");

export const foundSchema = z.object({
  hits: z.array(z.object({ url: z.string(), title: z.string(), snippet: z.string() })).optional(),
  problem: z.string().max(1000).optional(),
});

/** How any door convenes a round. */
export const requestSchema = z.strictObject({
  agenda: sized(LIMITS.agendaBytes, "1 MB. Attach long text as a file")
    .trim()
    .default("")
    .describe("The question, motion or topic"),
  procedure: z.enum(PROCEDURES).optional().describe("Left out, the table's own"),
  table: z.string().optional(),
  seats: z
    .array(z.string())
    .min(1)
    .max(LIMITS.seats, `is over the limit of ${LIMITS.seats} seats`)
    .optional()
    .describe("Configured seats to sit beside the chair, in place of the table's; for the mentor, the one to ask"),
  depth: z.enum(DEPTHS, "must be quick, full or classic").optional().describe("Left out, the table's own"),
  motion: z.boolean().optional(),
  options: z
    .array(z.string().trim().min(1).max(2000))
    .min(2, "a ballot needs at least two")
    .max(MOST_OPTIONS)
    .optional()
    .describe("Makes the round a ballot"),
  files: z
    .array(
      z
        .strictObject({
          name: z.string().min(1).max(300),
          text: sized(LIMITS.fileBytes, "50 MB").optional(),
          data: z
            .string()
            .optional()
            .describe("In place of text: a picture or document in base64, for the sidecar to read"),
          chair_only: z.boolean().optional(),
          notices: z
            .array(z.string().max(2000))
            .max(20)
            .optional()
            .describe("What the file holds and its text does not"),
        })
        .refine(({ text, data }) => (text ?? data) !== undefined, "needs its text or its data"),
    )
    .max(MOST_FILES, `is over the limit of ${MOST_FILES} files`)
    .default([]),
  urls: z
    .array(z.url({ protocol: /^https?$/, error: "must be an address that begins with http:// or https://" }).max(2100))
    .max(MOST_LINKS, `is over the limit of ${MOST_LINKS} pages`)
    .optional()
    .describe("Pages to fetch at once, before the preflight. Naming one is the consent to fetch it"),
  search: z
    .string()
    .trim()
    .min(1)
    .max(1000)
    .optional()
    .describe("A query to send at once. The first pages found are fetched"),
  found: foundSchema
    .optional()
    .describe("What the caller's own engine gave for the search, so that the configured one is not asked"),
  offer: z
    .strictObject({ search: z.boolean().optional(), service: z.string().max(100).optional() })
    .optional()
    .describe("Has the preflight offer the agenda's links, and a search through the configured or the named service"),
  for_everyone: z
    .boolean()
    .optional()
    .describe("The agenda is known to go to every seat, so the preflight does not warn that it is marked as private"),
  budget: budgetSchema.optional(),
  step: z.boolean().optional().describe("No model is called until GO, each time"),
  take_seat: z.boolean().optional().describe("The operator sits at the table"),
  deliverable: z.strictObject({ text: z.string().trim().min(1).max(10_000), seat: z.string().optional() }).optional(),
  follows: z.string().optional().describe("The round before this one in its thread"),
  from: z
    .string()
    .optional()
    .describe(
      "A preparation whose summons leads the agenda, or a round whose question is put again unless there is a new one",
    ),
  prediction: z.string().max(10_000).optional(),
  go: z.boolean().optional().describe("Confirms the preflight unseen"),
  no_pause: z.boolean().optional().describe("With go: leaves open items deferred"),
  key: z.string().min(1).max(500).optional().describe("A repeat of the request with the same key gives the same round"),
});

export type RoundRequest = z.input<typeof requestSchema>;
export type CheckedRequest = z.output<typeof requestSchema>;

/** The web addresses in a question. One in code is an example, and one that ends a sentence sheds its stop. */
export function linksIn(question: string): string[] {
  const prose = question.replace(/```[\s\S]*?```|`[^`\n]*`/g, " ");
  const found = prose.match(/\bhttps?:\/\/(?:[^\s<>()"“”[\]]|\([^\s()]{0,100}\)){1,1000}/gi) ?? [];
  const links = found.map((link) => link.replace(/[.,;:!?*'’。]{1,9}$/, ""));
  return [...new Set(links)].filter((link) => URL.canParse(link));
}
