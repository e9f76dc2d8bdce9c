import { tableOf } from "../marks.js";
import type { Line } from "./paragraphs.js";
import type { Run } from "./runs.js";

interface Span {
  left: number;
  right: number;
}

/** A page's runs as lines, with each table as one. `isUnsure` when the columns of a table could not be told apart. */
export function linesOf(runs: readonly Run[]): { lines: Line[]; isUnsure: boolean } {
  const prose = new Set(columnsOfProse(runs).flat());
  const replacements = new Map<Run, { line: Line; isDue: boolean }>();
  let isUnsure = false;
  for (const rows of tablesOf(rowsOf(runs.filter((run) => !prose.has(run))))) {
    const cells = rows.flat();
    const grid = rows.length > 1 ? gridOf(rows) : undefined;
    isUnsure ||= rows.length > 1 && !grid;
    const text = rows.length === 1 ? cells.map((cell) => cell.text).join(" | ") : grid ? tableOf(grid) : spaced(rows);
    const replacement = { line: { text, left: 0, right: 0, baseline: 0, size: 0 }, isDue: true };
    for (const cell of cells) replacements.set(cell, replacement);
  }
  const lines = runs.flatMap((run): Line[] => {
    const replacement = replacements.get(run);
    if (!replacement) return [run];
    if (!replacement.isDue) return [];
    replacement.isDue = false;
    return [replacement.line];
  });
  return { lines, isUnsure };
}

const overlap = (one: Span, other: Span): boolean => one.left < other.right && other.left < one.right;

/** Two columns of text also stand side by side, but each is drawn from top to bottom, in long lines. */
function columnsOfProse(runs: readonly Run[]): Run[][] {
  const flows: Run[][] = [];
  for (const [index, run] of runs.entries()) {
    const above = runs[index - 1];
    const drop = above ? above.baseline - run.baseline : 0;
    const goesOn = above && drop > run.size * 0.5 && drop < run.size * 4 && overlap(above, run);
    if (goesOn) flows.at(-1)?.push(run);
    else flows.push([run]);
  }
  // A flow's first and last runs may be cells of the tables above and below it.
  const standsAlone = (run: Run, neighbour: Run | undefined): boolean =>
    !neighbour || Math.abs(neighbour.baseline - run.baseline) > run.size * 0.5;
  return flows.flatMap((flow, index) => {
    const long = flow.filter((run) => run.right - run.left > run.size * 12).length;
    if (long < 4 || long * 2 < flow.length) return [];
    const beside = (at: number): Run | undefined =>
      at === 0 ? flows[index - 1]?.at(-1) : at === flow.length - 1 ? flows[index + 1]?.[0] : undefined;
    return [flow.filter((run, at) => standsAlone(run, beside(at)))];
  });
}

function rowsOf(runs: Run[]): Run[][] {
  const rows: Run[][] = [];
  for (const run of runs.toSorted((one, other) => one.angle - other.angle || other.baseline - one.baseline)) {
    const first = rows.at(-1)?.[0];
    const isLevel = first?.angle === run.angle && first.baseline - run.baseline < Math.min(first.size, run.size) * 0.45;
    if (isLevel) rows.at(-1)?.push(run);
    else rows.push([run]);
  }
  return rows.map((row) => row.toSorted((one, other) => one.left - other.left));
}

/** Rows of several runs that follow each other closely, with the short lines of wrapped cells among them. */
function tablesOf(rows: Run[][]): Run[][][] {
  const tables: Run[][][] = [];
  let open: Run[][] | undefined;
  for (const row of rows) {
    const [first] = row;
    const above = open?.at(-1)?.[0];
    if (!first) continue;
    const drop =
      above?.angle === first.angle ? (above.baseline - first.baseline) / first.size : Number.POSITIVE_INFINITY;
    const widest = open?.findLast((each) => each.length > 1) ?? [];
    const isWrappedCell = drop < 1.7 && widest.filter((cell) => overlap(cell, first)).length <= 1;
    if (open && (row.length > 1 ? drop < 3.5 : isWrappedCell)) open.push(row);
    else {
      open = row.length > 1 ? [row] : undefined;
      if (open) tables.push(open);
    }
  }
  return tables;
}

/** Columns are the strips that white space runs between from top to bottom. Nothing if two runs would share a cell. */
function gridOf(rows: Run[][]): string[][] | undefined {
  const strips: (Span & { rows: Set<number> })[] = [];
  const cells = rows.flatMap((row, top) => row.map((run) => ({ ...run, top })));
  for (const cell of cells.toSorted((one, other) => one.left - other.left)) {
    const strip = strips.at(-1);
    if (!strip || cell.left >= strip.right)
      strips.push({ left: cell.left, right: cell.right, rows: new Set([cell.top]) });
    else if (strip.rows.has(cell.top)) return undefined;
    else Object.assign(strip, { right: Math.max(strip.right, cell.right), rows: strip.rows.add(cell.top) });
  }
  // A heading set to the left, over figures set to the right, leaves white space between the two.
  const isLoneHeading = (index: number): boolean =>
    strips[index]?.rows.size === 1 && !!strips[index].rows.has(0) && strips[index + 1]?.rows.has(0) === false;
  const starts = strips.filter((_, index) => !isLoneHeading(index - 1)).map((strip) => strip.left);
  return rows.map((row) => {
    const line = starts.map(() => "");
    for (const run of row) line[starts.findLastIndex((start) => start <= run.left)] = run.text;
    return line;
  });
}

/** Each run begins about as far along its line as it does on the page. */
function spaced(rows: Run[][]): string {
  const cells = rows.flat();
  const edge = cells.reduce((least, cell) => Math.min(least, cell.left), Number.POSITIVE_INFINITY);
  const widths = cells.map((cell) => (cell.right - cell.left) / cell.text.length).sort((one, other) => one - other);
  const step = Math.max(1, (widths[Math.floor(widths.length / 2)] ?? 0) * 0.8);
  const place = (line: string, run: Run): string =>
    (line && `${line}  `).padEnd(Math.min(400, Math.round((run.left - edge) / step))) + run.text;
  return rows.map((row) => row.reduce(place, "")).join("\n");
}
