import { expect, test } from "vitest";
import { pptxOf, relationsOf } from "../../support/made-documents.js";
import { box, noticeOf, read } from "../../support/office.js";

const CHART = "http://schemas.openxmlformats.org/drawingml/2006/chart";

function slideWithChart(plot: string, parts: Record<string, string> = {}): Uint8Array {
  const frame = `<p:graphicFrame><a:graphic><a:graphicData uri="${CHART}"><c:chart xmlns:c="${CHART}" r:id="r0"/></a:graphicData></a:graphic></p:graphicFrame>`;
  return pptxOf([frame], {
    "ppt/slides/_rels/slide1.xml.rels": relationsOf("chart", ["../charts/chart1.xml"]),
    "ppt/charts/chart1.xml": `<c:chartSpace xmlns:c="${CHART}"><c:chart><c:plotArea>${plot}</c:plotArea></c:chart></c:chartSpace>`,
    ...parts,
  });
}

const points = (...values: unknown[]) =>
  values.map((value, at) => `<c:pt idx="${at}"><c:v>${value}</c:v></c:pt>`).join("");

test("a chart keeps its unit and its text boxes and values without a category, and its dates and gaps stay in their rows", async () => {
  const cache = (format: string, points: Record<number, number>) =>
    `<c:numRef><c:numCache><c:formatCode>${format}</c:formatCode><c:ptCount val="${Number(Object.keys(points).at(-1)) + 1}"/>${Object.entries(
      points,
    )
      .map(([at, value]) => `<c:pt idx="${at}"><c:v>${value}</c:v></c:pt>`)
      .join("")}</c:numCache></c:numRef>`;
  const series = `<c:ser><c:cat>${cache("m/d/yy", { 0: 45000, 1: 45001 })}</c:cat><c:val>${cache("0%", { 1: 0.25, 2: 0.5 })}</c:val></c:ser>`;
  const axis = "<c:valAx><c:title><p><t>Of all plots</t></p></c:title></c:valAx>";
  const file = slideWithChart(`<c:barChart>${series}</c:barChart>${axis}`, {
    "ppt/charts/_rels/chart1.xml.rels": relationsOf("chartUserShapes", ["../drawings/drawing1.xml"]),
    "ppt/drawings/drawing1.xml": "<userShapes><p><t>Estimated</t></p></userShapes>",
  });
  expect((await read("a.pptx", file)).text).toContain(
    "[Chart: Of all plots; on the chart: Estimated]\n\n| 2023-03-15 | (none) |\n| --- | --- |\n| 2023-03-16 | 25% |\n| (none) | 50% |",
  );
});

const PERCENT = '<c:numFmt formatCode="0.0%" sourceLinked="0"/>';

test.each([
  ["barChart", `<c:dLbls>${PERCENT}<c:showVal val="1"/></c:dLbls>`, "", "| 0.1 (10.0%) | 0.1 (10.0%) |"],
  ["barChart", "", PERCENT, "| 0.1 (10.0%) | 0.1 (10.0%) |"],
  ["barChart", "", '<c:numFmt formatCode="0.00" sourceLinked="0"/>', "| 0.1 | 0.1 |"],
  ["pieChart", '<c:dLbls><c:showPercent val="1"/></c:dLbls>', "", "| Hens | 0.1 (25%) |\n"],
])("a chart's values keep the unit that it prints (%#)", async (kind, labels, axis, row) => {
  const cache = (type: string, ...values: unknown[]) =>
    `<c:${type}Ref><c:${type}Cache>${points(...values)}</c:${type}Cache></c:${type}Ref>`;
  const series = `<c:ser><c:cat>${cache("str", "Hens", "Bees")}</c:cat><c:val>${cache("num", 0.1, 0.3)}</c:val></c:ser>`;
  const plot = `<c:${kind}>${series}${series}${labels}<c:axId val="7"/></c:${kind}><c:valAx><c:axId val="7"/>${axis}</c:valAx>`;
  expect((await read("a.pptx", slideWithChart(plot))).text).toContain(row);
});

test.each([
  ["General", "| Hens | 4.4 |\n| Bees | (none) |"],
  ["0%", "| Hens | 440% |\n| Bees | (none) |"],
])("a chart that holds its own data reads like one with a workbook: %s", async (format, rows) => {
  const values = `<c:numLit><c:formatCode>${format}</c:formatCode>${points("4.4000000000000004")}</c:numLit>`;
  const series = `<c:ser><c:tx><c:v>Stock</c:v></c:tx><c:cat><c:strLit>${points("Hens", "Bees")}</c:strLit></c:cat><c:val>${values}</c:val></c:ser>`;
  const { text, notices } = await read("a.pptx", slideWithChart(`<c:barChart>${series}</c:barChart>`));
  expect([text, notices]).toEqual([expect.stringContaining(`| Stock |\n| --- | --- |\n${rows}`), undefined]);
});

test.each([
  "<ser><errBars/></ser>",
  "<ser><numRef><f>A1:A4</f></numRef></ser>",
  "<ser><cat><v>May</v></cat></ser><ser><cat><v>June</v></cat></ser>",
])("a chart that one table cannot hold is named: %s", async (series) => {
  const file = pptxOf([box("Eggs")], { "ppt/charts/chart1.xml": `<chart>${series}</chart>` });
  expect((await read("a.pptx", file)).notices).toEqual(noticeOf("not read in full"));
});

test("a chart's own workbook is not named as a loss", async () => {
  const file = pptxOf([box("Eggs")], {
    "ppt/charts/chart1.xml": "<chart/>",
    "ppt/charts/_rels/chart1.xml.rels": relationsOf("package", ["../embeddings/a.xlsx"]),
    "ppt/embeddings/a.xlsx": "x",
  });
  expect((await read("a.pptx", file)).notices).toBeUndefined();
});
