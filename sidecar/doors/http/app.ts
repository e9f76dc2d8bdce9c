import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { isRefusal, Refusal, type RefusalCode } from "../../../base/refusal.js";
import type { Services } from "../../app/services.js";
import { sameOriginOnly, tokenRequired } from "./access.js";
import { mount, openApi } from "./route.js";
import { chatRoutes } from "./routes/chat.js";
import { createCockpit } from "./routes/cockpit.js";
import { memoryRoutes } from "./routes/memory.js";
import { mentorRoutes } from "./routes/mentor.js";
import { commandRoutes, readingRoutes } from "./routes/rounds.js";
import { settingsRoutes } from "./routes/settings.js";
import { statsRoutes } from "./routes/stats.js";
import { tableRoutes } from "./routes/tables.js";
import { v1Routes } from "./routes/v1.js";

/** Room for a file at its own limit, written as JSON. */
const BODY_BYTES = 64 * 1024 * 1024;

const STATUS: Record<RefusalCode, ContentfulStatusCode> = {
  invalid: 400,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  locked: 423,
  unavailable: 503,
};

export interface AppOptions {
  token: string;
  /** Tells this sidecar from whatever else may later listen on its port. */
  instance?: string;
  url?: () => string;
  allowedHosts?: readonly string[];
  listensOnLoopback?: boolean;
  /** The address of the Open WebUI that runs beside the sidecar. Its operators may open the cockpit. */
  webui?: () => string | undefined;
}

export function createApp(services: Services, options: AppOptions): Hono {
  const { token, instance, url = () => "http://localhost", allowedHosts = [], listensOnLoopback = true } = options;
  const cockpit = createCockpit(services, url, options.webui);
  const routes = [tableRoutes, commandRoutes, readingRoutes, mentorRoutes, memoryRoutes, statsRoutes].flatMap((group) =>
    group(services),
  );
  const app = new Hono();

  app.use(sameOriginOnly(allowedHosts, listensOnLoopback));
  app.get("/health", (context) => context.json({ status: "ok", instance }));
  app.route("/", cockpit.entrance);
  app.use(tokenRequired(token, cockpit.isSignedIn));
  app.use(
    bodyLimit({
      maxSize: BODY_BYTES,
      onError() {
        throw new Refusal(
          "too_large",
          "The request is over the limit of 64 MB. A file may be 50 MB, and an agenda 1 MB.",
        );
      },
    }),
  );
  mount(app, routes);
  app.get("/api/openapi.json", (context) => context.json(openApi(routes)));
  app.route("/api/chat", chatRoutes(services, options.webui));
  app.route("/v1", v1Routes(services));
  app.route("/cockpit/settings", settingsRoutes(services, { mayEdit: cockpit.mayEdit, url, token }));
  app.route("/", cockpit.routes);

  const refuse = (context: Context, status: ContentfulStatusCode, code: string, message: string): Response =>
    context.json({ error: { code, message: services.redactor.redact(message).text } }, status);
  app.notFound((context) => refuse(context, 404, "not_found", "There is no such route. /api/openapi.json lists them."));
  app.onError((error, context) => {
    if (isRefusal(error)) return refuse(context, STATUS[error.code], error.code, error.message);
    if (error instanceof HTTPException)
      return refuse(context, error.status, error.status === 401 ? "unauthorized" : "invalid", error.message);
    // An error's message can quote what it failed on, so the log gets only where it happened.
    const frames = error.stack?.split("\n").filter((line) => line.startsWith("    at ")) ?? [];
    services.warn([`${context.req.method} ${context.req.path} failed: ${error.name}`, ...frames].join("\n"));
    return refuse(context, 500, "internal", `Round Table failed: ${error.message}`);
  });
  return app;
}
