import { basename, join } from "node:path";
import { Refusal } from "../base/refusal.js";
import type { Disk, OpenFile } from "./disk.js";
import { createLister, describe } from "./listing.js";
import { loadRecord } from "./load.js";
import { localDisk } from "./local-disk.js";
import { idInName, indexPath, recordName, recordsFolder, stemOf } from "./paths.js";
import { ensureSealKey, type SealKey } from "./seal.js";
import { Texts } from "./texts.js";
import type { Archive, Line, Listing, Reading, RecordWriter, Summary } from "./types.js";
import { vaultEncryption } from "./vault.js";
import { inspect } from "./verify.js";
import { Writer, writeTranscript } from "./writer.js";

const ID = /^[a-z0-9]{1,64}$/;

function checkId(id: string): void {
  if (ID.test(id)) return;
  throw new Refusal("invalid", 'A round\'s id is up to 64 small letters and digits. "roundtable list" shows the ids.');
}

class FileArchive implements Archive {
  readonly list: () => Promise<Listing[]>;
  private readonly folder: string;
  private readonly names = new Map<string, string>();
  private sealKey: Promise<SealKey> | undefined;

  constructor(
    private readonly home: string,
    private readonly disk: Disk,
    private readonly now: () => Date,
  ) {
    this.folder = recordsFolder(home);
    this.list = createLister(this.folder, disk);
  }

  async create(id: string, summary: Summary, repeated: readonly string[] = []): Promise<RecordWriter> {
    checkId(id);
    const [sealKey, encrypt] = await Promise.all([this.loadSealKey(), vaultEncryption(this.home, this.disk)]);
    const name = this.names.get(id) ?? recordName(id, this.now());
    const path = join(this.folder, name);
    const file = (await this.disk.open(path, "new")) ?? (await this.replaceBlank(path));
    if (!file) throw new Refusal("conflict", `There is a record of round ${id} already.`);
    this.names.set(id, name);
    const { disk, now } = this;
    return new Writer({
      path,
      file,
      disk,
      now,
      sealKey,
      encrypt,
      summary,
      texts: new Texts(),
      repeated: [...repeated],
    });
  }

  async reopen(id: string, passphrase?: string): Promise<{ writer: RecordWriter; lines: Line[] }> {
    const path = await this.locate(id);
    const file = await this.lock(id, path);
    try {
      return await this.resume(path, file, passphrase);
    } catch (error) {
      await file.close();
      throw error;
    }
  }

  async read(id: string, passphrase?: string): Promise<Reading> {
    const path = await this.locate(id);
    // Asked first: a writer that finishes meanwhile must not leave its unfinished lines looking like a crash.
    const wasLocked = await this.disk.isLocked(path);
    const { lines, chain, encrypt } = await loadRecord(path, this.home, this.disk, passphrase);
    const beingWritten = wasLocked || (await this.disk.isLocked(path));
    return { path, lines, beingWritten, lacksTranscript: Boolean(chain.unnamedSeal) && !beingWritten && !encrypt };
  }

  restoreTranscript(id: string, transcriptOf: (lines: Line[]) => string): Promise<void> {
    return this.locked(id, async (path) => {
      const { lines, chain } = await loadRecord(path, this.home, this.disk);
      if (chain.unnamedSeal) await writeTranscript(this.disk, path, transcriptOf(lines), chain.unnamedSeal);
    });
  }

  async describe(id: string): Promise<Listing> {
    const path = await this.locate(id);
    return describe(this.disk, id, path, (await this.disk.stat(path))?.size ?? 0);
  }

  remove(id: string, isStillMeant?: (listing: Listing) => boolean): Promise<void> {
    return this.locked(id, async (path) => {
      if (isStillMeant && !isStillMeant(await this.describe(id)))
        throw new Refusal("conflict", `Round ${id} has moved on, so it was not removed.`);
      const beside = (await this.disk.names(this.folder)).filter(
        (name) => name.startsWith(`${basename(stemOf(path))}.`) && name !== basename(path),
      );
      // The record goes last, so that a crash leaves a round that can be removed again.
      for (const name of beside) await this.disk.remove(join(this.folder, name));
      await this.disk.remove(path);
      // A search may have written it meanwhile.
      await this.disk.remove(indexPath(path));
    });
  }

  async readIndex({ path }: Listing): Promise<string> {
    return String((await this.disk.read(indexPath(path))) ?? "");
  }

  async writeIndex({ path }: Listing, text: string): Promise<void> {
    await this.disk.replace(indexPath(path), text).catch(() => undefined);
    if (!(await this.disk.stat(path))) await this.disk.remove(indexPath(path));
  }

  async locate(id: string): Promise<string> {
    checkId(id);
    const likely = join(this.folder, this.names.get(id) ?? recordName(id, this.now()));
    if (await this.disk.stat(likely)) return likely;
    this.names.delete(id);
    for (const name of await this.disk.names(this.folder)) {
      const found = idInName(name);
      if (found !== undefined) this.names.set(found, name);
    }
    const name = this.names.get(id);
    if (name) return join(this.folder, name);
    throw new Refusal("not_found", `There is no round ${id}. "roundtable list" shows the rounds on record.`);
  }

  private async lock(id: string, path: string): Promise<OpenFile> {
    const file = await this.disk.open(path, "existing");
    if (file) return file;
    throw new Refusal("conflict", `Round ${id} is being run by another program. Wait for it, or stop it.`);
  }

  private async locked(id: string, work: (path: string) => Promise<void>): Promise<void> {
    const path = await this.locate(id);
    const file = await this.lock(id, path);
    await work(path).finally(() => file.close());
  }

  /** A record whose first write was cut short before any entry holds nothing, and must not use its id up. */
  private async replaceBlank(path: string): Promise<OpenFile | undefined> {
    const file = await this.disk.open(path, "existing");
    if (!file) return undefined;
    try {
      const { lines, problems } = await inspect(path, this.disk);
      if (problems.length > 0 || lines.some(({ type }) => type !== "text" && type !== "recovered")) return undefined;
      await this.disk.remove(path);
    } finally {
      await file.close();
    }
    return this.disk.open(path, "new");
  }

  private async resume(path: string, file: OpenFile, passphrase?: string): Promise<{ writer: Writer; lines: Line[] }> {
    const { chain, lines, texts, encrypt } = await loadRecord(path, this.home, this.disk, passphrase);
    if (chain.isUtf16) {
      throw new Refusal("invalid", `Another program has saved ${path} as UTF-16. Save it as UTF-8 to go on with it.`);
    }
    // A record that has lost all its entries to a crash is as good as new, so the vault decides as it does for those.
    const isBlank = chain.lines.every(({ type }) => type === "recovered");
    const writer = new Writer({
      path,
      file,
      disk: this.disk,
      now: this.now,
      sealKey: await this.loadSealKey(),
      encrypt: isBlank ? await vaultEncryption(this.home, this.disk) : encrypt,
      summary: { plain: {}, text: {} },
      texts,
      repeated: [],
    });
    return { writer, lines: lines.concat(await writer.continueFrom(chain)) };
  }

  private loadSealKey(): Promise<SealKey> {
    this.sealKey ??= ensureSealKey(this.home, this.disk).catch((error: unknown) => {
      this.sealKey = undefined;
      throw error;
    });
    return this.sealKey;
  }
}

/** Touches nothing until it is used. */
export function openArchive(options: { home: string; disk?: Disk; now?: () => Date }): Archive {
  return new FileArchive(options.home, options.disk ?? localDisk, options.now ?? (() => new Date()));
}
