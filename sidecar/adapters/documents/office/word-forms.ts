import { DomUtils } from "htmlparser2";
import { attribute, childrenOf, descendants, type Element, localName, type Tree } from "../elements.js";
import { HINTS_UNREAD } from "../reading.js";
import { type Parts, textsOf } from "./parts.js";

const HINT = /^(alias|listItem|listEntry|helpText|statusText)$/;

/** The notices for what the form fields of a Word document show beyond the words that were saved in them. */
export function noticesOfForms(parts: Parts, tree: Tree): string[] {
  const saved = textsOf(tree).join("").replace(/\s/g, "");
  const isLost = (words: string = ""): boolean => !saved.includes(words.replace(/\s/g, ""));
  const hints = DomUtils.findAll((each) => HINT.test(localName(each)), tree.children);
  const notices = hints.some((each) => isLost(attribute(each, "displayText") ?? attribute(each, "val")))
    ? [HINTS_UNREAD]
    : [];
  if (boundValues(parts, tree).some(isLost))
    notices.push("Word fills some of its fields from stored data, and may show other values or more rows.");
  return notices;
}

/** Each stored value whose name ends the path of a bound field. Word puts these in as it opens the file. */
function boundValues(parts: Parts, tree: Tree): string[] {
  const paths = descendants(tree, "dataBinding").map((each) => attribute(each, "xpath") ?? "");
  const names = new Set(paths.map((path) => /([^/:[\]]+)(\[\d+\])?$/.exec(path)?.[1]));
  const isBound = (each: Element): boolean => names.has(localName(each)) && childrenOf(each).length === 0;
  return parts
    .named(/^(customXml\/item\d*|docProps\/(core|app))\.xml$/i)
    .flatMap((name) => DomUtils.findAll(isBound, parts.tree(name).children).map(DomUtils.textContent));
}
