import { parse } from "csv-parse/sync";
import { messageOf, Refusal } from "../../../../base/refusal.js";

const DELIMITERS = [",", ";", "\t", "|"];
const NEEDED = ["question", "answer"];

const nameOf = (cell: string): string =>
  cell
    .replace(/"/g, "")
    .trim()
    .toLowerCase()
    .replace(/^(question|answer)s$/, "$1");

/** The rows beneath a header that names a question and an answer, by their place. Nothing if no line is such a header. */
export function rowsOf(file: string, text: string): [place: string, row: Record<string, string>][] | undefined {
  const lines = text.split("\n");
  const delimiterOf = (line = ""): string | undefined =>
    DELIMITERS.find((delimiter) => NEEDED.every((name) => line.split(delimiter).map(nameOf).includes(name)));
  const at = lines.findIndex((line) => delimiterOf(line) !== undefined);
  const delimiter = delimiterOf(lines[at]);
  if (delimiter === undefined) return undefined;
  const [head = [], ...rows] = cellsOf(file, lines.slice(at).join("\n"), delimiter);
  const names = head.map(nameOf);
  const twin = NEEDED.find((name) => names.indexOf(name) < names.lastIndexOf(name));
  if (twin) throw new Refusal("invalid", `${file} has two columns called "${twin}". Remove or rename one.`);
  return rows.flatMap((cells, index) => {
    const place = `row ${at + index + 2}`;
    if (cells.every((cell) => !cell) || cells.map(nameOf).join() === names.join()) return [];
    if (cells.some((cell, column) => cell && column > names.findLastIndex(Boolean))) {
      const mend = `Put double quotes around a cell that holds a "${delimiter}"`;
      throw new Refusal("invalid", `${file}, ${place}: It has more cells than the header. ${mend}.`);
    }
    return [[place, Object.fromEntries(names.map((name, column) => [name, cells[column] ?? ""]))]];
  });
}

function cellsOf(file: string, text: string, delimiter: string): string[][] {
  try {
    return parse(text, { delimiter, relax_column_count: true, relax_quotes: true, trim: true });
  } catch (error) {
    throw new Refusal("invalid", `${file} is not valid CSV. Check its quotation marks. ${messageOf(error)}`);
  }
}
