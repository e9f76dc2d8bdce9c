import { REDACTED, type Redactor, redactionNotice } from "../../base/redaction/redact.js";
import type { Event, TurnNotes } from "../protocol/events.js";

/** Redacts every string in a JSON value, and counts the secrets removed. */
export function redacted<T>(redactor: Redactor, value: T): { value: T; count: number } {
  let count = 0;
  const walk = (part: unknown): unknown => {
    if (typeof part === "string") {
      const result = redactor.redact(part);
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
