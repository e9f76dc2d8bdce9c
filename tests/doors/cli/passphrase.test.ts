import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it, vi } from "vitest";
import { readPassphrase } from "../../../sidecar/doors/cli/passphrase.js";

const PASSPHRASE = "plum orchard café";
const folder = mkdtempSync(join(tmpdir(), "roundtable-passphrase-"));

afterAll(() => {
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true });
});

function readSaved(bytes) {
  writeFileSync(join(folder, "saved"), bytes);
  vi.stubEnv("ROUNDTABLE_PASSPHRASE_FILE", join(folder, "saved"));
  return readPassphrase();
}

it.each([
  ["printf", PASSPHRASE],
  ["echo", `${PASSPHRASE}\n`],
  ["cmd's echo", `${PASSPHRASE} \r\n`],
  ["Notepad", `\ufeff${PASSPHRASE}\r\n\r\n`],
  ["PowerShell", Buffer.from(`\ufeff${PASSPHRASE}\r\n`, "utf16le")],
  ["an ANSI editor", Buffer.from(PASSPHRASE, "latin1")],
  ["a program that decomposes accents", PASSPHRASE.normalize("NFD")],
])("reads a passphrase saved by %s", async (_saver, bytes) => {
  expect(await readSaved(bytes)).toBe(PASSPHRASE);
});

it("says what to do about an empty file, a missing file and no terminal", async () => {
  await expect(readSaved("\r\n")).rejects.toThrow("is empty");
  vi.stubEnv("ROUNDTABLE_PASSPHRASE_FILE", join(folder, "missing"));
  await expect(readPassphrase()).rejects.toThrow("Cannot read the file that ROUNDTABLE_PASSPHRASE_FILE names");
  vi.stubEnv("ROUNDTABLE_PASSPHRASE_FILE", "");
  await expect(readPassphrase()).rejects.toThrow("Run this in a terminal");
});
