import { type Format, toDocument } from "@firecrawl/anydoc";
import { zipSync } from "fflate";
import { Refusal } from "../../../../base/refusal.js";
import type { Archive } from "../archive.js";
import { encrypted, HINTS_UNREAD, PICTURES_UNREAD, type Reading, swollen } from "../reading.js";
import { prepareCharts } from "./charts.js";
import { readingOf } from "./document.js";
import { noticeOfMissing } from "./missing.js";
import { prepareOpenText } from "./open-text.js";
import { Parts } from "./parts.js";
import { prepareRichText } from "./rich-text.js";
import { prepareSheets } from "./sheets.js";
import { prepareSlides } from "./slides.js";
import { prepareWord } from "./word.js";

/** The library passes over some things that carry meaning. Each of these writes them into the file as plain words. */
const PREPARATIONS = { docx: prepareWord, xlsx: prepareSheets, pptx: prepareSlides, odt: prepareOpenText };

const UNREAD_FOLDERS: [folder: RegExp, what: string][] = [
  [/\/embeddings\/./, "The files embedded in it"],
  [/\/(ctrlProps|activeX)\/./, "Its tick boxes and other controls"],
  [/^xl\/revisions\/./, "Its tracked changes"],
];

export type OfficeFormat = keyof typeof PREPARATIONS;

export async function readOffice(format: OfficeFormat, archive: Archive): Promise<Reading> {
  const names = archive.names.filter((name) => /\.(xml|rels)$/i.test(name));
  const contents = await archive.read(names);
  const parts = new Parts(new Map(contents.map((content, index) => [names[index] ?? "", content])));
  const { notices, passages, noun, title = "" } = PREPARATIONS[format](parts);
  if (format !== "xlsx") notices.push(...prepareCharts(parts));
  if (contents.some((content) => content.includes("tooltip=") && /tooltip="[^"]/.test(String(content))))
    notices.push(HINTS_UNREAD);
  const hasPictures = notices.includes(PICTURES_UNREAD) || archive.names.some((name) => /(^|\/)media\/./.test(name));
  if (hasPictures) notices.push(PICTURES_UNREAD);
  // A chart's workbook holds the data that is read from the chart.
  const behindCharts = new Set(
    parts.named(/\/charts\/[^/]+\.xml$/).flatMap((name) => [...parts.related(name).values()]),
  );
  for (const [folder, what] of UNREAD_FOLDERS)
    if (archive.names.some((name) => folder.test(name) && !behindCharts.has(name)))
      notices.push(`${what} are not read.`);
  const { text, notices: doubts } = await convert(zipSync(parts.all(), { level: 0 }), format);
  if (text === "" && hasPictures) {
    throw new Refusal("invalid", "It holds only pictures, such as scanned pages. Run text recognition (OCR) on it.");
  }
  notices.push(...doubts, ...noticeOfMissing(text, passages, noun));
  return { text: text && title + text, notices: [...new Set(notices)] };
}

/** RTF, and the formats that the library reads unaided: those of Office 97, ODS and ODP. */
export async function readOtherOffice(bytes: Buffer, format: string): Promise<Reading> {
  if (format === "rtf") {
    const prepared = prepareRichText(bytes);
    const { text, notices } = await convert(prepared.bytes, format);
    return { text, notices: [...prepared.notices, ...notices, ...noticeOfMissing(text, [prepared.passages])] };
  }
  const lost =
    "equations, raised and lowered figures, number formats, minus signs, comments, tracked changes and pictures";
  const notice = `In this format, ${lost} may be lost, and tables may be out of place. DOCX, XLSX and PPTX keep more.`;
  const { text, notices } = await convert(bytes, format);
  return { text, notices: [notice, ...notices] };
}

async function convert(bytes: Uint8Array, format: string): Promise<Reading> {
  try {
    return readingOf(await toDocument(bytes, format as Format));
  } catch (error) {
    const { code } = error as { code?: string };
    throw code === "encrypted" ? encrypted() : code === "resourceLimit" ? swollen() : error;
  }
}
