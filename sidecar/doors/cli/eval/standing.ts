import { idForKey, OPERATOR } from "../../../clerk/callers.js";
import { rosterFor, tableOf } from "../../../clerk/seating.js";
import type { Config } from "../../../config/schema.js";
import type { Texts } from "../../../config/texts.js";
import type { RoundView } from "../../../protocol/view.js";
import type { Question } from "./questions.js";
import { type Result, resultOf } from "./result.js";
import { digestOf, identityOf } from "./sample.js";

/** A question on which a seat failed is put again by a later run, up to this many times in all. */
const MOST_ROUNDS = 3;
/** Settings that cannot change an answer. */
const INCIDENTAL = new Set(["price", "monitor", "timeout_seconds", "keep_alive", "key_env"]);

/** How far the records have come with one question. */
export interface Standing {
  question: Question;
  /** From its latest finished round. */
  result?: Result;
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

export async function standingOf(
  question: Question,
  setup: string,
  find: (id: string) => Promise<RoundView | undefined>,
): Promise<Standing> {
  let result: Result | undefined;
  for (let round = 1; round <= MOST_ROUNDS; round++) {
    const key = `eval/1/${setup}/${identityOf(question)}/${round}`;
    const view = await find(idForKey(OPERATOR, key));
    if (!view) return { question, result, due: { key } };
    const finished = resultOf(question, view);
    if (!finished && view.status !== "closed")
      return { question, result, due: { key, begun: { id: view.id, status: view.status } } };
    result = finished ?? result;
    if (result?.failures.length === 0) break;
  }
  return { question, result };
}
