import { randomUUID } from "node:crypto";
import type { Context } from "hono";
import { stream, streamSSE } from "hono/streaming";
import type { Reply } from "../../chat/message.js";

/** Well inside the time after which proxies and clients drop a silent connection. */
const KEEP_ALIVE_MS = 10_000;

export interface Completion {
  model: string;
  /** `onStatus` gets the progress as it grows. The signal ends the following, never the round. */
  answer(signal: AbortSignal, onStatus?: (news: string) => Promise<void>): Promise<Reply>;
  /** The body for an error that comes after the status has gone out. */
  failure(error: unknown): object;
}

const headOf = (model: string, object: string): object => ({
  id: `chatcmpl-${randomUUID()}`,
  object,
  created: Math.floor(Date.now() / 1000),
  model,
});

/** What the whole round has been billed so far. */
function usageOf({ view }: Reply): object {
  const sum = (key: "input" | "output"): number =>
    (view?.seats ?? []).reduce((total, { spent }) => total + spent[key], 0);
  return { prompt_tokens: sum("input"), completion_tokens: sum("output"), total_tokens: sum("input") + sum("output") };
}

/** Lets a program tell minutes from a preflight or a refusal without reading the text. */
const roundOf = ({ view }: Reply): object | null =>
  view ? { id: view.id, status: view.status, outcome: view.outcome } : null;

async function keepingAlive<T>(work: Promise<T>, beat: () => unknown): Promise<T> {
  const timer = setInterval(beat, KEEP_ALIVE_MS);
  return work.finally(() => clearInterval(timer));
}

/** A slow answer is led by blank lines, which JSON allows. */
export async function completeWhole(context: Context, { model, answer, failure }: Completion): Promise<Response> {
  const body = answer(context.req.raw.signal).then((reply) => ({
    ...headOf(model, "chat.completion"),
    choices: [
      {
        index: 0,
        message: { role: "assistant", content: reply.text, refusal: null },
        logprobs: null,
        finish_reason: "stop",
      },
    ],
    usage: usageOf(reply),
    round: roundOf(reply),
  }));
  let beat = (): unknown => undefined;
  const slow = new Promise<void>((resolve) => (beat = resolve));
  const kept = keepingAlive(body, () => beat());
  const early = await Promise.race([kept, slow]);
  if (early) return context.json(early);
  context.header("Content-Type", "application/json");
  return stream(context, async (out) => {
    beat = () => out.write("\n");
    await beat();
    await out.write(JSON.stringify(await kept.catch(failure)));
  });
}

/** Progress and drafts go out as reasoning, so that the content is the same as without streaming. */
export function completeStreaming(
  context: Context,
  { model, answer, failure }: Completion,
  withUsage: boolean,
): Response {
  const head = headOf(model, "chat.completion.chunk");
  return streamSSE(context, async (out) => {
    const gone = new AbortController();
    out.onAbort(() => gone.abort());
    const send = (data: object): Promise<void> => out.writeSSE({ data: JSON.stringify(data) });
    const chunk = (delta: object, finish: string | null = null): object => ({
      ...head,
      choices: [{ index: 0, delta, finish_reason: finish }],
    });
    await send(chunk({ role: "assistant", content: "" }));
    try {
      const answering = answer(gone.signal, (news) => send(chunk({ reasoning_content: news })));
      const reply = await keepingAlive(answering, () => out.write(": keep-alive\n\n"));
      await send(chunk({ content: reply.text }));
      await send({ ...chunk({}, "stop"), round: roundOf(reply) });
      if (withUsage) await send({ ...head, choices: [], usage: usageOf(reply) });
    } catch (error) {
      await send(failure(error));
    }
    await out.writeSSE({ data: "[DONE]" });
  });
}
