import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { shippedPath } from "../../../../base/paths.js";
import { Refusal } from "../../../../base/refusal.js";
import type { EXPORT_FORMATS } from "../../../present/export.js";
import type { RoundView } from "../../../present/view.js";

const PROGRAM = shippedPath("dist", "sidecar", "doors", "http", "cockpit", "export-worker.js");
const DEADLINE_SECONDS = 60;
const MOST_MEGABYTES = 1024;

export interface Job {
  view: RoundView;
  /** A file, or as JSON what cleaning for publication changes. */
  make: (typeof EXPORT_FORMATS)[number] | "changes";
}

/** Cleaning and rendering a long round take seconds, so they have a thread of their own. */
export async function exportAside(job: Job): Promise<string> {
  const resourceLimits = { maxOldGenerationSizeMb: MOST_MEGABYTES };
  const worker = new Worker(PROGRAM, { workerData: job, execArgv: [], resourceLimits });
  try {
    const [text] = await once(worker, "message", { signal: AbortSignal.timeout(DEADLINE_SECONDS * 1000) });
    return text;
  } catch (error) {
    if (!["ABORT_ERR", "ERR_WORKER_OUT_OF_MEMORY"].includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
    const limits = `${DEADLINE_SECONDS} seconds or ${MOST_MEGABYTES} MB of memory`;
    throw new Refusal("too_large", `This export takes over ${limits}. Run "roundtable export ${job.view.id}" instead.`);
  } finally {
    await worker.terminate();
  }
}
