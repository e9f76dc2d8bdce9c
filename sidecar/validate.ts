import type { z } from "zod";
import { Refusal } from "./refusal.js";

/** Checks what came in at an edge, and refuses with each field that is wrong. */
export function validate<T>(schema: z.ZodType<T>, value: unknown): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const { issues } = parsed.error;
  const lines = issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message));
  throw new Refusal(
    issues.some(({ message }) => message.includes("over the limit")) ? "too_large" : "invalid",
    lines.join("\n"),
  );
}
