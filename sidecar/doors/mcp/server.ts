import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { RequestHandlerExtra } from "@modelcontextprotocol/sdk/shared/protocol.js";
import {
  type CallToolResult,
  ListToolsRequestSchema,
  type ServerNotification,
  type ServerRequest,
} from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { shippedVersion } from "../../../base/paths.js";
import { messageOf } from "../../../base/refusal.js";
import { askedToEnd } from "../../../base/signals.js";
import { statusLine } from "../../chat/live.js";
import type { ClosableClient } from "../../clerk/client.js";
import type { RoundView } from "../../present/view.js";
import { withoutHome } from "../../present/without-home.js";
import { AgentDoor } from "./door.js";
import { TOOLS, type Tool } from "./tools.js";

type Extra = RequestHandlerExtra<ServerRequest, ServerNotification>;

const REPEAT_MS = 10_000;
const INSTRUCTIONS =
  "Round Table puts one question to several models and reports where they agree and where they do not. Use convene, " +
  'then confirm; or consult_mentor for one model\'s advice. Every result says under "next" what can be done now.';

export function mcpServer(door: AgentDoor): McpServer {
  const version = shippedVersion();
  const server = new McpServer({ name: "round-table", title: "Round Table", version }, { instructions: INSTRUCTIONS });
  for (const [name, tool] of Object.entries(TOOLS)) {
    server.registerTool(name, { inputSchema: tool.input, outputSchema: tool.output }, (input, extra) =>
      run(tool, input, door, extra),
    );
  }
  // The SDK's own list stamps each schema as draft-07, which some hosts refuse.
  server.server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: Object.entries(TOOLS).map(listed) }));
  return server;
}

function listed([name, { description, input, output, effect }]: [string, Tool]): object {
  const annotations = { readOnlyHint: effect === "reads", destructiveHint: false, openWorldHint: effect === "calls" };
  return {
    name,
    description,
    inputSchema: jsonSchema(input, "input"),
    outputSchema: jsonSchema(output, "output"),
    annotations,
  };
}

/** JSON Schema 2020-12, which is what MCP takes a schema with no stamp to be. Older hosts refuse that stamp in turn. */
function jsonSchema(schema: z.ZodType, io: "input" | "output"): object {
  const { $schema: _, ...unstamped } = z.toJSONSchema(schema, { io });
  return unstamped;
}

async function run(tool: Tool, input: unknown, door: AgentDoor, extra: Extra): Promise<CallToolResult> {
  const follow = (id: string, seconds: number, after?: number): Promise<RoundView> =>
    door.follow(id, { seconds, after, signal: extra.signal, onChange: progressTo(extra, door.home) });
  try {
    const result = await tool.run(input, { door, follow });
    return { structuredContent: result, content: [{ type: "text", text: JSON.stringify(result) }] };
  } catch (error) {
    return { isError: true, content: [{ type: "text", text: withoutHome(messageOf(error), door.home) }] };
  }
}

/** An unchanged line is sent again now and then, because a client may reset its timeout on each. */
function progressTo({ _meta, sendNotification }: Extra, home: string): (view: RoundView) => void {
  const progressToken = _meta?.progressToken;
  let last = { progress: 0, message: "", at: 0 };
  return (view) => {
    const message = view.status === "running" ? withoutHome(statusLine(view), home) : "Waiting for the operator";
    if (progressToken === undefined || (message === last.message && Date.now() - last.at < REPEAT_MS)) return;
    last = { progress: last.progress + 1, message, at: Date.now() };
    const params = { progressToken, progress: last.progress, message };
    // A client that has gone ends the session by itself.
    sendNotification({ method: "notifications/progress", params }).catch(() => undefined);
  };
}

/** Resolves once the client has gone. A round that runs in this process is then left to be resumed. */
export async function serveOnStdio(home: string, openClient: () => Promise<ClosableClient>): Promise<void> {
  const door = new AgentDoor(home, openClient);
  const server = mcpServer(door);
  const gone = new Promise((resolve) => {
    process.stdin.once("end", resolve);
    process.stdout.on("error", resolve);
    void askedToEnd().then(resolve);
  });
  await server.connect(new StdioServerTransport());
  await gone;
  await server.close();
  await door.close();
}
