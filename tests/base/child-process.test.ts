import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { expect, test, vi } from "vitest";
import { spawnChild } from "../../base/child-process.js";

// A port shows whether a process lives; a process id would also answer for one that is dead and not yet reaped.
const SERVER = `require("net").createServer().listen(0, "127.0.0.1", function () { console.log(this.address().port + ""); })`;
const PARENT_OF_SERVER = `require("child_process").spawn(process.execPath, ["-e", ${JSON.stringify(SERVER)}], { stdio: "inherit" })`;

const portOf = async (child) => Number(String((await once(child.stdout, "data"))[0]));
const listens = (port) =>
  new Promise((resolve) => {
    const socket = connect(port, "127.0.0.1", () => resolve(Boolean(socket.end()))).on("error", () => resolve(false));
  });
const gone = (port) => vi.waitFor(async () => expect(await listens(port)).toBe(false), 30_000);

test("a child's own child ends when the owner is killed outright", async () => {
  const script = `
    import { spawnChild } from ${JSON.stringify(new URL("../../base/child-process.ts", import.meta.url).href)};
    spawnChild(process.execPath, ["-e", ${JSON.stringify(PARENT_OF_SERVER)}], { stdio: "inherit" });`;
  const owner = spawn(process.execPath, ["--import", "tsx", "--input-type=module", "-e", script]);
  const port = await portOf(owner);
  expect(await listens(port)).toBe(true);
  owner.kill("SIGKILL");
  await gone(port);
});

test("a child ends when the owner is killed in the instant of starting it", async () => {
  const script = `
    import { ChildProcess } from "node:child_process";
    import { spawnChild } from ${JSON.stringify(new URL("../../base/child-process.ts", import.meta.url).href)};
    const { spawn } = ChildProcess.prototype;
    ChildProcess.prototype.spawn = function (options) {
      const result = spawn.call(this, options);
      if (options.args.includes("100")) process.kill(process.pid, "SIGKILL");
      return result;
    };
    spawnChild("sleep", ["100"], { stdio: "inherit" });`;
  const owner = spawn(process.execPath, ["--import", "tsx", "--input-type=module", "-e", script]);
  // The child holds the owner's streams, which close only when it has gone too.
  expect(await once(owner, "close")).toEqual([null, "SIGKILL"]);
});

test("arguments reach the program as they are", async () => {
  const args = ["two words", "$(echo run)", "*", "", "--flag"];
  const { child } = spawnChild("printf", ["[%s]", ...args]);
  expect(await text(child.stdout)).toBe("[two words][$(echo run)][*][][--flag]");
});

test("stop ends the whole group, and may be repeated", async () => {
  const { child, stop } = spawnChild(process.execPath, ["-e", PARENT_OF_SERVER]);
  const port = await portOf(child);
  await stop();
  await stop();
  expect(child.signalCode).toBe("SIGTERM");
  await gone(port);
});

test("a missing program is reported as spawn reports it", async () => {
  const { child, stop } = spawnChild("/no/such/program", []);
  expect((await once(child, "error"))[0].code).toBe("ENOENT");
  await stop();
});
