import { DomUtils } from "htmlparser2";
import { childAt, childrenOf, descendants, type Element, setChildren, type Tree } from "../elements.js";
import { numberFormat, type ShowNumber } from "./numbers.js";
import { DRAWING, escaped, nodeOf, type Parts, paragraphsOf } from "./parts.js";

const MOST_POINTS = 100_000;
const PIES = ["pieChart", "pie3DChart", "ofPieChart"];
const UNREAD = ["xVal", "yVal", "multiLvlStrRef", "errBars", "trendline", "datalabelsRange"];

/** The library gives a chart's data as a table. Writes its numbers as they are shown, and its gaps, so that rows stay level. */
export function prepareCharts(parts: Parts): string[] {
  let isPartly = parts.named(/\/charts\/chartEx/).length > 0;
  for (const name of parts.named(/\/charts\/chart(?!Ex)[^/]*\.xml$/)) {
    const tree = parts.tree(name);
    cacheLiterals(tree);
    isPartly ||=
      UNREAD.some((kind) => descendants(tree, kind).length > 0) || hasOwnCategories(tree) || lacksValues(tree);
    // A pie draws only its first series.
    for (const pie of PIES.flatMap((kind) => descendants(tree, kind)))
      childrenOf(pie, "ser").slice(1).forEach(DomUtils.removeElement);
    const is1904 = /^(1|true)$/.test(descendants(tree, "date1904")[0]?.attribs.val ?? "");
    // The library gives a row for each category, and a series may have more values than that.
    const columns = new Set(["cat", "val"].flatMap((kind) => descendants(tree, kind)).flatMap(cachesOf));
    const rows = Math.max(0, ...[...columns].map(lengthOf));
    for (const cache of cachesOf(tree)) {
      const show = numberFormat(DomUtils.textContent(childrenOf(cache, "formatCode")), is1904);
      const points = new Map(
        childrenOf(cache, "pt").map((point) => [
          Number(point.attribs.idx),
          DomUtils.textContent(childrenOf(point, "v")),
        ]),
      );
      const length = Math.min(MOST_POINTS, Math.max(lengthOf(cache), columns.has(cache) ? rows : 0));
      const label = labelOf(cache, [...points.values()].map(Number));
      const prefix = cache.name.replace(/\w+$/, "");
      cache.children = Array.from({ length }, (_, index) => {
        const value = points.get(index) || "(none)";
        const isNumber = cache.name.endsWith("numCache") && Number.isFinite(Number(value));
        const own = isNumber ? show(Number(value)) : value;
        const labelled = isNumber ? label?.(Number(value)) : undefined;
        const text = labelled && unitOf(labelled) && unitOf(labelled) !== unitOf(own) ? `${own} (${labelled})` : own;
        return nodeOf(`<${prefix}pt idx="${index}"><${prefix}v>${escaped(text)}</${prefix}v></${prefix}pt>`);
      });
    }
    // The library leaves out the title of the values' axis, which often gives their unit.
    const [chart] = descendants(tree, "chart");
    const titles = [chart, ...descendants(tree, "valAx")].flatMap((each) => childrenOf(each, "title"));
    const words = titles.map((title) => paragraphsOf(title).join(" ") || DomUtils.textContent(descendants(title, "v")));
    // It also leaves out the text boxes on a chart, which are a part of their own.
    const boxes = [...parts.related(name).values()].filter((part) => part.includes("/drawings/"));
    words.push(...boxes.flatMap((part) => paragraphsOf(parts.tree(part))).map((text) => `on the chart: ${text}`));
    const heading = words.filter(Boolean).join("; ");
    const rich = `<c:tx><c:rich><a:p><a:r><a:t>${escaped(heading ? `[Chart: ${heading}]` : "[Chart]")}</a:t></a:r></a:p></c:rich></c:tx>`;
    titles.forEach(DomUtils.removeElement);
    chart?.children.unshift(nodeOf(`<c:title xmlns:c="${DRAWING}/chart" xmlns:a="${DRAWING}/main">${rich}</c:title>`));
    parts.write(name, tree);
  }
  return isPartly ? ["The data of some of its charts, such as scatter charts, is not read in full."] : [];
}

/** A chart without a workbook holds its data itself. This puts that data where a workbook's copy would stand. */
function cacheLiterals(tree: Tree): void {
  for (const literal of [...descendants(tree, "numLit"), ...descendants(tree, "strLit")]) {
    const reference = nodeOf(`<${literal.name.replace(/Lit$/, "Ref")}/>`) as Element;
    literal.name = literal.name.replace(/Lit$/, "Cache");
    DomUtils.replaceElement(literal, reference);
    setChildren(reference, [literal]);
  }
}

const unitOf = (text: string): string => text.replace(/[\d\s.,()-]/g, "");

/** How a chart prints a series' values, in its labels or on its axis. That may be their only unit, or a share of a pie. */
function labelOf(cache: Element, values: number[]): ShowNumber | undefined {
  const series = cache.parent?.parent?.parent as Element | undefined;
  if (!series || childAt(series, "val", "numRef", "numCache") !== cache) return undefined;
  const plot = series.parent as Element;
  const labels = childAt(series, "dLbls") ?? childAt(plot, "dLbls");
  const isSet = (name: string): boolean =>
    !!labels && descendants(labels, name).some(({ attribs }) => /^(1|true)$/.test(attribs.val ?? "1"));
  if (/pie|doughnut/i.test(plot.name) && isSet("showPercent")) {
    const total = values.reduce((sum, value) => sum + (Math.abs(value) || 0), 0);
    return total > 0 ? (value) => `${Math.round((Math.abs(value) / total) * 100)}%` : undefined;
  }
  const ids = childrenOf(plot, "axId").map(({ attribs }) => attribs.val);
  const axis = childrenOf(plot.parent as Element, "valAx").find((each) =>
    ids.includes(childAt(each, "axId")?.attribs.val),
  );
  // The axis of a chart that fills each bar to 100% does not measure its values.
  const isShare = childAt(plot, "grouping")?.attribs.val === "percentStacked";
  const format = [isSet("showVal") ? labels : undefined, isShare ? undefined : axis]
    .map((each) => childAt(each, "numFmt")?.attribs)
    .find((each) => /^(0|false)$/.test(each?.sourceLinked ?? ""));
  return format && numberFormat(format.formatCode, false);
}

const cachesOf = (tree: Tree | Element): Element[] => [
  ...descendants(tree, "numCache"),
  ...descendants(tree, "strCache"),
];
const lengthOf = (cache: Element): number =>
  childrenOf(cache, "pt").reduce((length, { attribs }) => Math.max(length, Number(attribs.idx) + 1 || 0), 0);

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
