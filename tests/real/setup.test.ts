// A newcomer's first commands, in order, in one home.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { freePort, probe } from "../../sidecar/adapters/programs/network.js";
import { loadConfig } from "../../sidecar/config/load.js";
import { fitPreset, readPreset } from "../../sidecar/doors/cli/setup/presets.js";
import { writeConfig } from "../../sidecar/doors/cli/setup/write-config.js";
import { signIn } from "../../sidecar/doors/open-webui/admin.js";
import { MODELS } from "./support/ollama.js";
import { newcomer, ROUNDTABLE, startStack } from "./support/stack.js";

let user;

beforeAll(async () => {
  user = await newcomer();
});

afterAll(() => user.close());

const roundtable = (...args: string[]) =>
  execa(process.execPath, [ROUNDTABLE, ...args], { env: user.env, stdin: "ignore" });

/** The processes that were given this home, which each child inherits, or that work in it. Linux only. */
async function processesOf(home: string) {
  const { stdout } = await execa("ps", ["-e", "e", "-ww", "-o", "args="]);
  return stdout.split("\n").flatMap((line) => (line.includes(`=${home}`) ? [line.split(/ [A-Z_]+=/)[0]] : []));
}

// The largest starter model is over 1 GB, so `npm run bench -- first-round` is what starts from nothing at all.
test("start takes the starter table, with smaller models, to the answer of a real round", async () => {
  const ollama = { url: `http://127.0.0.1:${await freePort()}`, isPrivate: true };
  const models = { chat: [MODELS.small, MODELS.tiny], embedder: MODELS.embedder };
  writeConfig(user.home, fitPreset(readPreset("all-local"), ollama, models, {}), () => {});
  const { stdout, stderr } = await roundtable("start");
  expect(stderr).toContain("do not rely on what they say");
  expect(stderr).toContain("Use the table in a chat");
  expect(stdout).toMatch(/Written by \w+, not checked/);
  expect(stdout).not.toContain("is missing");
  await roundtable("verify", /Record: (.+)/.exec(stderr)![1]!);
  expect(await probe(`${loadConfig(user.home).private_ollama}/api/tags`)).toBeUndefined();
});

test("up runs the stack, memory works, doctor reads it rightly, and Ctrl-C leaves no process", async () => {
  const config = readFileSync(join(user.home, "roundtable.yaml"), "utf8");
  const notes = join(user.folder, "notes.md");
  writeFileSync(notes, "The spare key is under the blue flowerpot.");
  await roundtable("memory", "add", notes);
  const stack = await startStack({ home: user.home });
  onTestFinished(async () => void (await stack.stop()));

  const headers = { authorization: `Bearer ${stack.sidecar.token}` };
  const { hits } = await (await fetch(`${stack.sidecar.url}/api/memory/search?q=where+is+the+key`, { headers })).json();
  expect(hits[0].text).toContain("flowerpot");
  expect((await roundtable("doctor")).stdout).toMatch(/has the pipe.*\n\nNothing to mend/);

  const admin = await signIn(stack.webui);
  const tasks = await admin.call("/api/v1/tasks/config", z.looseObject({}));
  await admin.call("/api/v1/tasks/config/update", z.unknown(), { ...tasks, TASK_MODEL_EXTERNAL: "hosted-model" });
  expect((await roundtable("doctor")).stdout).toMatch(/warning +Open WebUI: .*hosted-model.*private text/);

  const running = (await processesOf(user.home)).join("\n");
  for (const program of ["ollama serve", "open-webui serve", "chromadb"]) expect(running).toContain(program);
  expect((await stack.stop()).exitCode).toBe(0);
  await expect.poll(() => processesOf(user.home), { timeout: 15_000 }).toEqual([]);
  expect(readFileSync(join(user.home, "roundtable.yaml"), "utf8")).toBe(config);
});
