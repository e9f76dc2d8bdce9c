import { expect, onTestFinished, test } from "vitest";
import { openServices } from "../../sidecar/app/services.js";
import { OPERATOR } from "../../sidecar/clerk/callers.js";
import { loadConfig } from "../../sidecar/config/load.js";
import { speaking, tableHome } from "../stand-ins/table.js";

const KEY = `sk-${"q7Zx2Lm9".repeat(5)}`;

test("each redaction is noted where it happened, and a relayed seat's reasoning reaches no other", async () => {
  const { home, server, close } = await tableHome(speaking({ ann: { opening: `Use ${KEY}.` } }), {
    seats: { di: { kind: "relay" } },
    table: { seats: ["ann", "bo", "di"] },
  });
  const services = openServices({ home, config: loadConfig(home) });
  onTestFinished(() => services.close().then(close));
  const { clerk } = services;
  const { id } = await clerk.convene({ agenda: "Which?", go: true }, OPERATOR);
  for await (const { turns } of clerk.watch(id, OPERATOR)) if (turns.some(({ status }) => status === "relayed")) break;
  await clerk.command(id, { type: "remark", text: `Mine is ${KEY}.` }, OPERATOR);
  await clerk.command(id, { type: "speak", text: `[THINK]Musing.[/THINK]Not ${KEY}.` }, OPERATOR);
  await expect.poll(() => server.callsTo("bo").length).toBe(2);

  const { turns, notices } = await clerk.view(id, OPERATOR);
  const notesOf = (seat: string) => turns.find((turn) => turn.seat === seat)?.notes ?? [];
  const rest = "[REDACTED] stands for 1 thing that looked like a key or a password.";
  expect(notesOf("ann")).toEqual([`In this reply, ${rest}`]);
  expect(notesOf("bo")).toEqual([]);
  expect(notesOf("di")).toContain(`In what you wrote, ${rest}`);
  expect(notices).toContain(`In what you wrote, ${rest}`);
  expect(server.callsTo("bo")[1].prompt).toContain("Not [REDACTED].");
  expect(server.callsTo("bo")[1].prompt).not.toContain("Musing");
});
