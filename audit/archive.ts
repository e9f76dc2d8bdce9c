import { join } from "node:path";
import { Refusal } from "../base/refusal.js";
import type { Chain } from "./chain.js";
import type { Disk, OpenFile } from "./disk.js";
import type { StoredLine } from "./line.js";
import { createLister } from "./listing.js";
import { localDisk } from "./local-disk.js";
import { idInName, recordName, recordsFolder } from "./paths.js";
import { ensureSealKey, type SealKey } from "./seal.js";
import { type TextEntry, Texts } from "./texts.js";
import type { Archive, Line, Listing, RecordWriter, Summary } from "./types.js";
import { type Decrypt, type Encrypt, unlockVault, vaultEncryption } from "./vault.js";
import { inspect } from "./verify.js";
import { Writer } from "./writer.js";

const ID = /^[a-z0-9]{1,64}$/;

function checkId(id: string): void {
  if (ID.test(id)) return;
  throw new Refusal("invalid", 'A round\'s id is up to 64 small letters and digits. "roundtable list" shows the ids.');
}

async function decryptLine({ seq, time, age }: StoredLine, decrypt: Decrypt, path: string): Promise<Line> {
  try {
    return { seq, time, ...JSON.parse(await decrypt(String(age))) };
  } catch {
    const cause = "it belongs to another vault, or was changed";
    throw new Refusal("invalid", `Line ${seq} of ${path} does not open with this vault's key: ${cause}.`);
  }
}

function withoutEnvelope(stored: StoredLine): Line {
  const { prev: _prev, format: _format, listing: _listing, ...line } = stored;
  return line;
}

/** The lines as their writer handed them in. The stored texts go to `texts`. */
function restored(lines: readonly Line[], texts: Texts, path: string): Line[] {
  return lines.flatMap((line) => {
    if (line.type === "text") {
      texts.learn(line as Line<TextEntry>);
      return [];
    }
    try {
      return { ...texts.restore(line), seq: line.seq - texts.lines };
    } catch {
      throw new Refusal("invalid", `Line ${line.seq} of ${path} names a text that the record lacks: it was changed.`);
    }
  });
}

interface Loaded {
  chain: Chain;
  lines: Line[];
  texts: Texts;
  encrypt?: Encrypt;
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
    const file = await this.disk.open(path, "new");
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
    const file = await this.disk.open(path, "existing");
    if (!file) throw new Refusal("conflict", `Round ${id} is being run by another program. Wait for it, or stop it.`);
    try {
      return await this.resume(path, file, passphrase);
    } catch (error) {
      await file.close();
      throw error;
    }
  }

  async read(id: string, passphrase?: string): Promise<{ path: string; lines: Line[]; beingWritten: boolean }> {
    const path = await this.locate(id);
    // Asked first: a writer that finishes meanwhile must not leave its unfinished lines looking like a crash.
    const wasLocked = await this.disk.isLocked(path);
    const { lines } = await this.load(path, passphrase);
    return { path, lines, beingWritten: wasLocked || (await this.disk.isLocked(path)) };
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

  private async load(path: string, passphrase?: string): Promise<Loaded> {
    const chain = await inspect(path, this.disk);
    if (chain.problems.length > 0) {
      const mend = '"roundtable verify" lists all that is wrong with it; a backup may hold a sound copy';
      throw new Refusal("invalid", `Cannot use the record ${path}. ${chain.problems[0]} ${mend}.`);
    }
    const isEncrypted = chain.lines.some(({ type }) => type === "encrypted");
    const vault = isEncrypted ? await unlockVault(this.home, passphrase, this.disk) : undefined;
    const lines: Line[] = [];
    for (const line of chain.lines) {
      lines.push(
        vault && line.type === "encrypted" ? await decryptLine(line, vault.decrypt, path) : withoutEnvelope(line),
      );
    }
    const texts = new Texts();
    return { chain, lines: restored(lines, texts, path), texts, encrypt: vault?.encrypt };
  }

  private async resume(path: string, file: OpenFile, passphrase?: string): Promise<{ writer: Writer; lines: Line[] }> {
    const { chain, lines, texts, encrypt } = await this.load(path, passphrase);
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
