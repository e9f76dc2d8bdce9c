import { isUtf8 } from "node:buffer";
import { Parser } from "htmlparser2";
import { decodeText } from "../../../base/decode.js";

/** Deleted words are left out, as in a Word file with its changes accepted. */
const UNSEEN = new Set(["title", "script", "style", "template", "noscript", "iframe", "rp", "del"]);
const BLOCKS = new Set(
  `p div section article aside header footer main nav blockquote pre hr table caption figure figcaption address
  ul ol dl form fieldset details summary center h1 h2 h3 h4 h5 h6`.split(/\s+/),
);
const LINES = new Set(["li", "tr", "dt", "dd", "option"]);
/** The parser's work on each tag grows with the number of tags left open. */
const MOST_OPEN_TAGS = 10_000;
/** A longer cell is taken for page layout, and keeps its paragraphs. */
const SHORT_CELL = 200;

export function readHtml(bytes: Buffer): string {
  return textOfHtml(decodeDeclared(bytes) ?? decodeText(bytes));
}

/**
 * The words a reader would see, with headings, lists and table rows marked as in Markdown. Nothing is escaped and
 * no emphasis is marked, so that a quotation from the page is also a quotation from the text.
 */
export function textOfHtml(html: string): string {
  const page = new Page();
  const parser = new Parser(
    {
      onopentag: (name, attributes) => page.open(name, attributes),
      onclosetag: (name) => page.close(name),
      ontext: (text) => page.write(text),
    },
    { recognizeSelfClosing: true, recognizeCDATA: true },
  );
  parser.end(html);
  return page.text();
}

/** A page that was saved again often keeps a stale declaration, so one counts only where Unicode is ruled out. */
function decodeDeclared(bytes: Buffer): string | undefined {
  const label = /(?:charset|encoding)\s*=\s*["']?([\w-]+)/i.exec(bytes.toString("latin1", 0, 2048))?.[1];
  if (!label || /^(utf|unicode|ansi|windows-1252|iso-8859-1$|latin1|us-ascii)/i.test(label) || isUtf8(bytes)) return;
  return new TextDecoder(label).decode(bytes).replace(/\r\n?/g, "\n");
}

class Page {
  private readonly pieces: string[] = [];
  /** The last number of each open list; undefined for a list of bullets. */
  private readonly lists: (number | undefined)[] = [];
  private readonly depth = { all: 0, unseen: 0, verbatim: 0, heading: 0, cell: 0 };
  private owed = { lineEnds: 0, marker: "", space: false };
  private cells = 0;
  private cellLength = 0;

  open(name: string, attributes: Record<string, string>): void {
    if (++this.depth.all > MOST_OPEN_TAGS) throw new Error(`more than ${MOST_OPEN_TAGS} of its tags are left open`);
    this.separate(name);
    this.count(name, 1);
    if (name === "ul") this.lists.push(undefined);
    else if (name === "ol") this.lists.push((Number(attributes.start) || 1) - 1);
    else if (name === "li") this.owed.marker = this.nextListMarker();
    else if (name === "tr") this.cells = 0;
    else if (isCell(name) && this.cells++ > 0) this.write(" | ");
    else if (name === "sup" && this.depth.unseen === 0) this.owed.marker ||= "^";
    else if (name === "img" && attributes.alt?.trim()) this.write(` [Picture: ${attributes.alt}] `);
    else if (name === "br" && this.depth.heading > 0) this.owed.space = true;
    else if (name === "br") this.owed.lineEnds = Math.min(2, this.owed.lineEnds + 1);
    else if (isHeading(name)) this.owed.marker = `${"#".repeat(Number(name[1]))} `;
  }

  close(name: string): void {
    this.depth.all--;
    this.count(name, -1);
    if (name === "ul" || name === "ol") this.lists.pop();
    if (isHeading(name) || name === "li" || (name === "sup" && this.owed.marker === "^")) this.owed.marker = "";
    this.separate(name);
  }

  write(raw: string): void {
    if (this.depth.unseen > 0) return;
    const verbatim = this.depth.verbatim > 0;
    const words = verbatim ? raw : raw.replace(/\s+/g, " ").replaceAll("\u00ad", "").trim();
    if (!verbatim && /^\s/.test(raw)) this.owed.space = true;
    if (words === "") return;
    const { lineEnds, marker, space } = this.owed;
    if (this.pieces.length > 0) this.pieces.push(lineEnds > 0 ? "\n".repeat(lineEnds) : space ? " " : "");
    this.pieces.push(marker, words);
    this.cellLength += words.length;
    this.owed = { lineEnds: 0, marker: "", space: !verbatim && /\s/.test(raw.slice(-1)) };
  }

  text(): string {
    return this.pieces.length === 0 ? "" : `${this.pieces.join("").trimEnd()}\n`;
  }

  private count(name: string, step: number): void {
    if (UNSEEN.has(name)) this.depth.unseen += step;
    if (name === "pre") this.depth.verbatim += step;
    if (isHeading(name)) this.depth.heading += step;
    if (isCell(name)) {
      this.depth.cell += step;
      this.cellLength = 0;
    }
  }

  /** Word wraps each cell's text in a paragraph, and a row must still read as one line. */
  private separate(name: string): void {
    const staysOnLine = this.depth.heading > 0 || (this.depth.cell > 0 && name === "p" && this.cellLength < SHORT_CELL);
    if (BLOCKS.has(name) && staysOnLine) this.owed.space = true;
    else if (BLOCKS.has(name)) this.owed.lineEnds = this.lists.length > 0 ? Math.max(1, this.owed.lineEnds) : 2;
    else if (LINES.has(name)) this.owed.lineEnds = Math.max(1, this.owed.lineEnds);
  }

  private nextListMarker(): string {
    const last = this.lists.at(-1);
    if (last !== undefined) this.lists[this.lists.length - 1] = last + 1;
    const indent = "  ".repeat(Math.min(8, Math.max(0, this.lists.length - 1)));
    return `${indent}${last === undefined ? "-" : `${last + 1}.`} `;
  }
}

function isHeading(name: string): boolean {
  return /^h[1-6]$/.test(name);
}

function isCell(name: string): boolean {
  return name === "td" || name === "th";
}
