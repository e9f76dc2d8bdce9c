// A home with a four-seat table whose seats are all one stand-in server. Each seat's model is its key.
// The table is `classic` unless a test gives its `depth`.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stringify } from "yaml";
import { type Call, type Reply, type Script, startModelServer } from "./model-server.js";

export type TurnKind = "opening" | "review" | "ballot" | "synthesis" | "check" | "revision" | "minutes";

/** Which of a round's turns a prompt is for. */
export function kindOf({ prompt }: { prompt: string }): TurnKind {
  const task = prompt.slice(-1500);
  if (task.includes("write your part of the minutes")) return "minutes";
  if (task.includes("write the table's one answer")) return "synthesis";
  if (task.includes("Check the answer above")) return "check";
  if (task.includes("have checked your answer")) return "revision";
  if (task.includes("Choose again")) return "ballot";
  return task.includes("Take exactly one disposition") ? "review" : "opening";
}

export const usualLine = (kind: TurnKind, seat: string): string =>
  ({
    opening: `The opening of ${seat}.`,
    review: `SUPPORT A\nSo says ${seat}.`,
    ballot: "CHOICE: 1",
    synthesis: `The answer of ${seat}.\n\nCLAIMS TO CHECK\n1. The first point.`,
    check: "1 AGREE",
    revision: "UNCHANGED",
    minutes: "## Recommendation\nFollow statement A.",
  })[kind];

type Lines = Partial<Record<TurnKind, string | Reply | ((call: Call) => string | Reply | Promise<string | Reply>)>>;

/** A script in which everyone supports A, except as given by seat and kind of turn. */
export function speaking(exceptions: Record<string, Lines> = {}): Script {
  return (call) => {
    const kind = kindOf(call);
    const line = exceptions[call.model]?.[kind] ?? exceptions["*"]?.[kind];
    if (line !== undefined) return typeof line === "function" ? line(call) : line;
    return usualLine(kind, call.model);
  };
}

export async function tableHome(
  script: Script = speaking(),
  { table = {}, seats = {}, config = {} }: Record<string, object> = {},
) {
  const server = await startModelServer(script);
  const home = mkdtempSync(join(tmpdir(), "roundtable-"));
  const keys = ["chair", "ann", "bo", "cy"];
  const seatOf = (key: string) => ({ ...server.seat("openai", key), ...(seats as Record<string, object>)[key] });
  const text = stringify({
    seats: { ...seats, ...Object.fromEntries(keys.map((key) => [key, seatOf(key)])) },
    tables: { main: { chair: "chair", seats: keys.slice(1), depth: "classic", ...table } },
    ...config,
  });
  writeFileSync(join(home, "roundtable.yaml"), text);
  return {
    server,
    home,
    async close() {
      await server.close();
      rmSync(home, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
