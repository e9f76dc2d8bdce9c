import { readFileSync } from "node:fs";
import { execa } from "execa";
import { expect, test, vi } from "vitest";
import { shippedPath } from "../../../base/paths.js";
import { configPath } from "../../../sidecar/config/load.js";
import { startModelServer } from "../../stand-ins/model-server.js";
import { startOllamaStore } from "../../stand-ins/model-sources.js";
import { kindOf, speaking } from "../../stand-ins/table.js";
import { bareMachine, closing } from "../../support/scratch-setup.js";

const roundtable = (...args: string[]) =>
  execa(process.execPath, [shippedPath("bin", "roundtable.js"), ...args], { reject: false, stdin: "ignore" });

test("without a terminal, start seats the user's own models and ends on the answer", async () => {
  await bareMachine();
  const server = closing(await startModelServer(speaking({ "*": { synthesis: "Tea, not coffee.", minutes: "SAME" } })));
  const models = [{ name: "one" }, { name: "two" }, { name: "vectors", embeds: true }];
  vi.stubEnv("OLLAMA_HOST", closing(await startOllamaStore(models, undefined, server.url)).url);

  const { exitCode, stdout, stderr } = await roundtable("start", "Tea", "or", "coffee?");
  expect(exitCode).toBe(0);
  expect(stdout).toBe("Tea, not coffee.\n\n---\n\nWritten by Gawain, not checked.");
  expect(stderr).toMatch(/Record: .*\.jsonl[\s\S]*roundtable up/);
  expect(server.calls[0]!.prompt).toContain("Tea or coffee?");
  expect(server.calls.find((call) => kindOf(call) === "synthesis")?.model).toMatch(/^one/);
});

test("without a terminal, start calls nobody at a table with an outside seat, and leaves the config alone", async () => {
  const { home, configure } = await bareMachine();
  const server = closing(await startModelServer());
  const seats = { near: server.seat("ollama"), far: server.seat("ollama", "big:cloud") };
  const config = JSON.stringify({ seats, tables: { mine: { seats: ["near", "far"] } } });
  configure(config);

  const { exitCode, stderr } = await roundtable("start");
  expect([exitCode, server.calls]).toEqual([2, []]);
  expect(stderr).toMatch(/roundtable resume \w+ --yes/);
  expect(readFileSync(configPath(home), "utf8")).toBe(config);
});
