import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const STAMP = join(ROOT, "dist", ".built");

/** When a file last changed, or 0 if it is missing. */
export const modified = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Every file that the build reads. */
export const sources = () =>
  ["sidecar", "tokenspace", "audit", "base"].flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true })
      .filter((file) => /\.(tsx?|css|html|svg)$/.test(file))
      .map((file) => join(ROOT, folder, file)),
  );
