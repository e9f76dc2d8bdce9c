import { attribute, childAt, descendants, type Element, type Tree } from "../elements.js";

export const valueAt = (element: Element | undefined, ...path: string[]): string | undefined =>
  attribute(childAt(element, ...path), "val");

export const isOn = (flag: Element | undefined): boolean => !!flag && !/^(0|false|off)$/.test(valueAt(flag) ?? "");

export class WordStyles {
  private readonly byId: Map<string | undefined, Element>;

  constructor(styles: Tree) {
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
    const ids = [valueAt(run, "rPr", "rStyle"), valueAt(run.parent as Element, "pPr", "pStyle")];
    return [run, ...ids.flatMap((id) => this.lineOf(id))].map((each) => childAt(each, "rPr", name)).find(Boolean);
  }
}
