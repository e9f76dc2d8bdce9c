import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, expect, test } from "vitest";
import { stringify } from "yaml";
import { BROWSER_TERMS_NOTICE } from "../../sidecar/adapters/seats/browser/terms.js";
import { ChatSite } from "../stand-ins/chat-site/server.js";
import { type ModelServer, startModelServer } from "../stand-ins/model-server.js";
import { kindOf, speaking } from "../stand-ins/table.js";
import { browserProcesses, type Desktop, eventually, SCREEN, startDesktop } from "./browser-support.js";

const OPENING = "Use **SQLite**.\n\n| Store | Servers |\n| --- | --- |\n| SQLite | 0 |\n| Postgres | 1 |";
const replyTo = (prompt: string) =>
  ({ review: "SUPPORT A\n\nIt needs no server.", check: "1 AGREE" })[kindOf({ prompt })] ?? OPENING;

let desktop: Desktop;
let chatgpt: ChatSite;
let claude: ChatSite;
let models: ModelServer;

const roundtable = (...words: string[]) =>
  execa(process.execPath, ["bin/roundtable.js", ...words], {
    env: desktop.env,
    extendEnv: false,
    reject: false,
    timeout: 240_000,
  });

beforeAll(async () => {
  [desktop, chatgpt, claude, models] = await Promise.all([
    startDesktop(),
    ChatSite.start("shell"),
    ChatSite.start("claude"),
    startModelServer(speaking()),
  ]);
  for (const site of [chatgpt, claude]) desktop.describe(site);
  const seats = {
    ougway: models.seat("openai", "small"),
    deepseek: models.seat("openai", "deepseek-flash"),
    chatgpt: { kind: "browser", site: "chatgpt", operator_wait_seconds: 0 },
    claude: { kind: "browser", site: "claude", operator_wait_seconds: 0 },
  };
  const tables = { four: { chair: "ougway", seats: ["chatgpt", "claude", "deepseek"], writer: "deepseek" } };
  writeFileSync(join(desktop.home, "roundtable.yaml"), stringify({ default_table: "four", seats, tables }));
});

afterAll(async () => {
  chatgpt.close();
  claude.close();
  await models.close();
  await desktop.stop();
});

test("a seat's window belongs to one process, and does not outlive kill -9", async () => {
  claude.play({ requiresSignIn: true });
  const first = roundtable("login", "claude");
  let said = "";
  first.stderr.on("data", (text) => (said += text));
  await eventually(() => expect(said).toContain("Sign in to Claude"));
  expect(await roundtable("login", "claude")).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("another Round Table process"),
  });

  expect(browserProcesses(desktop.home)).not.toEqual([]);
  first.kill("SIGKILL");
  await eventually(() => expect(browserProcesses(desktop.home)).toEqual([]));
});

test("after signing in once, a new process holds a four-seat round in two tiled windows", async () => {
  let release = () => {};
  const photographed = new Promise<void>((resolve) => {
    release = resolve;
  });
  async function* reply(prompt: string) {
    yield { text: replyTo(prompt) };
    await photographed;
    yield { finish: true };
  }
  for (const site of [chatgpt, claude]) {
    site.play({ requiresSignIn: true, personSignsIn: true });
    const login = await roundtable("login", site.site);
    expect(login.stdout).toContain("is signed in");
    expect(login.stderr.split(BROWSER_TERMS_NOTICE)).toHaveLength(2);
    site.play({ requiresSignIn: true, reply });
  }
  expect(browserProcesses(desktop.home)).toEqual([]);

  const asking = roundtable("ask", "Which database suits a one-person notes app?", "--yes", "--json");
  const opened = eventually(() => expect([chatgpt.bounds, claude.bounds]).not.toContainEqual([]));
  await Promise.race([opened, asking.then(({ stderr }) => expect.fail(stderr))]);
  desktop.screenshot("browser-round.png");
  release();

  const { stdout, stderr, exitCode } = await asking;
  expect(exitCode, stderr).toBe(0);
  const round = JSON.parse(stdout);
  expect(round.outcome).toBe("CONSENSUS");
  expect(round.ledger.map(({ seat, disposition }) => `${seat} ${disposition}`).sort()).toEqual(
    ["chatgpt", "claude", "deepseek", "ougway"].map((seat) => `${seat} SUPPORT`),
  );
  for (const site of [chatgpt, claude]) {
    expect(site.received).toMatchObject([
      { temporary: true },
      { temporary: true, text: expect.stringContaining(OPENING) },
      { temporary: true, text: expect.stringContaining("The answer of deepseek-flash.") },
    ]);
  }
  const half = SCREEN.width / 2;
  expect([chatgpt.bounds, claude.bounds]).toEqual([
    [0, 0, half, SCREEN.height],
    [half, 0, half, SCREEN.height],
  ]);
  expect(browserProcesses(desktop.home)).toEqual([]);
});

test("doctor lists what matches on the page, and sends nothing", async () => {
  chatgpt.play({});
  const { stdout } = await roundtable("doctor", "chatgpt");
  expect(stdout).toMatch(/send +1 found +form\[data-chatgpt-composer\]/);
  expect(chatgpt.events).toEqual([]);
});
