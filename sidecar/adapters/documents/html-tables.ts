import { DomUtils } from "htmlparser2";
import { oneLine } from "../../../base/text.js";
import { childrenOf, descendants, type Element, isElement, type Node } from "./elements.js";
import { merged } from "./marks.js";
import { isFloated, isHidden, styleOf } from "./styles.js";

/** A longer cell suggests that the table is the layout of the page. */
const SHORT_CELL = 600;
const MOST_SPANNED = 1000;

export interface HtmlTable {
  rows: Element[][];
  /** The caption, and whatever else stands outside the cells. A browser shows it above them. */
  rest: Node[];
}

/** Nothing for a table that only lays out the page. */
export function dataOf(table: Element): HtmlTable | undefined {
  if (table.attribs.role === "presentation") return undefined;
  const rows: Element[][] = [];
  const rest: Node[] = [];
  const rank = (node: Node): number => (isElement(node) ? ({ thead: -1, tfoot: 1 }[node.name] ?? 0) : 0);
  function gather(node: Node): void {
    if (isElement(node) && /^t[dh]$/.test(node.name)) (rows.at(-1) ?? rest).push(node);
    else if (isElement(node) && /^(tr|thead|tbody|tfoot|form|font|center)$/.test(node.name)) {
      if (node.name === "tr" || node.name === "thead") rows.push([]);
      node.children.forEach(gather);
    } else rest.push(node);
  }
  table.children.toSorted((one, other) => rank(one) - rank(other)).forEach(gather);
  // A hidden cell takes no column. But a column that is hidden with its words is read, like other hidden text.
  if (!rows.flat().some((cell) => isHidden(cell) && hasWords(cell)))
    for (const [top, row] of rows.entries()) rows[top] = row.filter((cell) => !isHidden(cell));
  const cells = rows.flat();
  const wide = rows.filter((row) => row.length > 1).length;
  const isShort = cells.every((cell) => oneLine(DomUtils.textContent(cell)).length < SHORT_CELL);
  const isFlat = descendants(table, "table").length === 0;
  const hasHeadings = cells.some(({ name }) => name === "th") && (isFlat || wide > 1);
  return hasHeadings || (wide > 1 ? isShort || isFlat : wide > 0 && isShort && isFlat) ? { rows, rest } : undefined;
}

/** Whether blocks of words stand side by side in it, by its style or as the row of a table that is not read as one. */
export function hasColumns(element: Element): boolean {
  const isRow =
    element.name === "tr" ||
    (/grid|flex/.test(styleOf(element, "display")) && !/column/.test(styleOf(element, "flex-direction")));
  const blocks = childrenOf(element).filter(
    (child) => /^(div|td|th|p|section)$/.test(child.name) && (isRow || isFloated(child)),
  );
  return blocks.length > 1 && blocks.filter(hasWords).length > 1;
}

/** Each cell in its column, whatever the cells before it span. */
export function gridOf(rows: Element[][], textOf: (cell: Element) => string): string[][] {
  const grid: string[][] = rows.map(() => []);
  for (const [top, row] of rows.entries()) {
    let left = 0;
    for (const cell of row) {
      while (grid[top]?.[left] !== undefined) left++;
      const text = textOf(cell);
      const width = spanOf(cell.attribs.colspan);
      const height = cell.attribs.rowspan === "0" ? MOST_SPANNED : spanOf(cell.attribs.rowspan);
      for (const [down, line] of grid.slice(top, top + height).entries()) {
        for (let across = 0; across < width; across++) line[left + across] = down + across === 0 ? text : merged(text);
      }
    }
  }
  return grid.map((row) => Array.from(row, (cell) => cell ?? ""));
}

const hasWords = (element: Element): boolean => /\S/.test(DomUtils.textContent(element));

const spanOf = (value = ""): number => Math.min(MOST_SPANNED, Math.max(1, Number.parseInt(value, 10) || 1));
