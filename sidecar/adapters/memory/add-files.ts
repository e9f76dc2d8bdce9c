import { createHash } from "node:crypto";
import { readFile, stat } from "node:fs/promises";
import { decodeText } from "../../../base/decode.js";
import { LIMITS } from "../../../base/limits.js";
import { chunksOf } from "../../../base/passages.js";
import { isRefusal, Refusal } from "../../../base/refusal.js";
import type { Store } from "../../../tokenspace/store.js";
import type { TokenSpace } from "../../../tokenspace/token-space.js";
import type { Change, OnProgress, Passage } from "../../../tokenspace/types.js";
import { READER_VERSION, readDocument } from "../documents/read.js";
import { findFiles, isNotes } from "./find-files.js";
import { notesOf } from "./notes.js";

export interface AddReport extends Change {
  files: number;
  /** Files that could not be read. What memory held of them stays, and the rest of the batch was added. */
  failed: { path: string; reason: string }[];
  /** What the files that were read this time hold and memory does not. */
  notices: { path: string; notices: string[] }[];
  /** Files in the folders that are of no kind that memory reads. */
  skipped: string[];
  /** The given paths of which memory also holds copies from an export. Adding never updates or erases those. */
  copied: string[];
}

export async function addFiles(
  space: TokenSpace,
  home: string,
  paths: readonly string[],
  progress?: OnProgress,
): Promise<AddReport> {
  const { files, roots, skipped, failed } = await findFiles(paths, home);
  const report: AddReport = { files: 0, added: 0, unchanged: 0, removed: 0, failed, notices: [], skipped, copied: [] };
  const tally = (change: Change) => {
    for (const key of ["added", "unchanged", "removed"] as const) report[key] += change[key];
  };

  for (const [done, path] of [...files].entries()) {
    progress?.({ stage: "reading", done, total: files.size });
    const read = await readChanged(space.store, path).catch((error: unknown) => {
      if (!isRefusal(error)) throw error;
      failed.push({ path, reason: error.message });
    });
    if (!read) continue;
    report.files++;
    if (read !== "unchanged" && read.notices) report.notices.push({ path, notices: read.notices });
    if (read === "unchanged") report.unchanged += space.store.countOf(path);
    else tally(space.store.replace(path, read.digest, read.passages));
  }

  // A root that is itself missing may be on a drive that is not plugged in, so what it held stays.
  for (const folder of roots.filter((root) => !files.has(root))) {
    for (const path of space.store.originsUnder(folder)) {
      if (!files.has(path) && (await isGone(path))) tally(space.store.replace(path, null, []));
    }
  }

  report.copied = roots.filter((root) => space.store.holdsCopiesOf(root));

  await space.settle(progress).catch((error: unknown) => {
    if (!isRefusal(error) || error.code !== "unavailable") throw error;
    throw new Refusal("unavailable", `${error.message} What was read is kept: add it again to finish its indexing.`);
  });
  return report;
}

async function readChanged(
  store: Store,
  path: string,
): Promise<"unchanged" | { digest: string | null; passages: Passage[]; notices?: string[] }> {
  const bytes = await bytesOf(path);
  const digest = bytes ? createHash("sha256").update(`${READER_VERSION}\n`).update(bytes).digest("hex") : null;
  if (digest === store.digestOf(path)) return "unchanged";
  // A blank note is no mistake, and a note that was emptied no longer says anything.
  if (bytes && bytes.length < 4096 && !decodeText(bytes).trim()) return { digest, passages: [] };
  const { text, notices } = await readDocument(path);
  const passages = isNotes(path)
    ? notesOf(text, path)
    : chunksOf(text, path).map((chunk) => ({ text: chunk, source: path }));
  return { digest, passages, notices };
}

/** Gives nothing for a file that the reader will refuse, since the reader names the cause. */
async function bytesOf(path: string): Promise<Buffer | undefined> {
  try {
    const facts = await stat(path);
    return facts.isFile() && facts.size <= LIMITS.fileBytes ? await readFile(path) : undefined;
  } catch {
    return undefined;
  }
}

const isGone = (path: string): Promise<boolean> =>
  stat(path).then(
    (facts) => !facts.isFile(),
    (error: NodeJS.ErrnoException) => error.code === "ENOENT" || error.code === "ENOTDIR",
  );
