import { getDocumentProxy } from "unpdf";
import { Refusal } from "../../../../base/refusal.js";
import { oneLine } from "../../../../base/text.js";
import { tickBox } from "../marks.js";
import { encrypted, PICTURES_UNREAD, type Reading } from "../reading.js";
import { type Line, layOut } from "./paragraphs.js";
import { type Item, type Run, runsOf } from "./runs.js";
import { linesOf } from "./tables.js";

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

interface Annotation {
  subtype: string;
  rect: number[];
  fieldName?: string;
  fieldValue?: unknown;
  checkBox?: boolean;
  exportValue?: string;
  contentsObj?: { str: string };
}

const MOST_PAGES_NAMED = 8;
const DOUBTS = {
  blank: "No text was found on PAGES. A scan needs text recognition (OCR) first.",
  table: "The columns of a table or form on PAGES could not be told apart, and are kept by spacing only.",
  letters: "Some letters or signs on PAGES could not be read.",
  form: "What was filled in on PAGES is listed after the page's text, by the names of the fields, not beside its labels.",
  doubled: "Letters on PAGES are printed over each other, so words or figures may be doubled.",
  chart: "A chart on PAGES is not read, only its labels.",
  maths: "Equations on PAGES may have lost their shape.",
};

export async function readPdf(bytes: Buffer): Promise<Reading> {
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
    const pages: Page[] = [];
    for (let number = 1; number <= pdf.numPages; number++) pages.push(await readPage(pdf, number));
    if (lacksCharacterMap) {
      const cause = "It uses a Chinese, Japanese or Korean font whose characters it does not spell out";
      throw new Refusal("invalid", `${cause}. Print it to a new PDF, or save it as DOCX or text.`);
    }
    if (pages.every(({ doubts }) => doubts.blank)) {
      throw new Refusal("invalid", "It has no text: it is scanned or blank. Run text recognition (OCR) on it first.");
    }
    const notices = Object.entries(DOUBTS).flatMap(([doubt, sentence]) => {
      const numbers = pages.flatMap(({ doubts }, index) => (doubts[doubt as keyof typeof DOUBTS] ? [index + 1] : []));
      return numbers.length > 0 ? [sentence.replace("PAGES", pagesNamed(numbers))] : [];
    });
    // Asking PDF.js for a page's pictures would have it decode them all.
    if (/\/Subtype\s*\/Image/.test(bytes.toString("latin1"))) notices.push(PICTURES_UNREAD);
    if (await pdf.getAttachments()) notices.push("The files attached to it are not read.");
    return { text: layOut(pages.map(({ lines }) => lines)), notices };
  } finally {
    await pdf.destroy();
  }
}

async function open(bytes: Buffer, BinaryDataFactory: object): Promise<Pdf> {
  try {
    // PDF.js takes the array for its own, and without `stopAtErrors` it passes over text that it cannot parse.
    return await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0, stopAtErrors: true, BinaryDataFactory });
  } catch (error) {
    throw error instanceof Error && error.name === "PasswordException" ? encrypted() : error;
  }
}

interface Page {
  lines: Line[];
  doubts: Record<keyof typeof DOUBTS, boolean>;
}

async function readPage(pdf: Pdf, number: number): Promise<Page> {
  const page = await pdf.getPage(number);
  const runs = runsOf((await page.getTextContent()).items.filter((item): item is typeof item & Item => "str" in item));
  const annotations: Annotation[] = await page.getAnnotations();
  page.cleanup();
  const { lines, isUnsure } = linesOf(runs);
  const added = new Set(annotations.flatMap((annotation) => addedBy(annotation, runs) ?? []));
  for (const text of added) lines.push({ text, left: 0, right: 0, baseline: 0, size: 0 });
  const holds = (signs: RegExp): boolean => runs.some((run) => signs.test(run.text.replace(/^\p{Co} /u, "")));
  const doubts = {
    blank: lines.length === 0,
    table: isUnsure,
    doubled: runs.some((run) => run.isOverprinted),
    chart: hasAxis(runs),
    form: annotations.some(({ fieldName }) => fieldName),
    letters: holds(/[\ufffd\p{Co}\p{Cc}]/u),
    maths: holds(/[∑∏∫√∂\u{1d400}-\u{1d7ff}]/u),
  };
  return { lines, doubts };
}

/** A chart is only lines to PDF.js, but its scale shows: lone numbers in even steps, drawn one after another from 0. */
function hasAxis(runs: readonly Run[]): boolean {
  const values = runs.map(({ text }) =>
    /^[$€£]?[\d.,]+ ?%?$/.test(text) ? Number(text.replace(/\D/g, "")) : Number.NaN,
  );
  const counts = (at: number, way: number): boolean => {
    const step = values[at + way] ?? 0;
    return step > 0 && [2, 3].every((times) => values[at + way * times] === step * times);
  };
  return values.some((value, at) => value === 0 && (counts(at, 1) || counts(at, -1)));
}

/** What was typed into a form, written on the page or struck from it is not part of the page's text. */
function addedBy(annotation: Annotation, runs: Run[]): string | undefined {
  const { subtype, rect, fieldName, fieldValue, checkBox, exportValue, contentsObj } = annotation;
  if (checkBox) return `${fieldName}: ${tickBox(fieldValue === exportValue)}`;
  if (fieldName)
    return fieldValue && fieldValue !== "Off" && String(fieldValue) ? `${fieldName}: ${fieldValue}` : undefined;
  if (subtype === "StrikeOut") {
    const [left = 0, foot = 0, right = 0, top = 0] = rect;
    const under = runs.filter(
      (run) => run.baseline >= foot && run.baseline <= top && run.left < right && run.right > left,
    );
    return `[Struck out, in whole or in part: ${under.map((run) => run.text).join(" ") || "words on this page"}]`;
  }
  const words = oneLine(contentsObj?.str ?? "");
  return words && subtype !== "Link" && subtype !== "Popup" ? `[Comment: ${words}]` : undefined;
}

function pagesNamed(numbers: number[]): string {
  const rest = numbers.length - MOST_PAGES_NAMED;
  const named = numbers.slice(0, MOST_PAGES_NAMED).join(", ");
  return `${numbers.length === 1 ? "page" : "pages"} ${named}${rest > 0 ? ` and ${rest} more` : ""}`;
}
