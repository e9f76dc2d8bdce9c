// One loopback server that stands in for DeepSeek, OpenAI, Anthropic and Ollama. The path chooses the dialect.
//
//   const server = await startModelServer((call) => (call.model === "slow" ? { hang: true } : "SUPPORT A"));
//   const seat = server.seat("openai", "deepseek-flash"); // { kind, model, url }, ready for a config
//   server.next({ status: 429, retryAfter: 1 });          // for the next call only
//   server.calls[0].raw;                                  // the request's body, byte for byte
//   await server.close();
import { EventEmitter, once } from "node:events";
import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { serveOnLoopback } from "./loopback.js";
import { cacheUse } from "./model-cache.js";
import { type Dialect, type DialectName, dialects, type Ending, imagesIn, type WireMessage } from "./model-dialects.js";

export interface Received {
  method: string;
  path: string;
  headers: IncomingHttpHeaders;
  raw: string;
}

export interface Call extends Received {
  dialect: DialectName;
  body: Record<string, unknown>;
  /** Without the ":local" that an Ollama seat adds. */
  model: string;
  messages: { role: string; content: string }[];
  /** The last message. */
  prompt: string;
  /** The pictures of all messages, in order. Ollama is not told their types. */
  images: { media_type?: string; data: string }[];
  /** The JSON Schema that the reply is held to, if any. */
  schema?: Record<string, unknown>;
  /** What a reply that ran to its end was billed. */
  billed?: Ending["usage"];
  /** Resolves when the response has ended, or the caller has hung up. */
  closed: Promise<unknown>;
}

export interface Reply {
  text?: string;
  /** The answer, cut as given. */
  chunks?: string[];
  reasoning?: string;
  /** Tokens of thinking that are billed and not shown. If they fill the cap, no answer comes. */
  thinking?: number;
  /** "stop", "length", or a provider's own word. */
  finish?: string;
  usage?: Ending["usage"];
  /** Before the headers. To hold a reply until the test is ready, await a promise in the script instead. */
  delayMs?: number;
  chunkDelayMs?: number;
  /** After any text, never finish. */
  hang?: boolean;
  /** After any text, end the stream without its last event ("end"), or drop the connection (true). */
  closeEarly?: boolean | "end";
  /** Repeat the text until the caller hangs up. */
  endless?: boolean;
  /** With `status`, the error's message. Without, an error inside a 200 stream, after any text. */
  error?: string;
  status?: number;
  retryAfter?: number | string;
  headers?: Record<string, string>;
  /** The exact body, in place of the dialect's. Each item of a list is written by itself. */
  raw?: string | (string | Uint8Array)[];
}

export type Script = string | Reply | ((call: Call) => string | Reply | Promise<string | Reply>);
export type ModelServer = Awaited<ReturnType<typeof startModelServer>>;

const PATHS: [RegExp, DialectName][] = [
  [/\/chat\/completions(\?|$)/, "openai"],
  [/\/v1\/messages(\?|$)/, "anthropic"],
  [/\/api\/chat$/, "ollama"],
  [/\/responses$/, "responses"],
];

export async function startModelServer(script: Script = "An answer.") {
  const queued: Script[] = [];
  const arrivals = new EventEmitter().setMaxListeners(0);
  const served = await serveOnLoopback((request, response) => {
    handle(request, response).catch((error) => {
      // A script that throws is a mistake in the test, and must not pass for a provider's failure.
      if (!response.destroyed) throw error;
    });
  });
  const { url } = served;

  const server = Object.assign(served, {
    /** May be replaced at any time. */
    script,
    /** Whether prompts are cached by the providers' rules. */
    caches: false,
    /** Prompts only. */
    calls: [] as Call[],
    /** Everything, Ollama's look-ups included. */
    requests: [] as Received[],
    /** `models` adds to, or with null removes, a model's entry in /api/show. */
    ollama: { version: "0.24.0", models: {} as Record<string, Record<string, unknown> | null> },
    seat: <Kind extends "openai" | "anthropic" | "ollama">(kind: Kind, model = "stand-in") => ({
      kind,
      model,
      url: kind === "openai" ? `${url}/v1` : url,
    }),
    next: (...replies: Script[]) => void queued.push(...replies),
    callsTo: (model: string): Call[] => server.calls.filter((call) => call.model === model),
    async waitForCalls(count: number): Promise<Call[]> {
      const signal = AbortSignal.timeout(45_000);
      while (server.calls.length < count) await once(arrivals, "call", { signal });
      return server.calls;
    },
  });

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const closed = new Promise((resolve) => response.once("close", resolve));
    const raw = (await buffer(request)).toString();
    const received = { method: request.method ?? "", path: request.url ?? "", headers: request.headers, raw };
    server.requests.push(received);
    const dialect = PATHS.find(([pattern]) => pattern.test(received.path))?.[1];
    if (!dialect || request.method !== "POST") return lookUp(received, server.ollama, response);
    const call = callOf(received, dialect, closed);
    const entry = dialect === "ollama" ? server.ollama.models[call.model] : undefined;
    if (entry === null || (entry?.remote_host && call.model !== call.body.model)) return notFound(call.model, response);
    server.calls.push(call);
    arrivals.emit("call");
    const cache = server.caches ? cacheUse(call, server.calls.slice(0, -1)) : {};
    const chosen = refusalOf(call) ?? queued.shift() ?? server.script;
    const reply = typeof chosen === "function" ? await chosen(call) : chosen;
    await send(typeof reply === "string" ? { text: reply } : reply, call, cache, response);
  }

  return server;
}

function callOf(received: Received, dialect: DialectName, closed: Promise<unknown>): Call {
  const body = JSON.parse(received.raw);
  const listed: WireMessage[] = body.messages ?? body.input;
  const messages = listed.map(({ role, content = "" }) => ({
    role,
    content: typeof content === "string" ? content : (content ?? []).flatMap((part) => part.text ?? []).join(""),
  }));
  const model = body.model.replace(/:local$/, "");
  const schema = body.format ?? body.response_format?.json_schema?.schema;
  const prompt = messages.at(-1)?.content ?? "";
  return { ...received, dialect, body, model, messages, prompt, images: listed.flatMap(imagesIn), schema, closed };
}

/** What a strict server refuses before its model sees anything. */
function refusalOf({ messages, model, body }: Call): Reply | undefined {
  if (messages.some(({ content }) => /\p{Cs}/u.test(content))) {
    return { status: 400, error: "The request body is not valid JSON: no low surrogate in string" };
  }
  if (!model.startsWith("gpt-5") || body.max_tokens === undefined) return undefined;
  const error =
    "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.";
  return { status: 400, error };
}

function json(response: ServerResponse, status: number, body: unknown, headers: object = {}): void {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}

function notFound(model: string, response: ServerResponse): void {
  json(response, 404, { error: `model '${model}' not found` });
}

function lookUp({ path, raw }: Received, ollama: ModelServer["ollama"], response: ServerResponse): void {
  if (path === "/api/version") {
    json(response, 200, { version: ollama.version });
  } else if (path === "/api/show") {
    const { model } = JSON.parse(raw);
    const model_info = { "general.architecture": "llama", "llama.context_length": 131_072 };
    if (ollama.models[model] === null) notFound(model, response);
    else json(response, 200, { capabilities: ["completion"], model_info, ...ollama.models[model] });
  } else {
    response.writeHead(404, { "content-type": "text/plain" }).end("404 page not found");
  }
}

async function send(reply: Reply, call: Call, cache: object, response: ServerResponse): Promise<void> {
  const dialect = dialects[call.dialect](call.model);
  const headers = { ...(reply.retryAfter !== undefined && { "retry-after": `${reply.retryAfter}` }), ...reply.headers };
  if (reply.delayMs) await sleep(reply.delayMs, undefined, { ref: false });
  if (reply.status && reply.raw === undefined) {
    return json(response, reply.status, dialect.errorBody(reply.error ?? "The stand-in failed as told."), headers);
  }
  response.writeHead(reply.status ?? 200, { "content-type": dialect.contentType, ...headers });
  const paced = reply.chunkDelayMs || reply.endless || reply.closeEarly || reply.raw !== undefined;
  for (const piece of reply.raw === undefined ? pieces(reply, dialect, call, cache) : [reply.raw].flat()) {
    if (response.destroyed) return;
    if (paced) await Promise.race([new Promise((resolve) => response.write(piece, resolve)), call.closed]);
    else response.write(piece);
    if (reply.chunkDelayMs) await sleep(reply.chunkDelayMs);
  }
  if (reply.closeEarly === true) response.socket?.end();
  else if (!reply.hang) response.end();
}

function* pieces(reply: Reply, dialect: Dialect, call: Call, cache: object): Generator<string> {
  const cap = Number(call.body.max_tokens ?? call.body.max_completion_tokens ?? Infinity);
  const thinking = Math.min(reply.thinking ?? 0, cap);
  const chunks = thinking === cap ? [] : (reply.chunks ?? (reply.text ? [reply.text] : []));
  const text = chunks.join("");
  yield dialect.begin();
  if (reply.reasoning) yield dialect.reasoning(reply.reasoning);
  do {
    for (const chunk of chunks) yield dialect.answer(chunk);
  } while (reply.endless && text);
  if (reply.error) yield dialect.errorInStream(reply.error);
  if (reply.error || reply.hang || reply.closeEarly) return;
  const prompt = call.messages.reduce((length, { content }) => length + content.length, 0);
  const usage = reply.usage ?? { input: Math.ceil(prompt / 4), output: Math.ceil(text.length / 4), thinking, ...cache };
  call.billed = usage;
  yield dialect.end({ text, finish: thinking === cap ? "length" : (reply.finish ?? "stop"), usage });
}
