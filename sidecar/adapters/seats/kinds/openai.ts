import { hasCloudTag, isLocalAddress } from "../../../../base/locality.js";
import type { Message, Seat, SeatEnvironment, SeatRequest, Traits } from "../../../clerk/ports/seat.js";
import { hasVision, type Provider, providerOf } from "../../../config/providers.js";
import type { SettingsOf } from "../../../config/seats.js";
import { AGENT_CAUTION } from "../agent/traits.js";
import { inspectServer } from "../api/inspect.js";
import { readChunk } from "../api/openai-chunk.js";
import { capOf, PROMPT_CACHE, streamAnswer } from "../api/stream.js";
import { Endpoint } from "../http/endpoint.js";
import type { Peer } from "../http/status.js";
import { bearer, readKey } from "../key.js";
import { secretsOf } from "../secrets.js";
import { settle } from "../settle.js";

type Settings = SettingsOf<"openai">;

/** A seat at any server that speaks OpenAI's chat completions. */
export function createSeat(settings: Settings, environment: SeatEnvironment): Seat {
  const provider = providerOf(settings);
  const { base, preset, keyVariable } = provider;
  const peer: Peer = { name: `${preset?.name ?? "The server"} at ${new URL(base).host}`, keyVariable };
  const endpoint = new Endpoint(peer, environment);
  const secrets = secretsOf(settings, environment.env);
  // Azure and some gateways need the query, as in "?api-version=…".
  const url = `${base}/chat/completions${new URL(settings.url ?? base).search}`;
  return {
    traits: traitsOf(settings, provider, environment.trustedHosts),
    inspect: () => inspectServer(base, peer, environment),
    call: settle(secrets, (request, reply, context) => {
      const headers = bearer(readKey(keyVariable, environment.env));
      const body = bodyOf(request, settings, provider);
      const read = (data: string) => readChunk(data, reply, peer);
      return streamAnswer({ endpoint, url, headers, body, framing: "events", read }, reply, context);
    }),
  };
}

function traitsOf(settings: Settings, { base, preset }: Provider, trustedHosts: readonly string[]): Traits {
  const { host, hostname } = new URL(base);
  const nearby = isLocalAddress(base, trustedHosts);
  const cloud = hasCloudTag(settings.model);
  const vouchedFor = trustedHosts.some((trusted) => [host, hostname].includes(trusted.toLowerCase()));
  const stays = preset?.reach === undefined || (preset.reach === "forwards" && vouchedFor);
  const caution = preset?.reach === "agent" ? AGENT_CAUTION : stays ? undefined : preset?.caution;
  return {
    destination: nearby && cloud ? `a cloud model, through ${host}` : host,
    local: nearby && !cloud && stays,
    contextTokens: settings.context_tokens ?? preset?.context_tokens ?? (nearby ? 8192 : 32_000),
    timeoutSeconds: settings.timeout_seconds ?? preset?.timeout_seconds ?? 600,
    conversation: preset?.reach !== "agent",
    constrained: settings.constrained ?? preset?.constrained ?? false,
    vision: hasVision(settings),
    ...(caution && { caution }),
  };
}

function onWire({ role, content, images = [] }: Message): object {
  const pictures = images.map(({ media_type, data }) => ({
    type: "image_url",
    image_url: { url: `data:${media_type};base64,${data}` },
  }));
  return { role, content: pictures.length > 0 ? [...pictures, { type: "text", text: content }] : content };
}

function bodyOf(request: SeatRequest, settings: Settings, { preset }: Provider): Record<string, unknown> {
  const { messages, schema } = request;
  const body: Record<string, unknown> = {
    model: settings.model,
    messages: messages.map(onWire),
    stream: true,
    stream_options: { include_usage: true },
    [preset?.cap_field ?? "max_tokens"]: capOf(request, settings, preset?.reasoning_tokens),
    ...(preset?.cache_prefix && settings.model.startsWith(preset.cache_prefix) && PROMPT_CACHE),
    ...preset?.body,
    ...settings.options,
    ...(schema && { response_format: { type: "json_schema", json_schema: { name: "reply", strict: true, schema } } }),
  };
  // Setting one of Venice's parameters must not bring its system prompt back.
  for (const [name, shipped] of Object.entries(preset?.body ?? {})) {
    const chosen = body[name];
    if (chosen && typeof chosen === "object" && typeof shipped === "object") body[name] = { ...shipped, ...chosen };
  }
  return body;
}
