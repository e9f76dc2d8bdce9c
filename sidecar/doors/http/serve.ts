import { randomUUID } from "node:crypto";
import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { createAdaptorServer } from "@hono/node-server";
import { pino } from "pino";
import { ensureHome } from "../../../base/paths.js";
import { messageOf, Refusal } from "../../../base/refusal.js";
import { openServices, type Services } from "../../app/services.js";
import { readJoined } from "../../config/keys.js";
import { loadConfig } from "../../config/load.js";
import { keepPickerCurrent } from "../open-webui/picker.js";
import { openTelegram } from "../telegram/open.js";
import { DEFAULT_PORT, type HomeLock, lockHome } from "./address.js";
import { type AppOptions, createApp } from "./app.js";
import { burstOf } from "./burst.js";
import { mentorToken, readToken } from "./token.js";

const LOOK_MS = 1000;

export interface ServeOptions {
  home: string;
  /** 0 takes any free port. */
  port?: number;
  host?: string;
  allowedHosts?: readonly string[];
  webui?: AppOptions["webui"];
}

export interface Sidecar {
  url: string;
  token: string;
  services: Services;
  stop(): Promise<void>;
}

/**
 * Starts the sidecar, by default where the joined Open WebUI looks for it. The caller starts the private Ollama, if the
 * config has one.
 */
export async function serve(options: ServeOptions): Promise<Sidecar> {
  const lock = await lockHome(ensureHome(options.home));
  return listen(options, lock).catch(async (error: unknown) => {
    await lock.release();
    throw error;
  });
}

async function listen(options: ServeOptions, lock: HomeLock): Promise<Sidecar> {
  const joined = readJoined(options.home);
  const {
    home,
    port = joined?.port ?? DEFAULT_PORT,
    host = joined?.host ?? "127.0.0.1",
    allowedHosts,
    webui,
  } = options;
  const config = loadConfig(home);
  const token = readToken(home);
  const log = pino({ base: undefined }, process.stderr);
  const secrets = [token, mentorToken(token)];
  const services = openServices({
    home,
    config,
    secrets,
    warn: (message) => log.warn(message),
  });
  const instance = randomUUID();
  const listensOnLoopback = host === "localhost" || host === "::1" || host.startsWith("127.");
  const ownHost = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host.includes(":") ? `[${host}]` : host;
  const url = (): string => `http://${ownHost}:${(server.address() as AddressInfo).port}`;
  const app = createApp(services, {
    token,
    instance,
    url,
    allowedHosts: [
      host,
      ...(allowedHosts ?? []),
      ...(joined?.sidecar_url ? [new URL(joined.sidecar_url).hostname] : []),
    ],
    listensOnLoopback,
    webui: webui ?? (() => joined?.url),
  });
  const server = createAdaptorServer({
    fetch: (request) => burst()?.then(() => app.fetch(request)) ?? app.fetch(request),
  }) as Server;
  const burst = burstOf(server);

  await once(server.listen({ port, host, backlog: 2048 }), "listening").catch((error: unknown) => {
    throw new Refusal(
      "unavailable",
      `The sidecar cannot listen on ${host}:${port} (${messageOf(error)}). Choose another with --port.`,
    );
  });
  try {
    lock.publish({ url: url(), instance, token });
  } catch (error) {
    server.close();
    throw error;
  }
  keepPickerCurrent(services);
  const listening = await openTelegram(services);
  // A round reads the file for itself. This is for Telegram, the picker and the log, which no request may wake.
  const looking = setInterval(() => services.liveConfig.refresh(), LOOK_MS).unref();
  services.clerk
    .recover()
    .catch((error: unknown) => services.warn(`Waiting rounds could not be found: ${messageOf(error)}`));

  return {
    url: url(),
    token,
    services,
    async stop() {
      clearInterval(looking);
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await listening.stop();
      await Promise.all([services.close(), closed]);
      await lock.release();
    },
  };
}
