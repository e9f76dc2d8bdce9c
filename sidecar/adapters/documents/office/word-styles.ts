import { attribute, childAt, descendants, type Element, isElement, localName, type Tree } from "../elements.js";

export const valueAt = (element: Element | undefined, ...path: string[]): string | undefined =>
  attribute(childAt(element, ...path), "val");

export const isOn = (flag: Element | undefined): boolean => !!flag && !/^(0|false|off)$/.test(valueAt(flag) ?? "");

/** A run may stand in a link, a field or a tracked change. */
function paragraphAround({ parent }: Element): Element | undefined {
  return parent && isElement(parent) ? (localName(parent) === "p" ? parent : paragraphAround(parent)) : undefined;
}

export class WordStyles {
  private readonly byId: Map<string | undefined, Element>;

  /** The style of a paragraph that names none. */
  private readonly usual: string | undefined;

  constructor(styles: Tree) {
    const isUsual = (each: Element): boolean =>
      attribute(each, "type") === "paragraph" && /^(1|true)$/.test(attribute(each, "default") ?? "");
    this.usual = attribute(descendants(styles, "style").find(isUsual), "styleId");
    this.byId = new Map(descendants(styles, "style").map((each) => [attribute(each, "styleId") ?? "", each]));
  }

  /** A style, then those that it is based on. */
  lineOf(id: string | undefined): Element[] {
    const line: Element[] = [];
    for (
      let style = this.byId.get(id);
      style && !line.includes(style);
      style = this.byId.get(valueAt(style, "basedOn"))
    )
      line.push(style);
    return line;
  }

  /** A property of a run: its own, its style's, or else its paragraph's style's. */
  property(run: Element, name: string): Element | undefined {
    const ids = [valueAt(run, "rPr", "rStyle"), valueAt(paragraphAround(run), "pPr", "pStyle") ?? this.usual];
    return [run, ...ids.flatMap((id) => this.lineOf(id))].map((each) => childAt(each, "rPr", name)).find(Boolean);
  }
}
