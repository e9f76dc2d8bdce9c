import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { agent, OPERATOR } from "../../sidecar/clerk/callers.js";
import { speaking } from "../stand-ins/table.js";
import { chatTable } from "../support/chat-table.js";

const script = speaking({
  ann: { review: "REQUEST FOR CLARIFICATION\nWhat will it hold?" },
  bo: { review: "AMENDMENT\nKeep a cold spare." },
});
const confirmed = true;

it("a door with the public audience sends no private words, and hints at no way to", async () => {
  const table = await chatTable(script);
  const { say } = table.chat(agent("v1"));
  const { view } = await say("Which layout?", { confirmed });
  for (const words of [
    "Between us, it holds SECRET tax files",
    "tell the chair",
    "answer 1 for the chair only",
    "accept 2, answer 1: SECRET tax files (chair only)",
    "say: SECRET tax files. Keep this private.",
  ]) {
    const { text, buttons } = await say(words);
    expect(text).toMatch(/Nothing was sent\. .* only in Open WebUI, the cockpit or the terminal\.$/);
    expect(buttons).toEqual([]);
  }
  expect((await table.services.clerk.view(view!.id, OPERATOR)).version).toBe(view!.version);
});

it("the hint for words to the chair keeps them for the chair", async () => {
  const { say } = (await chatTable(script)).chat();
  await say("Which layout?", { confirmed });
  expect((await say("tell the chair")).text).toContain("say for the chair only: …");
});

it("a preflight warns of a question that is marked private, unless the chat has just asked", async () => {
  const table = await chatTable(speaking(), { table: { depth: "full" } });
  const agenda = "Keep this private. I earn 90k. ZFS?";
  const { notices } = await table.services.clerk.convene({ agenda }, OPERATOR);
  expect(notices).toEqual([expect.stringContaining("marked as private, yet all of it goes to every seat")]);
  const { say } = table.chat();
  expect((await say(agenda)).text).toMatch(/^- `ask without it`.*\n- `remember it`.*\n- `ask everyone`/m);
  for (const words of ["ask everyone", "make it quick"]) expect((await say(words)).view!.notices).toEqual([]);
});

it("words that hold a ruling and an answer are still there after the ruling", async () => {
  const { say } = (await chatTable(script)).chat();
  await say("Which layout?", { confirmed });
  const words = "Mostly media. And yes, the cold spare is a good idea.";
  expect((await say(words)).buttons).toContain("accept 2");
  expect((await say("accept 2")).text).toContain("Your words are kept");
  expect((await say("answer 1")).view!.items[0]!.ruling).toMatchObject({ ruling: "answer", note: words });
});

it("a refusal or a notice at convening names its real cause, and no path", async () => {
  const { services, home } = await chatTable();
  const convene = (more: object) => services.clerk.convene({ agenda: "Which?", ...more }, OPERATOR);
  await expect(convene({ procedure: "parley", seats: ["bo"] })).rejects.toThrow("A parley has 2 to 16 seats, and");
  expect((await convene({ procedure: "parley" })).notices).toEqual([expect.stringMatching(/^The charter is [^/]+$/)]);
  writeFileSync(join(home, "roundtable.yaml"), "tables:\n  new: [\n");
  await expect(convene({ table: "new" })).rejects.toThrow(/no table "new".*Your last edit is not in use/s);
});
