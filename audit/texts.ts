import { setImmediate } from "node:timers/promises";
import { sha256 } from "./line.js";
import type { Entry } from "./types.js";

/** A longer text takes several lines, so that no one line holds the process up. */
const PIECE_LENGTH = 2 ** 20;
/** A shorter run is written out, since naming it would save next to nothing. */
const SHORTEST_RUN = 256;
const KEY_LENGTH = 48;
/** How many places are kept for one key. Only a text that repeats itself has more. */
const MOST_PLACES = 8;
const COMPARED_AT_ONCE = 4096;

/** The line that stores a text, ahead of the entries that name it. */
export interface TextEntry {
  type: "text";
  hash: string;
  text: string;
}

/** Part of a stored text, in UTF-16 code units. */
interface Run {
  hash: string;
  start: number;
  end: number;
}

type Part = string | Run;
type Path = string[];

/** At each of the paths in `joined`, a list of parts stands for the string that they make up. */
type StoredEntry = Entry & { joined?: Path[] };

/** The next start of a line or a sentence. Runs are looked for only there, and then followed both ways. */
function nextAnchor(text: string, from: number): number {
  const anchor = /[\n.。]/g;
  anchor.lastIndex = from;
  return anchor.test(text) ? anchor.lastIndex : text.length;
}

function sharedLength(one: string, other: string): number {
  const most = Math.min(one.length, other.length);
  let length = 0;
  const block = (text: string): string => text.slice(length, length + COMPARED_AT_ONCE);
  while (length + COMPARED_AT_ONCE <= most && block(one) === block(other)) length += COMPARED_AT_ONCE;
  while (length < most && one.charCodeAt(length) === other.charCodeAt(length)) length++;
  return length;
}

const fieldOf = (holder: object, key: string) => Object.getOwnPropertyDescriptor(holder, key)?.value;

export function* piecesOf(text: string): Generator<string> {
  for (let start = 0; start < text.length; ) {
    const splitsPair = (text.codePointAt(start + PIECE_LENGTH - 1) ?? 0) > 0xffff;
    const end = start + PIECE_LENGTH - (splitsPair ? 1 : 0);
    yield text.slice(start, end);
    start = end;
  }
}

/** The texts that one record stores once, such as attached files, and that its entries name by hash. */
export class Texts {
  private readonly stored = new Map<string, string>();
  private readonly places = new Map<string, { hash: string; start: number }[]>();
  /** Only writing needs `places`, so reading leaves them to be found later. */
  private readonly unplaced: string[] = [];

  /** How many lines they take, all at the record's start. */
  get lines(): number {
    return this.stored.size;
  }

  /** The line for one piece of text, unless the record has it already. */
  add(text: string): TextEntry | undefined {
    const hash = sha256(text);
    if (this.stored.has(hash)) return undefined;
    this.learn({ type: "text", hash, text });
    return { type: "text", hash, text };
  }

  learn({ hash, text }: TextEntry): void {
    this.stored.set(hash, text);
    this.unplaced.push(hash);
  }

  /** The entry as it is stored: whatever its strings share with the texts is named, not repeated. */
  async shorten(entry: Entry): Promise<StoredEntry> {
    if (this.stored.size === 0) return entry;
    for (const hash of this.unplaced.splice(0)) {
      const text = this.stored.get(hash) ?? "";
      this.findPlaces(hash, text);
      if (text.length > PIECE_LENGTH / 2) await setImmediate();
    }
    const joined: Path[] = [];
    const walk = (value: unknown, path: Path): unknown => {
      if (typeof value === "string") {
        const parts = this.partsOf(value);
        if (parts) joined.push(path);
        return parts ?? value;
      }
      if (typeof value !== "object" || value === null) return value;
      const fields = Object.entries(value).map(([key, field]) => [key, walk(field, [...path, key])]);
      return Array.isArray(value) ? fields.map(([, field]) => field) : Object.fromEntries(fields);
    };
    const shortened = walk(entry, []) as Entry;
    return joined.length > 0 ? { ...shortened, joined } : entry;
  }

  /** Undoes `shorten` on a freshly parsed entry, in place. It throws if the entry names what the record lacks. */
  restore<E extends StoredEntry>({ joined = [], ...entry }: E): Omit<E, "joined"> {
    for (const path of joined) {
      const holder = path.slice(0, -1).reduce<Record<string, unknown>>(fieldOf, entry);
      const key = String(path.at(-1));
      const parts: Part[] = fieldOf(holder, key);
      holder[key] = parts.map((part) => (typeof part === "string" ? part : this.textOf(part))).join("");
    }
    return entry;
  }

  private textOf({ hash, start, end }: Run): string {
    const text = this.stored.get(hash)?.slice(start, end);
    if (text?.length !== end - start) throw new Error(`No stored text has the hash ${hash}.`);
    return text;
  }

  private findPlaces(hash: string, text: string): void {
    for (let start = 0; start < text.length; start = nextAnchor(text, start + SHORTEST_RUN)) {
      const key = text.slice(start, start + KEY_LENGTH);
      const places = this.places.get(key) ?? [];
      if (start === 0 || places.length < MOST_PLACES) this.places.set(key, places.concat({ hash, start }));
    }
  }

  /** The longest stored run that `text` holds at `at`. `back` is how far before `at` it begins, down to `earliest`. */
  private runAt(text: string, at: number, earliest: number): { run: Run; back: number } | undefined {
    let best: Run | undefined;
    for (const { hash, start } of this.places.get(text.slice(at, at + KEY_LENGTH)) ?? []) {
      const length = sharedLength(text.slice(at), this.stored.get(hash)?.slice(start) ?? "");
      if (!best || length > best.end - best.start) best = { hash, start, end: start + length };
    }
    if (!best) return undefined;
    const source = this.stored.get(best.hash) ?? "";
    let back = 0;
    while (at - back > earliest && text[at - back - 1] === source[best.start - back - 1]) back++;
    const run = { ...best, start: best.start - back };
    return run.end - run.start >= SHORTEST_RUN ? { run, back } : undefined;
  }

  /** Undefined if the text shares no long run with the stored ones. */
  private partsOf(text: string): Part[] | undefined {
    if (text.length < SHORTEST_RUN) return undefined;
    const parts: Part[] = [];
    let done = 0;
    for (let at = 0; at < text.length; ) {
      const found = this.runAt(text, at, done);
      if (found) {
        parts.push(text.slice(done, at - found.back), found.run);
        done = at - found.back + found.run.end - found.run.start;
      }
      at = found ? done : nextAnchor(text, at);
    }
    return done > 0 ? [...parts, text.slice(done)].filter((part) => part !== "") : undefined;
  }
}
