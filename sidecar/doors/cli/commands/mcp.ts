import type { Command } from "commander";
import { homePath } from "../../../../base/paths.js";

async function serveMcp(): Promise<void> {
  const { serveOnStdio } = await import("../../mcp/server.js");
  const { openClient } = await import("../open-client.js");
  const home = homePath();
  await serveOnStdio(home, () => openClient(home, "mcp"));
}

export function register(program: Command): void {
  program.command("mcp").description("Serve MCP on standard input and output, for a coding agent").action(serveMcp);
}
