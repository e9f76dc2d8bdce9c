import { idForKey, OPERATOR } from "../../../clerk/callers.js";
import type { RoundRequest } from "../../../clerk/request.js";
import { rosterFor, tableOf } from "../../../clerk/seating.js";
import type { Config } from "../../../config/schema.js";
import type { Texts } from "../../../config/texts.js";
import type { RoundView } from "../../../present/view.js";
import type { Records } from "./records.js";
import { digestOf } from "./sample.js";

/** A question on which a seat failed is put again by a later run, up to this many times in all. */
const MOST_ROUNDS = 3;
/** Settings that cannot change an answer. */
const INCIDENTAL = new Set(["price", "monitor", "timeout_seconds", "keep_alive", "key_env"]);

export interface Finished {
  round: string;
  /** Each turn that the score rests on and that failed, with its cause. */
  failures: string[];
}

/** One round that an evaluation needs. */
export interface Task<R extends Finished> {
  /** Its rounds' ids follow from this, so a later run finds them. */
  key: string;
  request: RoundRequest;
  /** Nothing until the round has gone as far as it can. */
  read(view: RoundView): R | undefined;
  /** A line of progress. */
  tell(result: R): string;
}

/** How far the records have come with one task. */
export interface Standing<R extends Finished> {
  task: Task<R>;
  /** From its latest finished round. */
  result?: R;
  /** The round to hold next, if any, and its id if it was begun. */
  due?: { key: string; begun?: { id: string; status: RoundView["status"] } };
}

/** Sorted, so that the order of keys in the config does not count. */
function canonical(value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.entries(value)
    .sort(([one], [other]) => (one < other ? -1 : 1))
    .map(([key, field]) => [key, canonical(field)]);
}

/** A digest of all in the config that bears on the table's answers. A changed table starts afresh. */
export function setupOf(config: Config, texts: Texts, key: string): string {
  const table = tableOf(config, key);
  const { keys, chair } = rosterFor(config, table, "round");
  const seats = keys.map((seat) => {
    const settings = Object.entries(config.seats[seat] ?? {}).filter(([name]) => !INCIDENTAL.has(name));
    const role = table.roles[seat] ?? config.seats[seat]?.role;
    return canonical({ ...Object.fromEntries(settings), seat, role: role && texts.role(role) });
  });
  const { memory, anonymous, budget } = table;
  return digestOf(canonical({ seats, chair, memory, anonymous, budget }));
}

async function standingOf<R extends Finished>(task: Task<R>, find: Records["find"]): Promise<Standing<R>> {
  let result: R | undefined;
  for (let round = 1; round <= MOST_ROUNDS; round++) {
    const key = `${task.key}/${round}`;
    const view = await find(idForKey(OPERATOR, key));
    if (!view) return { task, result, due: { key } };
    const finished = task.read(view);
    if (!finished && view.status !== "closed")
      return { task, result, due: { key, begun: { id: view.id, status: view.status } } };
    result = finished ?? result;
    if (result?.failures.length === 0) break;
  }
  return { task, result };
}

/** One at a time, so that a passphrase is asked for once. */
export async function standingsOf<R extends Finished>(
  tasks: readonly Task<R>[],
  { find }: Records,
): Promise<Standing<R>[]> {
  const standings: Standing<R>[] = [];
  for (const task of tasks) standings.push(await standingOf(task, find));
  return standings;
}

export const resultsOf = <R extends Finished>(standings: readonly Standing<R>[]): R[] =>
  standings.flatMap(({ result }) => result ?? []);
