import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import type { z } from "zod";
import { decodeText } from "../../../../base/decode.js";
import { isObject } from "../../../../base/json.js";
import { shippedPath } from "../../../../base/paths.js";
import { messageOf, Refusal } from "../../../../base/refusal.js";
import { type Site, siteSchema } from "./site-schema.js";

type Fields = Record<string, unknown>;

const SECTIONS = ["addresses", "controls", "regions", "phrases"];
const EXTENSION = /\.ya?ml$/i;

export const overridePath = (home: string, name: string): string => join(home, "profiles", "sites", `${name}.yaml`);

/** The shipped description, with each key that the user's file of the same name gives put in its place. */
export function loadSite(home: string, name: string): Site {
  const shippedFiles = descriptionsIn(shippedPath("profiles", "sites"));
  const shippedFile = shippedFiles.get(name);
  const ownFile = descriptionsIn(join(home, "profiles", "sites")).get(name);
  if (!shippedFile && !ownFile) {
    const known = [...shippedFiles.keys()].join(", ");
    throw new Refusal(
      "not_found",
      `No site is called "${name}". Use one of ${known}, or describe it in ${overridePath(home, name)}.`,
    );
  }

  const shipped = shippedFile ? readFields(shippedFile) : {};
  const own = ownFile ? readFields(ownFile) : {};
  const merged = { ...shipped, ...own };
  for (const section of SECTIONS) {
    const entries = own[section] ?? {};
    if (isObject(entries)) merged[section] = { ...(shipped[section] as Fields | undefined), ...entries };
  }

  const parsed = siteSchema.safeParse(merged);
  if (parsed.success) return parsed.data;
  const mistakes = parsed.error.issues.flatMap(mistakesOf).map((mistake) => `${ownFile ?? shippedFile}: ${mistake}`);
  throw new Refusal("invalid", mistakes.join("\n"));
}

/** Each site's file, by its name in lower case. */
function descriptionsIn(folder: string): Map<string, string> {
  const files = existsSync(folder) ? readdirSync(folder).filter((file) => EXTENSION.test(file)) : [];
  return new Map(files.map((file) => [file.replace(EXTENSION, "").toLowerCase(), join(folder, file)]));
}

function readFields(file: string): Fields {
  let fields: unknown;
  try {
    // Text copied from a chat or a web page brings its fence and its no-break spaces along.
    const text = decodeText(readFileSync(file))
      .replace(/^```.*/gm, "")
      .replaceAll("\u00a0", " ");
    fields = parse(text, { logLevel: "error" }) ?? {};
  } catch (error) {
    const cause = messageOf(error).split("\n")[0]?.replace(/:$/, "");
    throw new Refusal("invalid", `${file}: ${cause}. Indent with spaces, and put single quotes around each selector.`);
  }
  if (isObject(fields)) return withPlainKeys(fields);
  throw new Refusal("invalid", `${file} must hold keys such as "controls:". See docs/browser-seats.md.`);
}

/** Keys count in any letter case. A section with nothing left in it counts as left out. */
function withPlainKeys(fields: Fields): Fields {
  const entries = Object.entries(fields).map(([key, value]) => [key.toLowerCase(), value] as const);
  return Object.fromEntries(
    entries
      .filter(([key, value]) => value !== null || !SECTIONS.includes(key))
      .map(([key, value]) => [key, isObject(value) ? withPlainKeys(value) : value]),
  );
}

function mistakesOf(issue: z.core.$ZodIssue): string[] {
  const place = (path: PropertyKey[]) =>
    path
      .map((step) => (typeof step === "number" ? `, entry ${step + 1}` : `.${String(step)}`))
      .join("")
      .slice(1);
  if (issue.code !== "unrecognized_keys") return [`${place(issue.path)}: ${issue.message}`];
  return issue.keys.map(
    (key) =>
      `${place([...issue.path, key])}: is not a key here. Check its spelling and indentation against docs/browser-seats.md.`,
  );
}
