import { merged, tableOf } from "../marks.js";

/** One place in a grid. The places that a merged cell covers repeat its text. */
export interface Place {
  text: string;
  isCovered: boolean;
}

type Row = Place[];

const MOST_TITLE_ROWS = 5;
const MOST_HEADER_ROWS = 2;
const BLOCKS_GUESSED = "Some of its tables come in several blocks, and a block may stand under the wrong headings.";

const hasOwnText = ({ text, isCovered }: Place): boolean => text !== "" && !isCovered;
const filled = (row: Row = []): string[] => row.filter(hasOwnText).map(({ text }) => text);
const isBlank = (row: Row = []): boolean => row.every(({ text }) => text === "");
const isWords = (text: string): boolean => /^\P{N}*\p{L}/u.test(text);
const isYear = (text: string): boolean => /^(19|20)\d\d$/.test(text);

/** A sheet is one grid, which may hold several tables, each under its titles. Where it cannot tell, it adds a notice. */
export function textOfGrid(rows: Row[], notices: Set<string>): string {
  const tables = [new Table()];
  for (const [top, row] of rows.entries()) {
    const table = tables.at(-1) as Table;
    const isApart = !isBlank(row) && (isBlank(rows[top - 1]) || table.isBeside(row));
    const lead = table.widest > 1 && isApart ? leadOf(rows.slice(top, top + MOST_TITLE_ROWS + 3)) : [];
    const header = lead.at(-1);
    const isNew = header && lead.flatMap(filled).every(isWords) && table.differsFrom(header);
    const isSure = isNew && (lead.length > 1 || filled(header).length > table.widest);
    if (header ? !isSure && !table.goesOnWith(header) : table.isInterruptedBy(row)) notices.add(BLOCKS_GUESSED);
    if (isNew) tables.push(new Table());
    tables.at(-1)?.add(row);
  }
  if (tables.some((table) => table.isSplit())) notices.add(BLOCKS_GUESSED);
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

  /** Whether these are not its rows: half of them are words where it has figures, or they are more than it has columns. */
  differsFrom(header: Row): boolean {
    const names = filled(header);
    return (
      names.length > this.widest ||
      (this.figuresUnder(header) * 2 >= names.length && new Set(names).size === names.length)
    );
  }

  /** Whether a row has figures, and only where the table has them. Years may be headings. */
  goesOnWith(row: Row): boolean {
    const figures = row.flatMap(({ text }, left) => (text && !isWords(text) && !isYear(text) ? [left] : []));
    return figures.length > 0 && figures.every((left) => this.columns[left]);
  }

  /** Whether a row among its own may be another header, with words in columns of figures. */
  isInterruptedBy(row: Row): boolean {
    return (
      this.rows.length > MOST_HEADER_ROWS &&
      this.figuresUnder(row) > (filled(row).length > this.widest ? 0 : 1) &&
      filled(row).every(isWords) &&
      new Set(filled(row)).size === filled(row).length
    );
  }

  private figuresUnder(row: Row): number {
    return row.filter((place, left) => hasOwnText(place) && this.columns[left]).length;
  }

  /** Whether an empty column parts it into blocks of two columns or more. */
  isSplit(): boolean {
    return /xx +xx/.test(Array.from(this.columns, (column) => (column === undefined ? " " : "x")).join(""));
  }
}

/** The rows up to the first of several cells, if another such follows it: a block's titles and header, if it has them. */
function leadOf(rows: Row[]): Row[] {
  const top = rows.findIndex((row) => filled(row).length > 1);
  const next = rows.slice(top + 1).find((row) => !isBlank(row));
  return filled(next).length > 1 ? rows.slice(0, top + 1) : [];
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
  const body = withoutRepeats(rows.slice(titles)).map((row) =>
    row.map(({ text, isCovered }) => (isCovered ? merged(text) : text)),
  );
  return [...rows.slice(0, titles).flatMap(filled), tableOf(body)].join("\n\n");
}

/** A form is often drawn on a fine grid. A column that only carries on merged cells says nothing. */
function withoutRepeats(rows: Row[]): Row[] {
  const isRepeat = (left: number): boolean =>
    !rows.some((row) => row[left] && hasOwnText(row[left])) && rows.some((row) => row[left]?.text);
  const repeats = (rows[0] ?? []).map((_, left) => isRepeat(left));
  return rows.map((row) => row.filter((_, left) => !repeats[left]));
}

/** Whether two cells of a row hold several lines each, and blank lines set them off unlike. */
export function isLinedUp(cells: string[][]): boolean {
  const shapes = cells
    .map((lines) =>
      lines
        .map((line) => (line.trim() ? "x" : " "))
        .join("")
        .trimEnd(),
    )
    .filter((shape) => /x.*x/.test(shape));
  return new Set(shapes).size > 1 && shapes.some((shape) => shape.includes(" "));
}
