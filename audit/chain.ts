import { setImmediate } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { type Fragment, isTorn, MOST_FRAGMENT_ROWS, measure } from "./fragment.js";
import { asUtf8, FORMAT, NO_PREVIOUS, parseLine, type Row, rowsOf, type StoredLine, sha256, type Tip } from "./line.js";
import { isSignedBy, type Seal } from "./seal.js";

/** Beyond this many, more problems tell nothing new, and a file that is no record would have one on every line. */
const MOST_PROBLEMS = 20;
/** After this many bytes, the rest of the process gets its turn. */
const READ_AT_ONCE = 2 ** 21;
const REMEMBERED_SEALS = 10_000;

export interface Chain {
  lines: StoredLine[];
  tip: Tip;
  /** Those whose signature holds, each with its line number in the file. */
  seals: (Seal & { row: number })[];
  /** The last line, if it is a seal that the transcript does not name. Only `inspect` looks. */
  unnamedSeal?: Seal;
  /** A torn end that no `recovered` line accounts for yet. */
  fragment: Fragment | undefined;
  lacksLineEnding: boolean;
  isUtf16: boolean;
  problems: string[];
  notices: string[];
}

/** Why this version cannot read a record that starts with `first`, if it cannot. */
export function formatProblem(first: StoredLine): string | undefined {
  if (first.format === 1 || first.format === FORMAT) return undefined;
  return typeof first.format === "number" && first.format > FORMAT
    ? `The record has format ${first.format}, and this version reads up to ${FORMAT}. Update Round Table to read it.`
    : "Line 1 does not give the record's format: the record's beginning is missing or was changed.";
}

function checkLink(chain: Chain, line: StoredLine, row: number): void {
  const expected = chain.tip.seq + 1;
  if (line.seq !== expected) {
    const cause = "a line was dropped, added or moved";
    chain.problems.push(`Line ${row} has sequence number ${line.seq} where ${expected} belongs: ${cause}.`);
  } else if (line.prev !== chain.tip.hash) {
    chain.problems.push(
      expected === 1
        ? `Line ${row} was changed: it is the first, yet it names a line before it.`
        : `Line ${row - 1} was changed, or line ${row} was: the hash in line ${row} does not match.`,
    );
  }
}

/** `unread` are the unreadable rows just before `line`. Only a `recovered` line can account for any. */
function checkRecovery(chain: Chain, line: StoredLine, row: number, unread: readonly Row[]): void {
  const first = row - unread.length;
  if (line.type !== "recovered") {
    if (unread.length > 0) chain.problems.push(`Line ${first} is unreadable: it was changed or added.`);
  } else if (unread.length > 0 && isDeepStrictEqual(line.fragment, measure(unread))) {
    chain.notices.push(`Line ${first} was torn by a crash; line ${row} records its recovery.`);
  } else {
    chain.problems.push(`Line ${row} records the recovery of a torn line, which has since been changed or dropped.`);
  }
}

/** A round is read again at each command, and checking a signature costs more than all the rest of its reading. */
const soundSeals = new Set<string>();

function signatureHolds(bytes: Buffer, hash: string, key: string): boolean {
  if (soundSeals.has(hash)) return true;
  if (!isSignedBy(bytes, key)) return false;
  if (soundSeals.size >= REMEMBERED_SEALS) soundSeals.clear();
  soundSeals.add(hash);
  return true;
}

function extend(chain: Chain, line: StoredLine, bytes: Buffer, row: number): void {
  chain.lines.push(line);
  chain.tip = { seq: line.seq, hash: sha256(bytes) };
  if (line.type !== "sealed" && !("signature" in line && "key" in line)) return;
  if (typeof line.key === "string" && signatureHolds(bytes, chain.tip.hash, line.key))
    chain.seals.push({ ...chain.tip, key: line.key, row });
  else chain.problems.push(`Line ${row} is a seal whose signature does not hold: it was changed.`);
}

function checkEnd(chain: Chain, unread: readonly Row[], first: number): void {
  const damaged = unread.findIndex((row) => !isTorn(row, chain.tip.seq + 1));
  if (damaged === 0 && chain.lines.length === 0) {
    chain.problems.push("Line 1 is unreadable: this is not a Round Table record, or another program has rewritten it.");
  } else if (damaged >= 0 || unread.length > MOST_FRAGMENT_ROWS) {
    chain.problems.push(`Line ${first + Math.max(damaged, 0)} is unreadable: it was changed or added.`);
  } else if (unread.length > 0) {
    chain.fragment = measure(unread);
    chain.notices.push(
      unread.every((row) => row.bytes.length === 0)
        ? `Line ${first} is blank, as an editor may leave it. It holds nothing.`
        : `Line ${first} is unfinished: a crash tore it, or it is being written. Resuming the round mends it.`,
    );
  } else if (chain.lacksLineEnding) {
    chain.notices.push(`Line ${first - 1} is whole, but lacks its line ending.`);
  }
}

/** Reads a record and checks all that its bytes alone can show. Damage is reported, never thrown. */
export async function readChain(file: Buffer): Promise<Chain> {
  const { bytes, savedAs } = asUtf8(file);
  const chain: Chain = {
    lines: [],
    tip: { seq: 0, hash: NO_PREVIOUS },
    seals: [],
    fragment: undefined,
    lacksLineEnding: false,
    isUtf16: savedAs === "UTF-16",
    problems: [],
    notices: [],
  };
  let resaved = savedAs !== "UTF-8";
  let unread: Row[] = [];
  let count = 0;
  let sincePause = 0;
  for (const row of rowsOf(bytes)) {
    sincePause += row.bytes.length;
    if (sincePause > READ_AT_ONCE) sincePause = await setImmediate(0);
    count += 1;
    resaved ||= row.ending === "\r\n";
    chain.lacksLineEnding = !row.ending;
    const line = parseLine(row.bytes);
    if (!line) {
      if (unread.push(row) > MOST_FRAGMENT_ROWS) break;
      continue;
    }
    const unknownFormat = chain.lines.length === 0 && line.seq === 1 && formatProblem(line);
    if (unknownFormat) return { ...chain, problems: [unknownFormat] };
    checkRecovery(chain, line, count, unread);
    // An unreadable line has been reported, and the break that it makes in the chain is the same problem.
    if (unread.length === 0 || line.type === "recovered") checkLink(chain, line, count);
    extend(chain, line, row.bytes, count);
    unread = [];
    if (chain.problems.length >= MOST_PROBLEMS) {
      chain.problems.push(`Nothing after line ${count} was checked.`);
      return chain;
    }
  }
  checkEnd(chain, unread, count - unread.length + 1);
  if (resaved) chain.notices.push("Another program has changed the file's line endings or encoding. That is ignored.");
  return chain;
}
