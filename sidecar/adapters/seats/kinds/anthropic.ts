import { z } from "zod";
import { jsonOf } from "../../../../base/json.js";
import { hasCloudTag, isLocalAddress } from "../../../../base/locality.js";
import type { Message, Seat, SeatEnvironment } from "../../../clerk/ports/seat.js";
import { ANTHROPIC_ADDRESS, anthropicProviderOf, hasVision } from "../../../config/providers.js";
import type { SettingsOf } from "../../../config/seats.js";
import { readFinish } from "../api/finish.js";
import { inspectServer } from "../api/inspect.js";
import { capOf, PROMPT_CACHE, type Reading, streamAnswer } from "../api/stream.js";
import { SeatError } from "../failure.js";
import { readComplaint } from "../http/complaint.js";
import { Endpoint, shaped } from "../http/endpoint.js";
import { type Peer, statusError } from "../http/status.js";
import { readKey } from "../key.js";
import type { Reply, Usage } from "../reply.js";
import { secretsOf } from "../secrets.js";
import { settle } from "../settle.js";

/** The API requires a cap. */
const USUAL_CAP = 8192;
/** Current models think unasked, out of the same cap. The sum is within what any Claude 4 can give. */
const REASONING_ROOM = 23_000;

/** A seat at Anthropic's Messages API, or at a server that speaks it. */
export function createSeat(settings: SettingsOf<"anthropic">, environment: SeatEnvironment): Seat {
  const { base, keyVariable } = anthropicProviderOf(settings);
  const { host } = new URL(base);
  const name = `${base === ANTHROPIC_ADDRESS ? "Anthropic" : "The server"} at ${host}`;
  const peer: Peer = { name, keyVariable };
  const endpoint = new Endpoint({ ...peer, interpret: spendCap(name) }, environment);
  const secrets = secretsOf(settings, environment.env);
  const nearby = isLocalAddress(base, environment.trustedHosts);
  return {
    traits: {
      destination: host,
      local: nearby && !hasCloudTag(settings.model),
      contextTokens: settings.context_tokens ?? (nearby ? 8192 : 200_000),
      timeoutSeconds: settings.timeout_seconds ?? 600,
      conversation: true,
      constrained: false,
      vision: hasVision(settings),
    },
    inspect: () => inspectServer(base, peer, environment),
    call: settle(secrets, (request, reply, context) => {
      const key = readKey(keyVariable, environment.env);
      const headers = { "anthropic-version": "2023-06-01", ...(key && { "x-api-key": key }) };
      const capped = { ...request, maxTokens: request.maxTokens ?? settings.max_tokens ?? USUAL_CAP };
      const body = {
        model: settings.model,
        messages: request.messages.map((message, index) => anthropicMessage(message, index === 0 ? request.shared : 0)),
        stream: true,
        max_tokens: capOf(capped, settings, nearby && !/claude/i.test(settings.model) ? 0 : REASONING_ROOM),
        ...PROMPT_CACHE,
        ...settings.options,
      };
      const read = (data: string) => readEvent(data, reply, peer);
      const url = `${base}/v1/messages`;
      return streamAnswer({ endpoint, url, headers, body, framing: "events", read }, reply, context);
    }),
  };
}

/** The first `shared` characters are a block of their own, which is cached whatever follows it. */
export function anthropicMessage({ role, content, images = [] }: Message, shared = 0): object {
  const pictures = images.map((image) => ({ type: "image", source: { type: "base64", ...image } }));
  const start = shared > 0 ? [{ type: "text", text: content.slice(0, shared), ...PROMPT_CACHE }] : [];
  const before = [...pictures, ...start];
  return { role, content: before.length > 0 ? [...before, { type: "text", text: content.slice(shared) }] : content };
}

/** A 429 for throttling says how long to wait; one for a spend cap does not. */
function spendCap(name: string): Peer["interpret"] {
  return ({ status, said }, waitMs) =>
    status === 429 && waitMs === undefined
      ? new SeatError("quota", `${name} says the account has reached a limit. Check its spend cap.`, { said })
      : undefined;
}

const words = z.string().nullish();
const figure = z.number().nullish();
const usageShape = z
  .object({
    input_tokens: figure,
    output_tokens: figure,
    cache_read_input_tokens: figure,
    cache_creation_input_tokens: figure,
  })
  .nullish();
const block = z.object({ text: words, thinking: words, stop_reason: words }).nullish();
const eventShape = z.object({
  type: words,
  error: z.unknown().optional(),
  message: z.object({ usage: usageShape }).nullish().catch(undefined),
  content_block: block,
  delta: block,
  usage: usageShape,
});

/** Anthropic counts cached input apart from the rest; a seat's `input` includes it. */
export function anthropicUsage(raw: unknown): Usage {
  const usage = usageShape.safeParse(raw).data;
  const cached = usage?.cache_read_input_tokens;
  const fresh = usage?.input_tokens;
  const written = usage?.cache_creation_input_tokens || undefined;
  const input = typeof fresh === "number" ? fresh + (cached ?? 0) + (written ?? 0) : null;
  return { input, output: usage?.output_tokens, cached, cache_written: written };
}

function readEvent(data: string, reply: Reply, peer: Peer): Reading {
  const event = shaped(jsonOf(data), eventShape, peer);
  if (event.error) throw statusError(peer, readComplaint(event));
  const usage = event.usage ?? event.message?.usage;
  if (usage) reply.used(anthropicUsage(usage));
  const part = event.delta ?? event.content_block;
  reply.reasoning(part?.thinking);
  reply.answer(part?.text);
  if (part?.stop_reason) return readFinish(part.stop_reason, reply, peer);
  return event.type === "message_stop" ? "last" : "more";
}
