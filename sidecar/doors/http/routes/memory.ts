import { z } from "zod";
import { LIMITS } from "../../../../base/limits.js";
import { Refusal } from "../../../../base/refusal.js";
import type { Services } from "../../../app/services.js";
import { type Route, route } from "../route.js";

const passage = z.looseObject({ text: z.string(), source: z.string() });

const operatorOnly = (operation: Route): Route => ({
  ...operation,
  handle(asked) {
    if (asked.caller.audience === "public") throw new Refusal("forbidden", "Memory is the operator's.");
    return operation.handle(asked);
  },
});

export const memoryRoutes = ({ memory, redactor }: Services): Route[] =>
  [
    route({
      method: "get",
      path: "/api/memory/search",
      summary: "Search the chair's memory",
      query: z.object({ q: z.string(), limit: z.coerce.number().int().optional() }),
      gives: z.object({ hits: z.array(passage) }),
      handle: async ({ query }) => ({ hits: await memory.search(query.q, { limit: query.limit }) }),
    }),
    route({
      method: "get",
      path: "/api/memory",
      summary: "What the memory holds, by source",
      gives: z.object({ sources: z.array(passage.pick({ source: true })) }),
      handle: async () => ({ sources: await memory.list() }),
    }),
    route({
      method: "post",
      path: "/api/memory",
      summary: "Remember a text",
      body: z.strictObject({
        text: z.string().trim().min(1).max(LIMITS.fileBytes, "is over the limit of 50 MB"),
        source: z.string().trim().min(1).max(1000),
      }),
      gives: z.looseObject({}),
      handle: ({ body }) => memory.remember(redactor.redact(body.text).text, body.source),
    }),
    route({
      method: "delete",
      path: "/api/memory",
      summary: "Forget a source",
      query: z.object({ source: z.string().min(1) }),
      gives: z.object({ forgotten: z.int() }),
      handle: async ({ query }) => ({ forgotten: await memory.forget(query.source) }),
    }),
  ].map(operatorOnly);
