// A home with a stand-in table and a stand-in Telegram, opened as the sidecar opens it. It closes with the test.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import OpenAI from "openai";
import { onTestFinished, vi } from "vitest";
import { openServices } from "../../sidecar/app/services.js";
import { agent } from "../../sidecar/clerk/callers.js";
import { clientOf } from "../../sidecar/clerk/client.js";
import { loadConfig } from "../../sidecar/config/load.js";
import { createApp } from "../../sidecar/doors/http/app.js";
import type { Account } from "../../sidecar/doors/mcp/account.js";
import { AgentDoor } from "../../sidecar/doors/mcp/door.js";
import { mcpServer } from "../../sidecar/doors/mcp/server.js";
import { openTelegram } from "../../sidecar/doors/telegram/open.js";
import { serveOnLoopback } from "../stand-ins/loopback.js";
import type { Script } from "../stand-ins/model-server.js";
import { tableHome } from "../stand-ins/table.js";
import { BOT_TOKEN, startTelegram } from "../stand-ins/telegram.js";

const OWNER = 42;
const TOKEN = "the-token-of-this-sidecar";

interface Options {
  table?: object;
  seats?: object;
  config?: object;
  env?: Record<string, string>;
}

export async function homeWithDoors(
  script?: Script,
  { table = {}, seats = {}, config = {}, env: given = {} }: Options = {},
) {
  const telegram = await startTelegram();
  const settings = { telegram: { users: [OWNER], api_root: telegram.url }, ...config };
  const { home, server, close } = await tableHome(script, { table, seats, config: settings });
  const env = { TELEGRAM_BOT_TOKEN: BOT_TOKEN, ...given };
  const log: string[] = [];
  const open = async () => {
    const config = loadConfig(home);
    const services = openServices({ home, config, env, warn: (line) => log.push(line) });
    const listening = await openTelegram(services, env);
    return { services, app: createApp(services, { token: TOKEN }), stop: () => listening.stop().then(services.close) };
  };
  let running = await open();
  const http = await serveOnLoopback(
    getRequestListener((request) => running.app.fetch(request), { overrideGlobalObjects: false }),
  );
  onTestFinished(async () => {
    await running.stop();
    await Promise.all([http.close(), telegram.close(), close()]);
  });

  return {
    home,
    server,
    telegram,
    log,
    owner: telegram.user(OWNER),
    openai: new OpenAI({ baseURL: `${http.url}/v1`, apiKey: TOKEN, maxRetries: 0 }),
    get services() {
      return running.services;
    },
    async restart(meanwhile?: () => unknown) {
      await running.stop();
      await meanwhile?.();
      running = await open();
    },
    /** The official client, joined to the server in memory. */
    async mcp() {
      const door = new AgentDoor(home, async () => ({
        ...clientOf(running.services.clerk, agent("mcp")),
        close: async () => undefined,
      }));
      const [near, far] = InMemoryTransport.createLinkedPair();
      const client = new Client({ name: "test", version: "1" });
      await Promise.all([mcpServer(door).connect(far), client.connect(near)]);
      return toolsOf(client);
    },
    /** All that the home holds, except its config and the folders named. */
    stored: (...except: string[]) =>
      readdirSync(home, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile() && entry.name !== "roundtable.yaml")
        .map((entry) => join(entry.parentPath, entry.name))
        .filter((path) => !except.some((folder) => path.startsWith(join(home, folder))))
        .map((path) => readFileSync(path, "utf8"))
        .join("\n"),
  };
}

/** Calls a tool, and gives its result or throws its error. */
export function toolsOf(client: Client) {
  return async (
    name: string,
    input: Record<string, unknown> = {},
    onprogress?: (progress: { message?: string }) => void,
  ) => {
    const { isError, content, structuredContent } = await client.callTool({ name, arguments: input }, undefined, {
      onprogress,
    });
    if (isError) throw new Error((content as { text: string }[])[0]?.text);
    return structuredContent as Account & { rounds: Account[]; tables: object[] };
  };
}

/** A line of a script that waits until it is let go. */
export function held(words: string) {
  let release = () => {};
  const line = new Promise<string>((resolve) => {
    release = () => resolve(words);
  });
  return { line: () => line, release };
}

export const until = (check: () => unknown) => vi.waitFor(check, { timeout: 30_000, interval: 10 });
