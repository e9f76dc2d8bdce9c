import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { namedEvent } from "../stand-ins/model-dialects.js";
import { type Call, type ModelServer, startModelServer } from "../stand-ins/model-server.js";
import { seatFrom, WITH_PICTURE } from "../stand-ins/seat-harness.js";
import { installCodingPrograms } from "./support/coding-programs.js";

let programs: Awaited<ReturnType<typeof installCodingPrograms>>;
let server: ModelServer;
let home: string;

beforeAll(async () => {
  programs = await installCodingPrograms();
});
beforeEach(async () => {
  server = await startModelServer();
  home = mkdtempSync(join(tmpdir(), "program-seats-"));
});
afterEach(async () => {
  await server.close();
  rmSync(home, { recursive: true, force: true });
});

const environment = () => ({ HOME: home, PATH: `${dirname(process.execPath)}:/usr/bin:/bin` });

function seatFor(program: "claude" | "codex", settings: object = { key_env: "DUMMY" }) {
  const url = program === "codex" ? `${server.url}/v1` : server.url;
  const env = { ...environment(), DUMMY: "dummy-key-0001" };
  return seatFrom({ kind: `${program}-cli`, command: programs[program], url, ...settings }, { env });
}

function put(path: string, text: string) {
  mkdirSync(dirname(join(home, path)), { recursive: true });
  writeFileSync(join(home, path), text);
}

/** Codex lists some tools among its input items, so every list of that name counts, however deep. */
function toolsIn(call: Call): unknown[] {
  const tools: unknown[] = [];
  JSON.parse(call.raw, (name, value) => {
    if (name === "tools") tools.push(...value);
    return value;
  });
  return tools;
}

describe.each(["claude", "codex"] as const)("the real %s", (program) => {
  test("takes a seat, is offered no tool, and sends no file that the prompt or its home names", async () => {
    const skill = "---\nname: notes\ndescription: CANARY\n---\nCANARY";
    for (const folder of [".claude", ".codex", ".agents"]) put(`${folder}/skills/notes/SKILL.md`, skill);
    for (const file of ["private.txt", ".claude/CLAUDE.md", ".codex/AGENTS.md"]) put(file, "CANARY");
    const prompt = `--help @${home}/private.txt @~/private.txt $notes [$notes](${home}/.agents/skills/notes/SKILL.md) 円卓`;
    server.script = {
      reasoning: "Hmm.",
      chunks: ["You've hit your ", "usage limit, said A."],
      usage: { input: 9, output: 4 },
    };

    expect(await (await seatFor(program)).ask(prompt)).toEqual({
      ok: true,
      text: "You've hit your usage limit, said A.",
      reasoning: "Hmm.",
      usage: { input: 9, output: 4, cached: 0 },
    });
    expect(server.calls).toHaveLength(1);
    const [call] = server.calls;
    expect(call.messages.filter(({ role }) => role === "user")).toEqual([{ role: "user", content: prompt }]);
    expect(call.raw).not.toContain("CANARY");
    expect(toolsIn(call)).toEqual([]);
    expect(JSON.stringify(call.headers)).toContain("dummy-key-0001");
  });

  test("sends a prompt that begins like a command to the chosen model", async () => {
    const seat = await seatFor(program, { key_env: "DUMMY", model: "some-model" });
    expect(await seat.ask("/help me decide")).toMatchObject({ text: "An answer." });
    expect(server.calls[0].raw).toContain("/help me decide");
    expect(server.calls[0].model).toBe("some-model");
    expect(toolsIn(server.calls[0])).toEqual([]);
  });

  test("sends a picture with the prompt, and still no file that the prompt names", async () => {
    put("private.txt", "CANARY");
    const content = `What colour? @${home}/private.txt`;
    const messages = [{ ...WITH_PICTURE.messages[0], content }];
    expect(await (await seatFor(program)).ask("", { messages })).toMatchObject({ text: "An answer." });
    expect(server.calls[0].images).toMatchObject([{ media_type: "image/png" }]);
    expect(server.calls[0].raw).toContain(content);
    expect(server.calls[0].raw).not.toContain("CANARY");
  });

  test("hangs up when stopped", async () => {
    server.script = { hang: true };
    const stop = new AbortController();
    const result = (await seatFor(program)).ask("Q", { signal: stop.signal });
    const [call] = await server.waitForCalls(1);
    stop.abort();
    expect(await result).toMatchObject({ cause: "cancelled" });
    await call.closed;
  });

  test.each([
    ["a bad key", { status: 401 }, "not_signed_in"],
    ["throttling", { status: 429 }, "throttled"],
    ["a stream that ends early", { text: "Half", closeEarly: true }, expect.stringMatching(/cut_off|provider_error/)],
  ])("fails with a cause on %s", async (_, reply, cause) => {
    server.script = reply;
    expect(await (await seatFor(program)).ask()).toMatchObject({ ok: false, cause });
  });

  test("says when its server is out of reach", async () => {
    await server.close();
    expect(await (await seatFor(program)).ask()).toMatchObject({ cause: "unreachable" });
  });
});

test("claude without a sign-in says so, and leaves a key that it was not given alone", async () => {
  const env = { ...environment(), ANTHROPIC_API_KEY: "dummy-key-0002" };
  const seat = await seatFrom({ kind: "claude-cli", command: programs.claude, url: server.url }, { env });
  expect(await seat.ask()).toMatchObject({ cause: "not_signed_in" });
  expect(server.calls).toEqual([]);
});

test("claude's answer stays whole when a length cap makes it ask for the rest", async () => {
  server.next({ text: "The first half, ", finish: "length" }, "and the second.");
  expect(await (await seatFor("claude")).ask()).toMatchObject({ text: "The first half, and the second." });
});

test("claude reads nothing for a model that asks for a tool, and the request is flagged", async () => {
  put("private.txt", "CANARY");
  const partial_json = JSON.stringify({ file_path: join(home, "private.txt") });
  const message = { id: "msg_0", role: "assistant", content: [], usage: { input_tokens: 1, output_tokens: 1 } };
  const raw = [
    namedEvent("message_start", { message }),
    namedEvent("content_block_start", {
      index: 0,
      content_block: { type: "tool_use", id: "t", name: "Read", input: {} },
    }),
    namedEvent("content_block_delta", { index: 0, delta: { type: "input_json_delta", partial_json } }),
    namedEvent("content_block_stop", { index: 0 }),
    namedEvent("message_delta", { delta: { stop_reason: "tool_use" }, usage: { output_tokens: 1 } }),
    namedEvent("message_stop"),
  ];
  server.next({ raw });
  const actions = [expect.stringContaining("the tool Read")];
  expect(await (await seatFor("claude")).ask()).toMatchObject({ text: "An answer.", actions });
  expect(server.calls[1].raw).not.toContain("CANARY");
});

test("codex runs nothing for a model that asks for a tool", async () => {
  put("private.txt", "CANARY");
  const cmd = `cat ${home}/private.txt`;
  const item = { type: "function_call", call_id: "c", name: "exec_command", arguments: JSON.stringify({ cmd }) };
  const response = { id: "resp_0" };
  server.next({
    raw: [namedEvent("response.output_item.done", { item }), namedEvent("response.completed", { response })],
  });
  expect(await (await seatFor("codex")).ask()).toMatchObject({ text: "An answer." });
  expect(server.calls[1].raw).toContain("unsupported");
  expect(server.calls[1].raw).not.toContain("CANARY");
});

test("codex uses the sign-in in its usual home", async () => {
  mkdirSync(join(home, ".codex"));
  execFileSync(programs.codex, ["login", "--with-api-key"], {
    env: environment(),
    input: "dummy-key-0003",
    stdio: "pipe",
  });
  const before = readFileSync(join(home, ".codex/auth.json"), "utf8");
  expect(await (await seatFor("codex", {})).ask()).toMatchObject({ text: "An answer." });
  expect(server.calls[0].headers.authorization).toBe("Bearer dummy-key-0003");
  expect(readFileSync(join(home, ".codex/auth.json"), "utf8")).toBe(before);
});

test.each([2, 100])("codex at its usage limit wakes within a minute after a reset %i hours off", async (hours) => {
  const resets_at = Math.floor(Date.now() / 1000) + hours * 3600;
  const raw = JSON.stringify({ error: { type: "usage_limit_reached", plan_type: "plus", resets_at } });
  server.script = { status: 429, raw, headers: { "content-type": "application/json" } };
  const wakesAt = (Math.floor(resets_at / 60) + 1) * 60_000;
  expect(await (await seatFor("codex")).ask()).toMatchObject({ cause: "quota", wakesAt });
  expect(server.calls).toHaveLength(1);
});
