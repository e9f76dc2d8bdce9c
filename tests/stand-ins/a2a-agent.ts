// An agent served by the official A2A SDK, on loopback.
//
//   const agent = await startA2aAgent((prompt) => `You said: ${prompt}`);
//   const seat = { kind: "a2a", url: agent.url };
import { randomUUID } from "node:crypto";
import { AgentCard, Message, Task, TaskArtifactUpdateEvent, TaskStatusUpdateEvent } from "@a2a-js/sdk";
import {
  AgentEvent,
  type AgentExecutor,
  DefaultRequestHandler,
  InMemoryTaskStore,
  JsonRpcTransportHandler,
  ServerCallContext,
} from "@a2a-js/sdk/server";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { serveOnLoopback } from "./loopback.js";

export interface AgentReply {
  text?: string;
  /** Ports in their wire form, in place of `text`. */
  parts?: object[];
  /** Where the text goes. Default: an artifact. "message" is a reply with no task. */
  as?: "artifact" | "status" | "message";
  state?: "COMPLETED" | "FAILED" | "REJECTED" | "CANCELED" | "INPUT_REQUIRED" | "AUTH_REQUIRED";
}

/** A reply given as a promise leaves the task working until it settles. */
export type AgentScript =
  string | AgentReply | ((prompt: string) => string | AgentReply | Promise<string | AgentReply>);
export type A2aAgent = Awaited<ReturnType<typeof startA2aAgent>>;

export async function startA2aAgent(script: AgentScript = "The agent's answer.") {
  const app = new Hono();
  const served = await serveOnLoopback(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  const agent = Object.assign(served, {
    /** May be replaced at any time. */
    script,
    /** The address that the card gives for calls. */
    advertised: `${served.url}/rpc`,
    prompts: [] as string[],
    contexts: [] as string[],
    cancelled: [] as string[],
    /** Every JSON-RPC request. */
    requests: [] as { raw: string; headers: Record<string, string> }[],
  });

  const card = () => ({
    name: "Stand-in",
    description: "Answers as a test tells it to.",
    version: "1.0.0",
    capabilities: {},
    supportedInterfaces: [{ url: agent.advertised, protocolBinding: "JSONRPC", protocolVersion: "1.0" }],
  });
  const handler = new DefaultRequestHandler(AgentCard.fromJSON(card()), new InMemoryTaskStore(), executorFor(agent));
  const transport = new JsonRpcTransportHandler(handler);
  app.get("/.well-known/agent-card.json", (context) => context.json(card()));
  app.post("/rpc", async (context) => {
    const raw = await context.req.text();
    agent.requests.push({ raw, headers: context.req.header() });
    const requestedVersion = context.req.header("a2a-version");
    return context.json(await transport.handle(raw, new ServerCallContext({ requestedVersion })));
  });
  return agent;
}

function executorFor(
  agent: { script: AgentScript } & Record<"prompts" | "contexts" | "cancelled", string[]>,
): AgentExecutor {
  const status = (ids: object, state: string, message?: object) =>
    AgentEvent.statusUpdate(
      TaskStatusUpdateEvent.fromJSON({ ...ids, status: { state: `TASK_STATE_${state}`, message } }),
    );
  const messageOf = (reply: string | AgentReply) => {
    const parts = typeof reply === "string" ? [{ text: reply }] : (reply.parts ?? [{ text: reply.text ?? "" }]);
    return { messageId: randomUUID(), role: "ROLE_AGENT", parts };
  };
  const contextOf = new Map<string, string>();
  return {
    async execute({ userMessage, taskId, contextId }, bus) {
      const prompt = userMessage.parts.map(({ content }) => content?.value).join("");
      agent.prompts.push(prompt);
      agent.contexts.push(contextId);
      contextOf.set(taskId, contextId);
      const pending = typeof agent.script === "function" ? agent.script(prompt) : agent.script;
      if (typeof pending === "object" && "as" in pending && pending.as === "message") {
        bus.publish(AgentEvent.message(Message.fromJSON({ ...messageOf(pending), contextId })));
        return bus.finished();
      }
      bus.publish(AgentEvent.task(Task.fromJSON({ id: taskId, contextId, status: { state: "TASK_STATE_WORKING" } })));
      const reply = await pending;
      const { state = "COMPLETED", as = state === "COMPLETED" ? "artifact" : "status" } =
        typeof reply === "string" ? {} : reply;
      const message = messageOf(reply);
      if (as === "artifact") {
        const artifact = { artifactId: randomUUID(), parts: message.parts };
        bus.publish(AgentEvent.artifactUpdate(TaskArtifactUpdateEvent.fromJSON({ taskId, contextId, artifact })));
      }
      bus.publish(status({ taskId, contextId }, state, as === "artifact" ? undefined : message));
      bus.finished();
    },
    async cancelTask(taskId, bus) {
      agent.cancelled.push(taskId);
      bus.publish(status({ taskId, contextId: contextOf.get(taskId) }, "CANCELED"));
      bus.finished();
    },
  };
}
