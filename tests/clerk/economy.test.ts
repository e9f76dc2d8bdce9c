import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { openServices } from "../../sidecar/app/services.js";
import { OPERATOR } from "../../sidecar/clerk/callers.js";
import type { RoundRequest } from "../../sidecar/clerk/request.js";
import { loadConfig } from "../../sidecar/config/load.js";
import { textOf } from "../../sidecar/protocol/prompt.js";
import { kindOf, speaking, tableHome } from "../stand-ins/table.js";

async function hold(kind: "ollama" | "anthropic", request: RoundRequest = {}) {
  const { home, server, close } = await tableHome(speaking());
  server.caches = true;
  const seats = Object.fromEntries(["chair", "ann", "bo"].map((key) => [key, server.seat(kind, key)]));
  const tables = { main: { chair: "chair", seats: ["ann", "bo"], writer: "ann" } };
  writeFileSync(join(home, "roundtable.yaml"), JSON.stringify({ seats, tables }));
  const services = openServices({ home, config: loadConfig(home) });
  onTestFinished(() => services.close().then(close));
  const { clerk } = services;
  const { id } = await clerk.convene({ agenda: "Which?", go: true, no_pause: true, ...request }, OPERATOR);
  const { turns } = await clerk.atRest(id, OPERATOR);
  return { calls: server.calls, turns, prompt: (turn: string) => clerk.prompt(id, turn, OPERATOR) };
}

it("orders the calls to one Ollama so that a stage begins with the model that is loaded", async () => {
  const order = async (request?: RoundRequest) =>
    (await hold("ollama", request)).calls.map(({ model }) => model).join(" ");
  expect(await order()).toBe("chair ann bo bo chair ann ann bo chair chair");
  const files = [{ name: "mine.txt", text: "For the chair.", chair_only: true }];
  expect(await order({ files })).toBe("ann bo bo ann ann bo chair chair chair");
});

it("has Anthropic's cache serve a file to each seat's later calls, with the recorded words unchanged", async () => {
  const { calls, turns, prompt } = await hold("anthropic", {
    files: [{ name: "notes.txt", text: "Some words. ".repeat(500) }],
  });
  expect(calls.map(({ billed }) => (billed?.cached ?? 0) > 1400)).toEqual(
    calls.map((call) => kindOf(call) !== "opening"),
  );
  const check = turns.find(({ seat, kind }) => seat === "bo" && kind === "check");
  expect(calls.findLast(({ model }) => model === "bo")?.prompt).toBe(textOf(await prompt(check!.turn)));
});
