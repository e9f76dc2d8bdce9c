// The routes of @elizaos/server 1.7.2 that a seat uses, with the shapes that the real server gives.
import { randomUUID } from "node:crypto";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { serveOnLoopback } from "./loopback.js";

const SERVER_ID = "00000000-0000-0000-0000-000000000000";

export async function startElizaos(token?: string) {
  const app = new Hono().basePath("/api");
  const served = await serveOnLoopback(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  const server = Object.assign(served, {
    agents: [{ id: randomUUID(), name: "Merlin", status: "active" }],
    response: { text: "An answer.", thought: "Hmm.", actions: ["REPLY"] } as object | undefined,
    /** Each open channel's participants. */
    channels: new Map<string, string[]>(),
    messages: [] as { channel: string; author: string; agent?: string; content: string }[],
  });
  app.use(async (context, next) =>
    context.req.header("x-api-key") === token ? next() : context.json({ error: "API key required" }, 401),
  );
  app.get("/agents", (context) => context.json({ success: true, data: { agents: server.agents } }));
  app.get("/messaging/message-server/current", (context) =>
    context.json({ success: true, data: { messageServerId: SERVER_ID } }),
  );
  app.post("/messaging/channels", async (context) => {
    const { message_server_id, participantCentralUserIds } = await context.req.json();
    if (message_server_id !== SERVER_ID) return context.json({ success: false, error: "Forbidden" }, 403);
    const id = randomUUID();
    server.channels.set(id, participantCentralUserIds);
    return context.json({ success: true, data: { id } }, 201);
  });
  app.post("/messaging/channels/:id/messages", async (context) => {
    const { author_id: author, content, transport } = await context.req.json();
    const channel = context.req.param("id");
    const agent = server.channels.get(channel)?.find((participant) => participant !== author);
    server.messages.push({ channel, author, agent, content });
    const agentResponse = transport === "http" ? server.response : undefined;
    return context.json({ success: true, userMessage: { content }, agentResponse }, 201);
  });
  app.delete("/messaging/channels/:id", (context) => {
    server.channels.delete(context.req.param("id"));
    return context.body(null, 204);
  });
  return server;
}
