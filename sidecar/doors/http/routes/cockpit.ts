import { type Context, Hono } from "hono";
import { streamSSE } from "hono/streaming";
import { z } from "zod";
import { Refusal } from "../../../../base/refusal.js";
import { validate } from "../../../../base/validate.js";
import { readDocumentBytes } from "../../../adapters/documents/read.js";
import type { Services } from "../../../app/services.js";
import { EXPORT_FORMATS } from "../../../present/export.js";
import { callerOf } from "../access.js";
import { isChatOperator } from "../cockpit/chat-operator.js";
import { EDITOR_HEADER } from "../cockpit/editor-key.js";
import { exportAside } from "../cockpit/export.js";
import { framesOf } from "../cockpit/frames.js";
import { showMonitors } from "../cockpit/monitors.js";
import { POLICY, pageFile, SHELL } from "../cockpit/shell.js";
import { SignIn } from "../cockpit/sign-in.js";

const KEEP_ALIVE_MS = 15_000;

const exportQuery = z.object({ format: z.enum(EXPORT_FORMATS).default("md") });
const documentQuery = z.object({ name: z.string().min(1).max(300) });

export interface Cockpit {
  /** Mounted before the token check: the empty page, and the exchange of a one-time link for the cookie. */
  entrance: Hono;
  /** Mounted behind it. These serve the page alone, and are no part of the API. */
  routes: Hono;
  isSignedIn(context: Context): boolean;
  mayEdit(context: Context): boolean;
}

function entranceOf(signIn: SignIn, isOperator: (context: Context) => Promise<boolean>): Hono {
  const entrance = new Hono();
  entrance.use(async (context, next) => {
    await next();
    const { headers } = context.res;
    headers.set("Content-Security-Policy", POLICY);
    headers.set("Cross-Origin-Resource-Policy", "same-origin");
    headers.set("Referrer-Policy", "same-origin");
    headers.set("X-Content-Type-Options", "nosniff");
    // A browser's cache would be a plain copy of a round, even of one in the vault.
    if (!headers.has("Cache-Control")) headers.set("Cache-Control", "no-store");
  });
  entrance.get("/", async (context) => {
    const isNew = !signIn.holdsCookie(context) && (await isOperator(context));
    if (isNew) signIn.admitForADay(context);
    return context.html(SHELL, isNew || signIn.admits(context) ? 200 : 401);
  });
  entrance.get("/cockpit/enter", (context) => {
    signIn.exchange(context, context.req.query("code") ?? "");
    return context.redirect("/", 303);
  });
  return entrance;
}

async function frameStream({ clerk }: Services, id: string, context: Context): Promise<Response> {
  const gone = new AbortController();
  const frames = framesOf(clerk.watch(id, callerOf(context), gone.signal));
  // The first frame is awaited here, so that a refusal still gets its own status.
  let next = await frames.next();
  return streamSSE(context, async (stream) => {
    stream.onAbort(() => gone.abort());
    const keepAlive = setInterval(() => void stream.write(": keep-alive\n\n"), KEEP_ALIVE_MS).unref();
    try {
      for (; !next.done; next = await frames.next()) await stream.writeSSE({ data: JSON.stringify(next.value) });
    } finally {
      clearInterval(keepAlive);
    }
  });
}

export function createCockpit(services: Services, url: () => string, webui?: () => string | undefined): Cockpit {
  const signIn = new SignIn(services.home);
  const linkTo = (page: string, proof?: string): string =>
    `${url()}/cockpit/enter?code=${signIn.newCode(proof)}${page}`;
  showMonitors(services, linkTo);
  const routes = new Hono().basePath("/cockpit");

  routes.post("/links", (context) => {
    if (callerOf(context).audience === "public") throw new Refusal("forbidden", "The cockpit is the operator's.");
    return context.json({ link: linkTo("", context.req.header(EDITOR_HEADER)) });
  });
  routes.get("/files/:name", (context) => pageFile(context.req.param("name")));
  routes.get("/rounds/:id/frames", (context) => frameStream(services, context.req.param("id"), context));
  routes.get("/rounds/:id/export", async (context) => {
    const { format } = validate(exportQuery, context.req.query());
    const view = await services.clerk.view(context.req.param("id"), callerOf(context));
    const name = `round-${view.id}${view.audience === "public" ? "-public" : ""}.${format}`;
    return context.body(await exportAside({ view, make: format }), 200, {
      "Content-Type": `text/${format === "md" ? "markdown" : "html"}; charset=utf-8`,
      "Content-Disposition": `attachment; filename="${name}"`,
    });
  });
  routes.get("/rounds/:id/export/changes", async (context) => {
    const view = await services.clerk.view(context.req.param("id"), { ...callerOf(context), audience: "public" });
    return context.body(await exportAside({ view, make: "changes" }), 200, { "Content-Type": "application/json" });
  });
  routes.post("/documents", async (context) => {
    const { name } = validate(documentQuery, context.req.query());
    return context.json(await readDocumentBytes(name, new Uint8Array(await context.req.arrayBuffer())));
  });
  return {
    entrance: entranceOf(signIn, (context) => isChatOperator(context, webui?.(), services.config)),
    routes,
    isSignedIn: (context) => signIn.admits(context),
    mayEdit: (context) => signIn.mayEdit(context),
  };
}
