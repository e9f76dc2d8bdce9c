import { type Row, sha256 } from "./line.js";

/** What a crash left after the last whole line. It spans several rows if recovery was cut short too. */
export interface Fragment {
  length: number;
  hash: string;
}

/** A fragment gains a row only when its recovery crashes, so no real one comes near this. */
export const MOST_FRAGMENT_ROWS = 1000;

export function measure(rows: readonly Row[]): Fragment {
  const bytes = Buffer.concat(rows.flatMap((row) => [Buffer.from("\n"), row.bytes])).subarray(1);
  return { length: bytes.length, hash: sha256(bytes) };
}

/** A seal's end has a fixed shape, so a change there cannot pass for a string that is still open. */
const SEAL_GONE_WRONG = /,"signature":"[0-9a-f]{128}(?:[^"]|"[^}])/;

/** True if `text` is compact JSON that stops before its outermost object is closed. */
function isUnfinishedJson(text: string): boolean {
  if (text.includes('Z","type":"sealed"') && SEAL_GONE_WRONG.test(text)) return false;
  let depth = 0;
  let inString = false;
  for (let index = 0; index < text.length; index += 1) {
    const character = text.charAt(index);
    if (character === '"') inString = !inString;
    else if (inString) index += character === "\\" ? 1 : 0;
    else if ("{[".includes(character)) depth += 1;
    else if ("}]".includes(character)) depth -= 1;
    else if (!",:0123456789.+-truefalsn".includes(character)) return false;
    if (depth === 0) return false;
  }
  return true;
}

/**
 * Tells a torn write from damage. After a whole line, a last row with no line ending is torn, whatever it holds. Any
 * other (the first of its file, or one that recovery ended before it crashed too) has to be the beginning of line
 * `seq`, perhaps followed by the zeros that a power cut leaves.
 */
export function isTorn({ bytes, ending }: Row, seq: number): boolean {
  if (!ending && seq > 1) return true;
  const text = bytes.toString("latin1", 0, bytes.findLastIndex((byte) => byte !== 0) + 1);
  const opening = `{"seq":${seq},"time":"`;
  return opening.startsWith(text) || (text.startsWith(opening) && isUnfinishedJson(text));
}
