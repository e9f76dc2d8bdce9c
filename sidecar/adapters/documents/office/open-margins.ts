import { DomUtils } from "htmlparser2";
import { attribute, childrenOf, descendants, type Element, type Tree } from "../elements.js";
import { nodeOf } from "./parts.js";

/** The page headers and footers that an ODT file prints, with `#` for a page's number. `styles` are by name. */
export function marginsOf(sheet: Tree, content: Tree, styles: Map<string, Element>): Element[] {
  const pages = descendants(sheet, "master-page");
  const named = new Map(pages.map((page) => [attribute(page, "name") ?? "", page]));
  const applied = new Set(DomUtils.findAll(() => true, content.children).map((each) => attribute(each, "style-name")));
  const printed = new Set([named.get("Standard") ?? pages[0]]);
  for (const name of applied) {
    const style = styles.get(name ?? "");
    applied.add(attribute(style, "parent-style-name"));
    printed.add(named.get(attribute(style, "master-page-name") ?? ""));
  }
  for (const page of printed) printed.add(named.get(attribute(page, "next-style-name") ?? ""));
  for (const field of ["page-number", "page-count"].flatMap((name) => descendants(sheet, name)))
    DomUtils.replaceElement(field, nodeOf("#"));
  return pages
    .filter((page) => printed.has(page))
    .flatMap((page) => childrenOf(page))
    .filter((each) => attribute(each, "display") !== "false");
}
