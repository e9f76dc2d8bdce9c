import { createHmac, randomBytes } from "node:crypto";
import type { Context } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import { readToken, sameSecret } from "../token.js";
import { editorKey } from "./editor-key.js";

const LINK_MS = 10 * 60_000;
const DAY_SECONDS = 24 * 60 * 60;
const COOKIE_SECONDS = 30 * DAY_SECONDS;
const MOST_LINKS = 100;
/** A cookie begins with one of these. Whoever holds the token could make a reader's, but not an editor's. */
const READER = "1";
const EDITOR = "2";

/** One-time codes, and the cookie that each is good for. A cookie outlives a restart, but not a change of token. */
export class SignIn {
  private readonly codes = new Map<string, { expires: number; grade: string }>();
  private token?: string;

  constructor(private readonly home: string) {}

  /** With the editor's key, the code is good for editing the settings too. */
  newCode(proof?: string): string {
    const grade = proof && sameSecret(proof, editorKey(this.home)) ? EDITOR : READER;
    const code = randomBytes(24).toString("base64url");
    const [oldest] = this.codes.set(code, { expires: Date.now() + LINK_MS, grade }).keys();
    if (oldest && this.codes.size > MOST_LINKS) this.codes.delete(oldest);
    return code;
  }

  /** Spends the code, and sets the cookie if it was good. */
  exchange(context: Context, code: string): void {
    const { expires = 0, grade = READER } = this.codes.get(code) ?? {};
    this.codes.delete(code);
    if (expires < Date.now() || (grade === READER && this.mayEdit(context))) return;
    this.giveCookie(context, grade, COOKIE_SECONDS);
  }

  /** For someone whom another program vouches for: they cannot edit, and are soon asked again. */
  admitForADay(context: Context): void {
    this.giveCookie(context, READER, DAY_SECONDS);
  }

  admits(context: Context): boolean {
    // A page on another port is the same site, so its images and scripts would carry even a strict cookie.
    const asker = context.req.header("Sec-Fetch-Site") ?? "none";
    return (asker === "none" || asker === "same-origin") && this.holdsCookie(context);
  }

  holdsCookie(context: Context): boolean {
    if (!context.req.header("Cookie")) return false;
    const cookie = getCookie(context, this.cookieName()) ?? "";
    const [grade = "", until] = cookie.split(".");
    return Number(until) > Date.now() && sameSecret(cookie, this.cookieUntil(Number(until), grade));
  }

  mayEdit(context: Context): boolean {
    return this.admits(context) && (getCookie(context, this.cookieName()) ?? "").startsWith(`${EDITOR}.`);
  }

  private giveCookie(context: Context, grade: string, maxAge: number): void {
    const options = { httpOnly: true, sameSite: "Strict", path: "/", maxAge } as const;
    setCookie(context, this.cookieName(), this.cookieUntil(Date.now() + maxAge * 1000, grade), options);
  }

  /** Cookies do not tell ports apart, so each home's has a name of its own. */
  private cookieName(): string {
    return `roundtable_${this.sign("name").slice(0, 8)}`;
  }

  private cookieUntil(expires: number, grade: string): string {
    if (grade === EDITOR) return `${EDITOR}.${expires}.${this.sign(`${expires} ${editorKey(this.home)}`)}`;
    return `${READER}.${expires}.${this.sign(String(expires))}`;
  }

  private sign(words: string): string {
    this.token ??= readToken(this.home);
    return createHmac("sha256", this.token).update(`cockpit ${words}`).digest("hex");
  }
}
