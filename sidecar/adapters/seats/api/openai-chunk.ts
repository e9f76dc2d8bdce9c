import { z } from "zod";
import { jsonOf } from "../../../../base/json.js";
import { SeatError } from "../failure.js";
import { readComplaint } from "../http/complaint.js";
import { shaped } from "../http/endpoint.js";
import { type Peer, statusError } from "../http/status.js";
import type { Reply, Usage } from "../reply.js";
import { readFinish } from "./finish.js";
import type { Reading } from "./stream.js";

const words = z.string().nullish();
const figure = z.number().nullish();
const textParts = z.array(z.object({ text: words })).transform((list) => list.map(({ text }) => text).join(""));
/** Mistral's reasoning models send a list of typed parts. */
const parts = z.array(z.object({ text: words, thinking: words.or(textParts) }));
const delta = z
  .object({ content: words.or(parts), reasoning_content: words, reasoning: words, refusal: words })
  .nullish();
const usageShape = z
  .object({
    prompt_tokens: figure,
    completion_tokens: figure,
    total_tokens: figure,
    prompt_cache_hit_tokens: figure,
    prompt_tokens_details: z.object({ cached_tokens: figure, cache_write_tokens: figure }).nullish(),
  })
  .nullish();
const chunkShape = z.object({
  error: z.unknown().optional(),
  choices: z.array(z.object({ delta, message: delta, finish_reason: words, error: z.unknown().optional() })).nullish(),
  usage: usageShape,
  x_groq: z.object({ error: z.unknown().optional(), usage: usageShape }).nullish(),
  /** llama.cpp's addition. */
  timings: z.object({ prompt_ms: figure, cache_n: figure }).nullish(),
});

/** Puts one chunk of a chat completion into the reply. */
export function readChunk(data: string, reply: Reply, peer: Peer): Reading {
  if (data.startsWith("[DONE]")) return "last";
  const json = jsonOf(data);
  const chunk = shaped(Array.isArray(json) ? json[0] : json, chunkShape, peer);
  const choice = chunk.choices?.[0];
  const { content, reasoning_content, reasoning, refusal } = choice?.delta ?? choice?.message ?? {};
  reply.reasoning(reasoning_content || reasoning);
  for (const { text, thinking } of Array.isArray(content) ? content : [{ text: content }]) {
    reply.reasoning(thinking);
    reply.answer(text);
  }
  reply.used(usageOf(chunk));
  const error = chunk.error || choice?.error || chunk.x_groq?.error;
  if (error) throw statusError(peer, readComplaint({ error }));
  if (refusal) return new SeatError("refused", `${peer.name} declined to answer.`);
  return choice?.finish_reason ? readFinish(choice.finish_reason, reply, peer) : "more";
}

function usageOf({ usage: standard, x_groq, timings }: z.infer<typeof chunkShape>): Usage {
  const usage = standard ?? x_groq?.usage;
  const { prompt_tokens: input, completion_tokens: output, total_tokens: total } = usage ?? {};
  return {
    input,
    // Gemini and xAI bill thinking as output, but count it in the total alone.
    output: input && total ? Math.max(total - input, output ?? 0) : output,
    cached: usage?.prompt_cache_hit_tokens ?? usage?.prompt_tokens_details?.cached_tokens ?? timings?.cache_n,
    cache_written: usage?.prompt_tokens_details?.cache_write_tokens || undefined,
    prompt_ms: timings?.prompt_ms,
  };
}
