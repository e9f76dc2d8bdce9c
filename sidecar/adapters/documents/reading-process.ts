// The program that `reading-pool.ts` starts. It does one job at a time, and ends when its parent does.
import { Worker } from "node:worker_threads";
import { isRefusal, messageOf } from "../../../base/refusal.js";
import { JOBS, type Jobs } from "./jobs.js";
import { cannotStart } from "./reading.js";

// A heap limit covers neither buffers nor native code, and a busy thread runs no timer. So another thread watches.
const WATCH = `
const { workerData } = require("node:worker_threads");
const parent = process.ppid;
setInterval(() => {
  if (process.memoryUsage.rss() > workerData || process.ppid !== parent) process.kill(process.pid, "SIGKILL");
}, 50);`;
new Worker(WATCH, { eval: true, workerData: Number(process.argv[2]) }).unref();

process.on("message", async ({ job, args }: { job: keyof Jobs; args: never[] }) => {
  try {
    // Only from here on can a crash be the fault of the file.
    await new Promise((sent) => process.send?.("begun", sent));
    process.send?.({ value: await (JOBS[job] as (...given: never[]) => unknown)(...args) });
  } catch (thrown) {
    const isMissing = /MODULE_NOT_FOUND$/.test(String((thrown as NodeJS.ErrnoException | undefined)?.code));
    const error = isMissing ? cannotStart("one of its libraries is missing") : thrown;
    process.send?.({ error: messageOf(error), code: isRefusal(error) ? error.code : undefined });
  }
});
