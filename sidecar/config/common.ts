import { z } from "zod";

export const httpUrl = z.url({ protocol: /^https?$/, error: 'must be an address like "http://127.0.0.1:11434"' });

export const variableName = z
  .string()
  .regex(/^[A-Za-z_][A-Za-z0-9_]*$/, "must be the name of an environment variable, not the secret itself");

/** The config keys that every kind of seat takes. */
export const commonSettings = {
  name: z.string().trim().min(1).max(60).optional(),
  timeout_seconds: z.number().positive().max(86_400).optional(),
  context_tokens: z.int().min(512).optional(),
  vision: z.literal(false, "can only be false: this kind of seat cannot be sent pictures").optional(),
  /** Prices for a million tokens, in the user's own currency. `cached` is for input that the provider's cache serves. */
  price: z
    .strictObject({ input: z.number().min(0), output: z.number().min(0), cached: z.number().min(0).optional() })
    .optional(),
  /** A brief: the name of a shipped role, or the path of a file. */
  role: z.string().min(1).optional(),
  /** Show this seat's stream in a window of its own. */
  monitor: z.boolean().optional(),
};
