import { StringDecoder } from "node:string_decoder";
import { createParser } from "eventsource-parser";
import type { Dispatcher } from "undici";
import type { CallContext, SeatRequest } from "../../../clerk/ports/seat.js";
import { SeatError } from "../failure.js";
import type { Endpoint } from "../http/endpoint.js";
import { withRetries } from "../http/retry.js";
import { type Framing, lines } from "../lines.js";
import { type Reply, tooLarge, WIRE_LIMIT } from "../reply.js";

/** What one event means for the stream. After `whole`, or an answer's failure, its usage may still follow. */
export type Reading = "more" | "whole" | "last" | SeatError;

export interface StreamedCall {
  endpoint: Endpoint;
  url: string;
  headers: Record<string, string>;
  body: Record<string, unknown>;
  framing: "events" | "lines";
  /** Puts one event into the reply. Throws if the event is an error. */
  read(data: string): Reading;
}

/** Sends a prompt and reads the streamed reply. Nothing is sent again once any of the reply has come. */
export async function streamAnswer(call: StreamedCall, reply: Reply, context: CallContext): Promise<void> {
  const { endpoint, url, headers } = call;
  const refused = refusedFields.get(endpoint) ?? new Set();
  refusedFields.set(endpoint, refused);
  const attempt = async (): Promise<void> => {
    const body = without(refused, call.body);
    const response = await endpoint.send(url, { headers, body: JSON.stringify(body), signal: context.signal });
    try {
      await endpoint.accept(response);
    } catch (error) {
      const field = refusedIn(error, body);
      if (!field) throw error;
      refused.add(field);
      return attempt();
    }
    await readStream(response, call);
  };
  await withRetries(attempt, context, () => !reply.begun);
}

/** Fields that a seat can do without, and the words by which a server refuses each. */
const SPARE_FIELDS = {
  // GPT-5, at Azure too: "Unsupported parameter: 'max_tokens' … Use 'max_completion_tokens' instead."
  max_tokens: /use .?max_completion_tokens/i,
  stream_options: /stream_options/,
  cache_control: /cache_control/,
};
const refusedFields = new WeakMap<Endpoint, Set<string>>();

function refusedIn(error: unknown, body: Record<string, unknown>): string | undefined {
  const { status, said = "" } = (error instanceof SeatError && error.details.response) || {};
  if (status !== 400 && status !== 422) return undefined;
  return Object.entries(SPARE_FIELDS).find(([field, words]) => body[field] !== undefined && words.test(said))?.[0];
}

/** An option set to null takes a field out of the request too. A cap is never dropped, but sent by its other name. */
function without(refused: ReadonlySet<string>, body: Record<string, unknown>): Record<string, unknown> {
  const kept = Object.entries(body).filter(([field, value]) => value !== null && !refused.has(field));
  return { ...Object.fromEntries(kept), ...(refused.has("max_tokens") && { max_completion_tokens: body.max_tokens }) };
}

/** How long a finished stream may take to end, so that its connection can be used again. */
const LINGER_MS = 1000;

function readStream({ body, headers }: Dispatcher.ResponseData, call: StreamedCall): Promise<void> {
  const { name } = call.endpoint.peer;
  const type = String(headers["content-type"]);
  return new Promise((resolve, reject) => {
    let reading: Reading = "more";
    let failure: SeatError | undefined;
    const done = () => (failure ? reject(failure) : resolve());
    let linger: NodeJS.Timeout | undefined;
    const decoder = new StringDecoder();
    const framing = framingFor(call, type, (data) => {
      if (reading === "last") return;
      const next = call.read(data);
      if (next instanceof SeatError) failure ??= next;
      if (next !== "more") reading = next;
      if (next !== "last") return;
      linger = setTimeout(() => body.destroy(), LINGER_MS).unref();
      done();
    });
    const guarded = (step: () => void) => {
      try {
        step();
      } catch (error) {
        reject(error);
        body.destroy();
      }
    };
    const ended = () => {
      clearTimeout(linger);
      if (reading !== "more") done();
      else if (type.includes("html")) reject(new SeatError("misconfigured", `${name} sent a web page. Check the url.`));
      else reject(new SeatError("cut_off", `${name} ended its reply before it was complete. Try again.`));
    };
    body.on("data", (bytes: Buffer) => guarded(() => framing.feed(decoder.write(bytes))));
    body.on("error", ended);
    body.on("end", () => {
      guarded(() => framing.end());
      ended();
    });
  });
}

function framingFor(call: StreamedCall, type: string, onData: (data: string) => void): Framing {
  if (type.includes("html")) return { feed() {}, end() {} };
  if (call.framing === "lines") return lines(onData);
  if (type.includes("application/json")) return wholeBody(onData);
  const parser = createParser({
    maxBufferSize: WIRE_LIMIT,
    onEvent: ({ data }) => data && onData(data),
    onError(error) {
      if (error.type === "max-buffer-size-exceeded") throw tooLarge();
    },
  });
  return { feed: (text) => parser.feed(text), end() {} };
}

/** Some servers ignore `stream`, and some put an error in a plain body under status 200. */
function wholeBody(onData: (data: string) => void): Framing {
  let body = "";
  return {
    feed(text) {
      body += text;
      if (body.length > WIRE_LIMIT) throw tooLarge();
    },
    end: () => void (body.trim() && onData(body)),
  };
}

/** The tighter of the procedure's cap and the config's, plus room for reasoning. Nothing if neither sets one. */
export function capOf(
  request: SeatRequest,
  settings: { max_tokens?: number; reasoning_tokens?: number },
  usualRoom = 0,
): number | undefined {
  const cap = Math.min(request.maxTokens ?? Infinity, settings.max_tokens ?? Infinity);
  return cap === Infinity ? undefined : cap + (settings.reasoning_tokens ?? usualRoom);
}

/** Anthropic keeps a prompt for the next one to build on only when asked. The other providers do so unasked. */
export const PROMPT_CACHE = { cache_control: { type: "ephemeral" } };
