import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { countTokens } from "gpt-tokenizer/encoding/gpt2";
import { expect, onTestFinished } from "vitest";
import { shippedPath } from "../../base/paths.js";
import type { Call } from "../stand-ins/model-server.js";
import { tableHome } from "../stand-ins/table.js";

const CONTEXTS = { chair: 32_768, ann: 8192, bo: 4096, cy: 128_000 };
const PROGRAM = shippedPath("bin", "roundtable.js");

const packetOf = ({ prompt }: Call): number => Number(/^Packet (\d+) of/m.exec(prompt)?.[1]);
const isCrossCheck = ({ prompt }: Call): boolean => prompt.includes("Judge each claim");
const words = (text: string): string => text.split(/\s+/).join(" ").trim();

/** Every seat notes a fact. Ann makes a claim of each packet's first words, which Bo disputes and the rest support. */
function reply(call: Call): string {
  const [, paragraph, opening] = /^¶(\d+) (\S+(?:\s\S+){0,5})/m.exec(call.prompt) ?? [];
  if (isCrossCheck(call)) {
    const claim = /^Claim (\d+)/m.exec(call.prompt)?.[1];
    return call.model === "bo" ? `OBJECTION ${claim}: It reads well enough.` : `SUPPORT ${claim}`;
  }
  const finding = call.model === "ann" ? `FINDING: A weak opening.\nQUOTE: ${words(opening ?? "")}\n` : "";
  return `${finding}FACT: ${call.model} has read as far as paragraph ${paragraph}.`;
}

/**
 * Reviews the file from the command line, kills the process with SIGKILL in the middle of the given packet, and
 * resumes. It checks that each of `paragraphs` reached each seat, that every prompt fitted, and that only the one
 * unanswered call was made twice.
 */
export async function reviewAcrossKill(path: string, paragraphs: readonly string[], killAt: number) {
  const seats = Object.fromEntries(Object.entries(CONTEXTS).map(([key, tokens]) => [key, { context_tokens: tokens }]));
  const { server, home, close } = await tableHome(reply, { seats });
  onTestFinished(close);
  const env = { ...process.env, ROUNDTABLE_HOME: home };
  const run = async (...args: string[]): Promise<string> =>
    (await promisify(execFile)(process.execPath, [PROGRAM, ...args], { env, maxBuffer: 1 << 28 })).stdout;
  const before = readFileSync(path);

  server.script = (call) => (call.model === "cy" && packetOf(call) === killAt ? { hang: true } : reply(call));
  const child = spawn(process.execPath, [PROGRAM, "review", path, "--yes", "--no-pause"], { env, stdio: "ignore" });
  onTestFinished(() => void child.kill("SIGKILL"));
  const exited = once(child, "exit");
  await expect
    .poll(() => server.callsTo("cy").some((call) => packetOf(call) === killAt), { timeout: 120_000 })
    .toBe(true);
  const record = join(home, "audit", readdirSync(join(home, "audit")).find((name) => name.endsWith(".jsonl"))!);
  const events = (): { type: string; turn?: string; id?: string }[] =>
    readFileSync(record, "utf8")
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  const answered = () =>
    events().filter(({ type, turn }) => type === "turn_finished" && turn?.startsWith(`reading/${killAt}/`));
  await expect.poll(answered, { timeout: 30_000 }).toHaveLength(3);
  child.kill("SIGKILL");
  await exited;

  server.script = reply;
  const result = JSON.parse(
    await run("resume", events().find(({ type }) => type === "opened")!.id!, "--yes", "--no-pause", "--json"),
  );
  await run("verify", record);

  for (const [seat, context] of Object.entries(CONTEXTS)) {
    const calls = server.callsTo(seat);
    const sent = words(
      calls
        .filter((call) => !isCrossCheck(call))
        .map(({ prompt }) => prompt)
        .join(" "),
    );
    expect(paragraphs.filter((paragraph) => !sent.includes(words(paragraph)))).toEqual([]);
    for (const { prompt, body } of calls) {
      expect(countTokens(prompt) + Number(body.max_tokens ?? body.max_completion_tokens ?? 0)).toBeLessThanOrEqual(
        context,
      );
    }
    expect(calls.length - new Set(calls.map(({ prompt }) => prompt)).size).toBe(seat === "cy" ? 1 : 0);
  }
  expect(readFileSync(path).equals(before)).toBe(true);
  return { result, prompts: server.calls.map(({ prompt }) => prompt) };
}
