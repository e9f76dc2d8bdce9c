import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { chatTable } from "../support/chat-table.js";

it("asks again when a seat's model is changed after the preflight, with no restart", async () => {
  const table = await chatTable();
  const { say } = table.chat();
  await say("Which file system?");
  const path = join(table.home, "roundtable.yaml");
  writeFileSync(path, readFileSync(path, "utf8").replace("model: bo", "model: dearer"));
  await vi.waitFor(() => expect(table.services.config.seats.bo).toMatchObject({ model: "dearer" }), 5000);

  const asked = await say("go");
  expect([asked.text, table.server.calls]).toEqual([expect.stringContaining("it is now dearer"), []]);
  const { view } = await say("go");
  expect([view!.outcome, view!.seats[2]!.model]).toEqual(["CONSENSUS", "dearer"]);
  expect(new Set(table.server.calls.map(({ model }) => model))).toEqual(new Set(["chair", "ann", "dearer", "cy"]));
});
