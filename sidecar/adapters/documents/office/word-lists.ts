import { attribute, childAt, childrenOf, descendants, type Element, type Tree } from "../elements.js";
import { isTick, numeral } from "../marks.js";
import { ODD_NUMERALS } from "../reading.js";
import { shownIn } from "../symbols.js";
import { listItem } from "./document.js";
import { Nesting } from "./nesting.js";
import { isOn, valueAt, type WordStyles } from "./word-styles.js";

const ENDINGS: Record<string, string> = { one: "st", two: "nd", few: "rd", other: "th" };
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** After z, Word goes on with aa, bb and cc. */
const letters = (count: number, style: string): string =>
  numeral(((count - 1) % 26) + 1, style).repeat(Math.min(30, Math.max(1, Math.ceil(count / 26))));
const NUMERALS: Record<string, (count: number) => string> = {
  decimal: String,
  decimalZero: (count) => String(count).padStart(2, "0"),
  lowerLetter: (count) => letters(count, "a"),
  upperLetter: (count) => letters(count, "A"),
  lowerRoman: (count) => numeral(count, "i"),
  upperRoman: (count) => numeral(count, "I"),
  ordinal: (count) => count + (ENDINGS[ORDINALS.select(count)] ?? ""),
  none: () => "",
  bullet: () => "",
};
const LEVELS = [0, 1, 2, 3, 4, 5, 6, 7, 8];

/** Counts a document's lists as Word does. The library miscounts lists that share a design or take their level from a style. */
export class WordLists {
  private readonly lists: Map<string | undefined, Element>;
  private readonly designs: Map<string | undefined, Element>;
  /** All lists of one design count on from each other. By level. */
  private readonly counts = new Map<Element, (number | undefined)[]>();
  private readonly restarted = new Set<Element>();
  readonly nesting = new Nesting();

  constructor(
    numbering: Tree,
    private readonly styles: WordStyles,
    private readonly notices: Set<string>,
  ) {
    const byId = (name: string) =>
      new Map(descendants(numbering, name).map((each) => [attribute(each, `${name}Id`), each]));
    this.lists = byId("num");
    this.designs = byId("abstractNum");
  }

  /** Give it each paragraph in turn. Gives the number or bullet to put before it, if it has one. */
  labelOf(paragraph: Element): string | undefined {
    const styles = this.styles.lineOf(valueAt(paragraph, "pPr", "pStyle"));
    const setting = (key: string) =>
      [paragraph, ...styles].map((each) => valueAt(each, "pPr", "numPr", key)).find(Boolean);
    const list = this.lists.get(setting("numId"));
    const design = this.designOf(list);
    if (!design) {
      if (descendants(paragraph, "t").length > 0) this.nesting.close(indentOf([paragraph, ...styles]));
      // The levels of a table of contents.
      const level = Number(/^toc ([2-9])$/i.exec(valueAt(styles[0], "name") ?? "")?.[1]);
      return level ? "  ".repeat(level - 1) : undefined;
    }

    const at = (parent: Element | undefined, name: string, level: number) =>
      childrenOf(parent, name).find((each) => Number(attribute(each, "ilvl")) === level);
    const shapeAt = (level: number) => childAt(at(list, "lvlOverride", level), "lvl") ?? at(design, "lvl", level);
    const startAt = (level: number) => Number(valueAt(shapeAt(level), "start") ?? 0);
    const linked = styles
      .map((style) => LEVELS.find((level) => valueAt(shapeAt(level), "pStyle") === attribute(style, "styleId")))
      .find((level) => level !== undefined);
    const level = Number(valueAt(paragraph, "pPr", "numPr", "ilvl") ?? linked ?? setting("ilvl") ?? 0);
    const shape = shapeAt(level);
    if (!shape || !LEVELS.includes(level)) return undefined;

    const counts = this.counts.get(design) ?? [];
    this.counts.set(design, counts);
    for (const each of LEVELS.slice(0, level + 1)) {
      const restart = childAt(at(list, "lvlOverride", each), "startOverride");
      const count = counts[each];
      if (restart && !this.restarted.has(restart)) counts[each] = Number(attribute(restart, "val"));
      else if (count === undefined) counts[each] = Number(valueAt(restart) ?? startAt(each));
      else if (each === level) counts[each] = count + 1;
      if (restart) this.restarted.add(restart);
    }
    for (const each of LEVELS.slice(level + 1)) {
      if (level < Number(valueAt(shapeAt(each), "lvlRestart") ?? each)) counts[each] = undefined;
    }

    const pattern = shownIn(attribute(childAt(shape, "rPr", "rFonts"), "ascii"), valueAt(shape, "lvlText") ?? "");
    const isBullet = formatOf(shape) === "bullet";
    // A level's indent gives way to that of a style which names the list.
    const indent = indentOf(
      childAt(paragraph, "pPr", "numPr", "numId")
        ? [paragraph, shape, ...styles]
        : [paragraph, ...styles.slice(0, styles.findIndex((each) => childAt(each, "pPr", "numPr")) + 1), shape],
    );
    const depth = this.nesting.depthOf({ list: design, level, indent, isBullet });
    // A blank bullet makes a paragraph go on from the item before it.
    if (isBullet && pattern.trim() === "" && !childAt(shape, "lvlPicBulletId")) return listItem(depth, " ");
    if (isBullet) return listItem(depth, isTick(pattern) ? `- ${pattern}` : "-");
    const label = pattern.replace(/%([1-9])/g, (_, digit: string) => {
      const own = formatOf(shapeAt(Number(digit) - 1));
      const write = NUMERALS[isOn(childAt(shape, "isLgl")) && own !== "decimalZero" ? "decimal" : own];
      if (!write) this.notices.add(ODD_NUMERALS);
      return (write ?? String)(counts[Number(digit) - 1] ?? startAt(Number(digit) - 1));
    });
    return label.trim() === "" ? undefined : listItem(depth, label.trim());
  }

  /** A design may only point to a list style, which has the levels. */
  private designOf(list: Element | undefined): Element | undefined {
    const design = this.designs.get(valueAt(list, "abstractNumId"));
    const link = valueAt(design, "numStyleLink");
    return link ? [...this.designs.values()].find((each) => valueAt(each, "styleLink") === link) : design;
  }
}

/** The indent that the first of these paragraphs, levels or styles sets. */
function indentOf(sources: Element[]): number {
  const indents = sources.map((each) => childAt(each, "pPr", "ind"));
  return Number(indents.map((each) => attribute(each, "left") ?? attribute(each, "start")).find(Boolean) ?? 0);
}

const formatOf = (shape: Element | undefined): string =>
  attribute(shape && descendants(shape, "numFmt")[0], "val") ?? "decimal";
