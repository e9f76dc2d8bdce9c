import { DomUtils } from "htmlparser2";
import { childAt, childrenOf, descendants, type Element, type Tree } from "../elements.js";
import { shown } from "./numbers.js";
import { DRAWING, escaped, nodeOf, type Parts, paragraphsOf } from "./parts.js";

const MOST_POINTS = 100_000;
const UNREAD = ["xVal", "yVal", "multiLvlStrRef", "numLit", "strLit", "errBars", "trendline", "datalabelsRange"];

/** The library gives a chart's data as a table. Writes its numbers as they are shown, and its gaps, so that rows stay level. */
export function prepareCharts(parts: Parts): string[] {
  let isPartly = parts.named(/\/charts\/chartEx/).length > 0;
  for (const name of parts.named(/\/charts\/chart(?!Ex)[^/]*\.xml$/)) {
    const tree = parts.tree(name);
    isPartly ||=
      UNREAD.some((kind) => descendants(tree, kind).length > 0) || hasOwnCategories(tree) || lacksValues(tree);
    const is1904 = /^(1|true)$/.test(descendants(tree, "date1904")[0]?.attribs.val ?? "");
    // The library gives a row for each category, and a series may have more values than that.
    const headings = new Set(descendants(tree, "cat").flatMap(cachesOf));
    const rows = Math.max(0, ...descendants(tree, "val").flatMap(cachesOf).map(lengthOf));
    for (const cache of cachesOf(tree)) {
      const format = childAt(cache, "formatCode");
      const points = new Map(
        childrenOf(cache, "pt").map((point) => [
          Number(point.attribs.idx),
          DomUtils.textContent(childrenOf(point, "v")),
        ]),
      );
      const length = Math.min(MOST_POINTS, Math.max(lengthOf(cache), headings.has(cache) ? rows : 0));
      const prefix = cache.name.replace(/\w+$/, "");
      cache.children = Array.from({ length }, (_, index) => {
        const value = points.get(index) || "(none)";
        const isNumber = cache.name.endsWith("numCache") && Number.isFinite(Number(value));
        const text = isNumber ? shown(Number(value), format && DomUtils.textContent(format), is1904) : value;
        return nodeOf(`<${prefix}pt idx="${index}"><${prefix}v>${escaped(text)}</${prefix}v></${prefix}pt>`);
      });
    }
    // The library leaves out the title of the values' axis, which often gives their unit.
    const [chart] = descendants(tree, "chart");
    const titles = [chart, ...descendants(tree, "valAx")].flatMap((each) => childrenOf(each, "title"));
    const words = titles.map((title) => paragraphsOf(title).join(" ") || DomUtils.textContent(descendants(title, "v")));
    // It also leaves out the text boxes on a chart, which are a part of their own.
    const boxes = [...parts.related(name).values()].filter((part) => part.includes("/drawings/"));
    words.push(...boxes.flatMap((part) => paragraphsOf(parts.tree(part))).map((text) => `[On the chart: ${text}]`));
    const rich = `<c:tx><c:rich><a:p><a:r><a:t>${escaped(words.filter(Boolean).join("; "))}</a:t></a:r></a:p></c:rich></c:tx>`;
    titles.forEach(DomUtils.removeElement);
    chart?.children.unshift(nodeOf(`<c:title xmlns:c="${DRAWING}/chart" xmlns:a="${DRAWING}/main">${rich}</c:title>`));
    parts.write(name, tree);
  }
  return isPartly ? ["The data of some of its charts, such as scatter charts, is not read in full."] : [];
}

const cachesOf = (tree: Tree | Element): Element[] => [
  ...descendants(tree, "numCache"),
  ...descendants(tree, "strCache"),
];
const lengthOf = (cache: Element): number =>
  Math.max(childrenOf(cache, "pt").length, Number(childAt(cache, "ptCount")?.attribs.val) || 0);

/** Some programs save only where a chart's data stands in its workbook. */
const lacksValues = (chart: Tree): boolean =>
  [...descendants(chart, "numRef"), ...descendants(chart, "strRef")].some(
    (each) => descendants(each, "pt").length === 0,
  );

/** One table has one set of row headings, so a series with others would stand beside the wrong ones. */
function hasOwnCategories(chart: Tree): boolean {
  const sets = descendants(chart, "cat").map((each) => descendants(each, "v").map(DomUtils.textContent).join("\n"));
  return new Set(sets).size > 1;
}
