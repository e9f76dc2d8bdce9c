import { isIP } from "node:net";
import type { Context, MiddlewareHandler } from "hono";
import { HTTPException } from "hono/http-exception";
import { Refusal } from "../../../base/refusal.js";
import { agent, type Caller, OPERATOR } from "../../clerk/callers.js";
import { mentorToken, sameSecret } from "./token.js";

/** With the token, this header makes a request count as the named agent's: public view, no memory. */
export const AGENT_HEADER = "X-Roundtable-Agent";

const OWN_NAMES = ["localhost", "host.docker.internal", "host.containers.internal"];

/** Keeps out other web pages: by Origin, and by Host, since a page can point a name of its own at this machine. */
export function sameOriginOnly(allowedHosts: readonly string[], listensOnLoopback: boolean): MiddlewareHandler {
  const names = [...OWN_NAMES, ...allowedHosts.map((name) => name.toLowerCase())];
  return async (context, next) => {
    const host = (context.req.header("Host") ?? new URL(context.req.url).host).toLowerCase();
    const name = host.replace(/:\d+$/, "").replace(/^\[|\]$/g, "");
    const isOwnAddress = isIP(name) !== 0 && (!listensOnLoopback || name === "::1" || name.startsWith("127."));
    if (!isOwnAddress && !names.includes(name)) {
      throw new Refusal(
        "forbidden",
        "The sidecar does not answer to that host name. Start it with --allow-host NAME to add one.",
      );
    }
    const origin = context.req.header("Origin")?.toLowerCase();
    if (origin !== undefined && origin !== `http://${host}` && origin !== `https://${host}`) {
      throw new Refusal("forbidden", "A page from another origin may not use the sidecar.");
    }
    await next();
  };
}

export function tokenRequired(token: string, isSignedIn: (context: Context) => boolean): MiddlewareHandler {
  const forMentor = mentorToken(token);
  return async (context, next) => {
    const given = /^Bearer +(.+)$/i.exec(context.req.header("Authorization") ?? "")?.[1] ?? "";
    const consults = /^\/api\/mentor(?:\/|$)/.test(context.req.path) && sameSecret(given, forMentor);
    if (!sameSecret(given, token) && !consults && !isSignedIn(context)) {
      const message =
        'Send the token as "Authorization: Bearer TOKEN" ("roundtable token" prints it). In a browser, run "roundtable cockpit".';
      throw new HTTPException(401, { message });
    }
    await next();
  };
}

/** Whoever holds the token is the operator, and may ask to be treated as less. */
export function callerOf(context: Context): Caller {
  const name = context.req.header(AGENT_HEADER);
  if (name) return agent(name.slice(0, 100));
  return context.req.query("audience") === "public" ? { ...OPERATOR, audience: "public" } : OPERATOR;
}
