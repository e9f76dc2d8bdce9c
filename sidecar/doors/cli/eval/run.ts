import { Refusal } from "../../../../base/refusal.js";
import type { ClerkClient } from "../../../clerk/client.js";
import type { RoundView } from "../../../present/view.js";
import type { Records } from "./records.js";
import type { Finished, Standing } from "./standing.js";

/** A seat that is down would otherwise spoil every question that is left. */
const MOST_FAILURES_IN_A_ROW = 3;

export type Due<R extends Finished> = Standing<R> & Required<Pick<Standing<R>, "due">>;

export const isDue = <R extends Finished>(standing: Standing<R>): standing is Due<R> => standing.due !== undefined;

export interface Sitting {
  clerk: ClerkClient;
  records: Records;
  table: string;
}

/** The question's round as it stands. A new one waits at its preflight, so nothing is sent. */
export function roundFor<R extends Finished>(
  { clerk, records, table }: Sitting,
  { task, due }: Due<R>,
): Promise<RoundView> {
  if (due.begun) return records.takeUp(clerk, due.begun.id);
  return clerk.convene({ ...task.request, table, step: false, key: due.key });
}

/** The round once it rests, or nothing if the signal stopped it first. */
async function hold(clerk: ClerkClient, id: string, signal: AbortSignal): Promise<RoundView | undefined> {
  await clerk.command(id, { type: "go", no_pause: true });
  try {
    for await (const view of clerk.watch(id, signal)) {
      if (view.status !== "running" && view.status !== "waiting") return view;
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
  await clerk.command(id, { type: "stop" });
  return undefined;
}

function unfinished({ id, status, outcome, notices, form }: RoundView): Refusal {
  if (outcome === "TOPIC_DEFERRED_BUDGET") {
    const stage = form === "ballot" ? "the second ballot" : "its answer";
    const mend = "Raise it in roundtable.yaml: each seat needs three turns for a question";
    return new Refusal("conflict", `The table's budget ran out in round ${id}, before ${stage}. ${mend}.`);
  }
  const cause = [`Round ${id} was left ${status}.`, ...notices].join(" ");
  return new Refusal("conflict", `${cause} Run the same command to go on.`);
}

/** Puts the questions one at a time, until all are done or the signal aborts. Each result is on the record already. */
export async function* putQuestions<R extends Finished>(
  sitting: Sitting,
  questions: readonly Due<R>[],
  signal: AbortSignal,
): AsyncGenerator<[Due<R>, R]> {
  let failuresInARow = 0;
  for (const due of questions) {
    if (signal.aborted) return;
    const round = await roundFor(sitting, due);
    const view = round.outcome === "TOPIC_DEFERRED_BUDGET" ? round : await hold(sitting.clerk, round.id, signal);
    if (!view) return;
    const result = due.task.read(view);
    if (!result) throw unfinished(view);
    yield [due, result];
    failuresInARow = result.failures.length > 0 ? failuresInARow + 1 : 0;
    if (failuresInARow === MOST_FAILURES_IN_A_ROW) {
      const cause = `Stopped: a seat failed on ${failuresInARow} questions in a row (${result.failures[0]})`;
      throw new Refusal("unavailable", `${cause}. Mend that, then run the same command to go on.`);
    }
  }
}
