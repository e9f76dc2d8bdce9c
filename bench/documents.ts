// Reads each format at two sizes, in the reading process as the sidecar does, and watches this thread meanwhile.
import { monitorEventLoopDelay } from "node:perf_hooks";
import { readDocumentBytes } from "../sidecar/adapters/documents/read.js";
import { docxOf, type PrintedLine, pdfOf, pptxOf, xlsxOf } from "../tests/support/made-documents.js";
import { alternate, ms, note, report, sized } from "./support/figures.js";

const PAGES = sized(40, 4);
const RUNS = sized(9, 3);
const LINES = 40;
const MOST_GROWTH = 12;
const LONGEST_STALL_MS = 250;

const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));
const line = (index: number): string =>
  `Plot ${index} lies by the old mill, and its holder pays the rent each October.`;
const printed = (row: number): PrintedLine[] =>
  row < LINES - 8
    ? [[line(row), 780 - row * 14]]
    : times(4, (column) => [`${row * column}`, 780 - row * 14, 11, 72 + column * 90]);
const cells = (row: number): string =>
  times(6, (column) => `<c r="${"ABCDEF"[column]}${row + 1}" s="1"><v>${row}</v></c>`).join("");

const FORMATS: Record<string, (pages: number) => Uint8Array> = {
  pdf: (pages) => pdfOf(times(pages, () => times(LINES, printed).flat())),
  docx: (pages) => docxOf(times(pages * LINES, (index) => `<w:p><w:r><w:t>${line(index)}</w:t></w:r></w:p>`).join("")),
  xlsx: (pages) => xlsxOf(times(pages * LINES, cells), ["0.00"]),
  pptx: (pages) =>
    pptxOf(
      times(pages, (index) => `<p:sp><p:txBody><a:p><a:r><a:t>${line(index)}</a:t></a:r></a:p></p:txBody></p:sp>`),
    ),
  html: (pages) => Buffer.from(times(pages * LINES, (index) => `<p>${line(index)}</p>`).join("")),
};

export async function run(): Promise<void> {
  const files = Object.entries(FORMATS).map(([format, make]) => ({ format, few: make(PAGES), many: make(PAGES * 10) }));
  const stalls = monitorEventLoopDelay();
  stalls.enable();
  for (const { format, few, many } of files) {
    const read = (bytes: Uint8Array) => () => readDocumentBytes(`plots.${format}`, bytes);
    await read(many)();
    const { small, large } = await alternate(RUNS, { small: read(few), large: read(many) });
    report(`Ten times the pages of ${format.toUpperCase()}`, large / small, MOST_GROWTH, "×");
    note(`${ms(small)} for ${PAGES} pages, ${ms(large)} for ${PAGES * 10}`);
  }
  report("The longest stall of the sidecar's thread meanwhile", stalls.max / 1e6, LONGEST_STALL_MS, "ms");
}
