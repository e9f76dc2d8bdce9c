import { type Format, toDocument } from "@firecrawl/anydoc";
import { zipSync } from "fflate";
import { Refusal } from "../../../../base/refusal.js";
import type { Archive } from "../archive.js";
import { encrypted, PICTURES_UNREAD, type Reading, swollen } from "../reading.js";
import { textOfDocument } from "./document.js";
import { Parts } from "./parts.js";
import { prepareSheets } from "./sheets.js";
import { prepareSlides } from "./slides.js";
import { prepareWord } from "./word.js";

/** The library passes over some things that carry meaning. Each of these writes them into the file as plain words. */
const PREPARATIONS = { docx: prepareWord, xlsx: prepareSheets, pptx: prepareSlides };

export type OfficeFormat = keyof typeof PREPARATIONS;

export async function readOffice(format: OfficeFormat, archive: Archive): Promise<Reading> {
  const names = archive.names.filter((name) => /\.(xml|rels)$/i.test(name));
  const contents = await archive.read(names);
  const parts = new Parts(new Map(contents.map((content, index) => [names[index] ?? "", content])));
  const notices = PREPARATIONS[format](parts);
  const hasPictures = archive.names.some((name) => /(^|\/)media\/./.test(name));
  if (hasPictures) notices.push(PICTURES_UNREAD);
  if (archive.names.some((name) => /\/embeddings\/./.test(name)))
    notices.push("The files embedded in it are not read.");
  const text = await convert(zipSync(parts.all(), { level: 0 }), format);
  if (text === "" && hasPictures) {
    throw new Refusal("invalid", "It holds only pictures, such as scanned pages. Run text recognition (OCR) on it.");
  }
  return { text, notices };
}

/** OpenDocument, RTF and the formats of Office 97, which the library reads unaided. */
export async function readOtherOffice(bytes: Buffer, format: string): Promise<Reading> {
  const lost = "equations, raised and lowered figures, number formats, comments, tracked changes and pictures";
  const notice = `In this format, ${lost} may be lost. DOCX, XLSX and PPTX keep more.`;
  return { text: await convert(bytes, format), notices: [notice] };
}

async function convert(bytes: Uint8Array, format: string): Promise<string> {
  try {
    return textOfDocument(await toDocument(bytes, format as Format));
  } catch (error) {
    const { code } = error as { code?: string };
    throw code === "encrypted" ? encrypted() : code === "resourceLimit" ? swollen() : error;
  }
}
