// The providers' prompt caches, by their documented rules. A token is four characters.
import type { Call } from "./model-server.js";

const SHORTEST_TOKENS = 1024;
const STEP_TOKENS = 128;

const tokensOf = (messages: Call["messages"]) =>
  Math.ceil(messages.reduce((length, { content }) => length + content.length, 0) / 4);
const joined = ({ messages }: Call) => messages.map(({ role, content }) => `${role}\n${content}\n`).join("");

/** How much of a call's input is read from the cache that `earlier` calls filled, and how much is written to it. */
export function cacheUse(call: Call, earlier: Call[]): { cached: number; written?: number } {
  const sameModel = earlier.filter(({ model }) => model === call.model);
  return call.dialect === "anthropic" ? onRequest(call, sameModel) : automatic(call, sameModel);
}

/** The block of the first message that asks to be cached, if it is long enough. */
function markedStart({ body }: Call): string | undefined {
  const [{ content }] = body.messages as [{ content: string | { text: string; cache_control?: object }[] }];
  const text = typeof content === "string" ? undefined : content.find((block) => block.cache_control)?.text;
  return text && text.length / 4 >= SHORTEST_TOKENS ? text : undefined;
}

/** Anthropic stores a whole prompt that asks for it, and a marked block. It serves them to a prompt that begins so. */
function onRequest(call: Call, earlier: Call[]) {
  const isKept = ({ body, messages }: Call) => body.cache_control && tokensOf(messages) >= SHORTEST_TOKENS;
  if (!isKept(call)) return { cached: 0 };
  const served = earlier
    .filter(isKept)
    .filter(({ messages }) => JSON.stringify(messages) === JSON.stringify(call.messages.slice(0, messages.length)));
  const start = markedStart(call);
  const block = start && earlier.some((before) => markedStart(before) === start) ? Math.floor(start.length / 4) : 0;
  const cached = Math.max(block, ...served.map(({ messages }) => tokensOf(messages)));
  return { cached, written: tokensOf(call.messages) - cached };
}

/** OpenAI serves the longest beginning that it has seen, in whole steps. */
function automatic(call: Call, earlier: Call[]) {
  const text = joined(call);
  const shared = earlier.map(joined).map((before) => {
    let length = 0;
    while (length < text.length && text[length] === before[length]) length++;
    return Math.min(length / 4, tokensOf(call.messages));
  });
  const cached = Math.floor(Math.max(0, ...shared) / STEP_TOKENS) * STEP_TOKENS;
  return { cached: cached >= SHORTEST_TOKENS ? cached : 0 };
}
