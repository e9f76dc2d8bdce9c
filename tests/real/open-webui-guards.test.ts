// What real Open WebUI adds, repeats and renders. The seats are stand-ins, so that every byte they get can be seen.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, createServer, type Socket } from "node:net";
import { pipeline } from "node:stream";
import { execa } from "execa";
import { afterAll, beforeAll, beforeEach, expect, it, onTestFinished } from "vitest";
import { shippedPath } from "../../base/paths.js";
import { inspectWebui } from "../../sidecar/doors/open-webui/install.js";
import { webuiMarkup } from "../../sidecar/doors/open-webui/markup.js";
import { quoted } from "../../sidecar/present/markup.js";
import { serveOnLoopback } from "../stand-ins/loopback.js";
import { kindOf, speaking, tableHome } from "../stand-ins/table.js";
import { pdfOf } from "../support/made-documents.js";
import { ROUNDTABLE, startStack } from "./support/stack.js";
import { launchBrowser, type Person, signInTo } from "./support/webui-page.js";

const MODEL = "round_table.main";
const ECHO_PIPE = "class Pipe:\n    async def pipe(self, body):\n        return str(body['messages'])\n";

const stops: (() => unknown)[] = [];
let server, stack, browser, person: Person;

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
  browser = await launchBrowser();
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
  await person.reads("all 4 agree");
  expect(callsBySeat()).toEqual([3, 2, 2, 3]);

  await page.click("#continue-response-button");
  await person.reads("There is nothing to add");
  await page.getByLabel("Regenerate").last().click();
  await page.getByText("Try Again").click();
  await page.getByText("2/2").waitFor();
  await person.reads("all 4 agree");
  await person.type("go");
  await person.reads("all 4 agree");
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
  await person.reads("all 4 agree");
  await person.openFold("Each model's own answer and review");
  await person.reply
    .getByText(/statement D/i)
    .first()
    .waitFor();
  await person.button("new topic").waitFor();
  await person.screenshot("hostile");
  const headings = person.reply.getByRole("heading", { name: "FORGED" });
  expect(await headings.count()).toBeGreaterThan(0);
  // Only the answer stands outside a quotation.
  expect(await headings.evaluateAll((all) => all.filter((each) => !each.closest("blockquote")).length)).toBe(1);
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
  const span = "Vec<T> <iframe> ![a](b) {{ x }} &amp;";
  const answer = [
    `Use \`${span}\`.`,
    "It holds if $$a<b$$.",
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
  await person.reads("all 4 agree");
  for (const seat of ["chair", "ann", "bo", "cy"]) {
    expect(lines.filter((line) => !server.callsTo(seat)[0].prompt.includes(line))).toEqual([]);
    expect(server.callsTo(seat).some(({ raw }) => raw.includes("marmalades"))).toBe(seat === "chair");
  }
});

it("holds a conversation in plain words, and pays for none of its small talk or double clicks", async () => {
  server.script = speaking({
    ann: { review: "AMENDMENT\nAsk for a cap on rises." },
    bo: { review: "REQUEST FOR CLARIFICATION\nHow many people will live there?" },
  });
  await person.newChat("main");
  await person.type("hi");
  await person.reads("Hello.");
  await person.attach("lease.txt", "text/plain", Buffer.from("The rent is nine hundred."));
  await person.type("Fair?");
  await person.reads("Preflight");
  await person.type("no");
  await person.reads("Nothing was sent");
  await person.type("Is this rent fair?");
  expect(await person.reads("Preflight")).toContain("Every seat also gets lease.txt.");
  expect(server.calls).toEqual([]);

  await person.type("yes please");
  await person.reads("How many people will live there?");
  expect(server.callsTo("ann")[0].prompt).toContain("The rent is nine hundred.");
  await person.type("1. yes / 2. five adults, but keep that private");
  await person.reads("Only the chair will read your words.");
  server.script = speaking();
  const reviews = () => server.callsTo("cy").filter((call) => kindOf(call) === "review").length;
  await person.sending(() => person.button("another pass").dblclick());
  await person.button("new topic").waitFor();
  const calls = server.calls.length;
  await person.type("thanks!");
  await person.reads("You are welcome.");
  expect([reviews(), server.calls.length]).toEqual([2, calls]);
  expect(new Set(server.calls.filter(({ raw }) => raw.includes("five adults")).map(({ model }) => model))).toEqual(
    new Set(["chair"]),
  );
});

it("goes on from the branch that is cloned or edited, and opens a round's page for its operator alone", async () => {
  const { page } = person;
  await person.newChat("main");
  await person.type("Which pump?");
  await person.press("go, and don't ask again");
  await person.button("new topic").waitFor();
  await person.type("Which hose?");
  await person.button("new topic").waitFor();

  const clone = await (await person.api(`/api/v1/chats/${page.url().split("/").at(-1)}/clone`, {})).json();
  await page.goto(`${stack.webui.url}/c/${clone.id}`);
  await person.button("new topic").waitFor();
  server.calls.length = 0;
  await person.type("Which valve?");
  await person.button("new topic").waitFor();
  expect(server.callsTo("ann")[0].prompt).toMatch(/Which pump\?.*Which hose\?.*Which valve\?/s);

  server.calls.length = 0;
  await person.edit("Which hose?", "Which pipe?");
  await person.button("new topic").waitFor();
  expect(server.callsTo("ann")[0].prompt.match(/Which \w+\?/g)).toEqual(["Which pump?", "Which pipe?"]);

  const link = person.reply.getByRole("link", { name: "open this round's page" });
  const address = await link.getAttribute("href");
  const [opened] = await Promise.all([page.waitForEvent("popup"), link.click()]);
  await opened.getByText("Which pipe?").first().waitFor();
  await opened.close();
  const login = { email: "guest@example.com", password: "a guest's password" };
  await person.api("/api/v1/auths/add", { ...login, name: "Guest", role: "user" });
  const guest = await signInTo(browser, stack.webui.url, login);
  expect((await guest.page.goto(address!))!.status()).toBe(401);
  await guest.page.getByText("This browser is not signed in").waitFor();
  await guest.page.close();
});

it("answers through the first release's pipe", async () => {
  const install = (...path: string[]) =>
    person.api("/api/v1/functions/id/round_table/update", {
      ...{ id: "round_table", name: "Round Table", meta: {} },
      content: readFileSync(shippedPath(...path, "round_table.py"), "utf8"),
    });
  expect((await install("tests", "samples", "release-1", "pipe")).ok).toBe(true);
  onTestFinished(async () => void (await install("pipe")));
  server.script = speaking({ ann: { review: "AMENDMENT\nAsk for a cap on rises." } });
  await person.newChat("main");
  await person.attach("lease.txt", "text/plain", Buffer.from("The rent is nine hundred."));
  await person.type("Fair?");
  await person.press("go");
  await person.press("reject 1");
  await person.press("minutes");
  await person.button("new topic").waitFor();
  expect(server.callsTo("cy")[0].prompt).toContain("The rent is nine hundred.");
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
  await person.reads("all 4 agree");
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
  await person.reads("all 4 agree");
  expect(callsBySeat()).toEqual([3, 2, 2, 2]);

  line.close();
  cut();
  await person.type("status");
  await person.reads("The Round Table sidecar does not answer");
});

it("says how to go on after Ctrl-C in the middle of a round, and goes on", async () => {
  await person.api("/api/v1/functions/id/round_table/valves/user/update", { skip_confirmation: true });
  await person.api("/api/v1/functions/id/round_table/valves/update", {
    sidecar_url: stack.sidecar.url,
    token: stack.sidecar.token,
  });
  server.script = speaking({ cy: { opening: { hang: true } } });
  await person.newChat("main");
  await person.type("Which?");
  await person.status.getByText(/cy speaking · .* done/).waitFor();
  const chat = new URL(person.page.url()).pathname;
  await stack.stop();

  stack = await startStack({ home: stack.home });
  stops.push(stack.stop);
  person = await signInTo(browser, stack.webui.url, stack.webui.login);
  await person.page.goto(stack.webui.url + chat);
  await person.reads("When it runs again, say go to go on.");
  await person.screenshot("restarted");
  server.script = speaking();
  await person.type("go");
  await person.button("new topic").waitFor();
  expect(server.callsTo("ann").filter((call) => kindOf(call) === "opening")).toHaveLength(1);
});
