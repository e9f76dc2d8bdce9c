import { readFileSync } from "node:fs";
import { z } from "zod";
import { shippedPath } from "../../base/paths.js";

const preset = z.strictObject({
  name: z.string(),
  /** The first is the default. */
  addresses: z.tuple([z.url()], z.url()),
  /** Models whose names begin so belong to this provider at any address. */
  model_prefix: z.string().optional(),
  key_env: z.string().optional(),
  context_tokens: z.int(),
  timeout_seconds: z.number().optional(),
  cap_field: z.enum(["max_tokens", "max_completion_tokens"]).optional(),
  /** Room added to a cap on the answer, because reasoning spends the same cap. */
  reasoning_tokens: z.int().optional(),
  /** Models whose names begin so cache a prompt only when asked. */
  cache_prefix: z.string().optional(),
  constrained: z.boolean().optional(),
  /** What becomes of text once it is at the address. Absent: the address alone decides whether the seat is local. */
  reach: z.enum(["forwards", "agent"]).optional(),
  caution: z.string().optional(),
  /** Fields added to every request. */
  body: z.record(z.string(), z.unknown()).optional(),
});

export type Preset = z.infer<typeof preset>;

const providersFile = z.strictObject({
  version: z.literal(1),
  /** Patterns for the names of models that take pictures, wherever they are served. */
  vision_models: z.array(z.string().transform((pattern) => new RegExp(pattern, "i"))),
  presets: z.record(z.string(), preset).transform((presets) => new Map(Object.entries(presets))),
});

let shipped: z.infer<typeof providersFile> | undefined;

function providers(): z.infer<typeof providersFile> {
  shipped ??= providersFile.parse(JSON.parse(readFileSync(shippedPath("profiles", "providers.json"), "utf8")));
  return shipped;
}

export const presets = (): ReadonlyMap<string, Preset> => providers().presets;

/** A model that is not known to see is taken not to: a picture would fail its whole turn. */
export function hasVision({ model, vision }: { model: string; vision?: boolean }): boolean {
  return vision ?? providers().vision_models.some((pattern) => pattern.test(model));
}

export interface Provider {
  /** With no trailing slash. */
  base: string;
  preset?: Preset;
  keyVariable?: string;
}

/** People paste the address of the call itself as often as its base. */
export function baseOf(url: string, suffix: RegExp): string {
  const { origin, pathname } = new URL(url);
  return origin + pathname.replace(/\/$/, "").replace(suffix, "");
}

/** A preset's usual key goes only to the preset's own address. Any other address gets a key only through `key_env`. */
export function providerOf(settings: { model: string; preset?: string; url?: string; key_env?: string }): Provider {
  const named = settings.preset === undefined ? undefined : presets().get(settings.preset);
  const given = baseOf(settings.url ?? named?.addresses[0] ?? "", /\/chat\/completions$/);
  const known = [...presets().values()];
  const base = completed(given, known);
  const chosen =
    named ??
    known.find(({ addresses }) => addresses.includes(base)) ??
    known.find(({ model_prefix }) => model_prefix && settings.model.toLowerCase().startsWith(model_prefix));
  const usualKey = chosen?.addresses.includes(base) ? chosen.key_env : undefined;
  return { base, preset: chosen, keyVariable: settings.key_env ?? usualKey };
}

/** LM Studio shows its address without the "/v1", and that is what people copy. */
function completed(base: string, known: Preset[]): string {
  const addresses = known.flatMap(({ addresses }) => addresses);
  return !addresses.includes(base) && addresses.includes(`${base}/v1`) ? `${base}/v1` : base;
}

export const ANTHROPIC_ADDRESS = "https://api.anthropic.com";

export function anthropicProviderOf(settings: { url: string; key_env?: string }): Provider {
  const base = baseOf(settings.url, /\/v1(\/messages)?$/);
  return { base, keyVariable: settings.key_env ?? (base === ANTHROPIC_ADDRESS ? "ANTHROPIC_API_KEY" : undefined) };
}
