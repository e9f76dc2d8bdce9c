import { z } from "zod";
import { browserSettings } from "./browser-seat.js";
import { commonSettings, httpUrl, variableName } from "./common.js";
import { ANTHROPIC_ADDRESS, presets } from "./providers.js";

const MODEL_NEEDED = 'must name a model, such as "qwen3:8b"';
const model = z.string({ error: MODEL_NEEDED }).trim().min(1, MODEL_NEEDED);

const serverUrl = httpUrl.refine((url) => !URL.canParse(url) || !(new URL(url).username || new URL(url).password), {
  error: "must not hold a name or password; put the key in an environment variable and name that in key_env",
});

/** Extra fields for the server. Those that the seat's promises rest on cannot be replaced. */
function optionsWithout(reserved: Record<string, string>) {
  return z.record(z.string(), z.json()).superRefine((options, context) => {
    for (const [name, instead] of Object.entries(reserved)) {
      if (name in options)
        context.addIssue({ code: "custom", path: [name], message: `cannot be set here: ${instead}` });
    }
  });
}

const SET_BY_SEAT = "the seat sets it";
const USE_MAX_TOKENS = "set max_tokens on the seat instead";

/** Whether the model can see pictures, in place of what is known of it. */
const vision = z.boolean().optional();

const apiSettings = {
  ...commonSettings,
  vision,
  model,
  key_env: variableName.optional(),
  /** No answer is longer than this. */
  max_tokens: z.int().positive().optional(),
  /** Room added to the cap on an answer, for a model whose reasoning spends the same cap. */
  reasoning_tokens: z.int().min(0).optional(),
};

const bodyOptions = optionsWithout({
  model: "set model on the seat instead",
  messages: SET_BY_SEAT,
  stream: SET_BY_SEAT,
  max_tokens: USE_MAX_TOKENS,
  max_completion_tokens: USE_MAX_TOKENS,
});

const ollamaSettings = z.strictObject({
  kind: z.literal("ollama"),
  ...apiSettings,
  url: serverUrl.default("http://127.0.0.1:11434"),
  /** The operator knows that Ollama forwards this model, although its name has no cloud tag. */
  cloud: z.boolean().optional(),
  think: z
    .union([z.boolean(), z.enum(["low", "medium", "high"])], { error: "must be true, false, low, medium or high" })
    .optional(),
  keep_alive: z.union([z.string(), z.number()], { error: 'must be seconds or a duration like "30m"' }).optional(),
  options: optionsWithout({
    num_ctx: "set context_tokens on the seat instead",
    num_predict: USE_MAX_TOKENS,
  }).optional(),
});

const openaiSettings = z
  .strictObject({
    kind: z.literal("openai"),
    ...apiSettings,
    preset: z
      .string()
      .toLowerCase()
      .refine((name) => presets().has(name), { error: () => `must be one of ${[...presets().keys()].join(", ")}` })
      .optional(),
    url: serverUrl.optional(),
    /** The server can hold a reply to a JSON Schema. */
    constrained: z.boolean().optional(),
    options: bodyOptions.optional(),
  })
  .refine(({ preset, url }) => preset !== undefined || url !== undefined, {
    error: 'needs a preset, such as "preset: openai", or the url of a server',
  });

const anthropicSettings = z.strictObject({
  kind: z.literal("anthropic"),
  ...apiSettings,
  url: serverUrl.default(ANTHROPIC_ADDRESS),
  options: bodyOptions.optional(),
});

/** The ids under which Open WebUI lists the tables. */
export const OWN_WEBUI_MODEL = /^round_table(\.|$)/i;

const openWebuiSettings = z.strictObject({
  kind: z.literal("open-webui"),
  ...apiSettings,
  model: model.refine((id) => !OWN_WEBUI_MODEL.test(id), "is Round Table itself, which cannot sit at its own table"),
  url: serverUrl,
});

const programSettings = {
  ...commonSettings,
  vision,
  /** The program's name or path. It is not a shell command. */
  command: z.string().trim().min(1).optional(),
  model: model.refine((name) => !name.startsWith("-"), "must not begin with a dash").optional(),
  /** With neither `key_env` nor `url`, the program uses its own sign-in. */
  key_env: variableName.optional(),
  url: serverUrl.optional(),
  /** Further environment variables that the program is given. */
  pass_env: z.array(variableName).optional(),
};

const a2aSettings = z
  .strictObject({
    kind: z.literal("a2a"),
    ...commonSettings,
    vision,
    url: serverUrl.optional(),
    /** For an address that holds a token, as Agent Zero's does. */
    url_env: variableName.optional(),
    key_env: variableName.optional(),
  })
  .refine(({ url, url_env }) => (url === undefined) !== (url_env === undefined), {
    error: "needs either url or url_env (the name of an environment variable that holds the address), not both",
  });

const elizaosSettings = z.strictObject({
  kind: z.literal("elizaos"),
  ...commonSettings,
  url: serverUrl.default("http://127.0.0.1:3000"),
  /** The agent's name or id. It may be left out if the server runs one agent. */
  agent: z.string().trim().min(1).optional(),
  key_env: variableName.optional(),
});

/** Each has a file of its name in `adapters/seats/kinds/`. */
const KINDS = [
  ollamaSettings,
  openaiSettings,
  anthropicSettings,
  openWebuiSettings,
  browserSettings,
  z.strictObject({ kind: z.literal("relay"), ...commonSettings }),
  z.strictObject({ kind: z.literal("claude-cli"), ...programSettings }),
  z.strictObject({ kind: z.literal("codex-cli"), ...programSettings }),
  a2aSettings,
  elizaosSettings,
] as const;

export const SEAT_KINDS = KINDS.map(({ shape }) => shape.kind.value);

export const seatSettings = z.discriminatedUnion("kind", KINDS, {
  error: (issue) =>
    issue.code === "invalid_union"
      ? `must be one of ${SEAT_KINDS.join(", ")}`
      : 'must describe a seat, like { kind: ollama, model: "qwen3:8b" }',
});

export type SeatSettings = z.infer<typeof seatSettings>;
export type SettingsOf<Kind extends SeatSettings["kind"]> = Extract<SeatSettings, { kind: Kind }>;
