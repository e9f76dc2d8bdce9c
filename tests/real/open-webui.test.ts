// Real Open WebUI in Chromium, real Ollama and real Chroma, started as a user starts them. Only DeepSeek is a stand-in.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, expect, it, onTestFailed } from "vitest";
import { parse, stringify } from "yaml";
import { startModelServer } from "../stand-ins/model-server.js";
import { kindOf } from "../stand-ins/table.js";
import { articleOf, json, serveSite } from "../stand-ins/web.js";
import { MODELS, startOllama } from "./support/ollama.js";
import { ROUNDTABLE, startStack } from "./support/stack.js";
import { launchBrowser, type Person, signInTo } from "./support/webui-page.js";

const QUESTION = "Should our team of three start with one service or several?";
const NOTE = "Our team of three runs one service, and its secret codename is Marmalade.";
const OPENING = "Start with one service. Three people cannot staff several, and clear modules can be split out later.";
const AMENDMENT =
  "AMENDMENT\nStart with one service, but keep billing in a module of its own so that it can leave first.";

const stops: (() => unknown)[] = [];
let deepseek, stack, browser, operator: Person;

const roundtable = (...args: string[]) => execa(process.execPath, [ROUNDTABLE, ...args], { env: stack.env });
const newestRecord = async (): Promise<string> =>
  JSON.parse((await roundtable("list", "--json")).stdout).rounds[0].record;
const eventsIn = (record: string) =>
  readFileSync(record, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

beforeAll(async () => {
  deepseek = await startModelServer((call) => ({ review: AMENDMENT, check: "1 AGREE" })[kindOf(call)] ?? OPENING);
  stops.push(deepseek.close);
  const ollama = await startOllama();
  stops.push(ollama.stop);
  const local = {
    kind: "ollama",
    url: ollama.url,
    max_tokens: 60,
    context_tokens: 4096,
    options: { num_thread: 1, temperature: 0, seed: 1 },
  };
  const config = stringify({
    seats: {
      ougway: { ...local, name: "Little Ougway", model: MODELS.small },
      smol: { ...local, name: "Smol", model: MODELS.tiny },
      deepseek: { ...deepseek.seat("openai", "deepseek-flash"), name: "DeepSeek", preset: "deepseek" },
    },
    tables: {
      "round-table": { chair: "ougway", seats: ["deepseek", "smol"], memory: true, writer: "deepseek" },
      pair: { procedure: "parley", seats: ["ougway", "smol"] },
    },
    memory: { embedder: { kind: "ollama", model: MODELS.embedder, url: ollama.url } },
  });
  stack = await startStack({ config, env: { DEEPSEEK_API_KEY: "a-dummy-key-for-the-stand-in" } });
  stops.push(stack.stop);
  const notes = mkdtempSync(join(tmpdir(), "notes-"));
  stops.push(() => rmSync(notes, { recursive: true }));
  writeFileSync(join(notes, "team.md"), NOTE);
  await roundtable("memory", "add", notes);
  browser = await launchBrowser();
  stops.push(() => browser.close());
  operator = await signInTo(browser, stack.webui.url, stack.webui.login);
});

afterAll(async () => {
  for (const stop of stops.reverse()) await stop();
});

it("sits a whole round: pick, ask, confirm, watch, rule, read the minutes, verify the record", async () => {
  onTestFailed(() => operator.screenshot("failed-round"));
  const { page } = operator;
  await page.click("#model-selector-model-button");
  await page.click('[role=option][data-value="round_table.round-table"]');
  await operator.type(QUESTION);
  expect(await operator.reads("Preflight: nothing has been sent yet")).not.toContain("Marmalade");
  await operator.button("go").waitFor();
  await operator.screenshot("preflight");
  await operator.openFold(/passages from memory/);
  await operator.reads(NOTE);
  expect(deepseek.requests).toEqual([]);

  await operator.press("go");
  await operator.status.getByText(/Openings.*speaking/).waitFor();
  await operator.reply.getByRole("button", { name: "DeepSeek: opening" }).waitFor();
  await operator.screenshot("live");
  expect(await operator.reads("Waiting for your ruling")).toContain("keep billing in a module of its own");
  await operator.button("minutes").waitFor();
  await operator.screenshot("pause");

  const item = /Item (\d+): DeepSeek.s change/.exec(await operator.reply.innerText())![1];
  await operator.type(`accept ${item}`);
  await operator.reads(`Item ${item} is accepted`);
  await operator.press("minutes");
  await operator.reads("Written by DeepSeek");
  await operator.button("new topic").waitFor();
  await operator.reply.evaluate((reply) => {
    reply.style.scrollMarginTop = "100px";
    reply.scrollIntoView();
  });
  await operator.screenshot("minutes");
  await operator.openFold(/Minutes, cost and record/);
  const record = await newestRecord();
  await operator.reads(record);
  await roundtable("verify", record);
  const events = eventsIn(record);
  expect(events.filter(({ type }) => type === "turn_failed")).toEqual([]);
  expect(events.find(({ type }) => type === "ruled")).toMatchObject({ item, ruling: "accept" });
  const readers = events
    .filter(({ prompt }) => JSON.stringify(prompt ?? "").includes("Marmalade"))
    .map(({ seat }) => seat);
  expect(new Set(readers)).toEqual(new Set(["ougway"]));
  expect(deepseek.calls.map(kindOf).slice(0, 3)).toEqual(["opening", "review", "synthesis"]);
  expect(JSON.parse((await roundtable("list", "--json")).stdout).rounds).toHaveLength(1);
});

it("steps a parley of two real seats with go", async () => {
  onTestFailed(() => operator.screenshot("failed-parley"));
  await operator.newChat("pair");
  await operator.type("step: What makes a good name for a boat?");
  await operator.reads("Step mode: each call waits for your go.");
  const record = await newestRecord();
  const speakers = () =>
    eventsIn(record)
      .filter(({ type }) => type === "turn_started")
      .map(({ seat }) => seat);
  expect(speakers()).toEqual([]);
  await operator.press("go");
  await operator.reads("The exact prompt for Smol");
  expect(speakers()).toEqual(["ougway"]);
  await operator.press("go");
  await operator.reads(/The exact prompt for Little Ougway|Every seat passed/);
  expect(speakers()).toEqual(["ougway", "smol"]);
  await operator.screenshot("parley");
  await operator.type("close");
  await operator.status.getByText("Closed").waitFor();
  await roundtable("verify", record);
});

it("gives another user neither the mentor, nor the memory, nor the operator's round", async () => {
  const login = { email: "guest@example.com", password: "a guest's password" };
  expect((await operator.api("/api/v1/auths/add", { ...login, name: "Guest", role: "user" })).ok).toBe(true);
  const guest = await signInTo(browser, stack.webui.url, login);
  onTestFailed(() => guest.screenshot("failed-guest"));
  const modelsOf = async (person: Person) => (await (await person.api("/api/models")).json()).data.map(({ id }) => id);
  expect(await modelsOf(operator)).toContain("round_table._mentor");
  expect((await modelsOf(guest)).sort()).toEqual(["round_table.pair", "round_table.round-table"]);

  const ask = (person: Person, model: string, ...texts: string[]) => {
    const messages = texts.map((content, index) => ({ role: index % 2 ? "assistant" : "user", content }));
    return person.api("/api/chat/completions", { model: `round_table.${model}`, messages });
  };
  const textOf = async (response: Response): Promise<string> => (await response.json()).choices[0].message.content;
  expect((await ask(guest, "_mentor", "Why?")).ok).toBe(false);
  const consultation = await textOf(await ask(operator, "_mentor", "Why?"));
  const calls = deepseek.calls.length;
  expect(await textOf(await ask(guest, "round-table", "Why?", consultation, "go"))).toContain(
    "belongs to someone else",
  );
  expect(deepseek.calls).toHaveLength(calls);
  expect(await textOf(await ask(operator, "_mentor", "Why?", consultation, "go"))).toContain("It grants no permission");

  await guest.newChat("round-table");
  await guest.type(QUESTION);
  const preflight = await guest.reads("The exact prompt for Little Ougway and Smol");
  expect(preflight).not.toMatch(/Private|memory|record:/);
  const refusals = {
    "mentor: Why?": "for administrators only",
    "remember: I was here": "the operator's alone",
    [`take up ${/Round `(\w+)`/.exec(consultation)![1]}`]: "belongs to someone else",
  };
  for (const [text, refusal] of Object.entries(refusals)) {
    await guest.type(text);
    await guest.reads(refusal);
  }
});

it("searches with its own engine once the query is agreed, and lists the page among its own sources", async () => {
  const site = await serveSite({ "/rent": articleOf("Allotment rents", "The rent of a plot is 47 pounds a year.") });
  stops.push(site.close);
  site.routes["/search"] = json({ results: [{ url: `${site.url}/rent`, title: "Rents", content: "Rents", score: 1 }] });
  const web = { ENABLE_WEB_SEARCH: true, WEB_SEARCH_ENGINE: "searxng", SEARXNG_QUERY_URL: `${site.url}/search` };
  expect((await operator.api("/api/v1/retrieval/config/update", { web })).ok).toBe(true);
  const path = join(stack.home, "roundtable.yaml");
  const config = parse(readFileSync(path, "utf8"));
  const tables = { "round-table": { seats: ["ougway", "deepseek"], depth: "quick" } };
  writeFileSync(path, stringify({ ...config, tables, web: { allow_hosts: [site.host] } }));

  const { page } = operator;
  onTestFailed(() => operator.screenshot("sources-failed"));
  await page.goto(`${stack.webui.url}/?model=round_table.round-table&web-search=true`);
  await page.locator("#model-selector-model-button").getByText("Round Table").waitFor();
  await operator.type("How many pounds a year is the rent of a plot?");
  await operator.reads("will be sent to Open WebUI's search engine");
  expect(site.requests).toEqual([]);
  await operator.press("search the web");
  await operator.reads("Every seat also gets Allotment rents");
  await operator.press("go");
  const answer = await operator.reads("Written by");
  expect(answer).toContain("Allotment rents");
  await page.getByRole("button", { name: "Toggle 1 source" }).last().click();
  await page.getByRole("button", { name: "View source: 1 Allotment rents" }).last().waitFor();
});
