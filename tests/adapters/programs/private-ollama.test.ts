import { once } from "node:events";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { shippedPath } from "../../../base/paths.js";
import { freePort, probe } from "../../../sidecar/adapters/programs/network.js";
import { holdPrivateOllama } from "../../../sidecar/adapters/programs/private-ollama.js";
import { parseConfig } from "../../../sidecar/config/load.js";
import { bareMachine } from "../../support/scratch-setup.js";

const OLLAMA = `
const [host, port] = process.env.OLLAMA_HOST.split(":");
const answer = JSON.stringify({ models: [], pid: process.pid, noCloud: process.env.OLLAMA_NO_CLOUD });
require("node:http").createServer((_request, response) => response.end(answer)).listen(port, host);`;

async function setUp(program: string | null = OLLAMA) {
  const machine = await bareMachine();
  if (program) machine.install("ollama", program);
  const url = `http://127.0.0.1:${await freePort()}`;
  return { ...machine, url, hold: () => holdPrivateOllama(url, machine.say), ask: () => probe(`${url}/api/tags`) };
}

test("commands share one Ollama, which is restarted if it dies and stops with the last of them", async () => {
  const { hold, ask } = await setUp();
  const first = await hold();
  const second = await hold();
  const running = await ask();
  expect(running).toMatchObject({ noCloud: "1" });

  await first.stop();
  expect(await ask()).toEqual(running);
  process.kill(running.pid, "SIGKILL");
  await expect.poll(async () => ![undefined, running.pid].includes((await ask())?.pid), { timeout: 30_000 }).toBe(true);
  await second.stop();
  expect(await ask()).toBeUndefined();
});

test("Ollama does not outlive a command that is killed", async () => {
  const { url, ask } = await setUp();
  const script = `
    const { holdPrivateOllama } = await import(process.argv[1]);
    await holdPrivateOllama(process.argv[2], () => {});
    console.log("held");
    process.stdin.resume();`;
  const module = shippedPath("dist", "sidecar", "adapters", "programs", "private-ollama.js");
  const command = execa(process.execPath, ["--input-type=module", "-e", script, module, url], { reject: false });
  onTestFinished(() => void command.kill());
  await once(command.stdout, "data");
  expect(await ask()).toBeDefined();
  command.kill("SIGKILL");
  await expect.poll(ask, { timeout: 30_000 }).toBeUndefined();
});

test("an Ollama that cannot start is reported with its own last words", async () => {
  const { hold } = await setUp('console.error("Error: the models folder is read-only"); process.exit(1);');
  await expect(hold()).rejects.toThrow(/stopped as it started[\s\S]*read-only/);
});

test("a port that another program has is named", async () => {
  const { nothing, say } = await setUp();
  await expect(holdPrivateOllama(nothing, say)).rejects.toThrow(`Another program has port ${new URL(nothing).port}`);
});

test("a package manager on the PATH installs Ollama, and a failed try is not taken for an install", async () => {
  const { hold, ask, install, folder, said } = await setUp(null);
  const conda = (ending) => `
    const fs = require("node:fs");
    const bin = process.argv[process.argv.indexOf("--prefix") + 1] + "/bin";
    fs.mkdirSync(bin, { recursive: true });
    fs.writeFileSync(bin + "/ollama", ${JSON.stringify(`#!${process.execPath}\n${OLLAMA}`)}, { mode: 0o755 });
    ${ending}`;
  install("conda", conda('console.error("No space left on device"); process.exit(1);'));
  await expect(hold()).rejects.toThrow(/did not install[\s\S]*No space left/);

  install("conda", conda(""));
  const held = await hold();
  expect(await ask()).toBeDefined();
  await held.stop();
  expect(said.filter((line) => line.includes(join(folder, "cache", "programs")))).toHaveLength(2);
});

test.each(["http://0.0.0.0:11435", "http://127.0.0.1", "http://127.0.0.1:80", "http://127.0.0.1:99999", "true"])(
  "private_ollama: %s is refused with its line",
  (value) => {
    expect(() => parseConfig(`\nprivate_ollama: ${value}`, "config")).toThrow(/line 2: .*must be an address on this/);
  },
);
