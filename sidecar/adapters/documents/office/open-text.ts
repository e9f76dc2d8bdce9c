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
  textAfter,
} from "../elements.js";
import { noticeOfEquation, textOfMathMl } from "../equations.js";
import { comment, LINE_MARK, lowered, margin, raised, underlined } from "../marks.js";
import {
  BOXES_UNORDERED,
  COLUMNS_IN_TURN,
  encrypted,
  HIDDEN_LEFT_OUT,
  HINTS_UNREAD,
  LINED_UP,
  MARGIN_TABLES,
  NOTES_RENUMBERED,
  PICTURES_UNREAD,
} from "../reading.js";
import { shownIn } from "../symbols.js";
import { isLinedUp } from "./grids.js";
import { OpenLists } from "./open-lists.js";
import { marginsOf } from "./open-margins.js";
import { escaped, nodeOf, type Parts, type Prepared } from "./parts.js";

const words = (text: string): Node => nodeOf(`<text:span>${escaped(text)}</text:span>`);
const stringsOf = (node: Node): string[] => {
  if (!isElement(node)) return [DomUtils.textContent(node)];
  if (/^(title|desc|note-citation|.*-source|number|binary-data)$/.test(localName(node)) && node.name !== "text:title")
    return [];
  const gap = /^[ph]$/.test(localName(node)) ? "\n" : "";
  return [gap, ...node.children.flatMap(stringsOf), /^(s|tab|line-break|frame)$/.test(localName(node)) ? " " : gap];
};
const linesOf = (node: Node): string[] =>
  stringsOf(node)
    .join("")
    .split("\n")
    .filter((line) => line.trim());
const wordsOf = (nodes: Node[]): string => oneLine(nodes.flatMap(stringsOf).join(""));

/** ODT. Writes equations, raised and lowered figures, tracked changes, comments and page headers as words. */
export function prepareOpenText(parts: Parts): Prepared {
  if (parts.text("META-INF/manifest.xml").includes("encryption-data")) throw encrypted();
  const notices = new Set<string>();
  const [sheet, content] = [parts.tree("styles.xml"), parts.tree("content.xml")];
  const styles = new Map(
    [sheet, content].flatMap((tree) => descendants(tree, "style")).map((each) => [attribute(each, "name") ?? "", each]),
  );
  const changes = new Map(descendants(content, "changed-region").map((each) => [attribute(each, "id"), each]));

  function property(name: string | undefined, key: string, depth = 0): string | undefined {
    const style = name === undefined || depth > 20 ? undefined : styles.get(name);
    return (
      style &&
      (attribute(childAt(style, "text-properties"), key) ??
        property(attribute(style, "parent-style-name"), key, depth + 1))
    );
  }

  function placeOf(span: Element): number {
    const place = localName(span) === "span" && property(attribute(span, "style-name"), "text-position");
    return place ? Math.sign(Number.parseFloat(place.replace("super", "1").replace("sub", "-1"))) : 0;
  }

  /** The words for an element that the library would drop or misread. */
  function wordsFor(element: Element): string | undefined {
    const name = localName(element);
    const style = attribute(element, "style-name");
    if (name === "tracked-changes") return "";
    if (name === "annotation")
      return ` ${comment(wordsOf(childrenOf(element).filter((each) => each.name.startsWith("text:"))), wordsOf(childrenOf(element, "creator")))}`;
    if (name === "ruby-text") return `(${wordsOf(element.children)})`;
    if (/^change(-start|-end)?$/.test(name)) {
      const [change] = childrenOf(changes.get(attribute(element, "change-id")));
      if (!change || localName(change) === "format-change") return "";
      if (name === "change")
        return `[deleted: ${wordsOf(change.children.filter((each) => each !== childAt(change, "change-info")))}]`;
      return name === "change-end" ? "]" : localName(change) === "deletion" ? "[deleted: " : "[inserted: ";
    }
    if (
      property(style, "display") === "none" ||
      (name === "section" && attribute(element, "display") === "none") ||
      attribute(element, "is-hidden") === "true"
    ) {
      notices.add(HIDDEN_LEFT_OUT);
      return "";
    }
    const object = name === "frame" ? childAt(element, "object") : undefined;
    const [math] = object
      ? descendants(
          childAt(object, "math")
            ? object
            : parts.tree(`${attribute(object, "href")?.replace(/^\.\/|\/$/g, "")}/content.xml`),
          "math",
        )
      : [];
    for (const notice of math ? noticeOfEquation(math) : []) notices.add(notice);
    if (math) return textOfMathMl(math);
    if (/^draw:(?!frame|text-box|a$)/.test(element.name))
      notices.add(name === "control" ? "Its form fields are not read." : PICTURES_UNREAD);
    if (name === "fieldmark" || (name === "expression" && element.children.length === 0))
      notices.add("Its form fields are not read.");
    if (name === "drop-down" || (name === "a" && attribute(element, "title"))) notices.add(HINTS_UNREAD);
    if (name !== "span" || descendants(element, "note").length > 0) return undefined;
    const own = element.children.flatMap(stringsOf).join("");
    const mark = (property(style, "text-underline-style") ?? "none") === "none" ? String : underlined;
    const text = mark(shownIn(property(style, "font-name"), own));
    const shift = placeOf(element);
    return shift ? (shift > 0 ? raised : lowered)(text, textAfter(element)) : text === own ? undefined : text;
  }

  function rewrite(parent: Element): Element {
    // A paragraph's style may raise or lower the words that stand in no span.
    const style = attribute(parent, "style-name");
    if (localName(parent) === "p" && property(style, "text-position"))
      for (const node of parent.children.filter((each) => each.type === "text")) {
        const span = words(DomUtils.textContent(node)) as Element;
        span.attribs["text:style-name"] = style ?? "";
        DomUtils.replaceElement(node, span);
      }
    joinRuns(
      parent,
      (span) =>
        placeOf(span) && `${placeOf(span)} ${property(attribute(span, "style-name"), "text-line-through-style")}`,
    );
    parent.children = parent.children.map((node) => {
      if (!isElement(node)) return node;
      const text = wordsFor(node);
      if (text === undefined) return rewrite(node);
      if (localName(node) !== "span") return words(text);
      node.children = [words(text)];
      return node;
    });
    return parent;
  }

  const body = childAt(descendants(content, "body")[0], "text");
  if (!body) return { notices: [], passages: [] };
  // A note that was copied may keep its id, and the library would point to the wrong one.
  for (const [index, note] of descendants(body, "note").entries()) note.attribs["text:id"] = `note${index}`;
  if (descendants(body, "note-citation").some((mark, index) => DomUtils.textContent(mark) !== String(index + 1)))
    notices.add(NOTES_RENUMBERED);
  rewrite(body);
  if (descendants(body, "text-box").some((box) => wordsOf([box]))) notices.add(BOXES_UNORDERED);
  const linesIn = (cell: Element): string[] => childrenOf(cell, "p").map((line) => wordsOf([line]));
  if (descendants(body, "table-row").some((row) => isLinedUp(childrenOf(row).map(linesIn)))) notices.add(LINED_UP);
  if (/break-(before|after)="column"/.test(parts.text("content.xml"))) notices.add(COLUMNS_IN_TURN);
  const printed = marginsOf(sheet, content, styles);
  const margins = printed.map((each) => oneLine(linesOf(rewrite(each)).join(LINE_MARK)));
  for (const text of new Set(margins))
    if (/[\p{L}\p{N}]/u.test(text)) body.children.push(nodeOf(`<text:p>${escaped(margin(text))}</text:p>`));
  const hasRows = (table: Element): boolean =>
    descendants(table, "table-row").filter((row) => wordsOf([row])).length > 1;
  if (printed.flatMap((each) => descendants(each, "table")).some(hasRows)) notices.add(MARGIN_TABLES);
  const designs = [sheet, content].flatMap((tree) => descendants(tree, "list-style"));
  const passages = [linesOf(body)];
  new OpenLists(designs, (name) => attribute(styles.get(name ?? ""), "list-style-name"), notices).flatten(body);
  parts.write("content.xml", content);
  return { notices: [...notices], passages };
}
