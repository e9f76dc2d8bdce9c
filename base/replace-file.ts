// write-file-atomic and atomically both take a short write for a whole one, so on a disk that fills up they put a cut
// file in place of a good one. The platform's `writeFileSync` does not.
import { existsSync, linkSync, mkdirSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { explain } from "./file-errors.js";

function throughDraft(path: string, text: string | Uint8Array, publish: (draft: string) => void): void {
  const draft = `${path}.${process.pid}`;
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(draft, text, { mode: 0o600, flush: true });
    publish(draft);
  } catch (error) {
    throw explain(error, "write", path);
  } finally {
    if (existsSync(draft)) rmSync(draft);
  }
}

/** Writes a file whole or not at all, for its owner alone. A link to it stays a link. */
export function replaceFile(path: string, text: string | Uint8Array): void {
  const target = existsSync(path) ? realpathSync(path) : path;
  throughDraft(target, text, (draft) => renameSync(draft, target));
}

/** The same, unless the file exists. Of several processes that try at once, one wins. */
export function createFile(path: string, text: string): void {
  throughDraft(path, text, (draft) => {
    try {
      linkSync(draft, path);
    } catch (error) {
      if (!existsSync(path)) throw error;
    }
  });
}
