import { setTimeout as sleep } from "node:timers/promises";
import pTimeout from "p-timeout";
import type { ElementHandle, Page } from "playwright-core";
import { Refusal } from "../../../../base/refusal.js";
import type { Image } from "../../../clerk/ports/seat.js";
import { FROZEN } from "./call.js";
import * as inPage from "./in-page.js";
import { firstLine } from "./launch.js";
import { findNotice } from "./notices.js";
import type { Control, Site } from "./site-schema.js";

export interface View extends inPage.Sighting {
  /** What only the operator can get past. */
  obstacle?: "sign_in" | "challenge" | "choice";
}

const LIBRARY = Object.values(inPage).join("\n");
const POLL_MS = 200;
const RESPONSE_MS = 60_000;
const BLANK: View = {
  title: "",
  controls: [],
  attachments: 0,
  sent: [],
  answerHtml: "",
  unrendered: false,
  notices: [],
};

/** A page, read and worked through a site's description. Every method throws once the signal aborts. */
export class ChatPage {
  constructor(
    readonly page: Page,
    readonly site: Site,
    private readonly signal: AbortSignal,
  ) {}

  get patienceMs(): number {
    return this.site.patience_seconds * 1000;
  }

  async openNewChat(): Promise<void> {
    const [invalid] = (await this.run<string[]>("invalidSelectors")) ?? [];
    if (invalid)
      throw new Refusal(
        "invalid",
        `The description of ${this.site.name} holds a selector that is not valid CSS: ${invalid}`,
      );
    try {
      await this.page.goto(this.site.url, { waitUntil: "commit", timeout: RESPONSE_MS, signal: this.signal });
    } catch (error) {
      this.signal.throwIfAborted();
      const cause = /net::\w+|Timeout/.exec(firstLine(error))?.[0];
      // A redirect by the page itself also interrupts a navigation.
      if (cause === "net::ERR_ABORTED" || /interrupted by another navigation/.test(firstLine(error))) return;
      if (!cause) throw error;
      throw new Refusal("unavailable", `${new URL(this.site.url).host} did not load (${cause}). Check the connection.`);
    }
  }

  /** Pages at a sign-in address or on another site are not read at all. */
  async look(): Promise<View> {
    this.signal.throwIfAborted();
    const { origin, host, pathname, protocol } = new URL(this.page.url());
    const isAt = (addresses: string[]) => addresses.some((part) => `${host}${pathname}`.includes(part));
    if (isAt(this.site.addresses.challenge)) return { ...BLANK, obstacle: "challenge" };
    const elsewhere = protocol.startsWith("http") && origin !== new URL(this.site.url).origin;
    if (elsewhere || isAt(this.site.addresses.sign_in)) return { ...BLANK, obstacle: "sign_in" };

    const view = (await this.run<View>("sight")) ?? BLANK;
    if (view.controls.includes("signed_out")) return { ...view, obstacle: "sign_in" };
    if (view.controls.includes("choice")) return { ...view, obstacle: "choice" };
    return (await this.isChallenged(view)) ? { ...view, obstacle: "challenge" } : view;
  }

  /** The first view that meets the condition, or the last one when the time is up. */
  async until(condition: (view: View) => boolean, milliseconds: number): Promise<View> {
    const deadline = Date.now() + milliseconds;
    for (;;) {
      const view = await this.look();
      if (condition(view) || Date.now() >= deadline) return view;
      await this.pause();
    }
  }

  /** Waiting is done here and not in the page, whose timers slow down when its window is covered. */
  pause(): Promise<void> {
    return sleep(POLL_MS, undefined, { signal: this.signal });
  }

  /** False if the control is missing, or stays disabled or covered. */
  async click(control: Control, timeout = this.patienceMs): Promise<boolean> {
    return this.withControl(control, (element) => element.click({ timeout, signal: this.signal }));
  }

  /** Like `click`, but only finds out whether a click would land. */
  async canClick(control: Control, timeout: number): Promise<boolean> {
    return this.withControl(control, (element) => element.click({ timeout, signal: this.signal, trial: true }));
  }

  draft(): Promise<string | undefined> {
    return this.run("draft");
  }

  /**
   * Fills the editor, which must have the focus. Editors watch their own elements, so the text is written straight
   * there: typed lines would press Enter, a paste would become an attachment, and Chromium's `insertText` is slow on
   * long text and can reorder it. A spare last letter keeps an ending such as `code` from setting off an editor's
   * shortcut, and deleting it gives the page a real input event.
   */
  async write(text: string): Promise<void> {
    this.signal.throwIfAborted();
    await this.run("write", `${text}x`, this.site.literal_attribute ?? "");
    await this.press("Backspace");
  }

  paste(images: Image[]): Promise<void> {
    return this.run("paste", JSON.stringify(images));
  }

  async clearEditor(): Promise<void> {
    await this.press("ControlOrMeta+A");
    await this.press("Backspace");
  }

  /** Returns a way to ask whether anyone has pressed the site's Stop since. */
  async watchStop(): Promise<() => Promise<boolean>> {
    const stop = await this.wait(this.page.evaluateHandle<{ pressed: boolean }>(this.script("watchStop")));
    // A reload takes the watch with it.
    return () => this.wait(stop.evaluate(({ pressed }) => pressed).catch(() => false));
  }

  bringToFront(): Promise<void> {
    return this.wait(this.page.bringToFront());
  }

  async countSelectors(): Promise<inPage.SelectorCount[]> {
    return (await this.run<inPage.SelectorCount[]>("countSelectors")) ?? [];
  }

  /** Healthy pages load the challenge service too, so only a page that shows no chat can be a challenge. */
  private async isChallenged(view: View): Promise<boolean> {
    if (view.controls.includes("editor") || view.sent.length > 0 || view.answerHtml) return false;
    if (findNotice([view.title, ...view.notices], this.site.phrases.challenge)) return true;
    const frames = this.page
      .frames()
      .filter((frame) => this.site.addresses.challenge.some((part) => frame.url().includes(part)));
    const shown = frames.map((frame) =>
      frame
        .frameElement()
        .then((element) => element.isVisible())
        .catch(() => false),
    );
    return (await this.wait(Promise.all(shown))).includes(true);
  }

  private wait<Result>(work: Promise<Result>): Promise<Result> {
    return pTimeout(work, { milliseconds: RESPONSE_MS, message: FROZEN, signal: this.signal });
  }

  private press(key: string): Promise<void> {
    return this.wait(this.page.keyboard.press(key));
  }

  private async withControl(control: Control, act: (element: ElementHandle) => Promise<void>): Promise<boolean> {
    const handle = await this.wait(this.page.evaluateHandle(this.script("findControl", control)));
    const element = handle.asElement();
    if (!element) return false;
    try {
      await act(element);
      return true;
    } catch (error) {
      if (/Timeout|not attached/.test(firstLine(error))) return false;
      throw error;
    }
  }

  /** Undefined if the page was between two documents. */
  private run<Result>(name: keyof typeof inPage, ...rest: string[]): Promise<Result | undefined> {
    const result = this.page.evaluate<Result>(this.script(name, ...rest)).catch((error) => {
      if (/context was destroyed/.test(firstLine(error))) return undefined;
      throw error;
    });
    return this.wait(result);
  }

  private script(name: keyof typeof inPage, ...rest: string[]): string {
    const { controls, regions } = this.site;
    return `(() => { ${LIBRARY}\nreturn ${name}(...${JSON.stringify([{ controls, regions }, ...rest])}); })()`;
  }
}
