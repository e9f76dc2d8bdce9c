import { chardet } from "jschardet";
import { decode, decodeText } from "../../../base/decode.js";
import { withoutEmbeddedData } from "../../../base/passages.js";
import { Refusal } from "../../../base/refusal.js";
import { jsonOfChatPage, readChatExport } from "./chat-exports.js";
import { decodePage } from "./page-text.js";
import { damaged, encrypted, PICTURES_UNREAD, type Reading } from "./reading.js";

export const HTML = ["html", "htm", "xhtml"];
export const PACKED = ["pdf", "docx", "xlsx", "pptx", "epub"];
export const OTHER_OFFICE = ["doc", "xls", "ppt", "odt", "ods", "odp", "rtf"];
const OFFICE_FOLDERS = { docx: "word/", xlsx: "xl/workbook.xml", pptx: "ppt/" } as const;
const WESTERN = "Windows-1252";
const OTHER_ALPHABETS = ["cp1251", "koi8-r", "cp1253", "cp1255", "cp1256", "gb18030", "big5", "cp932", "cp949"];
const SAMPLE_CHARACTERS = 65_536;

/** The bytes decide the format where they can, and the name's extension otherwise. */
export function formatOf(extension: string, bytes: Buffer): "pdf" | "zip" | "office" | "page" | "text" {
  const head = bytes.toString("latin1", 0, 1024);
  if (head.startsWith("%PDF-") || (extension === "pdf" && head.includes("%PDF-"))) return "pdf";
  if (head.startsWith("PK\x03\x04")) return "zip";
  if (head.startsWith("\xd0\xcf\x11\xe0") || head.startsWith("{\\rtf")) return "office";
  const mayBePage = extension === "" || OTHER_OFFICE.includes(extension);
  return HTML.includes(extension) || (mayBePage && /^\s*<(!doctype html|html)/i.test(head)) ? "page" : "text";
}

export async function extract(extension: string, bytes: Buffer): Promise<Reading> {
  const format = formatOf(extension, bytes);
  const reading = await extractAs(format, extension, bytes);
  if (format !== "pdf" && format !== "text" && /\p{Co}/u.test(reading.text)) {
    reading.notices.push("Some of its signs have a meaning only in their own font, and are not read.");
  }
  return reading;
}

/** Each reader is loaded when it is first needed. */
async function extractAs(format: ReturnType<typeof formatOf>, extension: string, bytes: Buffer): Promise<Reading> {
  if (format === "pdf") return (await import("./pdf/read.js")).readPdf(bytes);
  if (format === "zip") return extractArchive(extension, bytes);
  if (format === "office") return extractOtherOffice(extension, bytes);
  if ((PACKED.includes(extension) && bytes.length > 0) || (extension === "rtf" && bytes.includes("\\par")))
    throw damaged(`it does not begin as ${extension.toUpperCase()} does`);

  const { text, encoding } = format === "page" ? decodePage(bytes) : decode(bytes);
  if (encoding === WESTERN && !text.includes("\0") && isOtherAlphabet(bytes)) {
    throw new Refusal("invalid", "It is saved in an old encoding for another alphabet. Save it again as UTF-8.");
  }
  if (isBinary(text)) throw unsupported(extension);
  // A stray NUL or the wrong byte order turns Western text into East Asian signs.
  if (/^utf-16-/i.test(encoding ?? "") && text.replace(/[\u2000-\u9fff]/g, "").length < text.length / 2)
    throw new Refusal("invalid", "Its encoding is unclear. Save it again as UTF-8, without NUL characters.");
  const reading =
    readChatExport(format === "page" ? (jsonOfChatPage(text) ?? "") : text) ??
    (format === "page" ? (await import("./html.js")).readHtml(text) : readPlain(extension, text));
  // The library names the byte order only where no mark gave it, and it had to guess.
  if (encoding && !/^(ascii|utf-8|utf-16)$/i.test(encoding)) {
    reading.notices.push(
      `It is not saved as UTF-8, and was read as ${encoding}. If letters look wrong, save it as UTF-8.`,
    );
  } else if (text.includes("\ufffd")) reading.notices.push("Some of its letters could not be read.");
  return reading;
}

function readPlain(extension: string, whole: string): Reading {
  const text = /^(md|markdown|mdx|txt)$/.test(extension) ? withoutEmbeddedData(whole) : whole;
  const notices = text === whole ? [] : [PICTURES_UNREAD];
  if (extension === "json" && /"(current_node|chat_messages|currentId)"\s*:/.test(text)) {
    notices.push(
      "It looks like a chat export, but is damaged or of an unknown kind, and is given as it is. Export it again.",
    );
  }
  return { text, notices };
}

async function extractArchive(extension: string, bytes: Buffer): Promise<Reading> {
  const archive = await (await import("./archive.js")).openArchive(bytes);
  if (archive.has("META-INF/container.xml")) return (await import("./epub.js")).readEpub(archive);
  for (const format of ["docx", "xlsx", "pptx"] as const) {
    const isHeld = archive.names.some((name) => name.startsWith(OFFICE_FOLDERS[format]));
    if (isHeld) return (await import("./office/read.js")).readOffice(format, archive);
  }
  if (archive.has("mimetype") && /opendocument\.text/.test(String(await archive.read(["mimetype"])))) {
    return (await import("./office/read.js")).readOffice("odt", archive);
  }
  const chats = await archive.read(
    archive.names.filter((name) => /(^|\/)conversations(-\d+)?\.json$/.test(name)).sort(),
  );
  const readings = chats.flatMap((json) => readChatExport(decodeText(json)) ?? []);
  if (readings.length > 0) {
    return {
      text: readings.map(({ text }) => text).join("\n"),
      notices: [...new Set(readings.flatMap(({ notices }) => notices))],
    };
  }
  if (PACKED.includes(extension)) throw damaged("its main part is missing");
  return extractOtherOffice(extension, bytes);
}

async function extractOtherOffice(extension: string, bytes: Buffer): Promise<Reading> {
  if (bytes.includes(Buffer.from("EncryptedPackage", "utf16le"))) throw encrypted();
  const format = (await import("@firecrawl/anydoc")).formatFromBytes(bytes);
  if (!format) throw unsupported(extension);
  return (await import("./office/read.js")).readOtherOffice(bytes, format);
}

/** Text holds next to no control characters besides tabs, line and page ends, and a terminal's colour codes. */
function isBinary(text: string): boolean {
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const controls = sample.match(/(?![\t\n\v\f])[\p{Cc}\p{Co}\ufffd]/gu)?.filter((found) => found !== "\x1b") ?? [];
  return controls.length > Math.max(1, sample.length / 50);
}

/** The library lists the encodings that it is sure enough of, or all that are possible if it is sure of none. */
function isOtherAlphabet(bytes: Buffer): boolean {
  const likely = chardet.detectAll(bytes, { includeEncodings: [WESTERN, ...OTHER_ALPHABETS], maxBytes: bytes.length });
  return likely.every(({ encoding }) => encoding !== WESTERN);
}

function unsupported(extension: string): Refusal {
  const cause = /^(pages|numbers|key)$/.test(extension)
    ? "It is in one of Apple's formats"
    : "It is a binary file, not text";
  return new Refusal("invalid", `${cause}. Save it as DOCX, XLSX, PPTX, PDF, EPUB, HTML, Markdown or plain text.`);
}
