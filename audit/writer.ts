import { explain } from "../base/file-errors.js";
import { Refusal } from "../base/refusal.js";
import type { Chain } from "./chain.js";
import type { Disk, OpenFile } from "./disk.js";
import { FORMAT, NO_PREVIOUS, sha256, type Tip } from "./line.js";
import { transcriptPath } from "./paths.js";
import { type Seal, type SealKey, signLine, withSealNamed } from "./seal.js";
import { piecesOf, type Texts } from "./texts.js";
import type { Entry, Line, RecordWriter, Summary } from "./types.js";
import type { Encrypt } from "./vault.js";

const OWN_KEYS = ["seq", "time", "prev", "format", "listing", "joined", "signature"];
const OWN_TYPES = ["sealed", "recovered", "encrypted", "text"];
/** Past this many characters, what has gathered is written before more is made ready. */
const LONGEST_WRITE = 2 ** 20;
const VAULT_TRANSCRIPT = "This round is in the vault. `roundtable show` reads it, given the passphrase.";

export interface WriterOptions {
  path: string;
  file: OpenFile;
  disk: Disk;
  now(): Date;
  sealKey: SealKey;
  encrypt: Encrypt | undefined;
  /** For the first line, if the record has none yet. */
  summary: Summary;
  /** What the record stores already. */
  texts: Texts;
  /** What the first write adds to that. */
  repeated: string[];
}

type Sealing = Parameters<RecordWriter["append"]>[1];

function assertNotOwn(entry: Entry): void {
  const taken = OWN_TYPES.includes(entry.type) ? entry.type : OWN_KEYS.find((key) => key in entry);
  if (taken) throw new Error(`An entry of type ${entry.type} uses "${taken}", which belongs to the record.`);
}

export function writeTranscript(disk: Disk, record: string, transcript: string, seal: Seal): Promise<void> {
  const path = transcriptPath(record);
  return disk
    .replace(path, withSealNamed(transcript, seal))
    .catch((error: unknown) => Promise.reject(explain(error, "write", path)));
}

export class Writer implements RecordWriter {
  readonly path: string;
  readonly encrypted: boolean;
  private tip: Tip = { seq: 0, hash: NO_PREVIOUS };
  /** Stays rejected after a failed write: the file may end in a fragment, which only reopening can measure. */
  private lastWrite: Promise<unknown> = Promise.resolve();
  private closing: Promise<void> | undefined;

  constructor(private readonly parts: WriterOptions) {
    this.path = parts.path;
    this.encrypted = parts.encrypt !== undefined;
  }

  /** Goes on from the end of `chain`, first mending it if it is torn. Gives the `recovered` line, if one was due. */
  async continueFrom({ tip, fragment, lacksLineEnding }: Chain): Promise<Line[]> {
    this.tip = tip;
    const ending = lacksLineEnding ? "\n" : "";
    if (!fragment) {
      if (ending) await this.write(ending);
      return [];
    }
    const time = this.parts.now().toISOString();
    const recovered = { type: "recovered", fragment };
    await this.write(ending + this.link(this.format(recovered, time)));
    return [{ seq: this.tip.seq - this.parts.texts.lines, time, ...recovered }];
  }

  async append<E extends Entry>(entries: readonly E[], seal?: Sealing): Promise<Line<E>[]> {
    if (this.closing) throw new Refusal("conflict", `The record ${this.path} is no longer open for writing.`);
    entries.forEach(assertNotOwn);
    const written = this.lastWrite.then(() => this.store(entries, seal));
    this.lastWrite = written;
    return written;
  }

  close(): Promise<void> {
    this.closing ??= Promise.allSettled([this.lastWrite]).then(() => this.parts.file.close());
    return this.closing;
  }

  private async store<E extends Entry>(entries: readonly E[], seal: Sealing): Promise<Line<E>[]> {
    const { encrypt, sealKey, disk, texts, repeated } = this.parts;
    const time = this.parts.now().toISOString();
    const lines: Line<E>[] = [];
    let text = "";
    const add = async (entry: Entry): Promise<void> => {
      if (text.length > LONGEST_WRITE) {
        await this.write(text);
        text = "";
      }
      const body = encrypt ? { type: "encrypted", age: await encrypt(JSON.stringify(entry)) } : entry;
      text += this.link(this.format(body, time));
    };
    for (const piece of repeated.splice(0).flatMap((whole) => [...piecesOf(whole)])) {
      const stored = texts.add(piece);
      if (stored) await add(stored);
    }
    for (const entry of entries) {
      await add(await texts.shorten(entry));
      lines.push({ seq: this.tip.seq - texts.lines, time, ...entry });
    }
    if (seal) {
      const body = { type: "sealed", listing: this.listing(seal.summary), key: sealKey.publicKey };
      text += this.link(signLine(this.format(body, time), sealKey));
    }
    if (text) await this.write(text);
    if (seal) {
      // Only now that the seal is on disk, or a crash would leave a record that looks cut short.
      const transcript = encrypt ? VAULT_TRANSCRIPT : seal.transcript();
      await writeTranscript(disk, this.path, transcript, { ...this.tip, key: sealKey.publicKey });
    }
    return lines;
  }

  private listing({ plain, text }: Summary): Record<string, string> {
    return this.encrypted ? plain : { ...text, ...plain };
  }

  private format({ type, ...fields }: Entry, time: string): string {
    const seq = this.tip.seq + 1;
    const opening = seq === 1 && { format: FORMAT, listing: this.listing(this.parts.summary) };
    // Joined as text, since an object would put a key such as "1" before `seq`.
    const envelope = JSON.stringify({ seq, time, type, prev: this.tip.hash });
    const rest = JSON.stringify({ ...opening, ...fields });
    return rest === "{}" ? envelope : `${envelope.slice(0, -1)},${rest.slice(1)}`;
  }

  private link(json: string): string {
    this.tip = { seq: this.tip.seq + 1, hash: sha256(json) };
    return `${json}\n`;
  }

  private async write(text: string): Promise<void> {
    try {
      await this.parts.file.append(text);
    } catch (error) {
      throw explain(error, "write", this.path);
    }
  }
}
