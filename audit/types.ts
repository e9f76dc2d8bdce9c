/**
 * What the writer of a record hands in. The keys `seq`, `time`, `prev`, `format`, `listing`, `joined` and
 * `signature`, and the types `sealed`, `recovered`, `encrypted` and `text`, belong to the record.
 */
export interface Entry {
  type: string;
}

/**
 * An entry as it was stored. `time` is ISO 8601 in UTC. `seq` counts from 1, and leaves out the lines of stored texts,
 * whose number would tell a reader of the public entries how long the private texts are.
 */
export type Line<E extends Entry = Entry> = E & { seq: number; time: string };

/** What a seal says of its round, so that listing needs to read only a record's ends. */
export interface Summary {
  /** Fixed words and opaque ids. They stay readable in a vault. */
  plain: Record<string, string>;
  /** Words of the round, such as its title. A vault leaves them out. */
  text: Record<string, string>;
}

export interface Listing {
  id: string;
  path: string;
  /** In bytes. */
  size: number;
  /** The times of the first and the last line. */
  opened: string;
  updated: string;
  encrypted: boolean;
  /** True if the last line is a seal. */
  sealed: boolean;
  /** Set if it is not sealed and a writer holds it, which tells a round under way from one that a crash cut off. */
  beingWritten?: true;
  /** Both halves of the summary: the last line's if it is a seal, else the one the record was created with. */
  summary: Record<string, string>;
  /** Set if the file's ends cannot be read. One damaged record never hides the others. */
  damage?: string;
}

export interface Reading {
  path: string;
  lines: Line[];
  beingWritten: boolean;
  /** The record ends in a seal whose transcript a crash or a full disk kept from being written. */
  lacksTranscript: boolean;
}

export interface Verdict {
  ok: boolean;
  lines: number;
  sealed: boolean;
  /** Each names the line and what is wrong with it. */
  problems: string[];
  notices: string[];
}

/** Holds the record's lock until `close`. One write at a time; after a failed write, every later one fails. */
export interface RecordWriter {
  readonly path: string;
  readonly encrypted: boolean;
  /**
   * Appends the entries, and resolves once they are synced to disk. With `seal`, the same write ends in
   * a signed `sealed` line, and the transcript, which names that seal, is written beside the record. A vault never
   * asks for `transcript`: its file names the seal and nothing more. The result is the entries as stored, without
   * the seal. A crash can keep the first few entries of a write and lose the rest.
   */
  append<E extends Entry>(entries: readonly E[], seal?: { summary: Summary; transcript(): string }): Promise<Line<E>[]>;
  close(): Promise<void>;
}

/**
 * All the records of one home. Reading gives every entry whole, and the record's `sealed` and `recovered` lines.
 * Refusals: `not_found`; `locked` for a vault record without the right passphrase; `conflict` while another writer
 * holds the lock; `invalid` for damage or a newer format.
 */
export interface Archive {
  /** `repeated` are long texts that entries will hold, whole or in part. Each is stored once, with the first write. */
  create(id: string, summary: Summary, repeated?: readonly string[]): Promise<RecordWriter>;
  /** Takes the lock, checks the chain, mends a torn last line, and gives the lines so far. */
  reopen(id: string, passphrase?: string): Promise<{ writer: RecordWriter; lines: Line[] }>;
  /** Checks the chain and reads. It takes no lock and writes nothing. */
  read(id: string, passphrase?: string): Promise<Reading>;
  /** Writes the transcript that a plain record lacks. */
  restoreTranscript(id: string, transcriptOf: (lines: Line[]) => string): Promise<void>;
  /** Erases the record and every file beside it, without reading it. `isStillMeant` is asked under the lock. */
  remove(id: string, isStillMeant?: (listing: Listing) => boolean): Promise<void>;
  /** What was kept beside the record for searching it, or an empty text. */
  readIndex(listing: Listing): Promise<string>;
  /** An index can be made again, so a failure to write it passes in silence. */
  writeIndex(listing: Listing, text: string): Promise<void>;
  describe(id: string): Promise<Listing>;
  /** Newest first. */
  list(): Promise<Listing[]>;
  /** The record's path. */
  locate(id: string): Promise<string>;
}
