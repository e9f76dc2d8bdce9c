import { constants, copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { parse } from "yaml";
import { z } from "zod";
import { decodeText } from "../../base/decode.js";
import { shippedPath } from "../../base/paths.js";
import { messageOf, Refusal } from "../../base/refusal.js";
import type { Charter } from "../protocol/setup.js";

/** The texts that a user edits as files. They are read for each round, so an edit needs no restart. */
export interface Texts {
  role(name: string): { name: string; brief: string };
  charter(name: string): Charter & { path: string };
}

const charterHead = z.strictObject({
  version: z.literal(1).default(1),
  language: z.string().min(1).default("English"),
  names: z.record(z.string(), z.string().min(1).max(60)).nullish(),
  naming: z.boolean().default(false),
});

/** A name is looked for in the home and then among the shipped files. Anything else is a path, from the home. */
function find(home: string, folder: "roles" | "charters", name: string): string {
  const named = (base: string): string[] =>
    (existsSync(base) ? readdirSync(base) : [])
      .filter((file) => file.toLowerCase() === `${name.toLowerCase()}.md`)
      .map((file) => join(base, file));
  const shipped = shippedPath("profiles", folder);
  const path = [...named(join(home, folder)), ...named(shipped), resolve(home, name)].find(existsSync);
  if (path) return path;
  const known = readdirSync(shipped).map((file) => basename(file, ".md"));
  throw new Refusal(
    "invalid",
    `"${name}" is none of the ${folder} ${known.join(", ")}. Write it as ${join(home, folder, `${name}.md`)}.`,
  );
}

function read(path: string): string {
  let text: string;
  try {
    text = decodeText(readFileSync(path)).trim();
  } catch (error) {
    throw new Refusal("invalid", `${path} cannot be read (${messageOf(error)}). It must be a text file.`);
  }
  if (!text) throw new Refusal("invalid", `${path} is empty. Write its text there, or delete the file.`);
  return text;
}

function readCharter(path: string): Charter {
  const text = read(path);
  const [head = "", settings = ""] =
    /^---[ \t]*\n([\s\S]*?)^---[ \t]*$/m.exec(text.startsWith("---") ? text : "") ?? [];
  try {
    if (text.startsWith("---") && !head) throw new Error("The closing --- line is missing.");
    const { language, names, naming } = charterHead.parse(parse(settings) ?? {});
    return { text: text.slice(head.length).trim(), language, names: names ?? {}, naming };
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new Refusal(
      "invalid",
      `${path}: the settings between the --- lines are wrong. Mend them, or delete the file.\n${cause}`,
    );
  }
}

export function textsIn(home: string): Texts {
  return {
    role(name) {
      const path = find(home, "roles", name);
      return { name: basename(path).replace(/\.\w+$/, ""), brief: read(path) };
    },
    charter(name) {
      let path = find(home, "charters", name);
      // A shipped charter is copied into the home at first use, so that there is a file to edit.
      if (dirname(path) === shippedPath("profiles", "charters")) {
        const own = join(home, "charters", basename(path));
        mkdirSync(dirname(own), { recursive: true });
        copyFileSync(path, own, constants.COPYFILE_EXCL);
        path = own;
      }
      return { ...readCharter(path), path };
    },
  };
}
