import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import { type Entry, fromBufferPromise } from "yauzl";
import { LIMITS } from "../../../base/limits.js";
import { Refusal } from "../../../base/refusal.js";
import { swollen } from "./reading.js";

const MOST_ENTRIES = 20_000;

export interface Archive {
  names: string[];
  has(name: string): boolean;
  /** In the order asked for. Refuses, before it unpacks anything, once all that was asked for passes the limit. */
  read(names: readonly string[]): Promise<Buffer[]>;
}

/** yauzl stops an entry at the size that the directory declares, so those sizes can be held to the limit. */
export async function openArchive(bytes: Buffer): Promise<Archive> {
  const zip = await fromBufferPromise(bytes);
  if (zip.entryCount > MOST_ENTRIES) {
    throw new Refusal("too_large", `It is an archive of more than ${MOST_ENTRIES} parts. Split it into smaller files.`);
  }
  const entries = new Map<string, Entry>();
  // Programs differ on which part such a name means, so the user may see other words than the seats would.
  const unclear = new Set<string>();
  for await (const entry of zip.eachEntry()) {
    const key = keyOf(entry.fileName);
    if (isRenamed(entry) || (entries.get(key) ?? entry).crc32 !== entry.crc32) unclear.add(key);
    entries.set(key, entry);
  }
  let unpackedBytes = 0;

  function reserve(name: string): Entry {
    const entry = entries.get(keyOf(name));
    if (!entry) throw new Error(`its part ${name} is missing`);
    if (unclear.has(keyOf(name))) throw new Error(`it is unclear which of its parts is ${name}`);
    if (entry.isEncrypted()) throw new Refusal("invalid", "It is encrypted. Save a copy without a password.");
    unpackedBytes += entry.uncompressedSize;
    if (unpackedBytes > LIMITS.fileBytes) throw swollen();
    return entry;
  }

  return {
    names: [...entries.values()].map((entry) => entry.fileName),
    has: (name) => entries.has(keyOf(name)),
    async read(names) {
      const parts: Buffer[] = [];
      for (const entry of names.map(reserve)) {
        const part = await buffer(await zip.openReadStreamPromise(entry));
        if (crc32(part) !== entry.crc32) throw new Error(`its part ${entry.fileName} fails its checksum`);
        parts.push(part);
      }
      return parts;
    },
  };
}

/** An entry may give its name a second time, in Unicode. A name in ASCII has no reason to differ there. */
function isRenamed({ fileName, fileNameRaw }: Entry): boolean {
  return /^[ -~]*$/.test(fileName) && fileName !== fileNameRaw.toString("latin1").replaceAll("\\", "/");
}

/** Books made on Windows or macOS often spell a part's name in another case or normal form than their manifest. */
function keyOf(name: string): string {
  return name.normalize().toLowerCase();
}
