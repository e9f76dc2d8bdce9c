import { StringDecoder } from "node:string_decoder";
import { OpenApiGeneratorV31, type RouteConfig } from "@asteasolutions/zod-to-openapi";
import type { Context, Hono } from "hono";
import { z } from "zod";
import { Refusal } from "../../../base/refusal.js";
import { validate } from "../../../base/validate.js";
import type { Caller } from "../../clerk/callers.js";
import { callerOf } from "./access.js";

export interface Asked<Body, Query> {
  /** The `:id` in the path. */
  id: string;
  body: Body;
  query: Query;
  caller: Caller;
  context: Context;
}

/** One operation of the JSON API. The same schemas check a request and describe it in the OpenAPI document. */
export interface Route<Body = unknown, Query = unknown> {
  method: "get" | "post" | "delete";
  path: string;
  summary: string;
  body?: z.ZodType<Body>;
  query?: z.ZodType<Query> & { shape: z.ZodRawShape };
  /** The shape of the answer, or the media type of one that is not JSON. */
  gives: z.ZodType | string;
  /** Gives a Response, or a value to send as JSON. */
  handle(asked: Asked<Body, Query>): Promise<object> | object;
}

export const route = <Body, Query>(operation: Route<Body, Query>): Route => operation;

export async function jsonBody(context: Context): Promise<unknown> {
  // Decoded as it comes, so that a large file's bytes are never held beside its text.
  const decoder = new StringDecoder();
  let text = "";
  for await (const bytes of context.req.raw.body ?? []) text += decoder.write(bytes);
  text += decoder.end();
  try {
    return JSON.parse(text.replace(/^\uFEFF/, "") || "{}");
  } catch {
    throw new Refusal("invalid", "The body is not JSON. Send one JSON object, in UTF-8.");
  }
}

export function mount(app: Hono, routes: readonly Route[]): void {
  for (const { method, path, body, query, handle } of routes) {
    app[method](path, async (context) => {
      const answer = await handle({
        id: context.req.param("id") ?? "",
        body: body && validate(body, await jsonBody(context)),
        query: query && validate(query, context.req.query()),
        caller: callerOf(context),
        context,
      });
      return answer instanceof Response ? answer : context.json(answer);
    });
  }
}

const json = (schema: z.ZodType) => ({ "application/json": { schema } });

const errorSchema = z.object({ error: z.object({ code: z.string(), message: z.string() }) });

function described({ method, path, summary, body, query, gives }: Route): RouteConfig {
  return {
    method,
    path: path.replace(":id", "{id}"),
    summary,
    request: {
      params: path.includes(":id") ? z.object({ id: z.string() }) : undefined,
      query: query && z.object(query.shape),
      body: body && { required: true, content: json(body) },
    },
    responses: {
      200: { description: "Done", content: typeof gives === "string" ? { [gives]: {} } : json(gives) },
      default: { description: "Refused, with the cause and the mend", content: json(errorSchema) },
    },
  };
}

export function openApi(routes: readonly Route[]): object {
  return new OpenApiGeneratorV31([
    {
      type: "component",
      componentType: "securitySchemes",
      name: "token",
      component: { type: "http", scheme: "bearer" },
    },
    ...routes.map((route) => ({ type: "route" as const, route: described(route) })),
  ]).generateDocument({ openapi: "3.1.0", info: { title: "Round Table", version: "1" }, security: [{ token: [] }] });
}
