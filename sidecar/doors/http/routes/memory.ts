import { z } from "zod";
import { LIMITS } from "../../../../base/limits.js";
import { redactionNotice } from "../../../../base/redaction/redact.js";
import { Refusal } from "../../../../base/refusal.js";
import { IF_HELD } from "../../../../tokenspace/types.js";
import type { Services } from "../../../app/services.js";
import { type Route, route } from "../route.js";
import { holdersSchema } from "./rounds.js";

const passage = z.looseObject({ text: z.string(), source: z.string() });

const operatorOnly = (operation: Route): Route => ({
  ...operation,
  handle(asked) {
    if (asked.caller.audience === "public") throw new Refusal("forbidden", "Memory is the operator's.");
    return operation.handle(asked);
  },
});

export const memoryRoutes = ({ clerk, memory, redactor }: Services): Route[] =>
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
      query: z.object({ q: z.string().max(500).optional().describe("Only the sources that hold these words") }),
      gives: z.object({ sources: z.array(z.looseObject({ source: z.string(), words: z.string() })) }),
      handle: async ({ query }) => ({ sources: await memory.list(query.q) }),
    }),
    route({
      method: "get",
      path: "/api/memory/text",
      summary: "A source's whole text. To edit it, remember the new text with if_held: replace",
      query: z.object({ source: z.string().min(1) }),
      gives: passage,
      handle: async ({ query: { source } }) => ({ source, text: await memory.read(source) }),
    }),
    route({
      method: "post",
      path: "/api/memory",
      summary: "Remember a text",
      body: z.strictObject({
        text: z.string().trim().min(1).max(LIMITS.fileBytes, "is over the limit of 50 MB"),
        source: z.string().trim().min(1).max(1000),
        if_held: z.enum(IF_HELD).optional().describe("What to do if the source holds another text. Left out, add"),
      }),
      gives: z.looseObject({ source: z.string() }),
      async handle({ body }) {
        const { text, count } = redactor.redact(body.text);
        const change = await memory.remember(text, body.source, body.if_held);
        return count > 0 ? { ...change, notice: redactionNotice(count, `"${body.source}"`) } : change;
      },
    }),
    route({
      method: "delete",
      path: "/api/memory",
      summary: "Forget a source. The answer names the rounds that recalled it, whose records still hold it",
      query: z.object({ source: z.string().min(1) }),
      gives: holdersSchema.extend({ forgotten: z.int() }),
      async handle({ query, caller }) {
        const sources = await memory.sourcesOf(query.source);
        return { forgotten: await memory.forget(query.source), ...(await clerk.recalling(sources, caller)) };
      },
    }),
  ].map(operatorOnly);
