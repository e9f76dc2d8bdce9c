import { Refusal } from "../base/refusal.js";
import type { Chain } from "./chain.js";
import type { Disk } from "./disk.js";
import type { StoredLine } from "./line.js";
import { type TextEntry, Texts } from "./texts.js";
import type { Line } from "./types.js";
import { type Decrypt, type Encrypt, unlockVault } from "./vault.js";
import { inspect } from "./verify.js";

export interface Loaded {
  chain: Chain;
  /** As their writer handed them in. */
  lines: Line[];
  texts: Texts;
  encrypt?: Encrypt;
}

/** Reads a record that is sound, and refuses any other. */
export async function loadRecord(path: string, home: string, disk: Disk, passphrase?: string): Promise<Loaded> {
  const chain = await inspect(path, disk);
  if (chain.problems.length > 0) {
    const mend = '"roundtable verify" lists all that is wrong with it; a backup may hold a sound copy';
    throw new Refusal("invalid", `Cannot use the record ${path}. ${chain.problems[0]} ${mend}.`);
  }
  const isEncrypted = chain.lines.some(({ type }) => type === "encrypted");
  const vault = isEncrypted ? await unlockVault(home, passphrase, disk) : undefined;
  const texts = new Texts();
  const lines: Line[] = [];
  for (const stored of chain.lines) {
    const line =
      vault && stored.type === "encrypted" ? await decryptLine(stored, vault.decrypt, path) : withoutEnvelope(stored);
    if (line.type === "text") texts.learn(line as Line<TextEntry>);
    else lines.push(restored(line, texts, path));
  }
  return { chain, lines, texts, encrypt: vault?.encrypt };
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

function restored(line: Line, texts: Texts, path: string): Line {
  try {
    return { ...texts.restore(line), seq: line.seq - texts.lines };
  } catch {
    throw new Refusal("invalid", `Line ${line.seq} of ${path} names a text that the record lacks: it was changed.`);
  }
}
