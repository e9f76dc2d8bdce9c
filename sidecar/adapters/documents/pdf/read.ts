import { getDocumentProxy } from "unpdf";
import { Refusal } from "../../../../base/refusal.js";
import { oneLine } from "../../../../base/text.js";
import { comment, tickBox } from "../marks.js";
import { encrypted, guessedAt, PICTURES_UNREAD, placesNamed, type Reading } from "../reading.js";
import { DOUBTS, type Doubts, doubtsOf } from "./doubts.js";
import { type Drawing, drawingOf, isTex, type Pdf } from "./drawing.js";
import { type Line, layOut } from "./paragraphs.js";
import { type Item, piecesOf } from "./pieces.js";
import { type Run, runsOf } from "./runs.js";
import { layoutOf } from "./tables.js";

interface Annotation {
  subtype: string;
  rect: number[];
  fieldName?: string;
  fieldValue?: unknown;
  checkBox?: boolean;
  exportValue?: string;
  options?: { exportValue: string; displayValue: string }[];
  contentsObj?: { str: string };
}

/** PDF.js decodes every picture that it draws, but for those of more pixels than this. */
const LARGEST_DECODED = 20_000;
const KNOWN_NOTES = /^(Link|Popup|Text|FreeText|Highlight|Underline|StrikeOut|Widget|FileAttachment)$/;

export async function readPdf(bytes: Buffer): Promise<Reading> {
  let lacksCharacterMap = false;
  // PDF.js asks here for the data that it does not ship with, and drops a font's text if its character map is missing.
  class NoData {
    async fetch({ kind }: { kind: string }): Promise<never> {
      lacksCharacterMap ||= kind === "cMapUrl";
      throw new Error(`There is no ${kind}.`);
    }
  }
  // Without `stopAtErrors` PDF.js passes over text that it cannot parse. With it, it stops at a picture that is too large.
  const pdf = await open(bytes, { BinaryDataFactory: NoData, stopAtErrors: true });
  const drawn = await open(bytes, {
    BinaryDataFactory: NoData,
    maxImageSize: LARGEST_DECODED,
    fontExtraProperties: true,
  });
  try {
    const pages: Page[] = [];
    for (let number = 1; number <= pdf.numPages; number++)
      pages.push(await readPage(pdf, number, await drawingOf(drawn, number)));
    if (lacksCharacterMap) {
      const cause = "It uses a Chinese, Japanese or Korean font whose characters it does not spell out";
      throw new Refusal("invalid", `${cause}. Print it to a new PDF, or save it as DOCX or text.`);
    }
    const where = (holds: (page: Page) => unknown): number[] =>
      pages.flatMap((page, index) => (holds(page) ? [index + 1] : []));
    const blank = where(({ lines }) => lines.length === 0);
    if (blank.length === pages.length) {
      throw new Refusal("invalid", "It has no text: it is scanned or blank. Run text recognition (OCR) on it first.");
    }
    const doubted = where(({ doubts }) => Object.values(doubts).some(Boolean));
    const causes = Object.entries(DOUBTS).flatMap(([doubt, cause]) =>
      pages.some(({ doubts }) => doubts[doubt as keyof Doubts]) ? [cause] : [],
    );
    const notices = doubted.length > 0 ? [guessedAt(placesNamed("page", doubted), causes)] : [];
    if (blank.length > 0)
      notices.push(`No text was found on ${placesNamed("page", blank)}. A scan needs text recognition (OCR) first.`);
    if (pages.some(({ hasPicture }) => hasPicture) || /\/Subtype\s*\/Image/.test(bytes.toString("latin1")))
      notices.push(PICTURES_UNREAD);
    if (((await pdf.getMetadata()).info as { IsXFAPresent?: boolean }).IsXFAPresent)
      notices.push("It is an XFA form, whose questions and answers may be missing. Print it to a new PDF.");
    if (pages.some(({ hasFile }) => hasFile) || (await pdf.getAttachments()))
      notices.push("The files attached to it are not read.");
    return { text: layOut(pages.map(({ lines }) => lines)), notices };
  } finally {
    await Promise.all([pdf.destroy(), drawn.destroy()]);
  }
}

async function open(bytes: Buffer, options: object): Promise<Pdf> {
  try {
    // PDF.js takes the array for its own.
    return await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0, ...options });
  } catch (error) {
    throw error instanceof Error && error.name === "PasswordException" ? encrypted() : error;
  }
}

interface Page {
  lines: Line[];
  doubts: Doubts;
  hasPicture: boolean;
  hasFile: boolean;
}

async function readPage(pdf: Pdf, number: number, drawing: Drawing): Promise<Page> {
  const page = await pdf.getPage(number);
  const items = (await page.getTextContent()).items.filter((item): item is typeof item & Item => "str" in item);
  const annotations: Annotation[] = await page.getAnnotations();
  page.cleanup();
  const runs = runsOf(piecesOf(items, drawing), drawing.fonts.some(isTex));
  const { lines, isOneColumn } = layoutOf(runs, drawing.rules);
  const added = new Set(annotations.flatMap((annotation) => addedBy(annotation, runs) ?? []));
  for (const text of added) lines.push({ text, left: 0, right: 0, baseline: 0, size: 0 });
  const doubts = doubtsOf(runs, drawing);
  doubts.layout = !isOneColumn;
  doubts.form = annotations.some(({ fieldName }) => fieldName);
  doubts.struck ||= annotations.some(({ subtype }) => subtype === "StrikeOut");
  doubts.drawn ||= annotations.some(({ subtype }) => !KNOWN_NOTES.test(subtype));
  doubts.script ||= items.some(({ dir }) => dir === "ttb");
  return {
    lines,
    doubts,
    hasPicture: drawing.hasPicture,
    hasFile: annotations.some(({ subtype }) => subtype === "FileAttachment"),
  };
}

/** What was typed into a form, written on the page or struck from it is not part of the page's text. */
function addedBy(annotation: Annotation, runs: Run[]): string | undefined {
  const { subtype, rect, fieldName, fieldValue, checkBox, exportValue, options, contentsObj } = annotation;
  if (checkBox) return `${fieldName}: ${tickBox(fieldValue === exportValue)}`;
  if (fieldName) {
    const values = [fieldValue].flat().filter((value) => value && value !== "Off");
    const shown = values.map((value) => options?.find((option) => option.exportValue === value)?.displayValue ?? value);
    return shown.length > 0 ? `${fieldName}: ${shown.join(", ")}` : undefined;
  }
  if (subtype === "StrikeOut") {
    const [left = 0, foot = 0, right = 0, top = 0] = rect;
    const under = runs.filter(
      (run) => run.baseline >= foot && run.baseline <= top && run.left < right && run.right > left,
    );
    return `[Struck out, in whole or in part: ${under.map((run) => run.text).join(" ") || "words on this page"}]`;
  }
  if (subtype === "FileAttachment") return undefined;
  const words = oneLine(contentsObj?.str ?? "");
  return words && subtype !== "Link" && subtype !== "Popup" ? comment(words) : undefined;
}
