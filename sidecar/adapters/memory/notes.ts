import { z } from "zod";
import { jsonOf, withLowerKeys } from "../../../base/json.js";
import { chunksOf } from "../../../base/passages.js";
import { Refusal } from "../../../base/refusal.js";
import type { Passage } from "../../../tokenspace/types.js";

/** A longer line would crowd every other passage out of the chair's context, so it is cut as a document is. */
const LONGEST_NOTE = 20_000;

const note = z.object({ text: z.string(), source: z.union([z.string(), z.number()]).nullish() });

/**
 * Reads JSONL as `export` writes it: a line to a passage, in order. A line without a source gets the file's.
 * One bad line refuses the file, so that what the file said before is not dropped for a slip of the hand.
 */
export function notesOf(jsonl: string, path: string): Passage[] {
  return jsonl.split("\n").flatMap((line, index) => {
    if (!line.trim()) return [];
    // Files that were joined end to end have byte order marks inside, which `trim` takes off.
    const parsed = note.safeParse(withLowerKeys(jsonOf(line.trim()))).data;
    if (!parsed) {
      const mend = 'Each line must look like {"text": "…", "source": "…"}, and source may be left out.';
      throw new Refusal("invalid", `Cannot read ${path}. Line ${index + 1} is not a note. ${mend}`);
    }
    const { text } = parsed;
    const source = String(parsed.source ?? "").trim() || path;
    if (!text.trim()) return [];
    return (text.length > LONGEST_NOTE ? chunksOf(text) : [text]).map((piece) => ({ text: piece, source }));
  });
}
