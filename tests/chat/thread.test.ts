import { expect, it } from "vitest";
import { speaking } from "../stand-ins/table.js";
import { chatTable, outsideFolds } from "../support/chat-table.js";

it("a follow-up says privately that the others lack the chair's note, and sends it only once it is released", async () => {
  const script = speaking({ chair: { minutes: "## Note\nDIFFERENT. Use RAIDZ1 on the ZEBRA disks." } });
  const table = await chatTable(script, { table: { depth: "full" } });
  const { say } = table.chat();
  const files = [{ name: "disks.txt", text: "Three disks." }];
  await say("chair only\nWhich layout?", { confirmed: true, files });
  const preflight = await say("How do I move my data onto it?");
  expect(outsideFolds(preflight.text)).toMatch(/🔒 Private.*have not seen the chair's note[\s\S]*Use RAIDZ1/);
  expect(preflight.buttons).toContain("release");
  const released = await say("release: Use RAIDZ1.");
  expect(released.view!.status).toBe("preflight");
  expect(released.buttons).not.toContain("release");
  await say("go");
  const others = table.server.calls.filter(({ model }) => model !== "chair");
  expect(others.at(-1)!.prompt).toContain("Use RAIDZ1.");
  expect(JSON.stringify(others.map(({ raw }) => raw))).not.toMatch(/ZEBRA|Three disks/);

  const mentor = await say("mentor: Is that wise?");
  expect(mentor.view!.upcoming[0]!.prompt.messages[0]!.content).toMatch(/Which layout\?[\s\S]*move my data[\s\S]*wise/);
});
