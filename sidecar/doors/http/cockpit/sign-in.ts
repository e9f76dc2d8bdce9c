import { createHmac, randomBytes } from "node:crypto";
import type { Context } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import { readToken, sameSecret } from "../token.js";

const LINK_MS = 10 * 60_000;
const COOKIE_SECONDS = 30 * 24 * 60 * 60;
const MOST_LINKS = 100;
const FORMAT = "1";

/** One-time codes, and the cookie that each is good for. A cookie outlives a restart, but not a change of token. */
export class SignIn {
  private readonly codes = new Map<string, number>();
  private token?: string;

  constructor(private readonly home: string) {}

  newCode(): string {
    const code = randomBytes(24).toString("base64url");
    const [oldest] = this.codes.set(code, Date.now() + LINK_MS).keys();
    if (oldest && this.codes.size > MOST_LINKS) this.codes.delete(oldest);
    return code;
  }

  /** Spends the code, and sets the cookie if it was good. */
  exchange(context: Context, code: string): void {
    const expires = this.codes.get(code) ?? 0;
    this.codes.delete(code);
    if (expires < Date.now()) return;
    const options = { httpOnly: true, sameSite: "Strict", path: "/", maxAge: COOKIE_SECONDS } as const;
    setCookie(context, this.cookieName(), this.cookieUntil(Date.now() + COOKIE_SECONDS * 1000), options);
  }

  admits(context: Context): boolean {
    // A page on another port is the same site, so its images and scripts would carry even a strict cookie.
    const asker = context.req.header("Sec-Fetch-Site") ?? "none";
    if (!context.req.header("Cookie") || (asker !== "none" && asker !== "same-origin")) return false;
    const cookie = getCookie(context, this.cookieName()) ?? "";
    const expires = Number(cookie.split(".")[1]);
    return expires > Date.now() && sameSecret(cookie, this.cookieUntil(expires));
  }

  /** Cookies do not tell ports apart, so each home's has a name of its own. */
  private cookieName(): string {
    return `roundtable_${this.sign("name").slice(0, 8)}`;
  }

  private cookieUntil(expires: number): string {
    return `${FORMAT}.${expires}.${this.sign(String(expires))}`;
  }

  private sign(words: string): string {
    this.token ??= readToken(this.home);
    return createHmac("sha256", this.token).update(`cockpit ${words}`).digest("hex");
  }
}
