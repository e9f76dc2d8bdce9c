import { createHash } from "node:crypto";

/** The format of a new record. Format 1 differs only in having no stored texts, and a record keeps its format. */
export const FORMAT = 2;
/** What the first line has in place of the hash of a line before it. */
export const NO_PREVIOUS = "0".repeat(64);
export const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;

export interface StoredLine extends Record<string, unknown> {
  seq: number;
  time: string;
  type: string;
  prev: string;
}

/** The last whole line of a record: what the next one is chained to. */
export interface Tip {
  seq: number;
  hash: string;
}

export function sha256(bytes: Buffer | string): string {
  return createHash("sha256").update(bytes).digest("hex");
}

export function parseLine(bytes: Buffer): StoredLine | undefined {
  // Spares a file that is no record at all the cost of an exception for each line.
  if (!bytes.includes('"prev"')) return undefined;
  try {
    const line = JSON.parse(bytes.toString());
    const { seq, time, type, prev } = line;
    return Number.isSafeInteger(seq) && [time, type, prev].every((field) => typeof field === "string")
      ? line
      : undefined;
  } catch {
    return undefined;
  }
}

/** Records are written as plain UTF-8, but Windows tools save a copy with a byte order mark, or as UTF-16. */
export function asUtf8(file: Buffer): { bytes: Buffer; savedAs: "UTF-8" | "UTF-8 with a mark" | "UTF-16" } {
  const start = file.toString("hex", 0, 3);
  if (start === "efbbbf") return { bytes: file.subarray(3), savedAs: "UTF-8 with a mark" };
  const encoding = start.startsWith("fffe") ? "utf-16le" : start.startsWith("feff") ? "utf-16be" : undefined;
  if (!encoding) return { bytes: file, savedAs: "UTF-8" };
  return { bytes: Buffer.from(new TextDecoder(encoding).decode(file)), savedAs: "UTF-16" };
}

export interface Row {
  /** Without its line ending. */
  bytes: Buffer;
  ending: "\n" | "\r\n" | "";
}

/** Splits on line feed only. JSON escapes a carriage return, so a bare one before it can only be a line ending. */
export function* rowsOf(bytes: Buffer): Generator<Row> {
  for (let start = 0; start < bytes.length; ) {
    const feed = bytes.indexOf(LINE_FEED, start);
    const end = feed < 0 ? bytes.length : feed;
    const hasReturn = end > start && bytes[end - 1] === CARRIAGE_RETURN;
    yield {
      bytes: bytes.subarray(start, hasReturn ? end - 1 : end),
      ending: feed < 0 ? "" : hasReturn ? "\r\n" : "\n",
    };
    start = end + 1;
  }
}
