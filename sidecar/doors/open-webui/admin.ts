import { z } from "zod";
import { messageOf, Refusal } from "../../../base/refusal.js";

const DEADLINE_MS = 60_000;

export interface WebuiAccess {
  /** Open WebUI's address. */
  url: string;
  /** An administrator's sign-in, or their API key. */
  login: { email: string; password: string } | { key: string };
}

/** Open WebUI's API, as an administrator. A route is a GET without a body and a POST with one. */
export interface Admin {
  /** What each call is signed with: the key that was given, or the token of this session. */
  token: string;
  expires?: Date;
  call<T>(route: string, answer: z.ZodType<T>, body?: object): Promise<T>;
  /** Undefined where Open WebUI has no such thing, which it says with 404 on some routes and 401 on others. */
  find<T>(route: string, answer: z.ZodType<T>): Promise<T | undefined>;
}

export const isApiKey = (token: string): boolean => token.startsWith("sk-");

export async function signIn({ url, login }: WebuiAccess): Promise<Admin> {
  const base = url.trim().replace(/\/+$/, "");
  let token = "key" in login ? login.key : undefined;

  async function send(route: string, body?: object): Promise<{ status: number; json: unknown }> {
    try {
      const response = await fetch(base + route, {
        method: body ? "POST" : "GET",
        headers: { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) },
        body: body && JSON.stringify(body),
        redirect: "error",
        signal: AbortSignal.timeout(DEADLINE_MS),
      });
      return { status: response.status, json: await response.json().catch(() => undefined) };
    } catch (error) {
      const cause = messageOf((error instanceof Error && error.cause) || error);
      throw new Refusal(
        "unavailable",
        `Open WebUI does not answer at ${base} (${cause}). Start it, or mend the address.`,
      );
    }
  }

  function read<T>(route: string, answer: z.ZodType<T>, { status, json }: { status: number; json: unknown }): T {
    const parsed = answer.safeParse(json);
    if (status === 200 && parsed.success) return parsed.data;
    const detail = z.object({ detail: z.string() }).safeParse(json).data?.detail;
    if (route.endsWith("/signin") && status === 400 && detail)
      throw new Refusal("invalid", `Open WebUI did not sign you in. ${detail}`);
    const why = detail ?? "That is not how Open WebUI answers: check the address.";
    throw new Refusal("invalid", `${base}${route} answered ${status}. ${why}`);
  }

  const admin: Pick<Admin, "call" | "find"> = {
    call: async (route, answer, body) => read(route, answer, await send(route, body)),
    async find(route, answer) {
      const response = await send(route);
      return response.status === 401 || response.status === 404 ? undefined : read(route, answer, response);
    },
  };

  // The route that describes an account takes a session alone, so a key is tried on one that is for administrators.
  if (token && isApiKey(token)) {
    await admin.call("/api/v1/functions/list", z.array(z.unknown()));
    return { ...admin, token };
  }
  const account = z.object({ role: z.string(), token: z.string().nullish(), expires_at: z.number().nullish() });
  const user = await (token
    ? admin.call("/api/v1/auths/", account)
    : admin.call("/api/v1/auths/signin", account, login));
  if (user.role !== "admin") {
    throw new Refusal("forbidden", "That account is not an administrator of Open WebUI. Sign in with one that is.");
  }
  token ??= user.token ?? undefined;
  return { ...admin, token: token ?? "", expires: user.expires_at ? new Date(user.expires_at * 1000) : undefined };
}
