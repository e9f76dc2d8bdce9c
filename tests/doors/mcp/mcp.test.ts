import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, onTestFinished, test } from "vitest";
import { shippedPath } from "../../../base/paths.js";
import { Refusal } from "../../../base/refusal.js";
import { OPERATOR } from "../../../sidecar/clerk/callers.js";
import type { ClosableClient } from "../../../sidecar/clerk/client.js";
import { AgentDoor } from "../../../sidecar/doors/mcp/door.js";
import { speaking } from "../../stand-ins/table.js";
import { held, homeWithDoors, toolsOf } from "../../support/home-with-doors.js";

const ALLOWED = { table: { auto_confirm: ["mcp"] } };
const question = "Tabs or spaces?";
const amending = () => speaking({ bo: { review: "AMENDMENT\nUse a formatter." } });

test("at an allowed table an agent convenes, confirms, follows, rules and reads", async () => {
  const slow = held("AMENDMENT\nUse a formatter.");
  const { mcp, server, home } = await homeWithDoors(speaking({ bo: { review: slow.line } }), ALLOWED);
  const call = await mcp();
  expect((await call("list_tables")).tables).toMatchObject([{ key: "main", may_confirm: true }]);
  const preflight = await call("convene", { question, files: [{ name: "style.md", text: "We indent deeply." }] });
  const { id, version } = preflight;
  expect(preflight).toMatchObject({ status: "preflight", text: expect.stringContaining("We indent deeply.") });
  expect(server.calls).toEqual([]);

  expect(await call("confirm", { id, version, wait_seconds: 0 })).toMatchObject({ status: "running" });
  const paused = await call("follow", { id }, ({ message }) => message?.includes("bo speaking ·") && slow.release());
  expect(paused.open_items).toEqual([{ id: "1", seat: "bo", kind: "AMENDMENT", text: "Use a formatter." }]);
  const ruled = await call("rule", { id, item: 1, ruling: "reject", note: "Not now." });
  const ended = await call("confirm", { id, version: ruled.version, order: "minutes" });
  expect(ended).toMatchObject({
    status: "ended",
    outcome: "MIXED",
    text: expect.stringContaining("Follow statement A."),
  });

  await expect(call("confirm", { id, version: ruled.version, order: "another_pass" })).rejects.toThrow("moved on");
  expect(server.calls).toHaveLength(9);
  const turns = await call("read_round", { id, part: "turns" });
  const listed = await call("list_rounds");
  expect(turns.text).toContain("The opening of cy.");
  expect(listed.rounds).toMatchObject([{ id, title: question }]);
  expect(JSON.stringify([preflight, paused, ended, turns, listed])).not.toContain(home);
});

test("at any other table no tool has a seat called", async () => {
  const { mcp, server, services } = await homeWithDoors(amending(), { table: { auto_confirm: ["v1"] } });
  const call = await mcp();
  const noOrderWorks = async (id: string) => {
    const { version } = await call("read_round", { id });
    for (const order of ["go", "minutes", "another_pass", "retry"]) {
      await expect(call("confirm", { id, version, order, no_pause: true })).rejects.toThrow(`roundtable resume ${id}`);
    }
  };
  const { id, version, next } = await call("convene", { question });
  expect(next).toContain("Only the operator");
  await noOrderWorks(id);
  for (const more of [{ go: true }, { seats: ["ann"] }, { budget: { tokens: 9 } }]) {
    await expect(call("convene", { question, ...more })).rejects.toThrow("Unrecognized key");
  }
  expect(await call("consult_mentor", { question })).toMatchObject({ status: "preflight" });
  expect(server.calls).toEqual([]);

  let confirming;
  const paused = await call("follow", { id, version }, () => {
    confirming ??= services.clerk.command(id, { type: "go" }, OPERATOR);
  });
  await confirming;
  expect(paused.status).toBe("paused");
  expect(await call("rule", { id, item: "1", ruling: "defer" })).toMatchObject({ status: "paused" });
  await noOrderWorks(id);
  expect(server.calls).toHaveLength(8);

  await services.clerk.command(id, { type: "go", no_pause: true }, OPERATOR);
  await services.clerk.atRest(id, OPERATOR);
  await expect(call("rule", { id, item: "1", ruling: "accept" })).rejects.toThrow("Only the operator");
  await noOrderWorks(id);
  expect(server.calls).toHaveLength(9);
});

test("an agent stops its own round, but not the operator's", async () => {
  const { mcp, server, services } = await homeWithDoors({ hang: true }, ALLOWED);
  const call = await mcp();
  const { id } = await call("consult_mentor", { question, wait_seconds: 0.01 });
  await server.waitForCalls(1);
  expect(await call("stop", { id })).toMatchObject({ outcome: "STOPPED" });
  await server.calls[0]?.closed;

  const theirs = await services.clerk.convene({ agenda: "Mine alone?" }, OPERATOR);
  await expect(call("confirm", { id: theirs.id, version: theirs.version })).rejects.toThrow("someone else");
  await expect(call("stop", { id: theirs.id })).rejects.toThrow("someone else");
  expect((await call("list_rounds")).rounds).toMatchObject([{ id }]);
});

test("a long text is read a page at a time", async () => {
  const advice = Array.from({ length: 3000 }, (_, index) => `🍵step${index}`);
  const { mcp } = await homeWithDoors(advice.join(" "), ALLOWED);
  const call = await mcp();
  const first = await call("consult_mentor", { question });
  const rest = await call("read_round", { id: first.id, offset: first.next_offset });
  expect(rest.next_offset).toBeUndefined();
  expect((first.text + rest.text).match(/🍵step\d+/gu)).toEqual(advice);
});

test("a mistake in the config comes back as a tool's error, without the home's path", async () => {
  const { mcp, home } = await homeWithDoors();
  writeFileSync(join(home, "roundtable.yaml"), "tables: [");
  await expect((await mcp())("list_tables")).rejects.toThrow("ROUNDTABLE_HOME/roundtable.yaml");
});

test("the clerk is opened anew if its sidecar has gone, once for a call", async () => {
  const events: string[] = [];
  const door = new AgentDoor("", async () => {
    events.push("open");
    return { close: async () => void events.push("close") } as ClosableClient;
  });
  await expect(door.use(() => Promise.reject(new Refusal("invalid", "No.")))).rejects.toThrow("No.");
  await expect(door.use(() => Promise.reject(new Refusal("unavailable", "Gone.")))).rejects.toThrow("Gone.");
  expect(events).toEqual(["open", "close", "open"]);
});

test("roundtable mcp serves the official client on standard input and output", async () => {
  const { home } = await homeWithDoors("Prefer spaces.", ALLOWED);
  const client = new Client({ name: "test", version: "1" });
  const faults: Error[] = [];
  client.onerror = (error) => faults.push(error);
  const args = ["--import", "tsx", shippedPath("sidecar/doors/cli/main.ts"), "mcp"];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env: { ROUNDTABLE_HOME: home } }));
  onTestFinished(() => client.close());
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toContain("consult_mentor");
  expect(JSON.stringify(tools)).not.toContain("$schema");
  expect(tools.find(({ name }) => name === "confirm")).toMatchObject({
    description: expect.stringContaining("seats called"),
    inputSchema: { required: ["id", "version"] },
    annotations: { openWorldHint: true },
  });
  expect(await toolsOf(client)("consult_mentor", { question })).toMatchObject({
    status: "ended",
    text: expect.stringContaining("Prefer spaces."),
  });
  expect(faults).toEqual([]);
});
