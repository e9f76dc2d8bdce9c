import { z } from "zod";
import { jsonOf } from "../../../../base/json.js";
import { hasCloudTag, isLocalAddress } from "../../../../base/locality.js";
import type { Message, Seat, SeatEnvironment, SeatRequest, Traits } from "../../../clerk/ports/seat.js";
import { hasVision, type Provider, providerOf } from "../../../config/providers.js";
import type { SettingsOf } from "../../../config/seats.js";
import { AGENT_CAUTION } from "../agent/traits.js";
import { capOf, type Reading, streamAnswer } from "../api/stream.js";
import { problemOf, SeatError } from "../failure.js";
import { Endpoint, shaped } from "../http/endpoint.js";
import { type Peer, readComplaint, statusError } from "../http/status.js";
import { bearer, readKey } from "../key.js";
import type { Reply } from "../reply.js";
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
    inspect: async () => problemOf(() => readKey(keyVariable, environment.env)),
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

const words = z.string().nullish();
const figure = z.number().nullish();
/** Mistral's reasoning models send a list of typed parts. */
const parts = z.array(z.object({ text: words })).transform((list) => list.map(({ text }) => text).join(""));
const delta = z
  .object({ content: words.or(parts), reasoning_content: words, reasoning: words, refusal: words })
  .nullish();
const chunkShape = z.object({
  error: z.unknown().optional(),
  choices: z.array(z.object({ delta, message: delta, finish_reason: words })).nullish(),
  usage: z
    .object({
      prompt_tokens: figure,
      completion_tokens: figure,
      prompt_cache_hit_tokens: figure,
      prompt_tokens_details: z.object({ cached_tokens: figure }).nullish(),
    })
    .nullish(),
  /** llama.cpp's addition. */
  timings: z.object({ prompt_ms: figure, cache_n: figure }).nullish(),
});

function readChunk(data: string, reply: Reply, peer: Peer): Reading {
  if (data.startsWith("[DONE]")) return "last";
  const json = jsonOf(data);
  const { error, choices, usage, timings } = shaped(Array.isArray(json) ? json[0] : json, chunkShape, peer);
  if (error) throw statusError(peer, readComplaint({ error }));
  if (usage || timings) {
    reply.used({
      input: usage?.prompt_tokens,
      output: usage?.completion_tokens,
      cached: usage?.prompt_cache_hit_tokens ?? usage?.prompt_tokens_details?.cached_tokens ?? timings?.cache_n,
      prompt_ms: timings?.prompt_ms,
    });
  }
  const choice = choices?.[0];
  const part = choice?.delta ?? choice?.message;
  if (part?.refusal) throw new SeatError("refused", `${peer.name} declined to answer.`);
  reply.reasoning(part?.reasoning_content || part?.reasoning);
  reply.answer(part?.content);
  if (!choice?.finish_reason) return "more";
  checkFinish(choice.finish_reason, peer);
  reply.cut = choice.finish_reason === "length";
  return "whole";
}

function checkFinish(reason: string, { name }: Peer): void {
  switch (reason) {
    case "content_filter":
      throw new SeatError("refused", `${name} stopped the answer with its content filter.`);
    case "insufficient_system_resource":
      throw new SeatError("provider_error", `${name} ran short of capacity. Try again later.`, { retry: {} });
    case "aborted":
    case "error":
      throw new SeatError("provider_error", `${name} broke off its answer. Try again later.`);
    case "tool_calls":
    case "function_call":
      throw new SeatError("provider_error", `${name} asked for a tool instead of answering, and seats have none.`);
  }
}
