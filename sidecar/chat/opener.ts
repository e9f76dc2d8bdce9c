import { type Budget, DEPTHS, type Depth } from "../protocol/setup.js";
import { readCommands } from "./commands.js";

const KINDS = ["question", "motion", "parley", "mentor", "ballot", "review", "prepare"] as const;

/** A message that opens a round: its agenda, and what the words around the agenda ask for. */
export interface Opener {
  /** Absent, the table's own procedure sits. */
  kind?: (typeof KINDS)[number];
  depth?: Depth;
  agenda: string;
  step: boolean;
  /** A ballot's options. */
  options: string[];
  deliverable?: string;
  budget?: Budget;
  /** The attached files that only the chair may read, by name. */
  chairOnly: string[] | "all";
}

const PREFIX = new RegExp(
  `^(step(?: mode)?[ ,:]+)?(?:(${[...KINDS, ...DEPTHS].join("|")})(,? (?:in )?step(?: mode)?)? ?:)?`,
  "i",
);
const CHAIR_ONLY = /^(?:for (?:the )?)?chair[ -]only(?: ?:(.*)|[.!]?)$/i;
const LIST_ITEM = /^ {0,3}(?:[-*•]|\d{1,2}[.)]|[a-z][.)]) +(\S.*)$/i;
const LONGEST_SETTING = 2000;

/**
 * A prefix such as "motion:" picks the procedure, and "quick:" a depth. Lines such as "step mode" or "deliverable: …" are settings, but only
 * at the start or the end of the message, so that a text pasted in the middle stays whole.
 */
export function readOpener(message: string, hasFiles: boolean): Opener {
  const opener: Opener = { agenda: "", step: false, options: [], chairOnly: [] };
  const lines = message.split(/\r\n|\r|\n/);
  let [first, end] = [0, lines.length];
  while (first < end && applySetting(lines[first] ?? "", opener)) first++;
  while (first < end && applySetting(lines[end - 1] ?? "", opener)) end--;
  opener.agenda = lines.slice(first, end).join("\n").trim();

  if (hasFiles && /^review(?: (?:this|it|the file))?[.!]?$/i.test(opener.agenda)) {
    return { ...opener, kind: "review", agenda: "" };
  }
  const [prefix = "", stepBefore, word, stepAfter] = PREFIX.exec(opener.agenda) ?? [];
  const kind = KINDS.find((each) => each === word?.toLowerCase());
  if (!prefix.trimEnd().endsWith(":") || (kind === "review" && !hasFiles)) return opener;
  const depth = DEPTHS.find((each) => each === word?.toLowerCase());
  if (kind) opener.kind = kind;
  if (depth) Object.assign(opener, { kind: "question", depth });
  opener.step ||= Boolean(stepBefore ?? stepAfter);
  opener.agenda = opener.agenda.slice(prefix.length).trim();
  return kind === "ballot" ? { ...opener, ...readBallot(opener.agenda) } : opener;
}

/** True if the line is a setting or blank, and so no part of the agenda. */
function applySetting(line: string, opener: Opener): boolean {
  const words = line.trim();
  if (words.length > LONGEST_SETTING) return false;
  const deliverable = /^deliverable ?:(.+)$/i.exec(words)?.[1];
  const chairOnly = CHAIR_ONLY.exec(words);
  const [command, ...more] = readCommands(words) ?? [];
  if (deliverable) opener.deliverable = deliverable.trim();
  else if (chairOnly) opener.chairOnly = withNames(opener.chairOnly, chairOnly[1]?.trim());
  else if (command?.type === "budget" && more.length === 0) opener.budget = { ...opener.budget, ...command.budget };
  else if (/^step mode[.!]?$/i.test(words)) opener.step = true;
  else return words === "";
  return true;
}

function withNames(marked: Opener["chairOnly"], listed: string | undefined): Opener["chairOnly"] {
  if (marked === "all" || !listed) return "all";
  return [...marked, ...listed.split(",").map((name) => name.replace(/["“”`]/g, "").trim())].filter(Boolean);
}

/** The options are the list that ends the message, or follow "options:" with "|", ";" or commas between them. */
function readBallot(text: string): Pick<Opener, "agenda" | "options"> {
  const lines = text.split("\n");
  const start = lines.findLastIndex((line) => line.trim() !== "" && !LIST_ITEM.test(line)) + 1;
  const listed = lines.slice(start).flatMap((line) => LIST_ITEM.exec(line)?.[1]?.trim() ?? []);
  const above = lines.slice(0, start).join("\n");
  const label = [...above.matchAll(/\boptions ?:/gi)].at(-1);
  const inline = label ? above.slice(label.index + label[0].length).trim() : "";
  if (listed.length > 0)
    return { agenda: (label && !inline ? above.slice(0, label.index) : above).trim(), options: listed };
  const separator = ["|", ";", "\n"].find((mark) => inline.includes(mark)) ?? ",";
  const options = inline.split(separator).map((option) => option.trim());
  return { agenda: above.slice(0, label?.index).trim(), options: options.filter(Boolean) };
}
