import { isReadable, type Position, type Standing, type Statement } from "../protocol/ledger.js";
import { quoteFiles, textOf } from "../protocol/prompt.js";
import { hasFirstRules, labelOf } from "../protocol/setup.js";
import type { View } from "../protocol/state.js";
import { heardOf } from "./accounts.js";
import { listed, nameOf } from "./labels.js";
import { type Section, section, table } from "./sections.js";

/** A prompt after the opening shortens the files if they would crowd the docket out. */
function sawFilesInPart(view: View, { turn }: Position, quotedFiles: string): boolean {
  const prompt = view.turns.get(turn ?? "")?.prompt;
  return prompt !== undefined && quotedFiles !== "" && !textOf(prompt).includes(quotedFiles);
}

function remarksOn(view: View, position: Position, statements: readonly Statement[], quotedFiles: string): string {
  const own = statements.find(({ seat, letter }) => seat === position.seat && position.supports.includes(letter));
  const repeated = position.repeats && view.turns.get(position.repeats);
  return [
    own && `${own.letter} is its own`,
    position.disposition === "SUPPORT" &&
      position.supports.length === 0 &&
      "no statement could be read after it, so it endorses nothing",
    position.disposition === "UNCLASSIFIED" && "no disposition could be read in its reply",
    position.qualified && "qualified",
    sawFilesInPart(view, position, quotedFiles) && "was shown only part of the attached text",
    repeated && `merely repeats the ${repeated.kind} of ${nameOf(view.setup, repeated.seat)}`,
    position.failure && `${position.turn ? "failed in a later pass" : "failed"}: ${position.failure.cause}`,
  ]
    .filter(Boolean)
    .join("; ");
}

export function ledgerSection(view: View, { ledger, statements }: Pick<Standing, "ledger" | "statements">): Section[] {
  // Under later rules, the line on the sources says so.
  const quotedFiles = hasFirstRules(view.setup) ? quoteFiles(view.setup.files) : "";
  const rows = ledger.map((row) => [
    row.name,
    row.disposition === "LEFT" ? "Left" : row.disposition,
    row.supports.join(", "),
    remarksOn(view, row, statements, quotedFiles),
  ]);
  return section("Ledger", table(["Seat", "Disposition", "Supports", "Remarks"], rows), { label: labelOf(ledger) });
}

/** Who is on which side. A seat that asks for something, or could not be read, is on neither. */
export interface Sides {
  inFavour: string[];
  against: string[];
  /** Each is a name with what it did, such as "Bo passed". */
  others: string[];
  heard: number;
  seats: number;
}

const NEITHER: Partial<Record<Position["disposition"], string>> = {
  AMENDMENT: "asked for a change",
  "REQUEST FOR CLARIFICATION": "had a question",
  "POINT OF ORDER": "objected to the procedure",
  PASS: "passed",
  UNCLASSIFIED: "was unclear",
};

/** A seat that fails in a later pass is counted by the review that it gave. */
export function sidesOf(ledger: readonly Position[], target: string | undefined): Sides {
  const sides: Sides = {
    inFavour: [],
    against: [],
    others: [],
    heard: ledger.filter(isReadable).length,
    seats: ledger.filter(({ disposition }) => disposition !== "LEFT").length,
  };
  for (const { name, disposition, supports } of ledger) {
    if (supports.includes(target ?? "")) sides.inFavour.push(name);
    else if (disposition === "OBJECTION") sides.against.push(name);
    else if (disposition !== "SUPPORT")
      sides.others.push(...(NEITHER[disposition] ? [`${name} ${NEITHER[disposition]}`] : []));
    else if (supports.some((other) => !other.startsWith("motion")) && !target?.startsWith("motion"))
      sides.against.push(name);
    else sides.others.push(`${name} ${supports.length > 0 ? "backs other words" : "was unclear"}`);
  }
  return sides;
}

function countOf({ inFavour, against, others }: Sides): string {
  if (against.length > 0 && inFavour.length === 0)
    return others.length > 0 ? `None in favour, ${listed(against)} against` : "Rejected by all";
  if (against.length > 0) return `${inFavour.length} to ${against.length}, ${listed(against)} against`;
  if (inFavour.length < 2 || others.length > 0) return `${inFavour.length || "None"} in favour`;
  return inFavour.length === 2 ? "Both agree" : `All ${inFavour.length} agree`;
}

/** Such as "3 to 1, DeepSeek against". A thinned table says so. */
export function headlineOf(sides: Sides, hasQuorum: boolean): string {
  const thinned = sides.heard < sides.seats ? ` (${heardOf(sides.heard, sides.seats)} heard)` : "";
  return (hasQuorum ? [countOf(sides), ...sides.others].join("; ") : "Too few votes to count") + thinned;
}
