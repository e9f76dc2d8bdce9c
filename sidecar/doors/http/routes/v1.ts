import { type Context, Hono } from "hono";
import { isRefusal, messageOf, Refusal } from "../../../../base/refusal.js";
import { validate } from "../../../../base/validate.js";
import type { Services } from "../../../app/services.js";
import { Conversation } from "../../../chat/conversation.js";
import { agent } from "../../../clerk/callers.js";
import { tableNameOf, tableOf } from "../../../clerk/seating.js";
import { plainMarkup } from "../../../present/markup.js";
import type { RoundView } from "../../../present/view.js";
import { withoutHome } from "../../../present/without-home.js";
import { type Completion, completeStreaming, completeWhole } from "../../openai-api/completion.js";
import { placeOf } from "../../openai-api/history.js";
import { Progress } from "../../openai-api/progress.js";
import { completionSchema, contentOf, type Entry } from "../../openai-api/request.js";
import { jsonBody } from "../route.js";

const READER = { caller: agent("v1"), style: { markup: plainMarkup, brief: true }, readsFooter: true };

/** The tables as models, for any OpenAI-compatible client. */
export function v1Routes(services: Services): Hono {
  const conversation = new Conversation(services);
  const created = Math.floor(Date.now() / 1000);
  const modelOf = (id: string): object => ({
    id,
    object: "model",
    created,
    owned_by: "round-table",
    name: tableNameOf(services.config, id),
  });

  return new Hono()
    .get("/models", (context) =>
      context.json({ object: "list", data: Object.keys(services.config.tables).map(modelOf) }),
    )
    .get("/models/:id", (context) => context.json(modelOf(tableOf(services.config, context.req.param("id")).key)))
    .post("/chat/completions", async (context) => {
      const { model, messages, stream, stream_options: options } = validate(completionSchema, await jsonBody(context));
      const answer = await answerTo(model, messages, context, services, conversation);
      const completion = { model, answer, failure: (error: unknown) => failureOf(error, services).body };
      return stream
        ? completeStreaming(context, completion, options?.include_usage ?? false)
        : completeWhole(context, completion);
    })
    .onError((error, context) => {
      const { body, status } = failureOf(error, services);
      return context.json(body, status);
    });
}

async function answerTo(
  model: string,
  messages: readonly Entry[],
  context: Context,
  services: Services,
  conversation: Conversation,
): Promise<Completion["answer"]> {
  const { problem } = services.liveConfig;
  const { key: table, auto_confirm: confirming } = tableOf(
    services.config,
    model,
    problem && services.redactor.redact(problem).text,
  );
  const history = messages.filter(({ role }) => role === "user" || role === "assistant");
  const last = history.at(-1);
  if (last?.role !== "user") throw new Refusal("invalid", "messages: must end with a message from the user");
  const content = await contentOf(last);
  const { ids, cameTo } = await placeOf(services, {
    history,
    table,
    caller: READER.caller,
    secret: context.req.header("Authorization") ?? "",
    idempotencyKey: context.req.header("Idempotency-Key"),
  });
  const message = { ...ids, ...content, table, confirmed: confirming.includes("v1") };

  return async (signal, onStatus) => {
    const progress = new Progress();
    const onChange = async (view: RoundView): Promise<void> => {
      await cameTo?.(view.id);
      const news = withoutHome(progress.since(view), services.home);
      if (news) await onStatus?.(news);
    };
    const reply = await conversation.answer(message, READER, { signal, onChange });
    if (reply.view) await cameTo?.(reply.view.id);
    return { ...reply, text: withoutHome(reply.text, services.home) };
  };
}

/** In OpenAI's shape. All that can be missing before the conversation takes over is the model. */
function failureOf(error: unknown, services: Services): { status: 400 | 404 | 413 | 500; body: object } {
  const message = withoutHome(services.redactor.redact(messageOf(error)).text, services.home);
  const shaped = (type: string, code: string): object => ({ error: { message, type, param: null, code } });
  if (!isRefusal(error)) {
    services.warn(`A request to /v1 failed: ${error instanceof Error ? error.name : "unknown error"}`);
    return { status: 500, body: shaped("server_error", "internal") };
  }
  if (error.code === "not_found") return { status: 404, body: shaped("invalid_request_error", "model_not_found") };
  return { status: error.code === "too_large" ? 413 : 400, body: shaped("invalid_request_error", error.code) };
}
