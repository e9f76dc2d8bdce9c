/** Undefined if the text is not JSON. */
export function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** For an object that a person wrote, whose keys count in any letter case. Any other value is left as it is. */
export function withLowerKeys(value: unknown): unknown {
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key.trim().toLowerCase(), field]));
}

/** The strings of at least this length in a JSON value, at any depth. */
export function longTextsIn(value: unknown, length: number): string[] {
  if (typeof value === "string") return value.length >= length ? [value] : [];
  if (typeof value !== "object" || value === null) return [];
  return Object.values(value).flatMap((inner) => longTextsIn(inner, length));
}
