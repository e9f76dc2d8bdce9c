// An evaluation at the terminal: the one preflight, the progress and Ctrl-C.
import { onSignal } from "../../../../base/signals.js";
import { paragraphs } from "../../../../base/text.js";
import { askOperator, isAttended, print, printJson, say } from "../terminal.js";
import { wholeEstimate, wholePreflight } from "./preflight.js";
import { type Due, putQuestions, roundFor, type Sitting } from "./run.js";
import type { Finished } from "./standing.js";

const UNCONFIRMED = 2;
const INTERRUPTED = 130;

export interface Consent {
  dryRun?: boolean;
  yes?: boolean;
  json?: boolean;
}

/** Shows the one preflight, and gives whether the operator agrees to it. `besides` names any further calls. */
export async function confirm<R extends Finished>(
  sitting: Sitting,
  left: readonly [Due<R>, ...Due<R>[]],
  flags: Consent,
  besides?: string,
): Promise<boolean> {
  const isUnsent = ({ due }: Due<R>): boolean => !due.begun || due.begun.status === "preflight";
  const view = await roundFor(sitting, left.find(isUnsent) ?? left[0]);
  const requests = left.map(({ task }) => task.request);
  const preflight = paragraphs(wholePreflight(view, requests, !left.every(isUnsent)), besides);
  if (flags.dryRun) {
    const estimate = wholeEstimate(view, requests) ?? null;
    if (flags.json) printJson({ version: 1, table: sitting.table, left: left.length, estimate, preflight });
    else print(preflight);
    return false;
  }
  say(preflight);
  if (flags.yes) return true;
  if (isAttended() && /^(?:go|y|yes)$/i.test((await askOperator('Type "go" to begin: ')) ?? "")) return true;
  say("Nothing was sent. To confirm the preflight without being asked, add --yes.");
  process.exitCode = UNCONFIRMED;
  return false;
}

/** Fills in the standings' results as they come. Gives false if Ctrl-C stopped it, with the round under way. */
export async function run<R extends Finished>(sitting: Sitting, left: readonly Due<R>[]): Promise<boolean> {
  const stopping = new AbortController();
  const stop = (): void => {
    process.exitCode = INTERRUPTED;
    stopping.abort();
    say("Stopping. Run the same command to go on.");
  };
  const unlisten = onSignal(["SIGINT"], stop);
  let done = 0;
  try {
    for await (const [standing, result] of putQuestions(sitting, left, stopping.signal)) {
      standing.result = result;
      say(`${++done} of ${left.length}: ${standing.task.tell(result)} (round ${result.round})`);
      for (const failure of new Set(result.failures)) say(`  ${failure}`);
    }
  } finally {
    unlisten();
  }
  return !stopping.signal.aborted;
}
