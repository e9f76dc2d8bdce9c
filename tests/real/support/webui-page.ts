import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import { vi } from "vitest";
import { findBrowser } from "../../../sidecar/adapters/seats/browser/find-browser.js";

const PATIENCE_MS = 180_000;

type Login = { email: string; password: string };

/** A Chromium that can reach nothing but loopback. */
export function launchBrowser(): Promise<Browser> {
  const executablePath = findBrowser();
  if (!executablePath) throw new Error("These tests need Chrome or Chromium.");
  return chromium.launch({
    executablePath,
    args: ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
}

/** One person at Open WebUI: their page, and its API with their token. */
export async function signInTo(browser: Browser, url: string, login: Login) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 1100 } });
  page.setDefaultTimeout(PATIENCE_MS);
  await page.goto(`${url}/auth`);
  await page.fill("#email", login.email);
  await page.fill("#password", login.password);
  await page.click("button[type=submit]");
  await page.waitForSelector("#chat-input");
  const token = await page.evaluate(() => localStorage.token);
  const replies = page.locator("#response-content-container");
  const button = (words: string) => page.getByRole("button", { name: `Follow up: ${words}`, exact: true }).last();

  const person = {
    page,
    replies,
    reply: replies.last(),
    status: page.locator(".status-description").last(),
    button,
    api: (route: string, body?: object) =>
      fetch(url + route, {
        method: body ? "POST" : "GET",
        headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
        body: body && JSON.stringify(body),
      }),
    async newChat(table: string) {
      await page.goto(`${url}/?model=round_table.${table}`);
      await page.waitForSelector("#chat-input");
      await page.locator("#model-selector-model-button").getByText("Round Table").waitFor();
    },
    /** Does what sends a message, and waits until its reply has begun. */
    async sending(action: () => Promise<unknown>) {
      // Open WebUI draws only the latest few messages, so their number tells nothing.
      const latest = () => replies.evaluateAll((all) => all.at(-1)?.closest("[id^=message-]")?.id);
      const before = await latest();
      await action();
      await vi.waitUntil(async () => (await latest()) !== before, PATIENCE_MS);
    },
    type: (text: string) =>
      person.sending(async () => {
        await page.fill("#chat-input", text);
        await page.click("#send-message-button");
      }),
    press: (words: string) => person.sending(() => button(words).click()),
    /** Sends an earlier message again in other words, which starts a branch of the chat. */
    async edit(old: string, text: string) {
      const message = page.locator(".user-message", { hasText: old });
      await message.hover();
      await message.getByLabel("Edit").click();
      await page.locator("textarea[id^=message-edit-]").fill(text);
      await page.click("#confirm-edit-message-button");
      await page.getByText("2/2").waitFor();
    },
    /** Waits until the latest reply holds the words and its turn is over. */
    async reads(words: string | RegExp) {
      await person.reply.getByText(words).first().waitFor();
      await page.getByRole("button", { name: "Stop", exact: true }).waitFor({ state: "hidden" });
      return person.reply.innerText();
    },
    async attach(name: string, mimeType: string, buffer: Buffer) {
      // A picture is only stored, and a document is read as well.
      const last = mimeType.startsWith("image/") ? /\/api\/v1\/files\/(\?|$)/ : /\/process\/status/;
      const processed = page.waitForResponse(last);
      await page.locator("input[type=file][multiple]").first().setInputFiles({ name, mimeType, buffer });
      await (await processed).finished();
    },
    openFold: (summary: string | RegExp) => person.reply.getByRole("button", { name: summary }).first().click(),
    async screenshot(name: string) {
      mkdirSync("test-output", { recursive: true });
      await page.screenshot({ path: join("test-output", `open-webui-${name}.png`), animations: "disabled" });
    },
  };
  return person;
}

export type Person = Awaited<ReturnType<typeof signInTo>>;
