// Faults that the real programs cannot be made to show. They are tried for real in tests/real/program-seats.test.ts.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, onTestFinished, test } from "vitest";
import { seatFrom } from "../../../stand-ins/seat-harness.js";

let home: string;
beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), "program-seat-"));
});
afterEach(() => rmSync(home, { recursive: true, force: true }));

const CATALOG = { models: [{ slug: "m" }] };

function program(body: string): string {
  const prelude = `#!${process.execPath}
    const fs = require("fs"), say = (event) => fs.writeSync(1, JSON.stringify(event) + "\\n");
    if (process.argv[2] === "debug") return say(${JSON.stringify(CATALOG)});`;
  writeFileSync(join(home, "program"), `${prelude}\n${body}`, { mode: 0o755 });
  return join(home, "program");
}

const seatRunning = (kind: string, body: string, settings: object = {}, env: object = {}) =>
  seatFrom({ kind, command: program(body), ...settings }, { env: { HOME: home, ...env } });
const saying = (...events: object[]) => events.map((event) => `say(${JSON.stringify(event)});`).join("");
const failed = (result: string) => ({ type: "result", subtype: "success", is_error: true, result });
const item = (fields: object) => ({ type: "item.completed", item: fields });

test("a missing program is a problem with a mend", async () => {
  const seat = await seatFrom({ kind: "claude-cli" }, { env: { PATH: home } });
  expect((await seat.inspect()).problem).toContain("npm install -g @anthropic-ai/claude-code");
  expect(await seat.ask()).toMatchObject({ cause: "misconfigured" });
});

test("the script that npm makes on Windows is passed over for the program behind it", async () => {
  const folder = join(home, "node_modules", "@anthropic-ai", "claude-code");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(home, "claude.cmd"), "@ECHO off", { mode: 0o755 });
  const seat = await seatFrom({ kind: "claude-cli", command: join(home, "claude.cmd") });
  expect((await seat.inspect()).problem).toContain(".exe");
  writeFileSync(join(folder, "package.json"), JSON.stringify({ bin: { claude: "cli.js" } }));
  writeFileSync(
    join(folder, "cli.js"),
    readFileSync(program(saying({ type: "result", subtype: "success", result: "Yes." }))),
  );
  expect(await seat.ask()).toMatchObject({ text: "Yes." });
});

test("the prompt goes to standard input, in an empty folder that is then removed, with few variables", async () => {
  const body = `const seen = { input: fs.readFileSync(0, "utf8"), args: process.argv, files: fs.readdirSync("."), folder: process.cwd(), env: process.env };
    fs.writeFileSync("made.txt", "");
    say({ type: "result", subtype: "success", result: JSON.stringify(seen) });`;
  const env = { ANTHROPIC_API_KEY: "not-asked-for", OTHER_TOKEN: "not-asked-for", WANTED: "yes" };
  const prompt = `--version $(id) ${"円".repeat(100_000)}`;
  const answer = await (await seatRunning("claude-cli", body, { pass_env: ["WANTED"] }, env)).ask(prompt);
  expect(answer).toMatchObject({ ok: true, actions: ['left "made.txt" in its working folder'] });
  const seen = JSON.parse(answer.ok ? answer.text : "");
  expect(seen).toMatchObject({ input: prompt, files: [], env: { WANTED: "yes" } });
  expect(JSON.stringify([seen.env, seen.args])).not.toMatch(/not-asked-for|--version/);
  expect(existsSync(seen.folder)).toBe(false);
});

test.each([
  ["its text", [failed("Claude AI usage limit reached|1760000400")], 1_760_000_460_000],
  [
    "its event, before its text",
    [
      { type: "rate_limit_event", rate_limit_info: { status: "rejected", resetsAt: 1_770_000_000 } },
      failed("You've hit your limit · resets 4pm (Europe/Berlin)"),
    ],
    1_770_000_000_000,
  ],
])("claude's limit gives a wake time from %s", async (_, events, wakesAt) => {
  expect(await (await seatRunning("claude-cli", saying(...events))).ask()).toMatchObject({ cause: "quota", wakesAt });
});

test("codex's last message is the answer, a reconnection is no failure, and every action is flagged", async () => {
  const body = saying(
    { type: "error", message: "Reconnecting... 1/5" },
    item({ type: "agent_message", text: "Let me look." }),
    item({ type: "command_execution", command: "ls" }),
    item({ type: "something_new" }),
    item({ type: "agent_message", text: "Yes." }),
    { type: "turn.completed" },
  );
  expect(await (await seatRunning("codex-cli", body)).ask()).toEqual({
    ok: true,
    text: "Yes.",
    actions: ['command execution: "ls"', "something new"],
  });
});

test.each(["", "fs.unlinkSync(file);"])("a token that codex renews reaches the user's sign-in (%s)", async (first) => {
  mkdirSync(join(home, ".codex"));
  writeFileSync(join(home, ".codex", "auth.json"), "old");
  const body = `const file = process.env.CODEX_HOME + "/auth.json"; ${first} fs.writeFileSync(file, "new");`;
  await (await seatRunning("codex-cli", body)).ask();
  expect(readFileSync(join(home, ".codex", "auth.json"), "utf8")).toBe("new");
});

test.each([
  ["a crash", 'console.error("Segmentation fault"); process.exit(139)', "cut_off"],
  ["an old version", 'console.error("error: unknown option --safe-mode"); process.exit(1)', "misconfigured"],
  ["an empty result", saying({ type: "result", subtype: "success", result: "" }), "empty"],
  ["endless output", 'setInterval(() => process.stdout.write("x".repeat(1e6)), 1)', "too_large"],
])("%s is a failure", async (_, body, cause) => {
  expect(await (await seatRunning("claude-cli", body)).ask("x".repeat(200_000))).toMatchObject({ cause });
});

/** A program whose child holds a connection to the test for as long as it lives. */
async function withGrandchild() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  onTestFinished(() => void listener.close());
  const stay = `require("net").connect(${(listener.address() as AddressInfo).port}, "127.0.0.1")`;
  const command = program(`require("child_process").spawn(process.execPath, ["-e", ${JSON.stringify(stay)}]);`);
  const started = once(listener, "connection").then(([socket]: Socket[]) => ({ gone: once(socket.resume(), "close") }));
  return { settings: { kind: "claude-cli", command }, started };
}

test("Stop ends the whole process tree", async () => {
  const { settings, started } = await withGrandchild();
  const stop = new AbortController();
  const result = (await seatFrom(settings)).ask("Q", { signal: stop.signal });
  const { gone } = await started;
  stop.abort();
  expect(await result).toMatchObject({ cause: "cancelled" });
  await expect(gone).resolves.toEqual([false]);
});

test("so does kill -9 of the sidecar", async () => {
  const { settings, started } = await withGrandchild();
  const harness = new URL("../../../stand-ins/seat-harness.ts", import.meta.url);
  const script = `(await (await import("${harness}")).seatFrom(${JSON.stringify(settings)})).ask()`;
  const sidecar = spawn(process.execPath, ["--import", "tsx", "--input-type=module", "-e", script], {
    env: { TMPDIR: home },
    stdio: "inherit",
  });
  const { gone } = await started;
  sidecar.kill("SIGKILL");
  await expect(gone).resolves.toEqual([false]);
});
