import { isIP } from "node:net";
import { type Context, Hono } from "hono";
import { streamSSE } from "hono/streaming";
import { messageOf, Refusal } from "../../../../base/refusal.js";
import { validate } from "../../../../base/validate.js";
import type { Services } from "../../../app/services.js";
import { Conversation } from "../../../chat/conversation.js";
import type { Reader } from "../../../chat/message.js";
import { webuiMarkup } from "../../open-webui/markup.js";
import { pickerModels } from "../../open-webui/models.js";
import { callerOfUser, messageOfTurn, type PipeRequest, pipeRequestSchema } from "../../open-webui/request.js";
import { SearchWanted } from "../../open-webui/sources.js";
import { type PipeEvent, streamReply } from "../../open-webui/stream-reply.js";
import { callerOf } from "../access.js";
import { jsonBody } from "../route.js";

/** The wire of pipe/round_table.py. */
export function chatRoutes(services: Services, webui?: () => string | undefined): Hono {
  const conversation = new Conversation(services);

  async function read(context: Context): Promise<{ turn: PipeRequest; reader: Reader }> {
    if (callerOf(context).role !== "operator") throw new Refusal("forbidden", "These routes are for Open WebUI alone.");
    const turn = validate(pipeRequestSchema, await jsonBody(context));
    const caller = callerOfUser(turn.user, services.config);
    const pageOf = (round: string): string => `${browserOrigin(context, webui?.())}/#/rounds/${round}`;
    return {
      turn,
      reader: {
        caller,
        style: { markup: webuiMarkup, pageOf: caller.role === "operator" ? pageOf : undefined },
        readsFooter: !turn.chat || turn.parent === undefined,
      },
    };
  }

  return new Hono()
    .get("/models", (context) => context.json({ models: pickerModels(services.config) }))
    .post("/turns", async (context) => {
      const { turn, reader } = await read(context);
      return streamSSE(context, async (stream) => {
        const gone = new AbortController();
        stream.onAbort(() => gone.abort());
        const send = (event: PipeEvent): Promise<void> => stream.writeSSE({ data: JSON.stringify(event) });
        await streamReply(conversation, turn, reader, { send, signal: gone.signal }).catch((error: unknown) => {
          if (error instanceof SearchWanted) return send({ type: "search", query: error.query });
          services.warn(`A chat turn failed: ${error instanceof Error ? error.name : "unknown error"}`);
          const text = webuiMarkup.foreign(`Round Table failed: ${services.redactor.redact(messageOf(error)).text}`);
          return send({ type: "reply", text, status: "Round Table failed", follow_ups: ["status"] });
        });
      });
    })
    .post("/stop", async (context) => {
      const { turn, reader } = await read(context);
      const { text, status } = await conversation.stop(messageOfTurn(turn), reader);
      return context.json({ text, status });
    });
}

/**
 * A container's name for the sidecar means nothing to the browser, which reaches the same port on loopback. It must
 * do so under Open WebUI's own name for loopback, or it brings no sign-in.
 */
function browserOrigin(context: Context, webui: string | undefined): string {
  const url = new URL(context.req.url);
  if (isIP(url.hostname.replace(/^\[|\]$/g, "")) === 0) url.hostname = "127.0.0.1";
  if (url.hostname === "127.0.0.1" && webui && new URL(webui).hostname === "localhost") url.hostname = "localhost";
  return url.origin;
}
