import { MODEL_CONFIGS, type ModelConfig } from "llm-zoo";
import { keyAddressOf } from "./keys.js";
import type { SeatSettings } from "./seats.js";

/** A model's price holds only at its maker's own address. */
const MAKERS: Record<string, string> = {
  "api.anthropic.com": "anthropic",
  "api.deepseek.com": "deepseek",
  "api.openai.com": "openai",
  "api.x.ai": "xai",
  "generativelanguage.googleapis.com": "google",
};

export interface KnownModel {
  context_tokens: number;
  /** In US dollars, for a million tokens. */
  price: { input: number; output: number; cached: number };
  vision: boolean;
}

function entryOf(seat: SeatSettings): ModelConfig | undefined {
  if (seat.kind !== "openai" && seat.kind !== "anthropic" && seat.kind !== "open-webui") return undefined;
  const model = seat.model.replace(/^models\//, "");
  const { hostname } = new URL(keyAddressOf(seat) ?? "");
  const anywhere = seat.kind === "open-webui";
  // The catalogue lists a model's dearer modes under the same name, after the plain one.
  return Object.values(MODEL_CONFIGS).find(({ provider, fullName, shortName, openrouterFullName, openRouterOnly }) => {
    if (openrouterFullName === model) return anywhere || hostname === "openrouter.ai";
    const isSold = anywhere ? !openRouterOnly : provider === MAKERS[hostname];
    return isSold && [fullName, shortName].includes(model);
  });
}

/** What the catalogue, which ships in a dependency and is never fetched, says of this seat's model. */
export function knownModel(seat: SeatSettings): KnownModel | undefined {
  const entry = entryOf(seat);
  return (
    entry && {
      context_tokens: entry.contextWindow,
      price: {
        input: entry.inputPrice,
        output: entry.outputPrice,
        cached: entry.inputPrice * entry.capabilities.cacheDiscountFactor,
      },
      vision: entry.capabilities.supportsVision,
    }
  );
}

/** The seat's own values win. */
export const withCatalogue = (seat: SeatSettings): SeatSettings => ({ ...knownModel(seat), ...seat }) as SeatSettings;
