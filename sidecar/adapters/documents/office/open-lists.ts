import { DomUtils } from "htmlparser2";
import {
  attribute,
  childAt,
  childrenOf,
  descendants,
  type Element,
  localName,
  type Node,
  setChildren,
} from "../elements.js";
import { isTick, numeral } from "../marks.js";
import { ODD_NUMERALS } from "../reading.js";
import { shownIn } from "../symbols.js";
import { listItem } from "./document.js";
import { escaped, nodeOf } from "./parts.js";

const DEEPEST = 9;

/** How far a list, and those that it goes on from, has counted on each level. */
type Counts = (number | undefined)[];

/** Writes an ODT file's lists as labelled paragraphs. The library miscounts a list that goes on after a table or a remark. */
export class OpenLists {
  private readonly designs: Map<string | undefined, Element>;
  private readonly countsById = new Map<string | undefined, Counts>();
  private readonly countsByDesign = new Map<Element | undefined, Counts>();

  /** `designNameOf` gives the list style of a paragraph style. */
  constructor(
    designs: Element[],
    private readonly designNameOf: (style: string | undefined) => string | undefined,
    private readonly notices: Set<string>,
  ) {
    this.designs = new Map(designs.map((design) => [attribute(design, "name"), design]));
  }

  flatten(parent: Element): void {
    const children = childrenOf(parent).flatMap((child) => {
      if (localName(child) === "list") return this.paragraphsOf(child);
      this.flatten(child);
      return child;
    });
    if (childAt(parent, "list")) setChildren(parent, children);
  }

  private paragraphsOf(list: Element): Node[] {
    const name = attribute(list, "style-name") ?? this.designNameOf(attribute(descendants(list, "p")[0], "style-name"));
    const design = this.designs.get(name);
    const goesOnFrom = attribute(list, "continue-list");
    const earlier = goesOnFrom
      ? this.countsById.get(goesOnFrom)
      : attribute(list, "continue-numbering") === "true" && this.countsByDesign.get(design);
    const counts = earlier || [];
    this.countsById.set(attribute(list, "id"), counts);
    this.countsByDesign.set(design, counts);
    return this.itemsOf(list, design, counts, 0);
  }

  private itemsOf(list: Element, inherited: Element | undefined, counts: Counts, level: number): Node[] {
    const design = this.designs.get(attribute(list, "style-name")) ?? inherited;
    return childrenOf(list).flatMap((item) =>
      childrenOf(item)
        .filter((part) => !/^(number|soft-page-break)$/.test(localName(part)))
        .flatMap((part, at) => {
          if (localName(part) === "list") return this.itemsOf(part, design, counts, Math.min(DEEPEST, level + 1));
          const own = this.designs.get(attribute(item, "style-override")) ?? design;
          const label = at === 0 && localName(item) === "list-item" ? this.labelOf(item, own, counts, level) : "";
          this.flatten(part);
          // A heading in a list takes no number from the outline.
          if (localName(part) === "h") part.attribs["text:is-list-header"] = "true";
          if (/^[ph]$/.test(localName(part)) && (/[^-]/.test(label) || /\S/.test(DomUtils.textContent(part))))
            DomUtils.prependChild(
              part,
              nodeOf(`<text:span>${escaped(listItem(label ? level : level + 1, label))}</text:span>`),
            );
          return part;
        }),
    );
  }

  private labelOf(item: Element, design: Element | undefined, counts: Counts, level: number): string {
    const shapeAt = (each: number) =>
      childrenOf(design).find((shape) => Number(attribute(shape, "level")) === each + 1);
    const startAt = (each: number): number => Number(attribute(shapeAt(each), "start-value") ?? 1);
    const counted = attribute(design, "consecutive-numbering") === "true" ? 0 : level;
    for (let above = 0; above < counted; above++) counts[above] ??= startAt(above);
    counts[counted] = Number(attribute(item, "start-value") ?? (counts[counted] ?? startAt(counted) - 1) + 1);
    counts.length = counted + 1;

    const shape = shapeAt(level);
    if (!shape || localName(shape) !== "list-level-style-number") {
      const sign = shownIn(
        attribute(childAt(shape, "text-properties"), "font-name"),
        attribute(shape, "bullet-char") ?? "",
      );
      return isTick(sign) ? `- ${sign}` : "-";
    }
    const shown = Math.min(counts.length, Number(attribute(shape, "display-levels")) || 1);
    const numbers = counts.slice(-shown).map((count = 1, at) => {
      const format = attribute(shapeAt(level + 1 - shown + at), "num-format");
      if (format && !/^[1aAiI]$/.test(format)) this.notices.add(ODD_NUMERALS);
      return format ? numeral(count, format) : "";
    });
    return `${attribute(shape, "num-prefix") ?? ""}${numbers.filter(Boolean).join(".")}${attribute(shape, "num-suffix") ?? ""}`.trim();
  }
}
