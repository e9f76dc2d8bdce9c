import { readFile, stat } from "node:fs/promises";
import { basename, extname } from "node:path";
import { decodeText } from "../../../base/decode.js";
import { LIMITS } from "../../../base/limits.js";
import { isRefusal, messageOf, Refusal } from "../../../base/refusal.js";
import { FILE_LIMIT } from "./file-limit.js";

export interface DocumentText {
  /** The file's name, without its folders. */
  name: string;
  /** Never blank. Lines end in `\n`, and the headings of HTML, PDF, DOCX and EPUB are Markdown headings. */
  text: string;
}

const HTML = new Set(["html", "htm", "xhtml"]);
const OTHER_WORD_PROCESSORS = new Set(["doc", "odt", "rtf", "pages"]);
const READABLE = new Set([
  ...HTML,
  ..."pdf docx epub txt text md markdown mdx rst adoc org tex log srt vtt csv tsv json jsonl yaml yml toml xml".split(
    " ",
  ),
  ..."js jsx mjs ts tsx py rb go rs java kt swift c h cpp hpp cs php lua r sh ps1 sql css".split(" "),
]);
const SAMPLE_CHARACTERS = 65_536;

/** Whether a walk through a folder should take this file. One that the user names is tried whatever it is called. */
export function isReadable(name: string): boolean {
  const isHiddenOrWordLock = /^(\.|~\$)/.test(basename(name));
  return !isHiddenOrWordLock && READABLE.has(extensionOf(name));
}

/** Rejects only with a `Refusal` that names the file and the cause, so a batch can report it and go on. */
export async function readDocument(path: string): Promise<DocumentText> {
  const bytes = await load(path).catch((error: unknown) => {
    throw naming(path, isRefusal(error) ? error : refusalToOpen(error));
  });
  return readDocumentBytes(basename(path), bytes);
}

/** As `readDocument`, for an upload. The bytes decide the format where they can, and the name otherwise. */
export async function readDocumentBytes(name: string, bytes: Uint8Array): Promise<DocumentText> {
  try {
    checkSize(bytes.length);
    const text = await extract(extensionOf(name), Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
    if (!/\S/.test(text)) throw new Refusal("invalid", "It is empty: there is no text in it.");
    return { name, text };
  } catch (error) {
    throw naming(name, isRefusal(error) ? error : damaged(messageOf(error)));
  }
}

async function load(path: string): Promise<Buffer> {
  const facts = await stat(path);
  if (facts.isDirectory()) throw new Refusal("invalid", "It is a folder. Name a file in it.");
  if (!facts.isFile()) throw new Refusal("invalid", "It is a pipe or a device. Save its text to a file first.");
  checkSize(facts.size);
  return readFile(path);
}

async function extract(extension: string, bytes: Buffer): Promise<string> {
  if (bytes.length === 0) return "";
  const head = bytes.toString("latin1", 0, 1024);
  if (head.startsWith("%PDF-") || (extension === "pdf" && head.includes("%PDF-"))) {
    return (await import("./pdf.js")).readPdf(bytes);
  }
  if (head.startsWith("PK\x03\x04")) return extractArchive(extension, bytes);
  if (head.startsWith("\xd0\xcf\x11\xe0") && bytes.includes("EncryptedPackage", 0, "utf16le")) {
    throw new Refusal("invalid", "It is encrypted. Open it with its password and save a copy without one.");
  }
  if (head.startsWith("{\\rtf") || (head.startsWith("\xd0\xcf\x11\xe0") && extension.startsWith("doc"))) {
    throw unsupported("doc");
  }
  if (["pdf", "docx", "epub"].includes(extension))
    throw damaged(`it does not begin as ${extension.toUpperCase()} does`);

  const text = decodeText(bytes);
  if (isBinary(text)) throw unsupported(extension);
  const isPage = HTML.has(extension) || (extension === "" && /^\s*<(!doctype html|html)/i.test(head));
  return isPage ? (await import("./html.js")).readHtml(bytes) : text;
}

async function extractArchive(extension: string, bytes: Buffer): Promise<string> {
  const archive = await (await import("./archive.js")).openArchive(bytes);
  if (archive.has("META-INF/container.xml")) return (await import("./epub.js")).readEpub(archive);
  if (archive.names.some((name) => name.startsWith("word/"))) return (await import("./docx.js")).readDocx(archive);
  throw extension === "docx" || extension === "epub" ? damaged("its main part is missing") : unsupported(extension);
}

/** Text holds next to no control characters besides tabs, line and page ends, and a terminal's colour codes. */
function isBinary(text: string): boolean {
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const controls = sample.match(/(?![\t\n\v\f])[\p{Cc}\p{Co}\ufffd]/gu)?.filter((found) => found !== "\x1b") ?? [];
  return controls.length > Math.max(1, sample.length / 50);
}

function checkSize(bytes: number): void {
  if (bytes > LIMITS.fileBytes) {
    throw new Refusal("too_large", `It is larger than the limit of ${FILE_LIMIT}. Split it into smaller files.`);
  }
}

function extensionOf(name: string): string {
  return extname(name).slice(1).toLowerCase();
}

function unsupported(extension: string): Refusal {
  const cause = OTHER_WORD_PROCESSORS.has(extension)
    ? "It is in an older or other word processor's format"
    : "It is a binary file, not text";
  return new Refusal("invalid", `${cause}. Save it as DOCX, PDF, EPUB, HTML, Markdown or plain text.`);
}

function damaged(detail: string): Refusal {
  return new Refusal("invalid", `It is damaged (${detail.slice(0, 160).trim()}). Save or download it again.`);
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
