import { DomUtils } from "htmlparser2";
import { attribute, descendants, type Tree } from "../elements.js";
import { LINE_MARK } from "../marks.js";
import { nodeOf, type Parts } from "./parts.js";
import { replaceResults } from "./word-fields.js";
import { isOn } from "./word-styles.js";

const PAGE_FIELD = /^\s*(PAGE|NUMPAGES|SECTIONPAGES)\b/i;

/** The page headers and footers that Word prints. A file keeps those for first and even pages when they are switched off. */
export function marginsOf(parts: Parts, bodies: Map<string, Tree>): Tree[] {
  const hasFlag = (trees: Tree[], name: string): boolean => trees.some((tree) => descendants(tree, name).some(isOn));
  const isShown: Record<string, boolean> = {
    first: hasFlag([...bodies.values()], "titlePg"),
    even: hasFlag([parts.tree("word/settings.xml")], "evenAndOddHeaders"),
  };
  const [shown, unshown] = [new Set<string | undefined>(), new Set<string | undefined>()];
  for (const [name, tree] of bodies) {
    const related = parts.related(name);
    for (const link of ["headerReference", "footerReference"].flatMap((kind) => descendants(tree, kind)))
      ((isShown[attribute(link, "type") ?? ""] ?? true) ? shown : unshown).add(related.get(attribute(link, "id")));
  }
  return ["header", "footer"]
    .flatMap((kind) => parts.ofKind(kind, new RegExp(`^word/${kind}\\w*\\.xml$`)))
    .filter((name) => shown.has(name) || !unshown.has(name))
    .map((name) => forOneLine(parts.tree(name)));
}

/** Marks the ends of lines. A page's number becomes `#`: the one that was saved would pass for a part of the words beside it. */
function forOneLine(tree: Tree): Tree {
  replaceResults(tree, PAGE_FIELD, "#");
  for (const each of descendants(tree, "br")) DomUtils.replaceElement(each, nodeOf(`<w:t>${LINE_MARK}</w:t>`));
  return tree;
}
