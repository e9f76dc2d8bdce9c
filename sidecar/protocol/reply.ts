import { parse } from "partial-json";
import { splitReasoning } from "../../base/reasoning.js";

const LENIENT_LENGTH = 50_000;
const LENIENT_BRACKETS = 100;

/** What follows a reasoning block. An unclosed block leaves nothing. */
export const afterReasoning = (raw: string): string => splitReasoning(raw).answer;

/** The lenient parser is slow on long or deeply nested text, so it gets only what a reply cut short could be. */
function parseLeniently(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    const start = json.slice(0, LENIENT_LENGTH);
    const brackets = start.replace(/"(?:[^"\\]|\\.)*"?/gs, "").replace(/[^[{]/g, "");
    return brackets.length <= LENIENT_BRACKETS ? parse(start) : undefined;
  }
}

/** A reply that is one JSON object, even if fenced or cut short, with its keys in lower case. */
export function jsonReply(reply: string): Record<string, unknown> | undefined {
  const start = /^\s*(?:```(?:json)?\s*)?\{/i.exec(reply);
  if (!start) return undefined;
  try {
    const value = parseLeniently(reply.slice(start[0].length - 1).replace(/```$/, ""));
    const fields = Object.entries(value ?? {}).map(([key, field]) => [key.toLowerCase(), field]);
    return value ? Object.fromEntries(fields) : undefined;
  } catch {
    return undefined;
  }
}

/** Every string and number in a JSON value, in order. */
export function wordsIn(value: unknown, depth = 0): string[] {
  if (typeof value === "string" || typeof value === "number") return [String(value).trim()].filter(Boolean);
  if (typeof value !== "object" || value === null || depth > 8) return [];
  return Object.values(value).flatMap((inner) => wordsIn(inner, depth + 1));
}

/** A reply under a schema as prose, however much of it has arrived. */
export const proseOf = (raw: string): string => wordsIn(jsonReply(raw)).join("\n\n");

/** Lower case, with every run of punctuation and space as one space, so that typography cannot hide a match. */
export function folded(text: string): string {
  // The first pattern means the same for ASCII, and is many times quicker.
  if (!/[\u0080-\uffff]/.test(text))
    return text
      .toLowerCase()
      .replace(/[^a-z0-9]+/g, " ")
      .trim();
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}
