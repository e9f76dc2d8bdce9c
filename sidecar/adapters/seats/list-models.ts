import { z } from "zod";
import { Refusal } from "../../../base/refusal.js";
import type { SeatEnvironment } from "../../clerk/ports/seat.js";
import { keyAddressOf } from "../../config/keys.js";
import type { SeatSettings } from "../../config/seats.js";
import { webuiModels } from "./api/webui-models.js";
import { describe } from "./failure.js";
import { Endpoint } from "./http/endpoint.js";
import { bearer, readKey } from "./key.js";
import { keyVariableOf, secretsOf } from "./secrets.js";

const LIST_MS = 30_000;
/** Providers list these beside their chat models, with no field to tell them apart. */
const NOT_FOR_CHAT = /embed|whisper|\btts\b|dall-e|moderation|transcribe|rerank/i;

export interface ListedModel {
  id: string;
  name: string;
}

const tags = z.object({ models: z.array(z.object({ name: z.string() })) });
const models = z.object({
  data: z.array(z.object({ id: z.string(), name: z.string().nullish(), display_name: z.string().nullish() })),
});

/** The models that a seat's own server offers. No prompt is sent. */
export async function listModels(
  settings: SeatSettings,
  network: Pick<SeatEnvironment, "env" | "trustedHosts">,
): Promise<ListedModel[]> {
  const base = keyAddressOf(settings);
  if (!base) throw new Refusal("invalid", "This kind of seat has no list of models.");
  const signal = AbortSignal.timeout(LIST_MS);
  const keyVariable = keyVariableOf(settings);
  const peer = { name: new URL(base).host, keyVariable, ifUnreachable: "Check the address, and that it is running." };
  const endpoint = new Endpoint(peer, network);

  async function ask(base: string, key: string | undefined): Promise<ListedModel[]> {
    if (settings.kind === "open-webui") return webuiModels(base, key, network, signal);
    if (settings.kind === "ollama") {
      const listing = await endpoint.json(`${base}/api/tags`, tags, { headers: bearer(key), signal });
      return listing.models.map(({ name }) => name.replace(/:latest$/, "")).map((id) => ({ id, name: id }));
    }
    const [url, headers] =
      settings.kind === "anthropic"
        ? [`${base}/v1/models?limit=1000`, { "anthropic-version": "2023-06-01", ...(key && { "x-api-key": key }) }]
        : [`${base}/models`, bearer(key)];
    const { data } = await endpoint.json(url, models, { headers, signal });
    // Gemini lists each of its models under "models/".
    return data
      .map((model) => ({ ...model, id: model.id.replace(/^models\/(?=gem)/, "") }))
      .map(({ id, name, display_name }) => ({ id, name: display_name ?? name ?? id }));
  }

  try {
    const listed = await ask(base, readKey(keyVariable, network.env));
    return listed
      .filter(({ id }) => !NOT_FOR_CHAT.test(id))
      .map(({ id, name }) => ({ id, name }))
      .sort((one, other) => one.name.localeCompare(other.name));
  } catch (error) {
    const late = `${peer.name} did not list its models within ${LIST_MS / 1000} seconds.`;
    throw new Refusal("unavailable", signal.aborted ? late : describe(error, secretsOf(settings, network.env)));
  }
}
