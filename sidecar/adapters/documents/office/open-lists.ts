import { attribute, childAt, childrenOf, descendants, type Element, localName } from "../elements.js";
import { isTick } from "../marks.js";
import { ODD_NUMERALS } from "../reading.js";
import { shownIn } from "../symbols.js";

/** The notices for the lists of an ODT file whose labels the library gets wrong. `designs` are the list styles. */
export function noticesOfLists(body: Element, designs: Element[]): string[] {
  const named = new Map(designs.map((design) => [attribute(design, "name"), design]));
  return descendants(body, "list").flatMap((list) => {
    const design = named.get(attribute(list, "style-name"));
    const levels = childrenOf(design);
    const formats = levels.flatMap((level) => attribute(level, "num-format") || []);
    if (formats.some((format) => !/^[1aAiI]$/.test(format))) return [ODD_NUMERALS];
    const isWrong =
      descendants(list, "list-item").some((item) => isMiscounted(item, formats.length > 0)) ||
      descendants(list, "list-header").some((header) => childAt(header, "list")) ||
      levels.some(hasTick);
    return isWrong ? ["The numbers, ticks or levels of the items of some of its lists may be wrong."] : [];
  });
}

/** The library counts an item that only holds a deeper list, and numbers a heading in a list twice. */
const isMiscounted = (item: Element, isNumbered: boolean): boolean =>
  childrenOf(item)
    .slice(0, 1)
    .some((first) => localName(first) === "list" || (isNumbered && localName(first) === "h"));

const hasTick = (level: Element): boolean =>
  isTick(
    shownIn(attribute(childrenOf(level, "text-properties")[0], "font-name"), attribute(level, "bullet-char") ?? ""),
  );
