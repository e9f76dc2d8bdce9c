import { DomUtils } from "htmlparser2";
import { attribute, childAt, childrenOf, descendants, type Element, type Tree } from "../elements.js";
import { nodeOf, WORD_NAMESPACE } from "./parts.js";

const valueAt = (element: Element | undefined, ...path: string[]): string | undefined =>
  attribute(childAt(element, ...path), "val");

/** Follows a document's lists. Give it each paragraph in turn. */
export class WordLists {
  private readonly lists: Map<string | undefined, Element>;
  private readonly designs: Map<string | undefined, Element>;
  /** By design, the list that was last begun or restarted. */
  private readonly running = new Map<string | undefined, string>();

  constructor(
    numbering: Tree,
    private readonly styles: Map<string | undefined, Element>,
  ) {
    const byId = (name: string) =>
      new Map(descendants(numbering, name).map((each) => [attribute(each, `${name}Id`), each]));
    this.lists = byId("num");
    this.designs = byId("abstractNum");
  }

  /**
   * Word counts on through all lists of one design, and the library counts each apart. So a paragraph is moved to the
   * list that is running. Gives its bullet if that is a tick box.
   */
  follow(paragraph: Element): string | undefined {
    const properties = childAt(paragraph, "pPr");
    const style = this.styles.get(valueAt(properties, "pStyle"));
    const setting = (key: string) => valueAt(properties, "numPr", key) ?? valueAt(style, "pPr", "numPr", key);
    const id = setting("numId");
    const list = this.lists.get(id);
    if (!properties || !id || !list) return undefined;
    const level = setting("ilvl") ?? "0";
    const design = valueAt(list, "abstractNumId");
    const running = childAt(list, "lvlOverride") ? id : (this.running.get(design) ?? id);
    this.running.set(design, running);
    if (running !== id) {
      for (const own of childrenOf(properties, "numPr")) DomUtils.removeElement(own);
      const moved = `<w:numPr ${WORD_NAMESPACE}><w:ilvl w:val="${Number(level)}"/><w:numId w:val="${Number(running)}"/></w:numPr>`;
      DomUtils.appendChild(properties, nodeOf(moved));
    }
    const shape = childrenOf(this.designs.get(design), "lvl").find((each) => attribute(each, "ilvl") === level);
    return valueAt(shape, "lvlText")?.match(/^[☐☑☒✓✔✗✘]$/)?.[0];
  }
}
