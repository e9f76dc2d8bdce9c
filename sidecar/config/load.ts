import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
import type { z } from "zod";
import { decodeText } from "../../base/decode.js";
import { messageOf, Refusal } from "../../base/refusal.js";
import { crossCheck, type Mistake } from "./cross-check.js";
import { type Config, configSchema } from "./schema.js";

export const CONFIG_FILE = "roundtable.yaml";

export const configPath = (home: string): string => join(home, CONFIG_FILE);

/** The home's config. A home without one has no seats and no tables. */
export const loadConfig = (home: string): Config => parseConfig(readConfigText(home), configPath(home));

/** Empty if there is no file. */
export function readConfigText(home: string): string {
  const path = configPath(home);
  try {
    return decodeText(readFileSync(path));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return "";
    throw new Refusal("invalid", `${path} cannot be read (${messageOf(error)}). Check that it is a file you may read.`);
  }
}

/** Refuses with every mistake at once, each with its line. */
export function parseConfig(text: string, fileName: string): Config {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true });
  const at = (offset: number): string => `${fileName}, line ${lineCounter.linePos(offset).line}`;

  const [broken] = document.errors;
  if (broken) {
    const mend = text.split("\n")[lineCounter.linePos(broken.pos[0]).line - 1]?.includes("\u00a0")
      ? "It holds a no-break space, as text copied from a web page can. Type its spaces again."
      : "Check the indentation (spaces, not tabs), colons and quotes there.";
    throw new Refusal("invalid", `${at(broken.pos[0])}: ${broken.message}. ${mend}`);
  }

  const parsed = configSchema.safeParse(valuesOf(document, fileName), { error: wrongType });
  const mistakes = parsed.success ? crossCheck(parsed.data) : parsed.error.issues.flatMap(mistakesOf);
  if (parsed.success && mistakes.length === 0) return parsed.data;
  const lines = mistakes.map(
    ({ path, message }) => `${at(offsetOf(document, path))}: ${path.join(".") || "the file"}: ${message}`,
  );
  throw new Refusal("invalid", lines.join("\n"));
}

function valuesOf(document: Document, fileName: string): unknown {
  try {
    return withoutBlanks(document.toJS()) ?? {};
  } catch (error) {
    throw new Refusal("invalid", `${fileName}: ${messageOf(error)}. Put quotes around a value that starts with "*".`);
  }
}

/**
 * A key with nothing after it, as is left when its entries are commented out, counts as left out. Among a seat's
 * options a null stays, since it takes a field out of the request.
 */
function withoutBlanks(value: unknown, path: readonly string[] = []): unknown {
  const isOptions = path.length === 3 && path[0] === "seats" && path[2] === "options";
  if (!value || typeof value !== "object" || Array.isArray(value) || isOptions) return value ?? undefined;
  const filled = Object.entries(value).filter(([, inner]) => inner !== null);
  return Object.fromEntries(filled.map(([key, inner]) => [key, withoutBlanks(inner, [...path, key])]));
}

const MENDS: Record<string, string> = {
  boolean: "must be true or false",
  array: "must be a list. Put it in square brackets, as in [a, b]",
  number: "must be a number, with no quotes, commas or unit",
  string: "must be text. Put quotes around it",
};

const wrongType: z.core.$ZodErrorMap = (issue) => {
  if (issue.code !== "invalid_type") return undefined;
  return issue.input === undefined || issue.input === null ? "is missing: add it" : MENDS[issue.expected];
};

const SECRET_SETTING = /^(?:api[-_]?)?(?:key|token)$/i;

function mistakesOf(issue: z.core.$ZodIssue): Mistake[] {
  if (issue.code === "invalid_key") return [{ path: issue.path, message: issue.issues[0]?.message ?? issue.message }];
  if (issue.code !== "unrecognized_keys") return [issue];
  return issue.keys.map((key) => ({
    path: [...issue.path, key],
    message: SECRET_SETTING.test(key)
      ? "is not a setting: secrets stay out of this file. Put it in an environment variable, and give that variable's name as key_env (token_env for Telegram)."
      : "is not a setting here. Check its spelling and indentation against docs/configuration.md.",
  }));
}

/** Where the deepest part of the path that the file holds begins. */
function offsetOf(document: Document, path: readonly PropertyKey[]): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const step of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step) : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    const start = pair ? pair.key : node;
    if (isNode(start)) offset = start.range?.[0] ?? offset;
  }
  return offset;
}
