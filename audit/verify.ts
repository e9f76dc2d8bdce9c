import { basename, join } from "node:path";
import { Refusal } from "../base/refusal.js";
import { type Chain, readChain } from "./chain.js";
import type { Disk } from "./disk.js";
import { localDisk } from "./local-disk.js";
import { keyPaths, recordsFolder, transcriptPath } from "./paths.js";
import { readSealKey, sealNamedIn } from "./seal.js";
import type { Verdict } from "./types.js";

/** A record cut at the end of a line is still a sound chain. Only the seal that its transcript names shows the cut. */
function checkTranscript(chain: Chain, transcript: Buffer | undefined, name: string): void {
  const named = transcript && sealNamedIn(transcript);
  const last = chain.seals.at(-1);
  if (last?.hash === chain.tip.hash && last.hash !== named?.hash) chain.unnamedSeal = last;
  if (!named) {
    const lack = transcript
      ? `The transcript ${name} names no seal`
      : `There is no transcript ${name} beside the record`;
    if (last) chain.notices.push(`${lack}, so lines cut from the record's end would not show.`);
  } else if (!chain.seals.some((seal) => seal.seq === named.seq && seal.hash === named.hash)) {
    chain.problems.push(
      chain.tip.seq < named.seq
        ? `The record is cut short: it ends at line ${chain.tip.seq}, but ${name} names a seal at line ${named.seq}.`
        : `Line ${named.seq} is not the seal that ${name} names: one of the two files was changed.`,
    );
  } else if (last && last.seq !== named.seq) {
    chain.notices.push(`The transcript ${name} is older than the seal at line ${last.row}.`);
  }
}

/** Checks a record against itself and its transcript. It may be growing meanwhile. */
export async function inspect(path: string, disk: Disk): Promise<Chain> {
  // In this order, the record is never older than the transcript.
  const transcript = await disk.read(transcriptPath(path));
  const file = await disk.read(path);
  if (!file) throw new Refusal("not_found", `There is no file ${path}. "roundtable list" shows the rounds on record.`);
  const chain = await readChain(file);
  const unknownFormat = chain.lines.length === 0 && chain.problems.length > 0;
  if (!unknownFormat) checkTranscript(chain, transcript, basename(transcriptPath(path)));
  return chain;
}

/** Goes by the file's name, so that a copy of one of the home's records counts too. */
async function isOfHome(path: string, home: string, disk: Disk): Promise<boolean> {
  return (await disk.stat(join(recordsFolder(home), basename(path)))) !== undefined;
}

/** Anyone can seal with a key of their own. That is damage in a record of this home, and only natural in another's. */
async function checkKeys(chain: Chain, path: string, home: string | undefined, disk: Disk): Promise<void> {
  const own = home === undefined ? undefined : await readSealKey(home, disk);
  const foreign = new Map(chain.seals.filter(({ key }) => key !== own?.publicKey).map(({ key, row }) => [key, row]));
  for (const [key, row] of foreign) {
    const fact = `Line ${row} is sealed with the key ${key}, which is not this installation's`;
    if (home !== undefined && (await isOfHome(path, home, disk))) {
      const mend = `If you moved your records here, bring ${keyPaths(home).seal} too`;
      chain.problems.push(`${fact}, so the record may have been rewritten. ${mend}.`);
    } else {
      chain.notices.push(`${fact}. Ask the record's owner whether that key is theirs.`);
    }
  }
}

/** Needs no passphrase and writes nothing. With `home`, seals are also compared with that installation's key. */
export async function verifyRecord(path: string, options: { home?: string; disk?: Disk } = {}): Promise<Verdict> {
  const { home, disk = localDisk } = options;
  const chain = await inspect(path, disk);
  await checkKeys(chain, path, home, disk);
  const { lines, problems, notices } = chain;
  const sealed = chain.seals.at(-1)?.hash === chain.tip.hash;
  if (problems.length === 0 && lines.length === 0 && home !== undefined && !(await isOfHome(path, home, disk))) {
    problems.push("The file holds no whole line. If it is a copy of a record, the copying failed.");
  } else if (problems.length === 0 && !sealed) {
    const from = (chain.seals.at(-1)?.row ?? 0) + 1;
    notices.push(
      lines.length === 0
        ? "The record holds no whole line: its round stopped before anything was recorded."
        : `No seal covers line ${from} or what follows: the round is under way, or was interrupted.`,
    );
  }
  return { ok: problems.length === 0, lines: lines.length, sealed, problems, notices };
}
