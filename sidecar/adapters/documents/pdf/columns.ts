import type { Box } from "../order.js";
import { heightOf, turned, widthOf } from "./drawing.js";
import type { Run } from "./runs.js";

export interface Span {
  left: number;
  right: number;
}

export const overlap = (one: Span, other: Span): boolean => one.left < other.right && other.left < one.right;

export function boxOf(runs: Run[]): Box {
  const least = (value: (run: Run) => number): number =>
    runs.reduce((low, run) => Math.min(low, value(run)), Number.POSITIVE_INFINITY);
  return {
    left: least((run) => run.left),
    right: -least((run) => -run.right),
    top: -least((run) => -run.baseline - run.size * 0.5),
    foot: least((run) => run.baseline),
    angle: runs[0]?.angle,
  };
}

/** Columns are the strips that white space runs between from top to bottom. Nothing if two runs would share a cell. */
export function columnsOf(rows: Run[][]): Span[] | undefined {
  const strips: (Span & { rows: Set<number> })[] = [];
  const widest = rows.reduce((most, row) => (row.length > most.length ? row : most));
  const isLabel = ([run, other]: Run[]): boolean =>
    !!run && !other && run.left < (widest[0]?.right ?? 0) && run.right > (widest[1]?.left ?? 0);
  const cells = rows.flatMap((row, top) => (isLabel(row) ? [] : row.map((run) => ({ ...run, top }))));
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
  const columns = strips.flatMap((strip, index) => {
    const next = isLoneHeading(index) ? strips[index + 1] : undefined;
    return isLoneHeading(index - 1)
      ? []
      : [{ ...strip, right: (next ?? strip).right, rows: [...strip.rows, ...(next?.rows ?? [])] }];
  });
  // Any other cells under no heading, which never share a row with the column beside them, may belong to it.
  const isAstray = columns.some(({ rows: own }, index) => {
    const top = own.reduce((least, row) => Math.min(least, row));
    const isBeside = (other: (typeof columns)[number] | undefined): boolean =>
      !!other &&
      other !== columns[0] &&
      other.rows.some((row) => row < Math.min(top, 3)) &&
      !other.rows.some((row) => own.includes(row));
    return index > 0 && (isBeside(columns[index - 1]) || isBeside(columns[index + 1]));
  });
  return isAstray ? undefined : columns;
}

export function gridOf(rows: Run[][], columns: Span[], rules: Box[]): string[][] {
  const cellsOf = (row: Run[]): string[] => {
    const line = columns.map(() => "");
    for (const run of row)
      line[
        Math.max(
          0,
          columns.findLastIndex(({ left }) => left <= run.left),
        )
      ] = run.text;
    return line;
  };
  const bands: string[][][] = [];
  for (const [index, between] of rulesAbove(rows, rules).entries()) {
    const row = rows[index] ?? [];
    if (index > 0 && between.length === 0 && row[0]?.walls.length) bands.at(-1)?.push(cellsOf(row));
    else bands.push([cellsOf(row)]);
  }
  return bands.length < 3 ? bands.flat() : bands.flatMap(asOneRow);
}

/** The lines between two rules are one row whose cells wrap, if the cells of one line are many and level, and no figures are stacked. */
function asOneRow(lines: string[][]): string[][] {
  const cells = lines[0]?.map((_, column) => lines.flatMap((line) => line[column] || [])) ?? [];
  const singles = cells.flatMap((cell, column) => (cell.length === 1 ? [lines.findIndex((line) => line[column])] : []));
  const hasStackedFigures = cells.some((cell) => cell.filter((text) => /^\P{L}+$/u.test(text)).length > 1);
  const isOne = new Set(singles).size === 1 && singles.length >= cells.filter((cell) => cell.length > 1).length;
  if (hasStackedFigures) return lines;
  // Lines above a row's label would pass for the end of the row before.
  const isLabelLow = cells[0]?.length === 1 && !lines[0]?.[0];
  return isOne || isLabelLow ? [cells.map((cell) => cell.join(isOne ? " " : "\n"))] : lines;
}

/** For each row, the level rules between it and the row before. */
function rulesAbove(rows: Run[][], rules: Box[]): Box[][] {
  const box = boxOf(rows.flat());
  const level = rules
    .map((rule) => turned(rule, box.angle ?? 0))
    .filter((rule) => widthOf(rule) > heightOf(rule) && overlap(rule, box));
  return rows.map(([first], index) =>
    level.filter(
      ({ foot }) =>
        !!first && foot > first.baseline && foot < (rows[index - 1]?.[0]?.baseline ?? Number.NEGATIVE_INFINITY),
    ),
  );
}

/** Each run begins about as far along its line as it does on the page. */
export function spaced(rows: Run[][]): string {
  const cells = rows.flat();
  const edge = cells.reduce((least, cell) => Math.min(least, cell.left), Number.POSITIVE_INFINITY);
  const widths = cells.map((cell) => (cell.right - cell.left) / cell.text.length).sort((one, other) => one - other);
  const step = Math.max(1, (widths[Math.floor(widths.length / 2)] ?? 0) * 0.8);
  const place = (line: string, run: Run): string =>
    (line && `${line}  `).padEnd(Math.min(400, Math.round((run.left - edge) / step))) + run.text;
  return rows.map((row) => row.reduce(place, "")).join("\n");
}
