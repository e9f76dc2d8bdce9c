import type { Context } from "hono";
import { getCookie } from "hono/cookie";
import { z } from "zod";
import { under } from "../../../adapters/programs/network.js";
import type { Config } from "../../../config/schema.js";
import { callerOfUser } from "../../open-webui/request.js";

const ANSWER_MS = 5000;
const userSchema = z.object({ id: z.string(), email: z.string(), role: z.enum(["admin", "user"]) });

/**
 * Whether a browser that opens the page is signed in to the Open WebUI beside this sidecar as an operator. A link in a
 * chat is stored, shared and read by other models, so it can hold no secret. But cookies do not tell ports apart: on
 * the same host the browser brings Open WebUI's own, and Open WebUI says whose it is.
 */
export async function isChatOperator(context: Context, webui: string | undefined, config: Config): Promise<boolean> {
  const token = getCookie(context, "token");
  if (!webui || !token || context.req.header("Sec-Fetch-Dest") !== "document") return false;
  // On another host the cookie is not Open WebUI's, and is not sent there.
  if (new URL(webui).hostname !== new URL(context.req.url).hostname) return false;
  const user = await fetch(under(webui, "/api/v1/auths/"), {
    headers: { Authorization: `Bearer ${token}` },
    redirect: "error",
    signal: AbortSignal.timeout(ANSWER_MS),
  })
    .then(async (response) => userSchema.parse(await response.json()))
    .catch(() => undefined);
  return user !== undefined && callerOfUser(user, config).role === "operator";
}
