import { createLogUpdate } from "log-update";
import { sayToStderr } from "../../../base/progress.js";
import type { OnProgress, Progress } from "../../../tokenspace/types.js";

const WIDTH = 24;
const LABELS = { reading: "Reading files", indexing: "Indexing passages" } as const;

function lineOf({ stage, done, total }: Progress): string {
  const filled = Math.round((WIDTH * done) / total);
  return `${LABELS[stage]} [${"#".repeat(filled).padEnd(WIDTH, "-")}] ${done} of ${total}`;
}

/** A bar that redraws itself in a terminal, and a line every few seconds anywhere else. */
export async function withProgressBar<Result>(work: (show: OnProgress) => Promise<Result>): Promise<Result> {
  const bar = process.stderr.isTTY ? createLogUpdate(process.stderr, { showCursor: true }) : undefined;
  const interval = bar ? 100 : 3000;
  let shownAt = Date.now();
  try {
    return await work((progress) => {
      if (Date.now() - shownAt < interval) return;
      shownAt = Date.now();
      (bar ?? sayToStderr)(lineOf(progress));
    });
  } finally {
    bar?.clear();
  }
}
