import { z } from "zod";
import type { Archive, Listing } from "../../audit/types.js";
import { jsonOf } from "../../base/json.js";
import { isRefusal } from "../../base/refusal.js";
import { isPublic, type Recorded } from "../protocol/events.js";
import type { Setup } from "../protocol/setup.js";
import { eventsOf } from "./snapshot.js";
import { addWords, haystackOf } from "./words.js";

const VERSION = 1;

/** The fields of events, at any depth, that hold words for people. Prompts only repeat them. */
const SEARCHED = new Set(
  `agenda options question decree rulings released prediction table_name name model title url source
  text reasoning partial message note wording minutes reply`.split(/\s+/),
);

const contentsSchema = z.object({
  version: z.literal(VERSION),
  /** The record as it was when it was read. */
  size: z.int(),
  updated: z.string(),
  public: z.string(),
  /** The words that only private events hold. */
  private: z.string(),
  /** The sources of the passages that the chair was given. */
  recalled: z.array(z.string()),
  /** The earlier rounds whose question, answer or files it carries on. */
  quotes: z.array(z.string()),
});

export type Contents = z.infer<typeof contentsSchema>;

function textsIn(value: unknown, key = ""): string[] {
  if (typeof value === "string") return SEARCHED.has(key) ? [value] : [];
  if (Array.isArray(value)) return value.flatMap((each) => textsIn(each, key));
  if (typeof value !== "object" || value === null || key === "prompt") return [];
  return Object.entries(value).flatMap(([inner, field]) => textsIn(field, inner));
}

/** A file stays in a thread for longer than the round that it came with. */
const earlierRoundsOf = ({ thread, files }: Setup): string[] => [
  ...thread.map(({ id }) => id),
  ...files.flatMap(({ round }) => round ?? []),
];

async function contentsOf(events: readonly Recorded[], { size, updated }: Listing): Promise<Contents> {
  const [open, hidden] = [new Set<string>(), new Set<string>()];
  for (const event of events) {
    for (const text of textsIn(event)) await addWords(isPublic(event) ? open : hidden, text);
  }
  return {
    version: VERSION,
    size,
    updated,
    public: haystackOf(open),
    private: haystackOf([...hidden].filter((word) => !open.has(word))),
    recalled: events.flatMap((event) => (event.type === "recalled" ? event.passages.map(({ source }) => source) : [])),
    quotes: events.flatMap((event) => (event.type === "opened" ? earlierRoundsOf(event.setup) : [])),
  };
}

const isOf = (listing: Listing, contents: Contents | undefined): boolean =>
  contents?.size === listing.size && contents.updated === listing.updated;

/**
 * What each round holds, read when it is first asked for and kept in a file beside its record. With one file for each
 * round, removing the round leaves nothing to be scrubbed out of a shared index. A vault round is never read.
 */
export class RoundIndex {
  private readonly known = new Map<string, Contents>();
  private reading: Promise<unknown> = Promise.resolve();

  constructor(private readonly archive: Archive) {}

  /** In the listings' order, with nothing for a round that cannot be read. Calls take turns, so none is read twice. */
  contentsOf(listings: readonly Listing[]): Promise<(Contents | undefined)[]> {
    const read = this.reading.then(async () => {
      const all: (Contents | undefined)[] = [];
      for (const listing of listings) {
        const known = this.known.get(listing.id);
        all.push(isOf(listing, known) ? known : await this.read(listing));
      }
      return all;
    });
    this.reading = read.catch(() => undefined);
    return read;
  }

  forget(id: string): void {
    this.known.delete(id);
  }

  private async read(listing: Listing): Promise<Contents | undefined> {
    if (listing.encrypted || listing.damage) return undefined;
    try {
      let contents = contentsSchema.safeParse(jsonOf(await this.archive.readIndex(listing))).data;
      if (!contents || !isOf(listing, contents)) {
        contents = await contentsOf(eventsOf((await this.archive.read(listing.id)).lines), listing);
        if (listing.sealed) await this.archive.writeIndex(listing, JSON.stringify(contents));
      }
      this.known.set(listing.id, contents);
      return contents;
    } catch (error) {
      if (isRefusal(error)) return undefined;
      throw error;
    }
  }
}
