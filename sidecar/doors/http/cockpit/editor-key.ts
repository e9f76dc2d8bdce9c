import { randomBytes } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "../../../../base/refusal.js";
import { createFile } from "../../../../base/replace-file.js";

export const EDITOR_HEADER = "X-Roundtable-Editor";

/**
 * What lets a cockpit edit the settings. The token is handed to Open WebUI and to `/v1` clients; this never leaves the
 * home, so only someone who could edit the file itself has it.
 */
export function editorKey(home: string): string {
  const path = join(home, "keys", "cockpit");
  if (!existsSync(path)) createFile(path, `${randomBytes(32).toString("base64url")}\n`);
  const key = readFileSync(path, "utf8").trim();
  if (/^[\w-]{32,}$/.test(key)) return key;
  throw new Refusal("invalid", `${path} is damaged. Delete it, and run "roundtable cockpit" again.`);
}
