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
  const relayed = async () => {
    for await (const view of clerk.watch(id, OPERATOR))
      if (view.turns.some(({ status }) => status === "relayed")) return;
  };
  await relayed();
  await clerk.command(id, { type: "remark", text: `Mine are ${KEY} and ${KEY}.` }, OPERATOR);
  await clerk.command(id, { type: "speak", text: `[THINK]Musing.[/THINK]Not ${KEY}.` }, OPERATOR);
  await relayed();
  await clerk.command(id, { type: "speak", text: "SUPPORT A" }, OPERATOR);

  const { turns, minutes } = await clerk.atRest(id, OPERATOR);
  const notesOf = (seat: string) => turns.find((turn) => turn.seat === seat)?.notes ?? [];
  const rest = "[REDACTED] stands for 1 thing that looked like a key or a password.";
  expect(notesOf("ann")).toEqual([`In this reply, ${rest}`]);
  expect(notesOf("bo")).toEqual([]);
  expect(notesOf("di")).toContain(`In what you wrote, ${rest}`);
  expect(minutes).toContain("In what you wrote, [REDACTED] stands for 2 things");
  expect(server.callsTo("bo")[1].prompt).toContain("Not [REDACTED].");
  expect(server.callsTo("bo")[1].prompt).not.toContain("Musing");
});
