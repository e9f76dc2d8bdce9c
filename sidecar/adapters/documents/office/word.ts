import { DomUtils } from "htmlparser2";
import { oneLine } from "../../../../base/text.js";
import {
  attribute,
  childAt,
  childrenOf,
  descendants,
  type Element,
  isElement,
  joinRuns,
  localName,
  type Node,
  type Tree,
} from "../elements.js";
import { noticeOfEquation, textOfOfficeMath } from "../equations.js";
import { comment, LINE_MARK, lowered, margin, raised, struck, tickBox, underlined } from "../marks.js";
import { DIAGRAMS_UNORDERED, HIDDEN_LEFT_OUT, MARGIN_TABLES, PICTURES_UNREAD } from "../reading.js";
import { shownIn } from "../symbols.js";
import { escaped, nodeOf, type Parts, type Prepared, paragraphsOf, textsOf, WORD_NAMESPACE } from "./parts.js";
import { isWorkedOut, replaceResults } from "./word-fields.js";
import { noticesOfForms } from "./word-forms.js";
import { joinDropCapitals, noticesOfLayout } from "./word-layout.js";
import { WordLists } from "./word-lists.js";
import { marginsOf } from "./word-margins.js";
import { isOn, valueAt, WordStyles } from "./word-styles.js";
import { dropSlivers, isCovered } from "./word-tables.js";

const TRACKED: Record<string, string> = {
  del: "deleted",
  moveFrom: "moved away",
  ins: "inserted",
  moveTo: "moved here",
};
/** In half points. Less than this only aligns a run. */
const LEAST_SHIFT = 4;

const letters = (text: string): string => `<w:t ${WORD_NAMESPACE} xml:space="preserve">${escaped(text)}</w:t>`;
const run = (text: string): Node => nodeOf(`<w:r ${WORD_NAMESPACE}>${letters(text)}</w:r>`);
const paragraph = (text: string): Node => nodeOf(`<w:p ${WORD_NAMESPACE}><w:r>${letters(text)}</w:r></w:p>`);

/** Writes list numbers, equations, raised and lowered figures, tracked changes, forms, comments and page headers as words. */
export function prepareWord(parts: Parts): Prepared {
  const notices = new Set<string>();
  const styleSheet = parts.tree("word/styles.xml");
  const styles = new WordStyles(styleSheet);
  const lists = new WordLists(parts.tree("word/numbering.xml"), styles, notices);
  const comments = new Map(
    descendants(parts.tree("word/comments.xml"), "comment").map((each) => [attribute(each, "id"), each]),
  );

  function placeOf(node: Node | undefined): string | undefined {
    if (!node || !isElement(node) || localName(node) !== "r") return undefined;
    const shift = Number(valueAt(node, "rPr", "position"));
    const isShifted = Math.abs(shift) >= LEAST_SHIFT && /^\S{1,4}$/.test(textsOf(node).join(""));
    const place = valueAt(styles.property(node, "vertAlign"))?.replace("baseline", "");
    return place || (isShifted ? (shift > 0 ? "superscript" : "subscript") : undefined);
  }

  /** The words for a part of a run that the library would drop or misread. */
  function signOf(part: Element, font: string | undefined, mark: (text: string) => string): string | undefined {
    switch (localName(part)) {
      case "t":
      case "delText":
        return mark(shownIn(font, DomUtils.textContent(part)));
      case "noBreakHyphen":
        return "-";
      case "tab":
        return "\t";
      case "br":
        return /page|column/.test(attribute(part, "type") ?? "") ? " " : undefined;
      case "ruby":
        return `${textsOf(childAt(part, "rubyBase")).join("")}(${textsOf(childAt(part, "rt")).join("")})`;
      case "commentReference": {
        const said = comments.get(attribute(part, "id"));
        comments.delete(attribute(part, "id"));
        return said && ` ${comment(wordsOf(said), attribute(said, "author") || "a reader")}`;
      }
      case "sym": {
        const code = String.fromCharCode(Number.parseInt(attribute(part, "char") ?? "", 16));
        const sign = shownIn(attribute(part, "font"), code);
        if (!/[\p{Co}\p{Cc}]/u.test(sign)) return sign;
        notices.add("Some signs from a symbol font are not read. Each stands as [symbol].");
        return "[symbol]";
      }
      default:
        return undefined;
    }
  }

  /** Gives what goes before the run: a form's value is no part of its field's result. */
  function spellOut(element: Element): Node[] {
    if (isOn(styles.property(element, "vanish"))) {
      if (childAt(element, "t")) notices.add(HIDDEN_LEFT_OUT);
      element.children = [];
    }
    // The library misses a style that turns off the strike of the one that it is based on.
    if (isStruck(element) && !childAt(element, "rPr", "strike")) {
      if (!childAt(element, "rPr")) element.children.unshift(nodeOf(`<w:rPr ${WORD_NAMESPACE}/>`));
      childAt(element, "rPr")?.children.push(nodeOf(`<w:strike ${WORD_NAMESPACE}/>`));
    }
    const font = attribute(styles.property(element, "rFonts"), "ascii");
    const mark = (valueAt(styles.property(element, "u")) ?? "none") === "none" ? String : underlined;
    element.children = element.children.map((part) => {
      const sign = isElement(part) ? signOf(part, font, mark) : undefined;
      return sign === undefined || (sign === DomUtils.textContent(part) && localName(part as Element) === "t")
        ? part
        : nodeOf(letters(sign));
    });
    const form = childAt(element, "fldChar", "ffData");
    const box = childAt(form, "checkBox");
    if (box) return [run(tickBox(isOn(childAt(box, "checked") ?? childAt(box, "default"))))];
    const menu = childAt(form, "ddList");
    const choice = childrenOf(menu, "listEntry")[Number(valueAt(menu, "result") ?? valueAt(menu, "default") ?? 0)];
    return choice ? [run(valueAt(choice) ?? "")] : [];
  }

  /** Word splits one exponent into several runs as it is edited. The first of them speaks for all. */
  function placed(nodes: Node[]): Node[] {
    const places = nodes.map((node) => {
      const place = isElement(node) && childAt(node, "t") && placeOf(node);
      return place && `${place} ${isStruck(node)}`;
    });
    return nodes.flatMap((node, index) => {
      const place = places[index];
      if (!place) return [node];
      if (places[index - 1] === place) return [];
      let end = index;
      while (places[end] === place) end++;
      const text = (place.startsWith("superscript") ? raised : lowered)(
        nodes
          .slice(index, end)
          .flatMap((each) => textsOf(each as Element))
          .join(""),
        places[end]
          ? ""
          : nodes
              .slice(end, end + 3)
              .flatMap((each) => (isElement(each) ? textsOf(each) : []))
              .join(""),
      );
      const notes = nodes
        .slice(index, end)
        .filter((each) => childrenOf(each as Element).some(({ name }) => /noteReference$/.test(name)));
      for (const note of notes as Element[]) note.children = childrenOf(note).filter((part) => localName(part) !== "t");
      return [run(isStruck(node as Element) ? struck(text) : text), ...notes];
    });
  }

  function rewriteElement(node: Element): Node[] {
    const name = localName(node);
    if (name === "proofErr" || name === "numPr") return [];
    if (name === "oMath" || name === "oMathPara") {
      for (const notice of noticeOfEquation(node)) notices.add(notice);
      const follows = DomUtils.prevElementSibling(node)?.name === node.name && node.prev?.type !== "text";
      return [run((follows ? " " : "") + textOfOfficeMath(node))];
    }
    // A text box comes twice, the second time for older programs.
    if (name === "AlternateContent" && descendants(node, "txbxContent").length > 0)
      node.children = childrenOf(node, "Choice");
    if (name === "altChunk") notices.add("Text that was merged into it from another file is not read.");
    if (/^(blip|imagedata|wsp|line|oval|shape|contentPart)$/.test(name) && textsOf(node).length === 0)
      notices.add(PICTURES_UNREAD);
    if (name === "tc") lists.nesting.close();
    if (name === "tbl") dropSlivers(node);
    if (name === "tc" && isCovered(node)) node.children = [...childrenOf(node, "tcPr"), paragraph("")];
    if (name === "relIds") notices.add(DIAGRAMS_UNORDERED);
    if (isWorkedOut(node))
      notices.add("Some fields that Word works out as it shows them, such as numbers or equations, are not read.");

    const before = name === "r" && !node.name.startsWith("a:") ? spellOut(node) : [];
    const isSkipped = name === "p" && isBare(node, "vanish");
    const label = name === "p" && isCounted(node) ? lists.labelOf(node) : undefined;
    if (name === "p") joinRuns(node, (each) => TRACKED[localName(each)]);
    rewrite(node);
    if (label && !isSkipped)
      node.children.splice(
        childrenOf(node)[0] === childAt(node, "pPr") ? node.children.findIndex(isElement) + 1 : 0,
        0,
        run(label),
      );
    const change = name === "tr" ? rowChange(node) : undefined;
    if (change) descendants(node, "p")[0]?.children.push(run(` [row ${change}]`));
    // The library drops rows that stand in a content control.
    if (name === "sdt" && childAt(node, "sdtContent", "tr")) return childrenOf(childAt(node, "sdtContent"));
    if (name === "customXml" && childAt(node, "tr")) return childrenOf(node, "tr");
    if (!TRACKED[name] || childrenOf(node).length === 0) return [...before, node];
    return textsOf(node).join("") === "" ? node.children : [run(`[${TRACKED[name]}: `), ...node.children, run("]")];
  }

  function rewrite<Parent extends Tree | Element>(parent: Parent): Parent {
    parent.children = placed(parent.children.flatMap((node) => (isElement(node) ? rewriteElement(node) : [node])));
    return parent;
  }

  const isStruck = (each: Element): boolean => ["strike", "dstrike"].some((name) => isOn(styles.property(each, name)));

  /** A header or a comment on one line. The library never sees these, so their struck words are marked here. */
  function wordsOf(root: Tree | Element): string {
    for (const each of descendants(rewrite(root), "r").filter(isStruck))
      each.children = [nodeOf(letters(struck(textsOf(each).join(""))))];
    return oneLine(
      paragraphsOf(root)
        .flatMap((line) => line.split(LINE_MARK))
        .filter((line) => line.trim())
        .join(LINE_MARK)
        .replace(/\p{Co}|~~~~/gu, ""),
    );
  }

  const bodies = new Map(
    parts.ofKind("main", /^word\/(document\d*|footnotes|endnotes)\.xml$/).map((name) => [name, parts.tree(name)]),
  );
  for (const notice of [...bodies.values()].flatMap(noticesOfLayout)) notices.add(notice);
  const margins = marginsOf(parts, bodies);
  const lines = [...new Set(margins.map((tree) => wordsOf(tree)))].filter((words) =>
    /[\p{L}\p{N}\p{Sc}%]/u.test(words),
  );
  if (margins.some((tree) => descendants(tree, "chart").length > 0)) notices.add(PICTURES_UNREAD);
  if (margins.some((tree) => descendants(tree, "tr").filter((row) => textsOf(row).length > 0).length > 1))
    notices.add(MARGIN_TABLES);
  const passages = [...bodies].flatMap(([name, tree]) => {
    replaceResults(tree, /^\s*(ASK|SET)\b/i, "");
    joinDropCapitals(tree);
    childAt(rewrite(tree).children.find(isElement), "body")?.children.push(...lines.map(margin).map(paragraph));
    parts.write(name, tree);
    return [...paragraphsOf(tree), ...parts.drawnIn(name)];
  });
  for (const tree of [...bodies.values(), ...margins])
    for (const notice of noticesOfForms(parts, tree)) notices.add(notice);
  if ([...comments.values()].some((each) => /\S/.test(textsOf(each).join(""))))
    notices.add("Comments that are tied to no place in its text are not read.");
  if (/done="(1|true)"/.test(parts.text("word/commentsExtended.xml")))
    notices.add("Comments that are marked as resolved are given like the others.");
  for (const name of ["numPr", "strike", "dstrike"]) descendants(styleSheet, name).forEach(DomUtils.removeElement);
  if (styleSheet.children.length > 0) parts.write("word/styles.xml", styleSheet);
  return { notices: [...notices], passages: [passages] };
}

/** A tracked row whose words are not tracked themselves would pass for any other. */
function rowChange(row: Element): string | undefined {
  const kind = ["del", "ins"].find((name) => childAt(row, "trPr", name));
  const words = textsOf(row).join("");
  return kind && words && !words.includes(`[${TRACKED[kind]}: `) ? TRACKED[kind] : undefined;
}

/** Word gives no number to a paragraph that is deleted or only ends a section. It counts a hidden one, to skip numbers. */
const isCounted = (paragraph: Element): boolean =>
  !["del", "moveFrom", "sectPr"].some((flag) => isBare(paragraph, flag));

/** Whether a paragraph's end has this flag, and nothing shows before it. */
function isBare(paragraph: Element, flag: string): boolean {
  const isFlagged = isOn(childAt(paragraph, "pPr", "rPr", flag) ?? childAt(paragraph, "pPr", flag));
  const isSeen = (each: Element): boolean => !!childAt(each, "t") && !isOn(childAt(each, "rPr", "vanish"));
  return isFlagged && !childrenOf(paragraph, "r").some(isSeen);
}
