import { posix } from "node:path";
import render from "dom-serializer";
import { decodeBuffer } from "encoding-sniffer";
import { DomUtils, parseDocument } from "htmlparser2";
import { descendants, type Element, isElement, localName, type Node, type Tree } from "../elements.js";

export const WORD_NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';
export const DRAWING = "http://schemas.openxmlformats.org/drawingml/2006";

const XML = { xmlMode: true, encodeEntities: "utf8" } as const;
const WORD_BREAK = /^(p?tab|[bc]r|textpath|drawing|pict|object|\w+noteReference)$/;

/** What is known of a file once its parts are rewritten. */
export interface Prepared {
  notices: string[];
  /** The paragraphs or cells that it shows, by slide or sheet, to check that the library drops none. */
  passages: string[][];
  noun?: "slide" | "sheet";
  /** A heading that the library leaves out. */
  title?: string;
}

/** The XML parts of an Office file, to read and to rewrite. */
export class Parts {
  constructor(private readonly contents: Map<string, Buffer>) {}

  named(pattern: RegExp): string[] {
    return [...this.contents.keys()].filter((name) => pattern.test(name));
  }

  /** The parts of one kind, such as `header`, whether they have the usual name or only declare their type. */
  ofKind(kind: string, usual: RegExp): string[] {
    const declared = descendants(this.tree("[Content_Types].xml"), "Override")
      .filter(({ attribs }) => attribs.ContentType?.endsWith(`.${kind}+xml`))
      .map(({ attribs }) => attribs.PartName?.slice(1) ?? "");
    return [...this.contents.keys()].filter((name) => usual.test(name) || declared.includes(name)).sort();
  }

  text(name: string): string {
    const content = this.contents.get(name);
    return content ? decodeBuffer(content, { defaultEncoding: "utf-8" }).replace(/^<\?xml[^>]*>/, "") : "";
  }

  tree(name: string): Tree {
    return parseDocument(this.text(name), XML);
  }

  write(name: string, content: string | Tree): void {
    this.contents.set(name, Buffer.from(typeof content === "string" ? content : render(content, XML)));
  }

  /** The parts that this one refers to, by the ids that it uses for them. */
  related(name: string): Map<string | undefined, string> {
    const folder = posix.dirname(name);
    const links = descendants(this.tree(`${folder}/_rels/${posix.basename(name)}.rels`), "Relationship");
    return new Map(links.map(({ attribs }) => [attribs.Id, posix.resolve("/", folder, attribs.Target ?? "").slice(1)]));
  }

  /** The paragraphs of the charts and diagrams that this part shows. */
  drawnIn(name: string): string[] {
    const drawn = [...this.related(name).values()].filter((part) => /\/(charts\/chart|diagrams\/data)\d*\./.test(part));
    return drawn.flatMap((part) => paragraphsOf(this.tree(part)));
  }

  all(): Record<string, Buffer> {
    return Object.fromEntries(this.contents);
  }
}

export const textsOf = (root: Tree | Element | undefined): string[] =>
  root ? descendants(root, "t").map(DomUtils.textContent) : [];

/** The paragraphs of a part of a DOCX or PPTX. */
export function paragraphsOf(root: Tree | Element): string[] {
  const spaced = (node: Node): string => {
    if (!isElement(node)) return "";
    const name = localName(node);
    if (name === "t" && !node.children.some(isElement)) return DomUtils.textContent(node);
    const gap = name === "p" ? "\n" : WORD_BREAK.test(name) ? " " : "";
    const watermark = name === "textpath" ? (node.attribs.string ?? "") : "";
    return gap + node.children.map(spaced).join("") + watermark + gap;
  };
  return root.children.map(spaced).join("").split("\n").filter(Boolean);
}

export const escaped = (text: string): string => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);

export const nodeOf = (xml: string): Node => parseDocument(xml, XML).children[0] as Node;
