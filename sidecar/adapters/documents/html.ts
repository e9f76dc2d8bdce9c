import { DomUtils, parseDocument } from "htmlparser2";
import { parse } from "parse5";
import { adapter } from "parse5-htmlparser2-tree-adapter";
import {
  childrenOf,
  descendants,
  type Element,
  isElement,
  joinRuns,
  localName,
  type Node,
  textAfter,
} from "./elements.js";
import { noticeOfEquation, textOfMathMl } from "./equations.js";
import { labelNotes } from "./html-notes.js";
import { dataOf, gridOf, type HtmlTable, hasColumns } from "./html-tables.js";
import { numeral, picture, type raised, tableOf, tickBox } from "./marks.js";
import { COLUMNS_IN_TURN, HINTS_UNREAD, ODD_NUMERALS, PICTURES_UNREAD, type Reading } from "./reading.js";
import {
  applyStyles,
  applySymbolFonts,
  hasOddNumerals,
  isFloated,
  isHidden,
  isNestedByMargin,
  leansOnClass,
  listStyle,
  markOf,
  styleOf,
} from "./styles.js";

const UNSEEN = new Set([
  "title",
  "script",
  "style",
  "template",
  "noscript",
  "iframe",
  "frame",
  "rp",
  "svg",
  "datalist",
  "case",
]);
const PICTURES = new Set(["img", "svg", "canvas"]);
const BLOCKS = new Set(
  `p div section article aside header footer main nav blockquote pre hr table caption figure figcaption address
  ul ol dl menu dialog legend hgroup form fieldset details summary center td th h1 h2 h3 h4 h5 h6`.split(/\s+/),
);
const LINES = new Set(["li", "tr", "dt", "dd", "option", "optgroup"]);
const INLINE = /^(span|font|s|strike|sup|sub)$/;
const SHEET_UNREAD =
  "Its style sheet is a separate file, and is not read. A struck or raised figure may read as a plain one, and icons such as ticks are lost.";
const LONGEST_QUOTED_SECTION = 2000;
const MOST_OPEN_TAGS = 1000;
/** These stand apart from their neighbours even with no space between the tags. */
const CONTROLS = new Set(["button", "select", "textarea", "label"]);
const AROUND: Record<string, [string, string]> = { q: ["“", "”"], rt: ["(", ")"], ins: ["[inserted: ", "]"] };

interface Options {
  isXml?: boolean;
  linkedSheet?: (href: string) => string | undefined;
}

/**
 * The words a reader would see, with headings, lists and tables marked as in Markdown. Nothing is escaped and
 * no emphasis is marked, so that a quotation from the page is also a quotation from the text.
 */
export function readHtml(html: string, { isXml = /^\s*<\?xml/.test(html), linkedSheet }: Options = {}): Reading {
  const notices = new Set<string>();
  // Only a browser's own rules mend tags that close in the wrong order, and only XML lets any tag close itself.
  const tree = isXml
    ? parseDocument(html, { recognizeSelfClosing: true, recognizeCDATA: true })
    : parse(html, { treeAdapter: adapter });
  const sheets = DomUtils.findAll(
    ({ name, attribs }) => (name === "style" || attribs.rel === "stylesheet") && attribs.media !== "print",
    tree.children,
  );
  const rules = sheets.map((sheet) =>
    sheet.name === "style" ? DomUtils.textContent(sheet) : linkedSheet?.(sheet.attribs.href ?? ""),
  );
  if (rules.includes(undefined) && DomUtils.existsOne(leansOnClass, tree.children)) notices.add(SHEET_UNREAD);
  applyStyles(
    tree,
    rules.filter((each) => each !== undefined),
    notices,
  );
  labelNotes(tree);
  applySymbolFonts(tree);
  const text = new Page(notices).add(tree.children, 0).text().trimEnd();
  return { text: text && `${text}\n`, notices: [...notices] };
}

class Page {
  private readonly pieces: string[] = [];
  private readonly lists: { next: number; step: number; style?: string }[] = [];
  private readonly inside = { pre: 0, heading: 0, item: 0, quote: 0 };
  private owed = { lineEnds: 0, marker: "", space: false };

  constructor(private readonly notices: Set<string>) {}

  add(nodes: readonly Node[], depth: number): this {
    if (depth > MOST_OPEN_TAGS) throw new Error(`more than ${MOST_OPEN_TAGS} of its tags are left open`);
    for (const node of nodes) {
      if (isElement(node)) this.addElement(node, depth + 1);
      else if (node.type === "text") this.write(node.data);
      else if ("children" in node) this.add(node.children, depth + 1);
    }
    return this;
  }

  text(): string {
    return this.pieces.join("");
  }

  private addElement(element: Element, depth: number): void {
    const { attribs, children } = element;
    const name = localName(element);
    // Typeset maths comes twice: once as MathML, and once as loose glyphs that screen readers are told to pass over.
    if (attribs["aria-hidden"] === "true" && isBesideMaths(element)) return;
    if (PICTURES.has(name) && attribs["aria-hidden"] !== "true") this.notices.add(PICTURES_UNREAD);
    if (/^(i?frame|object|embed|video|audio)$/.test(name))
      this.notices.add("The pages, films and sounds embedded in it are not read.");
    if (name === "script" && /^$|script|module/i.test(attribs.type ?? ""))
      this.notices.add("Its scripts are not run, so any text that they add is not read.");
    if (UNSEEN.has(name)) return;
    const display = styleOf(element, "display");
    const isUnseen = isHidden(element) || styleOf(element, "visibility") === "hidden";
    if (isUnseen && /\S/.test(DomUtils.textContent(element)))
      this.notices.add("Text that it hides from view is read too.");
    if (hasHint(element)) this.notices.add(HINTS_UNREAD);
    const mark = markOf(element);
    joinRuns(element, (each) => INLINE.test(each.name) && !isHidden(each) && !styleOf(each, "display") && markOf(each));
    const isApart =
      isUnseen ||
      (isFloated(element) && !/^[^\d]{1,2}$/.test(DomUtils.textContent(element).trim())) ||
      CONTROLS.has(name) ||
      /^(block|flex|grid|table|list-item)/.test(display);
    const table = name === "table" ? dataOf(element) : undefined;
    const kind = display === "table-row" ? "tr" : name === "math" && attribs.display === "block" ? "p" : name;
    if (isNestedByMargin(element)) this.notices.add("The indents that nest some of its lists are not read.");
    if (hasColumns(element)) this.notices.add(COLUMNS_IN_TURN);
    this.separate(kind);
    const isSpacer = display === "inline-block" && children.length === 0;
    if (isApart || isSpacer || this.wouldFuse(element)) this.owed.space = true;
    if (name === "math") this.addMaths(element);
    else if (table) this.addTable(table, depth);
    else if (name === "input") this.write(filledIn(attribs));
    else if (name === "img") this.write(attribs.alt?.trim() ? ` ${picture(attribs.alt)} ` : "");
    else if (name === "br" && this.inside.heading > 0) this.owed.space = true;
    else if (name === "br") this.owed.lineEnds = Math.min(2, this.owed.lineEnds + 1);
    else if (mark) this.addMarked(element, mark, depth);
    else {
      this.open(element, name);
      this.add(children, depth);
      this.close(element, name);
    }
    if (isApart) this.owed.space = true;
    this.separate(kind);
  }

  /** What only a style sheet holds apart, as 12 and 99 in a price or the links of a menu, must not read as one. */
  private wouldFuse(element: Element): boolean {
    const { prev, attribs, parent } = element;
    if (prev && isElement(prev) && prev.name === "a" && element.name === "a" && prev.attribs.href !== attribs.href)
      return true;
    if (prev && parent && isElement(parent) && /flex|grid/.test(styleOf(parent, "display"))) return true;
    const isStyledApart =
      prev && isElement(prev)
        ? !!prev.attribs.class && prev.attribs.class !== attribs.class
        : !!prev && this.notices.has(SHEET_UNREAD);
    return (
      isStyledApart &&
      !!attribs.class &&
      element.name === "span" &&
      this.endsInDigit() &&
      /^\d/.test(DomUtils.textContent(element))
    );
  }

  private endsInDigit(): boolean {
    return /\d/.test(this.pieces.at(-1)?.slice(-1) ?? "");
  }

  /** The 2 of "2½" often stands outside the equation. */
  private addMaths(math: Element): void {
    const text = textOfMathMl(math);
    for (const notice of noticeOfEquation(math)) this.notices.add(notice);
    this.write(this.endsInDigit() ? ` ${text}` : text);
  }

  private addMarked(element: Element, mark: typeof raised, depth: number): void {
    const raw = DomUtils.textContent(element);
    if (element.name === "li") this.owed.marker = this.nextListMarker(element);
    if (/^\s/.test(raw)) this.owed.space = true;
    this.put(mark(this.apart(element, depth), /\s/.test(raw.slice(-1)) ? "" : textAfter(element)));
    if (/\s/.test(raw.slice(-1))) this.owed.space = true;
  }

  private apart(element: Element, depth: number): string {
    return new Page(this.notices).add(element.children, depth).text();
  }

  private open(element: Element, name: string): void {
    const { start, type, reversed } = element.attribs;
    this.put(around(element)?.[0] ?? "");
    if (isQuotation(element)) this.inside.quote++;
    if (keepsLines(element)) this.inside.pre++;
    if (name === "li" || name === "dd") this.inside.item++;
    if (name === "optgroup") this.write(element.attribs.label ?? "");
    else if (name === "ul") this.lists.push({ next: 1, step: 1, style: listStyle(element) });
    else if (name === "li") this.owed.marker = this.owed.marker.replace(/ $/, "\n") + this.nextListMarker(element);
    else if (name === "option" && "selected" in element.attribs) this.owed.marker = `${tickBox(true)} `;
    else if (name === "ol") {
      const first = reversed === undefined ? 1 : childrenOf(element, "li").length;
      const next = /^-?\d+$/.test(start ?? "") ? Number(start) : first;
      this.lists.push({ next, step: reversed === undefined ? 1 : -1, style: listStyle(element) ?? type ?? "1" });
    } else if (isHeading(name)) {
      this.inside.heading++;
      this.owed.marker += `${"#".repeat(Number(name[1]))} `;
    }
  }

  private close(element: Element, name: string): void {
    this.put(around(element)?.[1] ?? "");
    if (isQuotation(element)) this.inside.quote--;
    if (/^(abbr|acronym)$/.test(name) && element.attribs.title) this.write(` (${element.attribs.title})`);
    if (keepsLines(element)) this.inside.pre--;
    if (name === "li" || name === "dd") this.inside.item--;
    if (isHeading(name)) this.inside.heading--;
    if (name === "ul" || name === "ol") this.lists.pop();
    if (isHeading(name) || name === "li") this.owed.marker = "";
  }

  private addTable({ rows, rest }: HtmlTable, depth: number): void {
    this.add(rest, depth).separate("table");
    const textOf = (cell: Element): string =>
      (markOf(cell) ?? markOf(cell.parent as Element) ?? String)(this.apart(cell, depth));
    this.put(tableOf(gridOf(rows, textOf)));
  }

  private write(raw: string): void {
    if (this.inside.pre > 0) {
      this.put(raw);
      return;
    }
    if (/^\s/.test(raw)) this.owed.space = true;
    this.put(raw.replace(/\s+/g, " ").replaceAll("\u00ad", "").trim());
    if (/\s/.test(raw.slice(-1))) this.owed.space = true;
  }

  private put(words: string): void {
    if (words === "") return;
    const { lineEnds, marker, space } = this.owed;
    const isFirst = this.pieces.length === 0;
    if (!isFirst) this.pieces.push(lineEnds > 0 ? "\n".repeat(lineEnds) : space ? " " : "");
    // The later lines of a list's item stay under it.
    const indent = "  ".repeat(this.depth());
    const begins = !marker && (lineEnds > 0 || this.pieces.at(-2)?.endsWith("\n"));
    const quotes = "> ".repeat(Math.min(8, this.inside.quote));
    const lead = (isFirst || lineEnds > 0 || begins ? quotes : "") + (marker || (begins ? indent : ""));
    this.pieces.push(lead, quotes + indent ? words.replace(/\n(?=.)/g, `\n${quotes}${indent}`) : words);
    this.owed = { lineEnds: 0, marker: "", space: false };
  }

  private depth(): number {
    return Math.min(8, Math.max(this.lists.length, this.inside.item));
  }

  private separate(name: string): void {
    if (BLOCKS.has(name) && this.inside.heading > 0) this.owed.space = true;
    else if (BLOCKS.has(name))
      this.owed.lineEnds =
        name !== "table" && (name === "dl" ? this.depth() : this.lists.length) > 0
          ? Math.max(1, this.owed.lineEnds)
          : 2;
    else if (LINES.has(name)) this.owed.lineEnds = Math.max(1, this.owed.lineEnds);
  }

  private nextListMarker(item: Element): string {
    const { attribs } = item;
    const list = this.lists.at(-1);
    const style = listStyle(item) ?? (list?.style && (attribs.type ?? list.style));
    const indent = "  ".repeat(Math.max(0, this.depth() - 1));
    if ([item, item.parent].some((each) => each && isElement(each) && hasOddNumerals(each)))
      this.notices.add(ODD_NUMERALS);
    const typed = /list-style(?:-type)?\s*:\s*(["'])(.+?)\1/.exec(attribs.style ?? "")?.[2]?.trim();
    if (typed && /[\p{L}\p{N}]/u.test(typed)) return `${indent}${typed} `;
    if (!list || !style) return `${indent}- `;
    const number = /^-?\d+$/.test(attribs.value ?? "") ? Number(attribs.value) : list.next;
    list.next = number + list.step;
    return `${indent}${numeral(number, style)}. `;
  }
}

/** Old pages use the tag to indent whole chapters. */
const isQuotation = ({ name, children }: Element): boolean =>
  name === "blockquote" &&
  (DomUtils.textContent(children).length < LONGEST_QUOTED_SECTION ||
    !DomUtils.existsOne((each) => isHeading(each.name) || each.name === "table", children));

const around = (element: Element): [string, string] | undefined =>
  AROUND[localName(element)] && /\S/.test(DomUtils.textContent(element)) ? AROUND[localName(element)] : undefined;

const isHeading = (name: string): boolean => /^h[1-6]$/.test(name);

/** A tooltip that says more than its element does. That of an abbreviation is read. */
const hasHint = (element: Element): boolean =>
  !/^(abbr|acronym|link)$/.test(element.name) &&
  !!element.attribs.title &&
  !(element.attribs.alt ?? DomUtils.textContent(element)).toLowerCase().includes(element.attribs.title.toLowerCase());

const keepsLines = (element: Element): boolean =>
  /^(pre|textarea|xmp|listing)$/.test(localName(element)) ||
  /^(pre|break-spaces)/.test(styleOf(element, "white-space"));

const isBesideMaths = (element: Element): boolean =>
  [DomUtils.prevElementSibling(element), DomUtils.nextElementSibling(element)].some(
    (other) => other && (localName(other) === "math" || descendants(other, "math").length > 0),
  );

function filledIn({ type = "text", value = "", placeholder, checked }: Record<string, string>): string {
  if (/^(checkbox|radio)$/i.test(type)) return ` ${tickBox(checked !== undefined)} `;
  if (!value && placeholder) return ` [empty field: ${placeholder}] `;
  return /^(hidden|password|image)$/i.test(type) ? "" : ` ${value} `;
}
