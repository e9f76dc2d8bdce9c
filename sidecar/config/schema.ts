import { z } from "zod";
import { LIMITS } from "../../base/limits.js";
import { budgetSchema, DEPTHS } from "../protocol/setup.js";
import { handoffSettings } from "./handoff.js";
import { memorySettings } from "./memory.js";
import { stackSettings } from "./private-ollama.js";
import { seatSettings } from "./seats.js";
import { webSettings } from "./web.js";

const key = z.string().regex(/^[A-Za-z0-9][\w.-]{0,39}$/, "must be letters, digits, dots, dashes or underscores");

const tableSchema = z.strictObject({
  name: z.string().trim().min(1).max(60).optional(),
  description: z.string().optional(),
  /** What a plain message to this table starts. */
  procedure: z.enum(["round", "parley"]).default("round"),
  chair: key.optional(),
  seats: z.array(key).min(1),
  /** The seat that helps with a preparation and can be handed the decree. It need not sit at the table. */
  bridge: key.optional(),
  /** Left out, it is `full`, or `classic` under a budget of tokens, turns or passes. */
  depth: z.enum(DEPTHS, "must be quick, full or classic").optional(),
  /** The seat that writes the answer. Left out, the one whose statement has most support. */
  writer: key.optional(),
  memory: z.boolean().default(false),
  anonymous: z.boolean().default(true),
  quorum: z.int().min(1).max(LIMITS.seats).default(2),
  pause: z.enum(["all", "clarifications", "never"]).default("all"),
  step: z.boolean().default(false),
  budget: budgetSchema.default({}),
  /** Briefs by seat, which replace the seats' own `role` at this table. */
  roles: z.record(key, z.string().min(1)).default({}),
  /** A parley's charter: the name of a shipped one, or the path of a file. */
  charter: z.string().min(1).optional(),
  /** Doors whose callers may confirm a preflight with no person reading it. */
  auto_confirm: z.array(z.enum(["v1", "mcp"])).default([]),
});

export const configSchema = z.strictObject({
  version: z.literal(1, "is from a newer Round Table: upgrade to read this file").default(1),
  default_table: key.optional(),
  seats: z.record(key, seatSettings).default({}),
  tables: z.record(key, tableSchema).default({}),
  /** The seat that answers a consultation. Left out, it is the default table's first seat. */
  mentor: key.optional(),
  memory: memorySettings.optional(),
  web: webSettings.optional(),
  trusted_hosts: z.array(z.string().min(1)).default([]),
  private_in_chat: z.boolean().default(true),
  /** The Open WebUI accounts, by email, that count as the operator. Left out, its administrators do. */
  operators: z.array(z.string().min(1)).optional(),
  ...stackSettings,
  ...handoffSettings,
});

export type Config = z.output<typeof configSchema>;
export type Table = z.output<typeof tableSchema>;
