import { extract } from "./extract.js";

/** The work that a reading process takes on. */
export const JOBS = { extract };

export type Jobs = typeof JOBS;
