import { DomUtils } from "htmlparser2";
import { attribute, type Element, localName, type Tree } from "../elements.js";

const WORKED_OUT = /^\s*(EQ|SYMBOL|AUTONUM\w*|LISTNUM|MACROBUTTON)\b/i;

/** Puts `words` in the place of the saved result of each field whose instruction matches. */
export function replaceResults(tree: Tree, field: RegExp, words: string): void {
  let instruction = "";
  for (const each of DomUtils.findAll(() => true, tree.children)) {
    const name = localName(each);
    if (name === "fldChar" && attribute(each, "fldCharType") !== "separate") instruction = "";
    else if (name === "instrText") instruction += DomUtils.textContent(each);
    else if (name === "t" && field.test(attribute(each.parent?.parent as Element | undefined, "instr") ?? instruction))
      for (const node of each.children) if (node.type === "text") node.data = words;
  }
}

/** Whether this is a field that Word works out as it shows it, so that the file holds no result. */
export function isWorkedOut(element: Element): boolean {
  const name = localName(element);
  if (name === "instrText") return WORKED_OUT.test(DomUtils.textContent(element));
  return name === "fldSimple" && WORKED_OUT.test(attribute(element, "instr") ?? "");
}
