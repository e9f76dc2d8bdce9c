import { isRefusal } from "../../../../base/refusal.js";

/** What `doctor` saw of one part. The text of a problem or a warning holds its mend. */
export interface Finding {
  state: "ok" | "warning" | "problem";
  part: string;
  text: string;
}

export const ok = (part: string, text: string): Finding => ({ state: "ok", part, text });
export const warning = (part: string, text: string): Finding => ({ state: "warning", part, text });
export const problem = (part: string, text: string): Finding => ({ state: "problem", part, text });

/** A refusal in one check is that part's problem, and the other checks go on. */
export async function examine(part: string, check: () => Promise<Finding[]>): Promise<Finding[]> {
  try {
    return await check();
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return [problem(part, error.message)];
  }
}

const LABEL_WIDTH = 9;

export function formatFinding({ state, part, text }: Finding): string {
  const label = state === "problem" ? "PROBLEM" : state;
  return `${label.padEnd(LABEL_WIDTH)}${part}: ${text.replaceAll("\n", `\n${" ".repeat(LABEL_WIDTH + 2)}`)}`;
}
