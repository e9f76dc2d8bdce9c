import { DomUtils, parseDocument } from "htmlparser2";
import { childrenOf, descendants, type Element, isElement, localName, type Node } from "./elements.js";
import { textOfMathMl } from "./equations.js";
import { lowered, merged, numeral, picture, raised, struck, tableOf, tickBox } from "./marks.js";
import { PICTURES_UNREAD, type Reading } from "./reading.js";

const UNSEEN = new Set(["title", "script", "style", "template", "noscript", "iframe", "rp", "svg", "datalist"]);
const PICTURES = new Set(["img", "svg", "canvas"]);
const BLOCKS = new Set(
  `p div section article aside header footer main nav blockquote pre hr table caption figure figcaption address
  ul ol dl form fieldset details summary center td th h1 h2 h3 h4 h5 h6`.split(/\s+/),
);
const LINES = new Set(["li", "tr", "dt", "dd", "option"]);
const MOST_OPEN_TAGS = 1000;
/** A table with a longer cell and no headings is taken for the layout of the page. */
const SHORT_CELL = 600;
const MOST_SPANNED = 1000;

/**
 * The words a reader would see, with headings, lists and tables marked as in Markdown. Nothing is escaped and
 * no emphasis is marked, so that a quotation from the page is also a quotation from the text.
 */
export function readHtml(html: string): Reading {
  const notices = new Set<string>();
  const { children } = parseDocument(html, { recognizeSelfClosing: true, recognizeCDATA: true });
  const text = new Page(notices).add(children, 0).text().trimEnd();
  return { text: text && `${text}\n`, notices: [...notices] };
}

class Page {
  private readonly pieces: string[] = [];
  private readonly lists: { next: number; step: number; style?: string }[] = [];
  private readonly inside = { pre: 0, heading: 0 };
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
    if (attribs["aria-hidden"] === "true" && /^(span|img|svg|i|mjx-\w+)$/.test(name)) return;
    if (PICTURES.has(name)) this.notices.add(PICTURES_UNREAD);
    if (UNSEEN.has(name)) return;
    const mark = markOf(name, attribs.style ?? "");
    this.separate(name);
    if (this.wouldFuse(element)) this.owed.space = true;
    if (name === "math") this.addMaths(textOfMathMl(element));
    else if (name === "table" && holdsData(element)) this.addTable(element, depth);
    else if (name === "input") this.write(filledIn(attribs));
    else if (name === "img") this.write(attribs.alt?.trim() ? ` ${picture(attribs.alt)} ` : "");
    else if (name === "br" && this.inside.heading > 0) this.owed.space = true;
    else if (name === "br") this.owed.lineEnds = Math.min(2, this.owed.lineEnds + 1);
    else if (mark) this.addMarked(element, mark, depth);
    else {
      this.open(element, name);
      this.add(children, depth);
      this.close(name);
    }
    this.separate(name);
  }

  /** Two numbers that only a style sheet holds apart, as 12 and 99 in a price, must not read as one. */
  private wouldFuse(element: Element): boolean {
    const { prev, attribs } = element;
    const isStyledApart = !!prev && isElement(prev) && !!prev.attribs.class && prev.attribs.class !== attribs.class;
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
  private addMaths(text: string): void {
    this.write(this.endsInDigit() ? ` ${text}` : text);
  }

  private addMarked(element: Element, mark: (text: string) => string, depth: number): void {
    const raw = DomUtils.textContent(element);
    if (element.name === "li") this.owed.marker = this.nextListMarker(element);
    if (/^\s/.test(raw)) this.owed.space = true;
    this.put(mark(this.apart(element, depth)));
    if (/\s/.test(raw.slice(-1))) this.owed.space = true;
  }

  private apart(element: Element, depth: number): string {
    return new Page(this.notices).add(element.children, depth).text();
  }

  private open(element: Element, name: string): void {
    const { start, type, reversed, style = "" } = element.attribs;
    if (name === "pre") this.inside.pre++;
    else if (name === "ul") this.lists.push({ next: 1, step: 1 });
    else if (name === "li") this.owed.marker = this.nextListMarker(element);
    else if (name === "option" && "selected" in element.attribs) this.owed.marker = `${tickBox(true)} `;
    else if (name === "ol") {
      const first = reversed === undefined ? 1 : childrenOf(element, "li").length;
      const next = /^-?\d+$/.test(start ?? "") ? Number(start) : first;
      this.lists.push({ next, step: reversed === undefined ? 1 : -1, style: listStyle(style) ?? type ?? "1" });
    } else if (isHeading(name)) {
      this.inside.heading++;
      this.owed.marker = `${"#".repeat(Number(name[1]))} `;
    }
  }

  private close(name: string): void {
    if (name === "pre") this.inside.pre--;
    if (isHeading(name)) this.inside.heading--;
    if (name === "ul" || name === "ol") this.lists.pop();
    if (isHeading(name) || name === "li") this.owed.marker = "";
  }

  private addTable(table: Element, depth: number): void {
    this.add(childrenOf(table, "caption"), depth);
    const rows = descendants(table, "tr");
    const grid: string[][] = rows.map(() => []);
    for (const [top, row] of rows.entries()) {
      let left = 0;
      for (const cell of childrenOf(row).filter(({ name }) => name === "td" || name === "th")) {
        while (grid[top]?.[left] !== undefined) left++;
        const text = (markOf("", cell.attribs.style ?? "") ?? String)(this.apart(cell, depth));
        const width = spanOf(cell.attribs.colspan);
        for (const [down, line] of grid.slice(top, top + spanOf(cell.attribs.rowspan)).entries()) {
          for (let across = 0; across < width; across++)
            line[left + across] = down + across === 0 ? text : merged(text);
        }
      }
    }
    this.put(tableOf(grid.map((row) => Array.from(row, (cell) => cell ?? ""))));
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
    if (this.pieces.length > 0) this.pieces.push(lineEnds > 0 ? "\n".repeat(lineEnds) : space ? " " : "");
    this.pieces.push(marker, words);
    this.owed = { lineEnds: 0, marker: "", space: false };
  }

  private separate(name: string): void {
    if (BLOCKS.has(name) && this.inside.heading > 0) this.owed.space = true;
    else if (BLOCKS.has(name)) this.owed.lineEnds = this.lists.length > 0 ? Math.max(1, this.owed.lineEnds) : 2;
    else if (LINES.has(name)) this.owed.lineEnds = Math.max(1, this.owed.lineEnds);
  }

  private nextListMarker({ attribs }: Element): string {
    const list = this.lists.at(-1);
    const indent = "  ".repeat(Math.min(8, Math.max(0, this.lists.length - 1)));
    if (!list?.style) return `${indent}- `;
    const number = /^-?\d+$/.test(attribs.value ?? "") ? Number(attribs.value) : list.next;
    list.next = number + list.step;
    return `${indent}${numeral(number, list.style)}. `;
  }
}

const isHeading = (name: string): boolean => /^h[1-6]$/.test(name);

const spanOf = (value = ""): number => Math.min(MOST_SPANNED, Math.max(1, Number.parseInt(value, 10) || 1));

function markOf(name: string, style: string): ((text: string) => string) | undefined {
  if (/^(s|del|strike)$/.test(name) || style.includes("line-through")) return struck;
  if (name === "sup" || /vertical-align:\s*super/.test(style)) return raised;
  return name === "sub" || /vertical-align:\s*sub/.test(style) ? lowered : undefined;
}

function listStyle(style: string): string | undefined {
  const [, size, kind] = /(lower|upper)-(alpha|latin|roman)/.exec(style) ?? [];
  const letter = kind && (kind === "roman" ? "i" : "a");
  return size === "upper" ? letter?.toUpperCase() : letter;
}

function filledIn({ type = "text", value = "", checked }: Record<string, string>): string {
  if (/^(checkbox|radio)$/i.test(type)) return ` ${tickBox(checked !== undefined)} `;
  return /^(hidden|password|submit|button|reset|image)$/i.test(type) ? "" : ` ${value} `;
}

function holdsData(table: Element): boolean {
  if (table.attribs.role === "presentation" || DomUtils.existsOne(({ name }) => name === "table", table.children)) {
    return false;
  }
  const cells = descendants(table, "td");
  if (descendants(table, "th").length > 0) return true;
  const hasColumns = cells.length > descendants(table, "tr").length;
  return hasColumns && cells.every((cell) => DomUtils.textContent(cell).trim().length < SHORT_CELL);
}
