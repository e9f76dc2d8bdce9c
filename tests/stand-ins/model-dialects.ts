// How each provider frames a streamed reply. The shapes follow the providers' own documentation and SDKs.

export type DialectName = "openai" | "anthropic" | "ollama" | "responses";

export interface Ending {
  text: string;
  /** "stop", "length", or a provider's own word. */
  finish: string;
  /** `cached` and `written` are parts of the input. `thinking` is output that Gemini and xAI count in the total alone. */
  usage: { input: number; output: number; cached?: number; written?: number; thinking?: number };
}

export interface Dialect {
  contentType: string;
  begin(): string;
  reasoning(delta: string): string;
  answer(delta: string): string;
  end(ending: Ending): string;
  errorInStream(message: string): string;
  errorBody(message: string): unknown;
}

const data = (value: unknown) => `data: ${JSON.stringify(value)}\n\n`;
export const namedEvent = (type: string, fields: object = {}) => `event: ${type}\n${data({ type, ...fields })}`;

function openai(model: string): Dialect {
  const head = { id: "chatcmpl-1", object: "chat.completion.chunk", created: 1_760_000_000, model };
  const chunk = (delta: object, finish_reason: string | null = null) =>
    data({ ...head, choices: [{ index: 0, delta, finish_reason }] });
  return {
    contentType: "text/event-stream",
    begin: () => `: keep-alive\n\n${chunk({ role: "assistant", content: null })}`,
    reasoning: (delta) => chunk({ content: null, reasoning_content: delta }),
    answer: (delta) => chunk({ content: delta }),
    end({ finish, usage: { input, output, cached, thinking = 0 } }) {
      const total_tokens = input + output + thinking;
      const usage = { prompt_tokens: input, completion_tokens: output, total_tokens, prompt_cache_hit_tokens: cached };
      return `${chunk({}, finish)}${data({ ...head, choices: [], usage })}data: [DONE]\n\n`;
    },
    errorInStream: (message) => data({ ...head, error: { message }, choices: [{ delta: {}, finish_reason: "error" }] }),
    errorBody: (message) => ({ error: { message, type: "error", code: null } }),
  };
}

function anthropic(model: string): Dialect {
  let index = -1;
  let open: string | undefined;
  const close = () => (open ? namedEvent("content_block_stop", { index }) : "");
  const block = (type: "text" | "thinking", delta: string) => {
    let start = "";
    if (open !== type) {
      start = close() + namedEvent("content_block_start", { index: ++index, content_block: { type, [type]: "" } });
      open = type;
    }
    return start + namedEvent("content_block_delta", { index, delta: { type: `${type}_delta`, [type]: delta } });
  };
  const message = { id: "msg_1", type: "message", role: "assistant", model, content: [], stop_reason: null };
  const reasons: Record<string, string> = { stop: "end_turn", length: "max_tokens" };
  return {
    contentType: "text/event-stream",
    begin: () =>
      namedEvent("message_start", { message: { ...message, usage: { input_tokens: 1, output_tokens: 1 } } }) +
      namedEvent("ping"),
    reasoning: (delta) => block("thinking", delta),
    answer: (delta) => block("text", delta),
    end({ finish, usage: { input, output, cached, written, thinking = 0 } }) {
      const usage = {
        input_tokens: input - (cached ?? 0) - (written ?? 0),
        output_tokens: output + thinking,
        cache_read_input_tokens: cached,
        cache_creation_input_tokens: written,
      };
      const delta = { stop_reason: reasons[finish] ?? finish };
      return close() + namedEvent("message_delta", { delta, usage }) + namedEvent("message_stop");
    },
    errorInStream: (text) => namedEvent("error", { error: { type: "api_error", message: text } }),
    errorBody: (text) => ({ type: "error", error: { type: "api_error", message: text } }),
  };
}

function ollama(model: string): Dialect {
  const line = (message: object, rest: object = { done: false }) =>
    `${JSON.stringify({ model, created_at: "2026-01-01T00:00:00Z", message: { role: "assistant", content: "", ...message }, ...rest })}\n`;
  return {
    contentType: "application/x-ndjson",
    begin: () => "",
    reasoning: (thinking) => line({ thinking }),
    answer: (content) => line({ content }),
    end: ({ finish, usage }) =>
      line(
        {},
        {
          done: true,
          done_reason: finish,
          prompt_eval_count: usage.input,
          prompt_eval_duration: 7_000_000,
          eval_count: usage.output,
        },
      ),
    errorInStream: (error) => `${JSON.stringify({ error })}\n`,
    errorBody: (error) => ({ error }),
  };
}

/** OpenAI's Responses API, as far as Codex needs it. */
function responses(): Dialect {
  return {
    contentType: "text/event-stream",
    begin: () => namedEvent("response.created", { response: { id: "resp_1" } }),
    reasoning: (text) =>
      namedEvent("response.output_item.done", {
        item: { type: "reasoning", id: "rs_1", summary: [{ type: "summary_text", text }] },
      }),
    answer: () => "",
    end({ text, usage: { input, output } }) {
      const item = { type: "message", id: "msg_1", role: "assistant", content: [{ type: "output_text", text }] };
      const usage = { input_tokens: input, output_tokens: output, total_tokens: input + output };
      return (
        namedEvent("response.output_item.done", { item }) +
        namedEvent("response.completed", { response: { id: "resp_1", usage } })
      );
    },
    errorInStream: (message) => namedEvent("response.failed", { response: { id: "resp_1", error: { message } } }),
    errorBody: (message) => ({ error: { message } }),
  };
}

export const dialects: Record<DialectName, (model: string) => Dialect> = { openai, anthropic, ollama, responses };

interface WirePart {
  type?: string;
  text?: string;
  /** Anthropic's. */
  source?: { media_type: string; data: string };
  /** An object for chat completions, a string for the Responses API. */
  image_url?: { url: string } | string;
}

export interface WireMessage {
  role: string;
  content?: string | WirePart[];
  /** Ollama's. */
  images?: string[];
}

export function imagesIn({ content, images = [] }: WireMessage): { media_type?: string; data: string }[] {
  const inParts = (Array.isArray(content) ? content : []).flatMap(({ source, image_url }) => {
    if (source) return [{ media_type: source.media_type, data: source.data }];
    const address = typeof image_url === "string" ? image_url : image_url?.url;
    const [, media_type, data] = /^data:(.+?);base64,(.*)$/.exec(address ?? "") ?? [];
    return data ? [{ media_type, data }] : [];
  });
  return [...inParts, ...images.map((data) => ({ data }))];
}
