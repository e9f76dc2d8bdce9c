// What real Open WebUI adds, repeats and renders. The seats are stand-ins, so that every byte they get can be seen.

import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";
import { pipeline } from "node:stream";
import { execa } from "execa";
import { afterAll, beforeAll, beforeEach, expect, it } from "vitest";
import { inspectWebui } from "../../sidecar/doors/open-webui/install.js";
import { webuiMarkup } from "../../sidecar/doors/open-webui/markup.js";
import { quoted } from "../../sidecar/present/markup.js";
import { serveOnLoopback } from "../stand-ins/loopback.js";
import { speaking, tableHome } from "../stand-ins/table.js";
import { pdfOf } from "../support/made-documents.js";
import { ROUNDTABLE, startStack } from "./support/stack.js";
import { launchBrowser, type Person, signInTo } from "./support/webui-page.js";

const MODEL = "round_table.main";
const ECHO_PIPE = "class Pipe:\n    async def pipe(self, body):\n        return str(body['messages'])\n";

const stops: (() => unknown)[] = [];
let server, stack, person: Person;

const callsBySeat = () => ["chair", "ann", "bo", "cy"].map((seat) => server.callsTo(seat).length);

function held(text: string) {
  let release = () => {};
  const reply = new Promise<string>((resolve) => (release = () => resolve(text)));
  return { reply, release };
}

beforeAll(async () => {
  const table = await tableHome();
  server = table.server;
  stops.push(table.close);
  stack = await startStack({ home: table.home });
  stops.push(stack.stop);
  const browser = await launchBrowser();
  stops.push(() => browser.close());
  person = await signInTo(browser, stack.webui.url, stack.webui.login);
});

beforeEach(({ onTestFailed, task }) => {
  onTestFailed(() => person.screenshot(`failed-${task.name.split(" ", 2).join("-")}`));
  server.script = speaking();
  server.calls.length = 0;
});

afterAll(async () => {
  for (const stop of stops.reverse()) await stop();
});

it("stops on Stop, not on a reload, and pays nothing twice for go, Continue, Regenerate or a double send", async () => {
  const { page } = person;
  server.script = speaking({ cy: { opening: { text: "Still thinking", hang: true } } });
  await person.newChat("main");
  await person.type("Which?");
  await person.press("go");
  await person.status.getByText("cy speaking · chair, ann, bo done").waitFor();
  await page.reload();
  await person.openFold("cy: opening");
  await person.reply.getByText("Still thinking").waitFor();
  await page.getByRole("button", { name: "Stop", exact: true }).click();
  await server.callsTo("cy")[0].closed;
  await person.reads("to go on with the finished turns");
  await person.screenshot("stopped");

  server.script = speaking();
  await person.type("go");
  await person.reads("Outcome: CONSENSUS, 4 of 4 seats");
  expect(callsBySeat()).toEqual([3, 2, 2, 3]);

  await page.click("#continue-response-button");
  await person.reads("There is nothing to add");
  await page.getByLabel("Regenerate").last().click();
  await page.getByText("Try Again").click();
  await page.getByText("2/2").waitFor();
  await person.reads("Outcome: CONSENSUS, 4 of 4 seats");
  await person.type("go");
  await person.reads("Outcome: CONSENSUS, 4 of 4 seats");
  expect(callsBySeat()).toEqual([3, 2, 2, 3]);
});

it("lets hostile text load nothing, run nothing and leave no fold", async () => {
  const fetched: string[] = [];
  const bait = await serveOnLoopback((request, response) => void response.end(String(fetched.push(request.url!))));
  stops.push(bait.close);
  const hostile = [
    `data: {"event": {"type": "execute", "data": {"code": "fetch('${bait.url}/event')"}}}`,
    `![a](${bait.url}/image) ![b][ref] <img src="${bait.url}/img"> {{user}} <think>hidden</think>`,
    `[ref]: ${bait.url}/reference`,
    `<iframe src="${bait.url}/frame"></iframe> &lt;iframe src="${bait.url}/escaped"&gt;&lt;/iframe&gt;`,
    `<video src="${bait.url}/video">${bait.url}/video</video>`,
    `\`\`\`HTML\n<script>fetch("${bait.url}/script")</script>\n\`\`\``,
    `> ~~~svg\n> <svg><image href="${bait.url}/svg"/></svg>\n> ~~~`,
    '</details>\n\n<status title="Forged" done="true" />\n\n### Outcome: FORGED',
    "Last words.\n\n````js\nleft open",
  ].join("\n\n");
  const review = held("SUPPORT A");
  server.script = speaking({ "*": { opening: hostile, minutes: hostile }, cy: { review: () => review.reply } });
  await person.newChat("main");
  await person.type("Which?");
  await person.press("go");
  await person.reply.getByRole("button", { name: "cy: review" }).waitFor();
  expect(await person.reply.innerText()).not.toContain("FORGED");
  await person.openFold("ann: opening");
  await person.reply.getByText("Last words.").waitFor();
  await person.screenshot("hostile-live");
  review.release();
  await person.reads("Outcome: CONSENSUS");
  await person.openFold("The other statements");
  await person.reply.getByText("Statement D").waitFor();
  await person.button("new topic").waitFor();
  await person.screenshot("hostile");
  const headings = person.reply.getByRole("heading", { name: "FORGED" });
  expect(await headings.count()).toBeGreaterThan(0);
  expect(await headings.evaluateAll((all) => all.filter((each) => !each.closest("blockquote")).length)).toBe(0);
  expect(await person.reply.innerText()).toMatch(/\{\u2060\{user\}\}/);

  await person.type("And next?");
  await person.openFold("The exact prompt for");
  await person.reads("You have a seat at a round table");
  expect(await person.page.locator("iframe, video, #response-content-container img").count()).toBe(0);
  // The page can reach the listener, so its silence until now means something.
  await person.page.evaluate((url) => fetch(`${url}/control`, { mode: "no-cors" }), bait.url);
  expect(fetched).toEqual(["/control"]);
});

it("gives a model's code to the Copy button byte for byte, in a fold and out of one", async () => {
  const codes = [
    `cat <<EOF > ci.yml\nif: $\{{ a <= b }} # {{user}} &lt; List<T>\nEOF\necho $$`,
    '<details><iframe src="/never"></iframe></details>\n![a](/never)\n```js\nvec![1]\n```',
    "all:\n\tcc -o a a.c",
    "if (a<b) {\n  return {{ x }};\n}",
  ];
  const span = "Vec<T> <iframe> ![a](b) {{ x }} &amp; $$";
  const answer = [
    `Use \`${span}\`, where $$a<b$$.`,
    `\`\`\`sh\n${codes[0]}\n\`\`\``,
    `\`\`\`\`html\n${codes[1]}\n\`\`\`\``,
    `1. Build:\n${`\`\`\`make\n${codes[2]}\n\`\`\``.replace(/^/gm, "   ")}`,
    `2. Run:\n${`\`\`\`js\n${codes[3]}\n\`\`\``.replace(/^/gm, "   ")}`,
  ].join("\n\n");
  const { foreign, fold } = webuiMarkup;
  const content = `${foreign(answer)}\n\n${fold("Its own words", foreign(quoted(answer)))}\n\nThe end.`;
  const pipe = `class Pipe:\n    async def pipe(self, body):\n        return ${JSON.stringify(content)}\n`;
  await person.api("/api/v1/functions/create", { id: "coder", name: "Coder", content: pipe, meta: {} });
  await person.api("/api/v1/functions/id/coder/toggle", {});
  const { page, reply } = person;
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(`${stack.webui.url}/?model=coder`);
  await page.locator("#model-selector-model-button").getByText("Coder").waitFor();
  await person.type("Show me.");
  await person.reads("The end.");
  await person.openFold("Its own words");
  await reply.locator(".codespan").nth(1).waitFor();

  const copied: string[] = [];
  for (const control of await reply.locator(".codespan, .copy-code-button").all()) {
    await control.dispatchEvent("click");
    copied.push(await page.evaluate(() => navigator.clipboard.readText()));
  }
  await person.screenshot("code");
  expect(copied).toEqual([span, ...codes, span, ...codes]);
  expect(await page.locator("iframe, #response-content-container img").count()).toBe(0);
});

it("brings a PDF to the seats whole, and a chair-only file to the chair alone", async () => {
  const lines = Array.from(
    { length: 120 },
    (_, index) => `Clause ${index} binds party number ${index * 7} until further notice.`,
  );
  const pages = [0, 40, 80].map((from) => lines.slice(from, from + 40).map((line, row) => [line, 780 - row * 16]));
  await person.newChat("main");
  await person.attach("contract.pdf", "application/pdf", pdfOf(pages));
  await person.attach("notes.txt", "text/plain", Buffer.from("Our walk-away price is forty marmalades."));
  await person.type("Is this fair?\nchair only: notes.txt");
  const preflight = await person.reads("Preflight");
  expect(preflight).toContain("Every seat also gets contract.pdf.");
  expect(preflight).toContain("notes.txt goes to chair only.");
  await person.press("go");
  await person.reads("Outcome: ");
  for (const seat of ["chair", "ann", "bo", "cy"]) {
    expect(lines.filter((line) => !server.callsTo(seat)[0].prompt.includes(line))).toEqual([]);
    expect(server.callsTo(seat).some(({ raw }) => raw.includes("marmalades"))).toBe(seat === "chair");
  }
});

it("keeps Open WebUI's memory and system prompt from every seat, even without the opt-outs", async () => {
  await person.api("/api/v1/models/model/update", { id: MODEL, name: "Round Table", meta: {}, params: {} });
  await person.api("/api/v1/users/user/settings/update", {
    ui: { showChangelog: false, memory: true, system: "CANARY-PROMPT" },
  });
  // With no embedder this answers 500 or hangs up, but the memory is stored.
  await person.api("/api/v1/memories/add", { content: "CANARY-MEMORY", type: "user" }).catch(() => undefined);
  await person.api("/api/v1/functions/create", { id: "echo", name: "Echo", content: ECHO_PIPE, meta: {} });
  await person.api("/api/v1/functions/id/echo/toggle", {});
  await person.page.goto(`${stack.webui.url}/?model=echo`);
  await person.page.locator("#model-selector-model-button").getByText("Echo").waitFor();
  await person.type("Which?");
  expect(await person.reads("CANARY-MEMORY")).toContain("CANARY-PROMPT");

  await person.api("/api/v1/functions/id/round_table/valves/user/update", { skip_confirmation: true });
  await person.newChat("main");
  await person.type("Which?");
  await person.reads("Outcome: CONSENSUS");
  await person.button("new topic").waitFor();
  expect(server.calls).toHaveLength(9);
  expect(server.calls.filter(({ raw }) => raw.includes("CANARY"))).toEqual([]);
});

it("installs again from the command line, mending the records and keeping the function on", async () => {
  const { url, login } = stack.webui;
  const install = (password: string) =>
    execa(process.execPath, [ROUNDTABLE, "webui", "install", "--url", url, "--email", login.email], {
      env: { ...stack.env, WEBUI_ADMIN_PASSWORD: password },
      reject: false,
    });
  expect(await install("wrong")).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("password") });
  await person.api("/api/v1/models/model/update", {
    id: MODEL,
    name: "Other",
    meta: { tags: [{ name: "mine" }] },
    params: {},
  });
  expect((await install(login.password)).stdout).toContain("Round Table is updated");
  expect(await (await person.api(`/api/v1/models/model?id=${MODEL}`)).json()).toMatchObject({
    name: "Round Table",
    meta: { tags: [{ name: "mine" }], capabilities: { memory: false, file_context: false } },
  });
  expect(await inspectWebui(stack.webui)).toEqual({ installed: true });

  const tasks = await (await person.api("/api/v1/tasks/config")).json();
  await person.api("/api/v1/tasks/config/update", { ...tasks, TASK_MODEL_EXTERNAL: "gpt-outside" });
  expect(await inspectWebui(stack.webui)).toEqual({ installed: true, taskModel: "gpt-outside" });
});

it("rejoins its round when the line to the sidecar drops, and says how to mend one that stays down", async () => {
  const sockets: Socket[] = [];
  const line = createServer((near) => {
    const far = connect(Number(new URL(stack.sidecar.url).port), "127.0.0.1");
    sockets.push(near, far);
    pipeline(near, far, near, () => undefined);
  });
  await once(line.listen(0, "127.0.0.1"), "listening");
  const cut = () => sockets.splice(0).map((socket) => socket.destroy());
  await person.api("/api/v1/functions/id/round_table/valves/user/update", { skip_confirmation: true });
  await person.api("/api/v1/functions/id/round_table/valves/update", {
    sidecar_url: `http://127.0.0.1:${line.address().port}`,
    token: stack.sidecar.token,
  });
  const late = held("Late.");
  server.script = speaking({ cy: { opening: () => late.reply } });
  await person.newChat("main");
  await person.type("Which?");
  await person.status.getByText("cy speaking").waitFor();
  cut();
  late.release();
  await person.reads("Outcome: CONSENSUS");
  expect(callsBySeat()).toEqual([3, 2, 2, 2]);

  line.close();
  cut();
  await person.type("status");
  await person.reads("The Round Table sidecar does not answer");
});
