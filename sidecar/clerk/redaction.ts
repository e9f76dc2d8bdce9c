import type { Redactor } from "../../base/redaction/redact.js";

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
