import { existsSync, mkdirSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { messageOf, Refusal } from "../../base/refusal.js";

/** Writes a file of settings whole or not at all, for its owner alone. A link to it stays a link. */
export function replaceFile(path: string, text: string | Uint8Array): void {
  const target = existsSync(path) ? realpathSync(path) : path;
  const draft = `${target}.${process.pid}`;
  try {
    mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
    writeFileSync(draft, text, { mode: 0o600, flush: true });
    renameSync(draft, target);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    const mend = "Check that the disk has room, or set ROUNDTABLE_HOME to a folder that you may write to.";
    throw new Refusal("unavailable", `${path} cannot be written (${messageOf(error)}). ${mend}`);
  }
}
