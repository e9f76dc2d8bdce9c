import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";
import { sayToStderr } from "../../base/progress.js";
import { freePort, probe } from "../../sidecar/adapters/programs/network.js";
import { installOnce, runInstaller } from "../../sidecar/adapters/programs/programs.js";
import { type Stoppable, startServer } from "../../sidecar/adapters/programs/server-process.js";
import { seatFrom } from "../stand-ins/seat-harness.js";

const TOKEN = "Zq8vN2kLw5Xc1RtB";
const scratch = mkdtempSync(join(tmpdir(), "fasta2a-"));
let server: Stoppable | undefined;
let origin: string;

beforeAll(async () => {
  const packages = await installOnce("fasta2a-0.5.0", sayToStderr, (folder) =>
    runInstaller("fasta2a", "python3", ["-m", "pip", "install", "--target", folder, "fasta2a==0.5.0", "uvicorn"]),
  );
  const port = await freePort();
  origin = `http://127.0.0.1:${port}`;
  server = await startServer({
    name: "fasta2a",
    program: "python3",
    args: [fileURLToPath(new URL("../stand-ins/fasta2a_agent.py", import.meta.url)), `${port}`, TOKEN],
    env: { PATH: process.env.PATH, PYTHONPATH: packages },
    log: join(scratch, "server.log"),
    isReady: () => probe(`${origin}/a2a/t-${TOKEN}/.well-known/agent.json`),
    readySeconds: 120,
  });
});
afterAll(async () => {
  await server?.stop();
  rmSync(scratch, { recursive: true, force: true });
});

const seatWith = (token: string) =>
  seatFrom({ kind: "a2a", url_env: "AGENT_URL" }, { env: { AGENT_URL: `${origin}/a2a/t-${token}` } });

test("an agent on fasta2a 0.5 takes a seat, although its card gives the wrong address", async () => {
  expect(await (await seatWith(TOKEN)).ask("Which way? 円卓")).toEqual({ ok: true, text: "You said: Which way? 円卓" });
});

test("its failed task is a failure", async () => {
  expect(await (await seatWith(TOKEN)).ask("fail")).toMatchObject({
    cause: "provider_error",
    message: expect.stringContaining("failed at the task"),
  });
});

test("a wrong token is reported without being repeated", async () => {
  expect(await (await seatWith("a-wrong-token")).ask()).toMatchObject({
    cause: "not_signed_in",
    message: expect.stringMatching(/AGENT_URL.*t-\[REDACTED\]/),
  });
});
