import { readFile, stat } from "node:fs/promises";
import { basename, extname } from "node:path";
import { LIMITS } from "../../../base/limits.js";
import { isRefusal, messageOf, Refusal } from "../../../base/refusal.js";
import type { Read } from "../../clerk/ports/sources.js";
import { extract, formatOf, HTML, OTHER_OFFICE, PACKED } from "./extract.js";
import { damaged, FILE_LIMIT, type Reading } from "./reading.js";
import { readers } from "./reading-pool.js";

export interface DocumentText {
  /** The file's name, without its folders. */
  name: string;
  /** Never blank. Lines end in `\n`, and headings and tables are marked as in Markdown. */
  text: string;
  /** What the file holds and the text does not, if anything. */
  notices?: string[];
}

/** Goes up whenever a reader changes what it gives, so that memory reads its files again. */
export const READER_VERSION = 11;

const READABLE = new Set([
  ...HTML,
  ...PACKED,
  ...OTHER_OFFICE,
  ..."txt text md markdown mdx rst adoc org tex log srt vtt csv tsv json jsonl yaml yml toml xml".split(" "),
  ..."js jsx mjs ts tsx py rb go rs java kt swift c h cpp hpp cs php lua r sh ps1 sql css".split(" "),
]);
/** Plain text up to this size is read in less time than another process takes to start. */
const LIGHT_BYTES = 256 * 1024;

/** Whether a walk through a folder should take this file. One that the user names is tried whatever it is called. */
export function isReadable(name: string): boolean {
  const isHiddenOrWordLock = /^(\.|~\$)/.test(basename(name));
  return !isHiddenOrWordLock && READABLE.has(extensionOf(name));
}

/** Rejects only with a `Refusal` that names the file and the cause, so a batch can report it and go on. */
export async function readDocument(path: string): Promise<DocumentText> {
  return readDocumentBytes(basename(path), await loadFile(path));
}

export function loadFile(path: string): Promise<Buffer> {
  return load(path).catch((error: unknown) => {
    throw naming(path, isRefusal(error) ? error : refusalToOpen(error));
  });
}

/** As `readDocument`, for an upload. */
export function readDocumentBytes(name: string, bytes: Uint8Array): Promise<DocumentText> {
  return named(name, () => readBytes(name, bytes));
}

/** As `readDocumentBytes`, for a round, which can also take a picture. */
export function readAttachment(name: string, bytes: Uint8Array): Promise<Read> {
  if (!isPicture(bytes)) return readDocumentBytes(name, bytes);
  return named(name, async () => ({ text: "", ...(await readers.run("picture", checked(bytes))) }));
}

/** What a door puts among a request's files: a document's text, or a picture's bytes for the clerk to strip. */
export async function readUpload(name: string, bytes: Buffer): Promise<DocumentText & { data?: string }> {
  return isPicture(bytes) ? { name, text: "", data: bytes.toString("base64") } : readDocumentBytes(name, bytes);
}

/** Whether the bytes begin as PNG, JPEG, GIF, WebP, TIFF, AVIF or HEIC does. */
function isPicture(bytes: Uint8Array): boolean {
  const head = Buffer.from(bytes.subarray(0, 12)).toString("latin1");
  return /^(\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|II\*\0|MM\0\*|.{4}ftyp(avif|hei|mif1))/s.test(head);
}

/** For a caller that names the source itself. */
export async function readBytes(name: string, bytes: Uint8Array): Promise<Reading> {
  const extension = extensionOf(name);
  const buffer = checked(bytes);
  const isLight = buffer.length <= LIGHT_BYTES && formatOf(extension, buffer) === "text";
  const reading = await (isLight ? extract(extension, buffer) : readers.run("extract", extension, buffer));
  if (!/\S/.test(reading.text)) throw new Refusal("invalid", "It is empty: there is no text in it.");
  return reading;
}

async function named(name: string, read: () => Promise<Reading>): Promise<DocumentText> {
  try {
    const { notices, ...content } = await read();
    return { name, ...content, ...(notices.length > 0 && { notices }) };
  } catch (error) {
    throw naming(name, isRefusal(error) ? error : damaged(messageOf(error)));
  }
}

function checked(bytes: Uint8Array): Buffer {
  checkSize(bytes.length);
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

async function load(path: string): Promise<Buffer> {
  const facts = await stat(path);
  if (facts.isDirectory()) throw new Refusal("invalid", "It is a folder. Name a file in it.");
  if (!facts.isFile()) throw new Refusal("invalid", "It is a pipe or a device. Save its text to a file first.");
  checkSize(facts.size);
  return readFile(path);
}

function checkSize(bytes: number): void {
  if (bytes > LIMITS.fileBytes) {
    throw new Refusal("too_large", `It is larger than the limit of ${FILE_LIMIT}. Split it into smaller files.`);
  }
}

function extensionOf(name: string): string {
  return extname(name).slice(1).toLowerCase();
}

function refusalToOpen(error: unknown): Refusal {
  const { code } = error as NodeJS.ErrnoException;
  if (code === "ENOENT" || code === "ENOTDIR") return new Refusal("not_found", "There is no such file.");
  if (code === "EACCES" || code === "EPERM") return new Refusal("forbidden", "You have no permission to open it.");
  return new Refusal("unavailable", messageOf(error));
}

function naming(name: string, refusal: Refusal): Refusal {
  return new Refusal(refusal.code, `Cannot read ${name}. ${refusal.message}`);
}
