// The thread that `export.ts` starts. It makes one export, or its preview, and ends.
import { parentPort, workerData } from "node:worker_threads";
import { exportRound } from "../../../present/export.js";
import { changesToPublish } from "../../../present/publish.js";
import type { Job } from "./export.js";

const { view, make }: Job = workerData;
parentPort?.postMessage(
  make === "changes" ? JSON.stringify(changesToPublish(view)) : exportRound(view, { format: make }),
);
