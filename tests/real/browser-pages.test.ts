import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { checkSite } from "../../sidecar/adapters/seats/browser/check-site.js";
import type { LayoutName } from "../stand-ins/chat-site/layouts.js";
import type { Step } from "../stand-ins/chat-site/scenario.js";
import { ChatSite, type Scenario } from "../stand-ins/chat-site/server.js";
import { PICTURE } from "../stand-ins/seat-harness.js";
import { type Desktop, eventually, seatAt, startDesktop } from "./browser-support.js";

const LAYOUTS: LayoutName[] = ["shell", "classic", "claude", "gemini"];
const IMPATIENT = { patience_seconds: 3 };

const RICH_ANSWER = `## Findings

SUPPORT A, C: use **bold**, *emphasis*, \`inline_code\`, snake_case, [A], 2 * 3 and [a link](https://example.com/a).

\`\`\`python
def area(r):
    # <b> & \`ticks\`

\treturn 3.14 * r ** 2
\`\`\`

| Name | Price |
| :--- | ---: |
| a \\| b | $x_1$ |
| 茶 🍵 | **5** |

1. First
   - nested
2. Second

Energy is $E = mc^2$, and:

$$
\\int_0^1 x^2 \\, dx = \\frac{1}{3}
$$

> Something went wrong. Usage limit reached. Too many requests.`;

const PASSAGE = `# Heading with *marks* and _more_

\`\`\`js
if (a < b && c) {
\treturn "<p>&amp;</p>";${"  "}
}
\`\`\`


- 👩‍👩‍👧‍👦 family, 🇯🇵 flag, 𝒳 astral, e\u0301 combined, שלום
    漢字と仮名、한국어。  Two  spaces.
${"A long line of ordinary prose goes on for a while. ".repeat(6)}
`;
const LONG_PROMPT = `${Array.from({ length: 220 }, (_, index) => `${index}: ${PASSAGE}`).join("\n")}The end.`;

let desktop: Desktop;
const sites = {} as Record<LayoutName, ChatSite>;

beforeAll(async () => {
  desktop = await startDesktop();
  for (const layout of LAYOUTS) sites[layout] = await ChatSite.start(layout);
});

afterAll(async () => {
  await seatAt(desktop, "chatgpt").close();
  for (const site of Object.values(sites)) site.close();
  await desktop.stop();
});

/** All the tests share one window, as turns do. */
function stage(layout: LayoutName, scenario: Scenario, description = {}, settings = {}) {
  const site = sites[layout];
  site.play(scenario);
  desktop.describe(site, description);
  return { site, seat: seatAt(desktop, site.site, settings) };
}

const steps =
  (...list: Step[]) =>
  () =>
    list;
/** Lasts longer than the seat waits for an answer to settle, so a seat that finished on silence would finish here. */
const quietSpell = () => new Promise((resolve) => setTimeout(resolve, 2500));

describe.each(LAYOUTS)("%s", (layout) => {
  test("takes 100,000 characters intact in a temporary chat, and gives back faithful Markdown without the thinking", async () => {
    const reply = steps({ thinking: "Private musing." }, { worked: true }, { text: RICH_ANSWER, finish: true });
    const { site, seat } = stage(layout, { reply, draft: "An old\n\ndraft" });
    expect(LONG_PROMPT.length).toBeGreaterThan(100_000);

    expect(await seat.ask(LONG_PROMPT)).toEqual({ ok: true, text: RICH_ANSWER, notes: [] });
    expect(site.received).toEqual([{ text: LONG_PROMPT, temporary: true, personalized: false, mode: "Chat" }]);
  });

  test("does not take a quiet spell with no Stop button for the end", async () => {
    async function* reply() {
      yield { text: "Let me look that up.", pause: true };
      await quietSpell();
      yield { worked: true };
      yield { text: "Paris.", finish: true };
    }
    const text = layout === "shell" || layout === "classic" ? "Paris." : "Let me look that up.\n\nParis.";
    expect(await stage(layout, { reply }).seat.ask()).toMatchObject({ ok: true, text });
  });
});

test("streams an answer while it is being written", async () => {
  const words = Array.from({ length: 400 }, (_, index) => `word${index}`);
  let text = "";
  async function* reply() {
    for (let count = 1; !seat.streamed() && count < words.length; count++) {
      yield { text: words.slice(0, count).join(" ") };
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
    text = seat.streamed();
    yield { text: words.join(" "), finish: true };
  }
  const { seat } = stage("claude", { reply });
  await seat.ask();
  expect(text).toMatch(/^word0/);
  expect(seat.streamed()).toBe(words.join(" "));
});

describe("changed markup", () => {
  test("is handed to the relay with a screenshot, shown by the check, and mended by an override", async () => {
    const { site, seat } = stage("claude", { redesigned: true }, IMPATIENT);
    const failure = await seat.ask();
    expect(failure).toMatchObject({
      cause: "needs_relay",
      message: expect.stringMatching(/controls.editor.*Nothing was sent/),
    });
    const screenshot = /\S+\.png/.exec(failure.message)![0];
    expect(readFileSync(screenshot).subarray(1, 4).toString()).toBe("PNG");
    expect(readFileSync(screenshot.replace(/png$/, "txt"), "utf8")).toMatch(/^signed_in +1 found/m);
    expect((await checkSite(seat.settings, seat.environment)).problems[0]).toContain("controls.editor");

    desktop.describe(site, { controls: { editor: "[data-new-composer]" } });
    const check = await checkSite(seat.settings, seat.environment);
    expect(check.problems).toEqual([]);
    expect(check.lines.join("\n")).toMatch(/^editor +1 found +\[data-new-composer\]\nsend +1 found/);
    expect(site.events).toEqual([]);
    expect(await seat.ask()).toMatchObject({ ok: true, text: "An answer." });
  });

  test("leaves no screenshot when the vault is on", async () => {
    stage("claude", { redesigned: true }, { patience_seconds: 0.5 });
    const folder = join(desktop.home, "profiles", "screenshots");
    const saved = () => (existsSync(folder) ? readdirSync(folder) : []);
    const before = saved();
    const failure = await seatAt(desktop, "claude", {}, "seat", false).ask();
    expect(failure).toMatchObject({ cause: "needs_relay", message: expect.not.stringContaining(".png") });
    expect(saved()).toEqual(before);
  });

  test("never yields an answer that was not marked as finished", async () => {
    const { seat } = stage("gemini", { reply: steps({ text: "Half of", pause: true }) }, IMPATIENT);
    expect(await seat.ask()).toMatchObject({
      cause: "needs_relay",
      partial: "Half of",
      message: expect.stringContaining("may already have been sent"),
    });
  });

  test("a selector that is not CSS is named", async () => {
    const { seat } = stage("claude", {}, { controls: { send: "button[oops" } });
    expect(await seat.ask()).toMatchObject({ cause: "misconfigured", message: expect.stringContaining("button[oops") });
  });
});

describe("sending", () => {
  test("clicks a deaf Send once, and leaves no draft to go out later", async () => {
    const { site, seat } = stage("classic", { deafSend: true }, IMPATIENT);
    expect(await seat.ask("First")).toMatchObject({
      cause: "needs_relay",
      message: expect.stringContaining("may already have been sent"),
    });
    expect(site.events).toEqual(["send"]);
    expect(await (await seat.page()).evaluate(() => localStorage.getItem("draft"))).toBe("");
  });

  test("rejects the answer to a message that was not the prompt", async () => {
    const { seat } = stage("shell", { leak: "An unsent prompt. " });
    expect(await seat.ask()).toMatchObject({
      cause: "needs_relay",
      message: expect.stringContaining("is not the prompt"),
    });
  });

  test.each([
    ["became an attachment", { attachAbove: 10 }, "needs_relay", "attachment"],
    ["was changed by the editor", { smartQuotes: true }, "needs_relay", "does not hold the prompt"],
    ["is too long", { refuseAbove: 10 }, "too_long", "length limit"],
  ])("does not send a prompt that %s", async (_, quirks, cause, words) => {
    const { site, seat } = stage("claude", quirks);
    expect(await seat.ask('Say "hello" to everyone')).toMatchObject({ cause, message: expect.stringContaining(words) });
    expect(site.events).toEqual([]);
  });

  test("pastes a picture with the prompt, and sends neither if the site does not take it", async () => {
    const { site, seat } = stage("claude", {}, IMPATIENT, { vision: true });
    expect(await seat.ask("What colour?", undefined, [PICTURE])).toMatchObject({ ok: true });
    expect(site.received).toMatchObject([{ text: "What colour?", images: [PICTURE] }]);
    site.play({ noUploads: true });
    expect(await seat.ask("What colour?", undefined, [PICTURE])).toMatchObject({
      message: expect.stringContaining("picture"),
    });
    expect(site.events).toEqual([]);
  });

  test("does not set off the editor's shortcuts", async () => {
    const { site, seat } = stage("claude", {});
    await seat.ask("Explain `x`");
    expect(site.received).toMatchObject([{ text: "Explain `x`" }]);
  });

  test("records that the site escaped the prompt", async () => {
    const { site, seat } = stage("shell", { escapes: true });
    expect(await seat.ask("# Is *this* a_b?")).toMatchObject({
      ok: true,
      notes: [expect.stringContaining("backslashes")],
    });
    expect(site.received).toHaveLength(1);
  });

  test("waits out a placeholder and a welcome, and leaves Work mode", async () => {
    const { site, seat } = stage("shell", { lateEditor: true, onboarding: true, workMode: "switchable" });
    expect(await seat.ask("Hello")).toEqual({ ok: true, text: "An answer.", notes: [] });
    expect(site.received).toEqual([{ text: "Hello", temporary: true, personalized: false, mode: "Chat" }]);
    expect(seat.notices()).toEqual([]);
  });

  test("sends nothing in Work mode", async () => {
    const { site, seat } = stage("classic", { workMode: "stuck" });
    expect(await seat.ask()).toMatchObject({ cause: "needs_relay", message: expect.stringContaining("chat mode") });
    expect(site.events).toEqual([]);
  });

  test("works with translated buttons", async () => {
    async function* reply() {
      yield { text: "巴" };
      await quietSpell();
      yield { text: "巴黎。", finish: true };
    }
    expect(await stage("shell", { chinese: true, reply }).seat.ask()).toMatchObject({ ok: true, text: "巴黎。" });
  });

  test("records a temporary chat and a memory that it could not confirm", async () => {
    const { notes } = await stage("gemini", { noTemporary: true }).seat.ask();
    expect(notes).toEqual([expect.stringContaining("temporary chat"), expect.stringContaining("memory")]);
  });

  test("does not take an answer that the operator stopped for a whole one", async () => {
    const { seat } = stage("classic", { reply: steps({ text: "On and on" }) });
    const turn = seat.ask();
    const page = await seat.page();
    await page.getByText("On and on").waitFor();
    await page.getByTestId("stop-button").click();
    expect(await turn).toMatchObject({ cause: "cut_off", partial: "On and on" });
  });

  test("presses the site's Stop when the turn is stopped", async () => {
    const { site, seat } = stage("claude", { reply: steps({ text: "Without end" }) });
    const stop = new AbortController();
    const turn = seat.ask("Go on", stop.signal);
    await (await seat.page()).getByText("Without end").waitFor();
    stop.abort();
    expect(await turn).toMatchObject({ cause: "cancelled" });
    await eventually(() => expect(site.events).toEqual(["send", "stop"]));
  });
});

describe("the site's notices", () => {
  test("a limit before sending gives the time to wake", async () => {
    const { site, seat } = stage("claude", {
      banner: "You’ve hit your limit for Claude messages\nLimits will reset at 3:00 PM",
    });
    const failure = await seat.ask();
    expect(failure.cause).toBe("quota");
    expect(new Date(failure.wakesAt).getHours()).toBe(15);
    expect(site.events).toEqual([]);
  });

  test("a throttle dialog is not a quota", async () => {
    const { seat } = stage("classic", { dialog: "Too many requests\nYou're making requests too quickly." });
    expect(await seat.ask()).toMatchObject({ cause: "throttled" });
  });

  test.each([
    ["shell", { banner: "You've reached our limit of messages", pause: true }, { cause: "quota" }],
    ["shell", { banner: "The message you submitted was too long", finish: true }, { cause: "too_long" }],
    ["classic", { dialog: "Suspicious activity detected", pause: true }, { cause: "refused" }],
    [
      "claude",
      { text: "Par", banner: "Claude's response was interrupted", finish: true },
      { cause: "provider_error", partial: "Par" },
    ],
    [
      "claude",
      { text: "Paris.", banner: "5-hour limit reached", finish: true },
      { text: "Paris.", notes: [expect.stringContaining("limit")] },
    ],
    ["classic", { text: "Par", button: "Continue generating", finish: true }, { text: "Par", cut: true }],
  ] as const)("%s after sending: %j", async (layout, step, result) => {
    const { site, seat } = stage(layout, { reply: steps(step) });
    expect(await seat.ask()).toMatchObject(result);
    expect(site.received).toHaveLength(1);
  });
});

describe("extraction", () => {
  test.each([
    ["is only partly drawn", '<div class="cm-line">one</div><div class="cm-gap"></div>'],
    ["is in an unknown form", "<canvas></canvas>"],
  ])("does not pass on code that %s", async (_, inner) => {
    const html = `<p>Run this:</p><div data-markdown-copy="code-block">${inner}</div>`;
    const { seat } = stage("shell", { reply: steps({ html, finish: true }) });
    expect(await seat.ask()).toMatchObject({ cause: "needs_relay", message: expect.stringContaining("code") });
  });

  test("reads ChatGPT's second renderer, without its citation chips", async () => {
    const html = `<div data-dil-message-id="1"><div data-d-component="title">Plan</div>
      <div data-d-component="text">Run it.<span data-testid="webpage-citation-pill">example.com</span></div>
      <div data-d-component="code" data-language="sh"><code>ls\n  -l</code></div></div>`;
    const { seat } = stage("shell", { reply: steps({ html, finish: true }) });
    expect(await seat.ask()).toMatchObject({ text: "## Plan\n\nRun it.\n\n```sh\nls\n  -l\n```" });
  });

  test("does not take thinking for the answer", async () => {
    const { seat } = stage("claude", { reply: steps({ thinking: "Hmm.", finish: true }) }, IMPATIENT);
    expect(await seat.ask()).toMatchObject({ cause: "needs_relay", partial: undefined });
  });

  test("finds the answer when the prompt has left the page", async () => {
    expect(await stage("claude", { unmountsPrompt: true }).seat.ask()).toMatchObject({ ok: true, text: "An answer." });
  });
});

describe("the operator", () => {
  const NO_WAIT = { operator_wait_seconds: 0.2 };
  const choice = steps({ choice: ["Left answer.", "Right answer."], finish: true });

  test.each([
    ["shell", { requiresSignIn: true }, "not_signed_in", "Sign in"],
    ["claude", { requiresSignIn: true }, "not_signed_in", "Sign in"],
    ["gemini", { requiresSignIn: true }, "not_signed_in", "Sign in"],
    ["classic", { challenge: true }, "unreachable", "check"],
    ["classic", { reply: choice }, "provider_error", "Choose"],
  ] as const)(
    "is called to %s at %j, and the seat is unavailable if nobody comes",
    async (layout, scenario, cause, words) => {
      const { site, seat } = stage(layout, scenario, {}, NO_WAIT);
      expect(await seat.ask()).toMatchObject({ ok: false, cause });
      expect(seat.notices()).toEqual([expect.stringContaining(words)]);
      expect(site.received).toHaveLength("reply" in scenario ? 1 : 0);
    },
  );

  test("passes a challenge, signs in and chooses an answer, all in one turn", async () => {
    const { site, seat } = stage("classic", { challenge: true, requiresSignIn: true, reply: choice });
    const turn = seat.ask();
    const page = await seat.page();
    const called = (times: number) => eventually(() => expect(seat.notices().length).toBeGreaterThanOrEqual(times));
    await called(1);
    await page.getByText("Je suis humain").click();
    await page.getByText("Log in").click();
    await page.getByRole("button", { name: "Sign in" }).click();
    await page.getByText("I prefer this response").last().waitFor();
    await eventually(() => expect(seat.notices().at(-1)).toContain("Choose"));
    await page.getByText("I prefer this response").last().click();

    expect(await turn).toEqual({ ok: true, text: "Right answer.", notes: ["the operator chose between two answers"] });
    expect(site.received).toMatchObject([{ temporary: true }]);
  });
});
