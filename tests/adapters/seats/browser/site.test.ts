import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { loadSite } from "../../../../sidecar/adapters/seats/browser/site.js";
import { createSeat as createBrowserSeat } from "../../../../sidecar/adapters/seats/kinds/browser.js";

const SAMPLE = readFileSync("tests/samples/site-1/chatgpt.yaml", "utf8");

function homeWith(files: Record<string, string | Buffer> = {}) {
  const home = mkdtempSync(join(tmpdir(), "roundtable-sites-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  mkdirSync(join(home, "profiles", "sites"), { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(join(home, "profiles", "sites", name), content);
  return home;
}

test("an override replaces the keys that it gives, and keeps the rest", () => {
  const shipped = loadSite(homeWith(), "chatgpt");
  expect(loadSite(homeWith({ "chatgpt.yaml": SAMPLE }), "chatgpt")).toEqual({
    ...shipped,
    patience_seconds: 90,
    controls: {
      ...shipped.controls,
      editor: ["#new-editor", '[data-composer-markdown][role="textbox"]'],
      dismiss: [{ css: '[role="dialog"] button', text: "Not now" }],
    },
    phrases: { ...shipped.phrases, quota: ["Limite d’utilisation atteinte"] },
  });
});

test.each([
  ["ChatGPT.YML", SAMPLE],
  ["chatgpt.yaml", `\`\`\`yaml\n${SAMPLE.replaceAll(": ", ":\u00a0")}\`\`\`\n`],
  ["chatgpt.yaml", Buffer.from(`\ufeff${SAMPLE.replaceAll("\n", "\r\n")}`, "utf16le")],
  ["chatgpt.yaml", `${SAMPLE.replace("controls:", "Controls:").replace("editor:", "EDITOR:")}regions:\n`],
])("%s reads like a clean file, however it was saved (%#)", (name, content) => {
  expect(loadSite(homeWith({ [name]: content }), "chatgpt")).toEqual(
    loadSite(homeWith({ "chatgpt.yaml": SAMPLE }), "chatgpt"),
  );
});

test.each([
  ["controls:\n  editor:\n    - #prompt\n", "controls.editor, entry 1: must be text in quotes"],
  ["controls:\n  editor: #prompt\n", "controls.editor, entry 1: must be text in quotes"],
  ['controls:\n  send:\n    - [data-testid="send"]\n', "controls.send, entry 1: must be text in quotes"],
  ['controls:\n  send: [data-testid="send"]\n', "controls.send, entry 1: lost its square brackets"],
  ["controls:\n  send: []\n", "controls.send: needs at least one selector"],
  ["controls:\n  editer: form\n", "controls.editer: is not a key here"],
  ["controls:\n\tsend: a\n", "line 2"],
  ["version: 2", "version: must be 1"],
  ["just words", "must hold keys"],
])("a mistake is named with its file and its place: %j", (text, words) => {
  const load = () => loadSite(homeWith({ "claude.yaml": text }), "claude");
  expect(load).toThrow(words);
  expect(load).toThrow("claude.yaml");
});

test("a user can describe a site of their own", () => {
  const text = `{ version: 1, name: Local, url: "http://127.0.0.1:9/chat", controls: { editor: textarea, send: .go, finished: .done },
    regions: { user_message: .me, answer: .bot, answer_body: .text } }`;
  expect(loadSite(homeWith({ "local.yaml": text }), "local")).toMatchObject({
    controls: { editor: ["textarea"], stop: [] },
  });
});

const seatFor = (settings: object, env = {}) =>
  createBrowserSeat(
    { kind: "browser", site: "claude", ...settings },
    { key: "claude", home: homeWith(), env, trustedHosts: [], plainFilesAllowed: true },
  );

test.each([
  ["chatgpt", "chatgpt.com"],
  ["claude", "claude.ai"],
  ["gemini", "gemini.google.com"],
])("a %s seat names its destination, and is never local", (site, destination) => {
  expect(seatFor({ site }).traits).toMatchObject({ destination, local: false, queue: "browser:claude" });
});

test.each([
  [{ site: "nowhere" }, "Use one of chatgpt, claude, gemini", "misconfigured"],
  [{ executable: "/no/such/browser" }, "is not a program", "unreachable"],
])("the preflight and the call both name what is wrong with %j", async (settings, words, cause) => {
  const seat = seatFor(settings);
  const { signal } = new AbortController();
  expect((await seat.inspect(signal)).problem).toContain(words);
  const failure = await seat.call({ messages: [{ role: "user", content: "Hello" }] }, { signal, report() {} });
  expect(failure).toMatchObject({ cause, message: expect.stringContaining(words) });
});
