import { setImmediate } from "node:timers/promises";
import { longTextsIn } from "../../base/json.js";
import { REDACTED, type Redactor, redactionNotice } from "../../base/redaction/redact.js";
import type { Event, TurnNotes } from "../protocol/events.js";

const REDACTED_AT_ONCE = 2 ** 18;

/** Redacts every string in a JSON value, and counts the secrets removed. */
export function redacted<T>(redactor: Pick<Redactor, "redact">, value: T): { value: T; count: number } {
  // A redactor that follows the settings looks at their files each time that it is read.
  const redact = redactor.redact.bind(redactor);
  let count = 0;
  const walk = (part: unknown): unknown => {
    if (typeof part === "string") {
      const result = redact(part);
      count += result.count;
      return result.text;
    }
    if (typeof part !== "object" || part === null) return part;
    return Array.isArray(part)
      ? part.map(walk)
      : Object.fromEntries(Object.entries(part).map(([key, inner]) => [key, walk(inner)]));
  };
  return { value: walk(value) as T, count };
}

/** The same, for a value that may hold whole books. It lets the rest of the process run meanwhile. */
export async function redactedInTurns<T>(redactor: Redactor, value: T): Promise<{ value: T; count: number }> {
  const done = new Map<string, { text: string; count: number }>();
  for (const text of longTextsIn(value, REDACTED_AT_ONCE)) {
    const stream = redactor.stream();
    // Up to the first secret the result is the text itself, so no copy of that part is kept.
    let [clean, rest] = [0, ""];
    for (let start = 0; start < text.length; start += REDACTED_AT_ONCE) {
      const piece = stream.push(text.slice(start, start + REDACTED_AT_ONCE));
      if (stream.count === 0) clean += piece.length;
      else rest += piece;
      await setImmediate();
    }
    rest += stream.end();
    done.set(text, { text: stream.count === 0 ? text : text.slice(0, clean) + rest, count: stream.count });
  }
  return redacted({ redact: (text) => done.get(text) ?? redactor.redact(text) }, value);
}

function withNote<T extends object>(part: T & TurnNotes, note: string): T {
  return { ...part, notes: [...(part.notes ?? []), note] };
}

/** Redacts what a seat gave, and says so in the notes of its turn. */
export function redactedTurn<T extends TurnNotes>(redactor: Redactor, turn: T): T {
  const { value, count } = redacted(redactor, turn);
  return count === 0 ? value : withNote(value, redactionNotice(count, "this reply"));
}

/** A command's events, of which those that hold its redacted words say so. */
export function noted(events: Event[], count: number): Event[] {
  const note = redactionNotice(count, "what you wrote");
  return events.map((event) => (count > 0 && JSON.stringify(event).includes(REDACTED) ? withNote(event, note) : event));
}
