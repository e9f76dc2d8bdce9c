import { DomUtils } from "htmlparser2";
import { ancestor, attribute, childAt, childrenOf, descendants, type Element } from "../elements.js";
import { valueAt } from "./word-styles.js";

/** In twentieths of a point: too narrow for a letter. */
const WIDEST_SLIVER = 200;
const MOST_COLUMNS = 256;

/** Word does not show the words of a cell that is merged into the one above. */
export const isCovered = (cell: Element): boolean =>
  !!childAt(cell, "tcPr", "vMerge") &&
  valueAt(cell, "tcPr", "vMerge") !== "restart" &&
  DomUtils.prevElementSibling(cell.parent as Element)?.name === (cell.parent as Element).name;

/** Where a border is a hair's breadth off from row to row, the grid gains a column, and cells would reach under the next heading. */
export function dropSlivers(table: Element): void {
  const columns = childrenOf(childAt(table, "tblGrid"), "gridCol");
  const slivers = new Set(columns.flatMap((each, at) => (Number(attribute(each, "w")) < WIDEST_SLIVER ? [at] : [])));
  if (slivers.size === 0 || slivers.size === columns.length) return;
  const spans = descendants(table, "tr")
    .filter((row) => ancestor(row, "tbl") === table)
    .flatMap((row) => {
      const before = childAt(row, "trPr", "gridBefore");
      const cells = descendants(row, "tc").filter((cell) => ancestor(cell, "tbl") === table);
      let left = 0;
      return [...(before ? [before] : []), ...cells.map((cell) => childAt(cell, "tcPr", "gridSpan"))].map((setting) => {
        const width = Math.min(MOST_COLUMNS, Number(valueAt(setting) ?? 1));
        return { setting, places: Array.from({ length: width }, () => left++) };
      });
    });
  // One that is a whole cell's place has to stay.
  for (const { places } of spans) if (places.every((at) => slivers.has(at))) slivers.delete(places[0] ?? -1);
  for (const { setting, places } of spans)
    if (setting)
      setting.attribs = {
        [setting.name.replace(/\w+$/, "val")]: String(places.filter((at) => !slivers.has(at)).length),
      };
  for (const at of slivers) DomUtils.removeElement(columns[at] as Element);
}
