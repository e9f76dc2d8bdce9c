import { tableOf } from "../marks.js";
import { type Box, fromTheTop } from "../order.js";
import { boxOf, columnsOf, gridOf, overlap, spaced } from "./columns.js";
import type { Line } from "./paragraphs.js";
import type { Run } from "./runs.js";

export interface Layout {
  lines: Line[];
  /** Each line stands below the last, and few have gaps in them. */
  isOneColumn: boolean;
}

/** A page header, a footer and a dateline may each have a wide gap. More such lines are a table, numbered headings aside. */
const MOST_GAPPED = 3;

/** A page's runs as lines, with each table as one. */
export function layoutOf(runs: readonly Run[], rules: Box[]): Layout {
  const prose = new Set(columnsOfProse(runs).flat());
  const blocks = new Map<Run, { line: Line; box: Box }>();
  const order = new Map(runs.map((run, index) => [run, index]));
  for (const run of runs) blocks.set(run, { line: run, box: boxOf([run]) });
  const rows = rowsOf(runs.filter((run) => !prose.has(run))).map((row) => {
    const [first] = row;
    if (!first || !isJustified(row)) return row;
    const line = { ...first, text: row.map(({ text }) => text).join(" "), right: boxOf(row).right };
    const block = { line, box: boxOf(row) };
    for (const run of row) blocks.set(run, block);
    return [];
  });
  const tables = tablesOf(rows);
  for (const table of tables) {
    const cells = table.flat();
    // Lines of two texts that stand side by side are level by chance.
    const places = cells.map((cell) => order.get(cell) ?? 0);
    const isChance = table.length === 1 && Math.max(...places) - Math.min(...places) >= cells.length;
    if (
      isChance &&
      cells.length === 2 &&
      !cells.some(({ text }) => /\d/.test(text)) &&
      places.some((at) => follows(runs[at], runs[at + 1]))
    )
      continue;
    const columns = table.length > 1 ? columnsOf(table) : undefined;
    const text =
      table.length === 1
        ? cells.map((cell) => cell.text).join(" | ")
        : columns
          ? tableOf(gridOf(table, columns, rules))
          : spaced(table);
    const block = { line: { text, left: 0, right: 0, baseline: 0, size: 0 }, box: boxOf(cells) };
    for (const cell of cells) blocks.set(cell, block);
  }
  const ordered = fromTheTop([...new Set(blocks.values())]);
  const goesDown = ordered.every(({ box, line }, index) => {
    const above = ordered[index - 1]?.box;
    return !above || above.angle !== box.angle || above.foot - box.top > line.size * 0.3;
  });
  const isNumbered = ([label, words]: Run[]): boolean => /^[\d.]+ \p{L}/u.test(`${label?.text} ${words?.text}`);
  const gapped = tables.filter((table) => !isNumbered(table.flat()));
  const hasTable = gapped.length > MOST_GAPPED || tables.some((table) => table.length > 1 || table.flat().length > 3);
  return { lines: ordered.map(({ line }) => line), isOneColumn: goesDown && !hasTable };
}

/** As the next line of a paragraph does. */
function follows(above: Run | undefined, run: Run | undefined): boolean {
  if (!above || !run) return false;
  const drop = above.baseline - run.baseline;
  return drop > run.size * 0.5 && drop < run.size * 4 && overlap(above, run);
}

/** A line of a sentence whose spaces are all stretched alike. */
function isJustified(row: Run[]): boolean {
  const gaps = row.slice(1).map((run, index) => (run.left - (row[index]?.right ?? 0)) / run.size);
  const words = row.filter((run) => /^\p{Ll}/u.test(run.text) && !isRuled(run));
  return words.length > Math.max(2, row.length / 2) && Math.max(...gaps) < Math.min(3, Math.min(...gaps) * 1.3);
}

/** It stands in a table that has upright rules. */
const isRuled = ({ walls, left, right }: Run): boolean =>
  walls.some((wall) => wall <= left + 1) &&
  walls.some((wall) => wall >= right - 1) &&
  walls.some((wall) => wall > Math.min(...walls) + 10 && wall < Math.max(...walls) - 10);

/** Two columns of text also stand side by side, but each is drawn from top to bottom, in long lines. */
function columnsOfProse(runs: readonly Run[]): Run[][] {
  const flows: Run[][] = [];
  for (const [index, run] of runs.entries()) {
    if (follows(runs[index - 1], run)) flows.at(-1)?.push(run);
    else flows.push([run]);
  }
  // A flow's first and last runs may be cells of the tables above and below it.
  const standsAlone = (run: Run, neighbour: Run | undefined): boolean =>
    !neighbour || Math.abs(neighbour.baseline - run.baseline) > run.size * 0.5;
  return flows.flatMap((flow, index) => {
    const long = flow.filter((run) => run.right - run.left > run.size * 12).length;
    if (long < 4 || flow.every(isRuled) || long * 2 < flow.length) return [];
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

/** Rows of several runs that follow each other closely, with the short lines of wrapped cells and of labels among them. */
function tablesOf(rows: Run[][]): Run[][][] {
  const tables: Run[][][] = [];
  let open: Run[][] | undefined;
  for (const [index, row] of rows.entries()) {
    const [first] = row;
    const above = open?.at(-1)?.[0];
    if (!first) {
      open = undefined;
      continue;
    }
    const drop =
      above?.angle === first.angle ? (above.baseline - first.baseline) / first.size : Number.POSITIVE_INFINITY;
    const widest = open?.findLast((each) => each.length > 1) ?? [];
    const isWrappedCell = drop < 1.7 && widest.filter((cell) => overlap(cell, first)).length <= 1;
    const next = rows.slice(index, index + 3).find((each) => each.length > 1) ?? [];
    const goesOn =
      next.length > 2 &&
      next.every((cell) => widest.filter((other) => overlap(cell, other)).length <= 1) &&
      next.filter((cell) => widest.some((other) => overlap(cell, other))).length > 2;
    const isLabel = drop < 3 && goesOn && first.right - first.left < (boxOf(widest).right - boxOf(widest).left) * 0.6;
    const isInFrame =
      !!above &&
      drop < 12 &&
      isRuled(first) &&
      isRuled(above) &&
      (drop < 3 || (goesOn && String(first.walls) === String(above.walls)));
    if (
      open &&
      (isInFrame || (row.length > 1 ? drop < (goesOn && row.length > 3 ? 6 : 3.5) : isWrappedCell || isLabel))
    )
      open.push(row);
    else {
      open = row.length > 1 ? [row] : undefined;
      if (open) tables.push(open);
    }
  }
  return tables;
}
