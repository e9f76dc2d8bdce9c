import { basename, join } from "node:path";
import { formatProblem } from "./chain.js";
import type { Disk, FileState } from "./disk.js";
import { MOST_FRAGMENT_ROWS } from "./fragment.js";
import { asUtf8, LINE_FEED, parseLine, rowsOf, type StoredLine } from "./line.js";
import { idInName, transcriptPath } from "./paths.js";
import type { Listing } from "./types.js";

const END_BYTES = 8 * 1024;

function firstReadable(rows: Iterable<{ bytes: Buffer }>): StoredLine | undefined {
  let skipped = 0;
  for (const row of rows) {
    const line = parseLine(row.bytes);
    skipped += 1;
    if (line || skipped > MOST_FRAGMENT_ROWS) return line;
  }
  return undefined;
}

function* rowsBackwards(bytes: Buffer): Generator<{ bytes: Buffer }> {
  for (let end = bytes.length; end > 0; ) {
    const feed = bytes.lastIndexOf(LINE_FEED, end - 1);
    yield { bytes: bytes.subarray(feed + 1, end) };
    end = feed;
  }
}

/** The first and last readable lines. Each end is read further only while it holds no whole line. */
async function readEnds(disk: Disk, path: string, size: number): Promise<(StoredLine | undefined)[]> {
  let first: StoredLine | undefined;
  let last: StoredLine | undefined;
  for (let length = END_BYTES; length < size && !(first && last); length *= 8) {
    first ??= firstReadable(rowsOf(asUtf8(await disk.readPart(path, 0, length)).bytes));
    last ??= firstReadable(rowsBackwards(await disk.readPart(path, size - length, length)));
  }
  if (first && last) return [first, last];
  const { bytes } = asUtf8(await disk.readPart(path, 0, size));
  return [first ?? firstReadable(rowsOf(bytes)), last ?? firstReadable(rowsBackwards(bytes))];
}

function summaryIn({ listing }: StoredLine): Record<string, string> {
  return Object.fromEntries(Object.entries(listing ?? {}).filter(([, value]) => typeof value === "string"));
}

function damaged(id: string, path: string, damage: string): Listing {
  const day = `${basename(path).slice(0, 10)}T00:00:00.000Z`;
  return { id, path, size: 0, opened: day, updated: day, encrypted: false, sealed: false, summary: {}, damage };
}

export async function describe(disk: Disk, id: string, path: string, size: number): Promise<Listing> {
  const [first, last] = await readEnds(disk, path, size);
  if (!first || !last) return damaged(id, path, "The record holds no readable line.");
  const problem = formatProblem(first);
  if (problem) return damaged(id, path, problem);
  const sealed = last.type === "sealed";
  const encrypted = first.type === "encrypted" || last.type === "encrypted";
  return {
    id,
    path,
    size,
    opened: first.time,
    updated: last.time,
    encrypted,
    sealed,
    summary: summaryIn(sealed ? last : first),
  };
}

function newestFirst(a: Listing, b: Listing): number {
  if (a.opened === b.opened) return a.id < b.id ? 1 : -1;
  return a.opened < b.opened ? 1 : -1;
}

/** Lists a folder of records, reading again only those whose size or time has changed. */
export function createLister(folder: string, disk: Disk): () => Promise<Listing[]> {
  const cache = new Map<string, FileState & { listing: Listing }>();

  async function look(name: string): Promise<Listing | undefined> {
    const known = cache.get(name);
    const id = known?.listing.id ?? idInName(name);
    if (id === undefined) return undefined;
    const path = known?.listing.path ?? join(folder, name);
    try {
      const state = await disk.stat(path);
      // An empty file that was never sealed is a round that has yet to record anything.
      if (!state || (state.size === 0 && !(await disk.stat(transcriptPath(path))))) return undefined;
      const isCurrent = known?.size === state.size && known.modifiedMs === state.modifiedMs;
      const listing = isCurrent ? known.listing : await describe(disk, id, path, state.size);
      if (!isCurrent) cache.set(name, { ...state, listing });
      return !listing.sealed && (await disk.isLocked(path)) ? { ...listing, beingWritten: true } : listing;
    } catch (error) {
      return damaged(id, path, error instanceof Error ? error.message : String(error));
    }
  }

  return async () => {
    const listings: Listing[] = [];
    const names = new Set((await disk.names(folder)).filter((name) => name.endsWith(".jsonl")));
    for (const name of cache.keys()) if (!names.has(name)) cache.delete(name);
    for (const name of names) {
      const listing = await look(name);
      if (listing) listings.push(listing);
    }
    return listings.sort(newestFirst);
  };
}
