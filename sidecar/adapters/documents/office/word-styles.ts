import { ancestor, attribute, childAt, descendants, type Element, type Tree } from "../elements.js";

export const valueAt = (element: Element | undefined, ...path: string[]): string | undefined =>
  attribute(childAt(element, ...path), "val");

export const isOn = (flag: Element | undefined): boolean => !!flag && !/^(0|false|off)$/.test(valueAt(flag) ?? "");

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
    const ids = [valueAt(run, "rPr", "rStyle"), valueAt(ancestor(run, "p"), "pPr", "pStyle") ?? this.usual];
    return [run, ...ids.flatMap((id) => this.lineOf(id))].map((each) => childAt(each, "rPr", name)).find(Boolean);
  }
}
