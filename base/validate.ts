import { z } from "zod";
import { Refusal } from "./refusal.js";

const knownKeys: z.core.$ZodErrorMap = (issue) => {
  if (issue.code !== "unrecognized_keys" || !(issue.inst instanceof z.ZodObject)) return undefined;
  return `There is no field "${issue.keys[0]}". The fields are: ${Object.keys(issue.inst.shape).join(", ")}.`;
};

/** Checks what came in at an edge, and refuses with each field that is wrong. */
export function validate<T>(schema: z.ZodType<T>, value: unknown): T {
  const parsed = schema.safeParse(value, { error: knownKeys });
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
