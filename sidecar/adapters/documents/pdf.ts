import { setImmediate } from "node:timers/promises";
import { getDocumentProxy } from "unpdf";
import { Refusal } from "../../../base/refusal.js";
import { type Line, layOut } from "./pdf-layout.js";
import { checkStreams } from "./pdf-streams.js";

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
type PdfPage = Awaited<ReturnType<Pdf["getPage"]>>;

const DEADLINE_SECONDS = 120;

export async function readPdf(bytes: Buffer): Promise<string> {
  checkStreams(bytes);
  let lacksCharacterMap = false;
  // PDF.js asks here for the data that it does not ship with, and drops a font's text if its character map is missing.
  class NoData {
    async fetch({ kind }: { kind: string }): Promise<never> {
      lacksCharacterMap ||= kind === "cMapUrl";
      throw new Error(`There is no ${kind}.`);
    }
  }
  const pdf = await open(bytes, NoData);
  try {
    const pages = await readPages(pdf);
    if (lacksCharacterMap) {
      const cause = "It uses a Chinese, Japanese or Korean font whose characters it does not spell out";
      throw new Refusal("invalid", `${cause}. Print it to a new PDF, or save it as DOCX or text.`);
    }
    if (pages.every((lines) => lines.length === 0)) {
      throw new Refusal("invalid", "It has no text: it is scanned or blank. Run text recognition (OCR) on it first.");
    }
    return layOut(pages);
  } finally {
    await pdf.destroy();
  }
}

async function open(bytes: Buffer, BinaryDataFactory: object): Promise<Pdf> {
  try {
    // PDF.js takes the array for its own, and without `stopAtErrors` it passes over text that it cannot parse.
    return await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0, stopAtErrors: true, BinaryDataFactory });
  } catch (error) {
    if (!(error instanceof Error) || error.name !== "PasswordException") throw error;
    throw new Refusal("invalid", "It is encrypted. Open it with its password and save a copy without one.");
  }
}

async function readPages(pdf: Pdf): Promise<Line[][]> {
  const deadline = AbortSignal.timeout(DEADLINE_SECONDS * 1000);
  const pages: Line[][] = [];
  for (let number = 1; number <= pdf.numPages; number++) {
    // PDF.js works on this thread. Between pages, the server's other work and the deadline get their turn.
    await setImmediate();
    if (deadline.aborted) {
      throw new Refusal("too_large", `Reading it takes over ${DEADLINE_SECONDS} seconds. Split it into smaller files.`);
    }
    const page = await pdf.getPage(number);
    pages.push([...(await linesOf(page)), ...(await filledFields(page))]);
    page.cleanup();
  }
  return pages;
}

async function linesOf(page: PdfPage): Promise<Line[]> {
  const lines: Line[] = [];
  let line: Line | undefined;
  for (const item of (await page.getTextContent()).items) {
    if (!("str" in item)) continue;
    const [, , skew = 0, scale = 0, left = 0, baseline = 0] = item.transform as number[];
    const size = Math.round(Math.hypot(skew, scale) * 2) / 2;
    if (item.str.trim() === "") {
      if (line) line.text += item.str;
    } else if (line && (skew !== 0 || Math.abs(line.baseline - baseline) < Math.max(size, line.size) * 0.7)) {
      // The size of most of the line is its size: a drop capital makes no heading, a footnote mark no small print.
      if (item.str.length > line.text.length) Object.assign(line, { size, baseline });
      Object.assign(line, { text: line.text + item.str, right: left + item.width });
    } else {
      line = { text: item.str, left, right: left + item.width, baseline, size };
      lines.push(line);
    }
    if (item.hasEOL) line = undefined;
  }
  return lines.map((each) => ({ ...each, text: plainLetters(each.text).trim() }));
}

/** What was typed into a form is not part of the page's text. */
async function filledFields(page: PdfPage): Promise<Line[]> {
  const annotations: { fieldName?: string; fieldValue?: unknown }[] = await page.getAnnotations();
  return annotations
    .filter(({ fieldName, fieldValue }) => fieldName && fieldValue && fieldValue !== "Off")
    .map(({ fieldName, fieldValue }) => ({
      text: `${fieldName}: ${fieldValue}`,
      left: 0,
      right: 0,
      baseline: 0,
      size: 0,
    }));
}

/** Fonts map some glyphs to ligatures or Kangxi radicals, which look like the letters but match no search for them. */
function plainLetters(text: string): string {
  return text.replace(/[\ufb00-\ufb06\u2f00-\u2fdf]/g, (glyph) => glyph.normalize("NFKC")).replaceAll("\0", "\ufffd");
}
