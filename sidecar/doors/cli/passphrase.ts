import { readFile } from "node:fs/promises";
import { decodeText } from "../../../base/decode.js";
import { Refusal } from "../../../base/refusal.js";
import { askUnseen } from "./ask-unseen.js";

/** The first line, as `echo`, Notepad and PowerShell save it. */
async function fromFile(path: string): Promise<string> {
  // The value is not repeated, since people also put the passphrase itself in the variable.
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
    const mend = "Set it to the path of a readable file that holds the passphrase";
    throw new Refusal(
      "invalid",
      `Cannot read the file that ROUNDTABLE_PASSPHRASE_FILE names (${error.code}). ${mend}.`,
    );
  });
  const line = decodeText(bytes)
    .split("\n")
    .find((text) => text.trim());
  if (line === undefined) throw new Refusal("invalid", `${path} is empty. Put the passphrase on its first line.`);
  return line;
}

async function fromTerminal(prompts: readonly string[]): Promise<string[]> {
  if (!process.stdin.isTTY) {
    const mend = "Run this in a terminal, or set ROUNDTABLE_PASSPHRASE_FILE to a file that holds it";
    throw new Refusal("locked", `The vault's passphrase is needed. ${mend}.`);
  }
  const answers = await askUnseen(prompts);
  if (answers.length < prompts.length) throw new Refusal("locked", "No passphrase was given. Nothing was changed.");
  return answers;
}

/** The vault's passphrase, from ROUNDTABLE_PASSPHRASE_FILE or typed without echo. A new one is typed twice. */
export async function readPassphrase({ isNew = false }: { isNew?: boolean } = {}): Promise<string> {
  const file = process.env.ROUNDTABLE_PASSPHRASE_FILE;
  const prompts = isNew ? ["Choose a passphrase (it is not shown): ", "Type it again: "] : ["Vault passphrase: "];
  const [passphrase = "", repeated = passphrase] = file ? [await fromFile(file)] : await fromTerminal(prompts);
  if (repeated !== passphrase)
    throw new Refusal("invalid", "The two passphrases differ. Nothing was changed; try again.");
  // Keyboards and editors differ in how they compose an accented letter, and Windows' `echo` adds a space.
  return passphrase.normalize("NFC").trim();
}
