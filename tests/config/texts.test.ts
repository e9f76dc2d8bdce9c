import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { textsIn } from "../../sidecar/config/texts.js";

function scratch() {
  const home = mkdtempSync(join(tmpdir(), "roundtable-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  return { home, texts: textsIn(home) };
}

it("copies a shipped charter into the home, and reads the user's edits as Windows saves them", () => {
  const { texts } = scratch();
  expect(texts.charter("naming").naming).toBe(true);
  const { path, text, naming } = texts.charter("default");
  expect(naming).toBe(false);
  expect(text).toMatch(/^# Charter[\s\S]*AI model[\s\S]*safety rules[\s\S]*never carried out/);

  const edited = readFileSync(path, "utf8").replace("English", "Welsh").replace("names: {}", "names: { ann: Merlin }");
  writeFileSync(path, `\uFEFF${edited.replaceAll("\n", "\r\n")}`, "utf16le");
  expect(texts.charter("default")).toMatchObject({ text, language: "Welsh", names: { ann: "Merlin" } });

  writeFileSync(path, "---\nnaming: true\nBe kind.");
  expect(() => texts.charter("default")).toThrow("closing --- line is missing");
});

it("prefers the user's brief in any letter case, and says where to write one that is missing", () => {
  const { home, texts } = scratch();
  expect(texts.role("challenger").brief).toContain("strongest honest case against");
  mkdirSync(join(home, "roles"));
  writeFileSync(join(home, "roles", "Challenger.MD"), "Doubt everything.\r\n");
  expect(texts.role("challenger").brief).toBe("Doubt everything.");
  expect(() => texts.role("jester")).toThrow(join(home, "roles", "jester.md"));
});
