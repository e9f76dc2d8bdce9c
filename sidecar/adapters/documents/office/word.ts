import { DomUtils } from "htmlparser2";
import { oneLine } from "../../../../base/text.js";
import {
  attribute,
  childAt,
  childrenOf,
  descendants,
  type Element,
  isElement,
  localName,
  type Node,
  type Tree,
} from "../elements.js";
import { textOfOfficeMath } from "../equations.js";
import { lowered, raised, tickBox } from "../marks.js";
import { escaped, nodeOf, type Parts, WORD_NAMESPACE } from "./parts.js";
import { WordLists } from "./word-lists.js";

const TRACKED: Record<string, string> = {
  del: "deleted",
  moveFrom: "moved away",
  ins: "inserted",
  moveTo: "moved here",
};
/** Wingdings has its boxes and ticks where other fonts have letters. */
const WINGDINGS: Record<string, string> = {
  "6F": "☐",
  "71": "☐",
  A8: "☐",
  "78": "☒",
  FD: "☒",
  FE: "☑",
  FC: "✓",
  FB: "✗",
};

const run = (text: string): string => `<w:r ${WORD_NAMESPACE}><w:t xml:space="preserve">${escaped(text)}</w:t></w:r>`;
const isOn = (flag: Element | undefined): boolean => !!flag && !/^(0|false|off)$/.test(attribute(flag, "val") ?? "");

function wordsOf(root: Tree | Element): string {
  const paragraphs = descendants(root, "p").map((each) => descendants(each, "t").map(DomUtils.textContent).join(""));
  return oneLine(paragraphs.join(" "));
}

/** Writes equations, raised and lowered figures, tracked changes, tick boxes, comments and page headers as words. */
export function prepareWord(parts: Parts): string[] {
  const notices = new Set<string>();
  const byId = (part: string, name: string, key: string): Map<string | undefined, Element> =>
    new Map(descendants(parts.tree(`word/${part}.xml`), name).map((each) => [attribute(each, key), each]));
  const styles = byId("styles", "style", "styleId");
  const comments = byId("comments", "comment", "id");
  const lists = new WordLists(parts.tree("word/numbering.xml"), styles);

  function property(of: Element, name: string): Element | undefined {
    const style = styles.get(attribute(childAt(of, "rPr", "rStyle"), "val"));
    return childAt(of, "rPr", name) ?? childAt(style, "rPr", name);
  }

  const placeOf = (node: Node | undefined): string | undefined =>
    node && isElement(node) ? attribute(property(node, "vertAlign"), "val")?.replace("baseline", "") : undefined;

  /** What a run holds besides its letters. */
  function signOf(part: Element): string | undefined {
    const name = localName(part);
    const box = name === "fldChar" ? childAt(part, "ffData", "checkBox") : undefined;
    if (box) return tickBox(isOn(childAt(box, "checked") ?? childAt(box, "default")));
    if (name === "commentReference") {
      const comment = comments.get(attribute(part, "id"));
      return comment && ` [Comment by ${attribute(comment, "author") || "a reader"}: ${wordsOf(comment)}]`;
    }
    if (name === "altChunk") notices.add("Text that was merged into it from another file is not read.");
    if (name !== "sym") return undefined;
    const sign =
      attribute(part, "font") === "Wingdings" && WINGDINGS[attribute(part, "char")?.slice(-2).toUpperCase() ?? ""];
    if (!sign) notices.add("Some signs from a symbol font are not read. Each stands as [symbol].");
    return sign || "[symbol]";
  }

  function rewriteRun(element: Element, neighbours: (Node | undefined)[]): Node[] {
    if (isOn(property(element, "vanish"))) {
      if (childAt(element, "t")) notices.add("Its hidden text is left out.");
      return [];
    }
    const signs = childrenOf(element).flatMap((part) => signOf(part) ?? []);
    for (const symbol of childrenOf(element, "sym")) DomUtils.removeElement(symbol);
    const place = placeOf(element);
    const text = childrenOf(element, "t").map(DomUtils.textContent).join("");
    if (!place || text === "") return [...signs.map((sign) => nodeOf(run(sign))), ...rewrite(element)];
    // Word splits one exponent into several runs as it is edited. The first of them speaks for all.
    if (placeOf(neighbours[0]) === place && DomUtils.textContent(neighbours[0] ?? []) !== "") return [];
    const end = neighbours.findIndex((next, index) => index > 0 && placeOf(next) !== place);
    const rest = DomUtils.textContent(neighbours.slice(1, end < 0 ? undefined : end) as Node[]);
    return [nodeOf(run((place === "superscript" ? raised : lowered)(text + rest)))];
  }

  function rewrite<Parent extends Tree | Element>(parent: Parent): [Parent] {
    const nodes = parent.children.filter((node) => !isElement(node) || localName(node) !== "proofErr");
    parent.children = nodes.flatMap((node, index): Node[] => {
      if (!isElement(node)) return [node];
      const name = localName(node);
      if (name === "oMath" || name === "oMathPara") return [nodeOf(run(textOfOfficeMath(node)))];
      if (name === "r" && !node.name.startsWith("a:")) {
        return rewriteRun(node, [nodes[index - 1], ...(placeOf(node) ? nodes.slice(index + 1, index + 30) : [])]);
      }
      if (name === "noBreakHyphen") return [nodeOf(`<w:t ${WORD_NAMESPACE}>-</w:t>`)];
      if (name === "delText") node.name = node.name.replace("delText", "t");
      if (name === "altChunk") signOf(node);
      rewrite(node);
      const box = name === "p" && lists.follow(node);
      if (box) node.children.splice(1, 0, nodeOf(run(`${box} `)));
      if (!TRACKED[name] || childrenOf(node).length === 0) return [node];
      if (descendants(node, "t").length === 0) return node.children;
      return [nodeOf(run(`[${TRACKED[name]}: `)), ...node.children, nodeOf(run("]"))];
    });
    return [parent];
  }

  const margins = new Set(parts.named(/^word\/(header|footer)\d*\.xml$/).map((name) => wordsOf(parts.tree(name))));
  for (const name of parts.named(/^word\/(document\d*|footnotes|endnotes)\.xml$/)) {
    const [tree] = rewrite(parts.tree(name));
    for (const words of [...margins].filter((each) => /\p{L}/u.test(each))) {
      const line = nodeOf(`<w:p ${WORD_NAMESPACE}>${run(`[Page header or footer: ${words}]`)}</w:p>`);
      childAt(tree.children.find(isElement), "body")?.children.push(line);
    }
    parts.write(name, tree);
  }
  return [...notices];
}
