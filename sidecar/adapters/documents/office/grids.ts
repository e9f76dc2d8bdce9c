import { merged, tableOf } from "../marks.js";

/** One place in a grid. The places that a merged cell covers repeat its text. */
export interface Place {
  text: string;
  isCovered: boolean;
}

type Row = Place[];

const MOST_TITLE_ROWS = 5;
const BLOCKS_JOINED =
  "Some of its tables hold several blocks of cells, and a block may stand under another's headings.";

const hasOwnText = ({ text, isCovered }: Place): boolean => text !== "" && !isCovered;
const filled = (row: Row = []): string[] => row.filter(hasOwnText).map(({ text }) => text);
const isBlank = (row: Row = []): boolean => row.every(({ text }) => text === "");
const isWords = (text: string): boolean => /^\P{N}*\p{L}/u.test(text);

/** A sheet is one grid, which may hold several tables, each under its titles. Where it cannot tell, it adds a notice. */
export function textOfGrid(rows: Row[], notices: Set<string>): string {
  const tables = [new Table()];
  for (const [top, row] of rows.entries()) {
    const table = tables.at(-1) as Table;
    const isApart = table.widest > 1 && !isBlank(row) && (isBlank(rows[top - 1]) || table.isBeside(row));
    const header = isApart ? headerIn(rows.slice(top, top + MOST_TITLE_ROWS + 3)) : undefined;
    if (header && table.differsFrom(header)) tables.push(new Table());
    else if (header) notices.add(BLOCKS_JOINED);
    tables.at(-1)?.add(row);
  }
  if (tables.some((table) => table.isSplit())) notices.add(BLOCKS_JOINED);
  return tables.map((table) => titled(table.rows)).join("\n\n");
}

class Table {
  readonly rows: Row[] = [];
  /** The most cells that a row has filled. */
  widest = 0;
  /** For each column in use, whether it holds a figure. */
  private readonly columns: (boolean | undefined)[] = [];

  add(row: Row): void {
    this.rows.push(row);
    this.widest = Math.max(this.widest, filled(row).length);
    for (const [left, { text }] of row.entries()) if (text) this.columns[left] ||= !isWords(text);
  }

  isBeside(row: Row): boolean {
    return filled(row).length > 1 && row.every(({ text }, left) => text === "" || this.columns[left] === undefined);
  }

  /** Whether these are not its rows: they are words where it has figures, or they are more than it has columns. */
  differsFrom(header: Row): boolean {
    const overFigures = header.filter((place, left) => hasOwnText(place) && this.columns[left]).length;
    return filled(header).length > this.widest || overFigures >= Math.min(2, this.columns.filter(Boolean).length || 2);
  }

  /** Whether an empty column parts it into blocks of two columns or more. */
  isSplit(): boolean {
    return /xx +xx/.test(Array.from(this.columns, (column) => (column === undefined ? " " : "x")).join(""));
  }
}

/** The first row of several cells, if it could be a header: only words lead up to it, and more cells follow it. */
function headerIn(rows: Row[]): Row | undefined {
  const top = rows.findIndex((row) => filled(row).length > 1);
  const next = rows.slice(top + 1).find((row) => !isBlank(row));
  const isHeader =
    top >= 0 &&
    filled(next).length > 1 &&
    rows
      .slice(0, top + 1)
      .flatMap(filled)
      .every(isWords);
  return isHeader ? rows[top] : undefined;
}

/** A title above the header would pass for the header. What stands over only some of the columns is a part of it. */
function titled(rows: Row[]): string {
  const header = rows.slice(0, MOST_TITLE_ROWS + 1).findIndex((row) => filled(row).length > 1);
  const width = filled(rows[header]).length;
  const edge = rows[header]?.findIndex(hasOwnText) ?? 0;
  const isTitle = (row: Row): boolean => {
    const span = row.filter(({ text }) => text !== "").length;
    return row.findIndex(hasOwnText) <= edge && (filled(row).length === 0 || span === 1 || span >= width);
  };
  const isSetOff = width > 2 || (header > 0 && isBlank(rows[header - 1]));
  const titles = isSetOff && rows.slice(0, header).every(isTitle) ? header : 0;
  const body = rows.slice(titles).map((row) => row.map(({ text, isCovered }) => (isCovered ? merged(text) : text)));
  return [...rows.slice(0, titles).flatMap(filled), tableOf(body)].join("\n\n");
}
