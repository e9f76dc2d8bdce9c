import { expect, test } from "vitest";
import { readDocumentBytes } from "../../../sidecar/adapters/documents/read.js";
import { pptxOf, relationsOf } from "../../support/made-documents.js";
import { box, edited, noticeOf, read } from "../../support/office.js";

test("slides come in their order, each under its number", async () => {
  const shape = (runs: string, placeholder = "") =>
    `<p:sp><p:nvSpPr><p:nvPr>${placeholder}</p:nvPr></p:nvSpPr><p:txBody><a:p>${runs}</a:p></p:txBody></p:sp>`;
  const slides = [
    shape("<a:r><a:t>Dig it</a:t></a:r>") + shape("<a:r><a:t>Pond</a:t></a:r>", '<p:ph type="title"/>'),
    shape(
      '<a:r><a:t>10</a:t></a:r><a:r><a:rPr baseline="30000"/><a:t>1</a:t></a:r><a:r><a:rPr baseline="30000"/><a:t>6</a:t></a:r>',
    ) + shape("<a:r><a:t>Draft</a:t></a:r>", '<p:ph type="hdr"/>'),
  ];
  expect((await readDocumentBytes("a.pptx", pptxOf(slides))).text).toBe(
    "## Slide 1: Pond\n\nDig it\n\n## Slide 2\n\n10^16\n\nDraft\n",
  );
});

test("a slide that declares its namespaces late keeps its number", async () => {
  const file = edited(pptxOf([box("Eggs")]), "ppt/slides/slide1.xml", (xml) =>
    xml.replace(/( xmlns:a="[^"]*")(.*<a:p)>/, "$2$1>"),
  );
  expect(await read("a.pptx", file)).toEqual({ name: "a.pptx", text: "## Slide 1\n\nEggs\n" });
});

test("a slide is read from the top, with its notes named and a notice of its arrows", async () => {
  const shape = (text: string, y: number, placeholder = "") =>
    `<p:sp><p:nvSpPr><p:nvPr>${placeholder}</p:nvPr></p:nvSpPr><p:spPr><a:xfrm><a:off x="0" y="${y}"/><a:ext cx="9" cy="9"/></a:xfrm></p:spPr><p:txBody><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:txBody></p:sp>`;
  const namespaces =
    'xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main" xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"';
  const file = pptxOf(
    [`${shape("Draft", 90, '<p:ph type="ftr"/>')}${shape("Fill", 50)}${shape("Dig", 10)}<p:cxnSp/>`],
    {
      "ppt/slides/_rels/slide1.xml.rels": relationsOf("notesSlide", ["../notesSlides/notesSlide1.xml"]),
      "ppt/notesSlides/notesSlide1.xml": `<p:notes ${namespaces}><p:cSld><p:spTree>${shape("Smile", 0, '<p:ph type="body"/>')}</p:spTree></p:cSld></p:notes>`,
    },
  );
  expect(await read("a.pptx", file)).toMatchObject({
    text: "## Slide 1\n\nDig\n\nFill\n\nDraft\n\n> Speaker's notes: Smile\n",
    notices: noticeOf("arrows on slide 1"),
  });
});

test("a line that ends within a slide's text ends there", async () => {
  const file = pptxOf(["<p:sp><p:txBody><a:p><a:r><a:t>x = 1\ny = 2</a:t></a:r></a:p></p:txBody></p:sp>"]);
  expect((await read("a.pptx", file)).text).toContain("x = 1\ny = 2");
});

test.each([
  ["", "Draft only", "Mill Lane"],
  ['showMasterSp="0"', "Draft only"],
])("what a layout and its master print is read once: %s", async (setting, ...printed) => {
  const layout = relationsOf("slideLayout", ["../slideLayouts/a.xml"]);
  const file = pptxOf([box("Page two", '<p:ph type="sldNum"/>'), ""], {
    "ppt/slides/_rels/slide1.xml.rels": layout,
    "ppt/slides/_rels/slide2.xml.rels": layout,
    "ppt/slideLayouts/a.xml": `<p:sldLayout ${setting}>${box("Draft only")}${box("Click here", "<p:ph/>")}</p:sldLayout>`,
    "ppt/slideLayouts/_rels/a.xml.rels": relationsOf("slideMaster", ["../slideMasters/a.xml"]),
    "ppt/slideMasters/a.xml": `<p:sldMaster>${box("Mill Lane")}</p:sldMaster>`,
  });
  const behind = printed.map((words) => `\n[Background of slides 1–2: ${words}]\n`).join("");
  expect(await readDocumentBytes("a.pptx", file)).toEqual({
    name: "a.pptx",
    text: `## Slide 1\n\nPage two\n\n## Slide 2\n${behind}`,
  });
});

test("a hidden box on a slide is marked", async () => {
  const file = pptxOf([box("Old price").replace("<p:nvPr>", '<p:cNvPr hidden="1"/><p:nvPr>')]);
  expect((await readDocumentBytes("a.pptx", file)).text).toContain("(hidden) Old price");
});

test("a slide keeps its title's lines, its ticks and a struck figure, and names a list that starts anew", async () => {
  const words = (text: string, style = "") => `<a:r><a:rPr ${style}/><a:t>${text}</a:t></a:r>`;
  const item = (bullet: string, runs: string) => `<a:p><a:pPr>${bullet}</a:pPr>${runs}</a:p>`;
  const box = (kind: string, body: string) =>
    `<p:sp><p:nvSpPr><p:nvPr>${kind}</p:nvPr></p:nvSpPr><p:txBody>${body}</p:txBody></p:sp>`;
  const items = [
    item('<a:buFont typeface="Wingdings"/><a:buChar char="û"/>', words("Paid")),
    item('<a:buAutoNum type="arabicPeriod"/>', words("m") + words("2", 'baseline="30000" strike="sngStrike"')),
    item('<a:buAutoNum type="arabicPeriod" startAt="7"/>', words("Keys")),
  ];
  const title = box('<p:ph type="title"/>', item("", `${words("Plan 2024")}<a:br/>${words("5 goals")}`));
  expect(await readDocumentBytes("a.pptx", pptxOf([title + box("", items.join(""))]))).toMatchObject({
    text: expect.stringMatching(/Plan 2024<br>5 goals.*✗ Paid.*m~~\^2~~/s),
    notices: ["The list numbers or levels on slide 1 may be wrong."],
  });
});

test.each([
  [0, noticeOf("list numbers")],
  [1, undefined],
])("a slide's list that resumes after text of level %d", async (level, notices) => {
  const item = '<a:p><a:pPr><a:buAutoNum type="arabicPeriod"/></a:pPr><a:r><a:t>Dig</a:t></a:r></a:p>';
  const between = `<a:p><a:pPr lvl="${level}"/><a:r><a:t>Then</a:t></a:r></a:p>`;
  const file = pptxOf([`<p:sp><p:txBody>${item}${between}${item}</p:txBody></p:sp>`]);
  expect((await read("a.pptx", file)).notices).toEqual(notices);
});

test("a slide's paragraph without a bullet keeps its level", async () => {
  const lines = ["Birds", "Hens"].map(
    (text, level) => `<a:p><a:pPr lvl="${level}"/><a:r><a:t>${text}</a:t></a:r></a:p>`,
  );
  const file = pptxOf([`<p:sp><p:txBody>${lines.join("")}</p:txBody></p:sp>`]);
  expect((await read("a.pptx", file)).text).toContain("Birds\n\n  Hens");
});

test.each([
  ["", "- A\n  - B\n  - C", undefined],
  ["<a:r><a:t>note</a:t></a:r>", "note", noticeOf("levels on slide 1")],
])(
  "a slide's list keeps its levels past a paragraph without a bullet, or is named (%#)",
  async (between, text, notices) => {
    const item = (level: number, words: string) =>
      `<a:p><a:pPr lvl="${level}"><a:buChar char="•"/></a:pPr><a:r><a:t>${words}</a:t></a:r></a:p>`;
    const body = `${item(0, "A")}${item(1, "B")}<a:p><a:pPr lvl="1"><a:buNone/></a:pPr>${between}</a:p>${item(1, "C")}`;
    const reading = await read("a.pptx", pptxOf([`<p:sp><p:txBody>${body}</p:txBody></p:sp>`]));
    expect([reading.text, reading.notices]).toEqual([expect.stringContaining(text), notices]);
  },
);

test.each([
  [[0, 1, 2, 3], undefined],
  [[1, 0], noticeOf("side by side on slide 1")],
  [[0, 2, 1, 3], noticeOf("side by side on slide 1")],
])("a grid of text boxes given in the order %j", async (order, notices) => {
  const boxes = order.map((at) => {
    const frame = `<a:xfrm><a:off x="${(at % 2) * 200}" y="${at < 2 ? 0 : 200}"/><a:ext cx="100" cy="100"/></a:xfrm>`;
    return box(`Box ${at}`).replace("<p:txBody>", `<p:spPr>${frame}</p:spPr><p:txBody>`);
  });
  expect((await read("a.pptx", pptxOf([boxes.join("")]))).notices).toEqual(notices);
});

test("cards on a slide keep their headings, whatever is drawn behind them", async () => {
  const at = (x: number, y: number, height: number, text: string, placeholder = "") =>
    box(text, placeholder).replace(
      "<p:txBody>",
      `<p:spPr><a:xfrm><a:off x="${x}" y="${y}"/><a:ext cx="90" cy="${height}"/></a:xfrm></p:spPr>$&`,
    );
  const card = (x: number, name: string) =>
    at(x, 100, 10, name, '<p:ph type="title"/>') + at(x, 110, 200, `Feed ${name}`, "<p:ph/>");
  const shapes = [
    box("May", '<p:ph type="dt"/>'),
    box("Stock", '<p:ph type="title"/>'),
    at(100, 100, 210, ""),
    at(0, 100, 210, ""),
  ];
  const file = pptxOf([shapes.join("") + card(0, "hens") + card(100, "bees")]);
  expect((await read("a.pptx", file)).text).toBe(
    "## Slide 1: Stock\n\nhens\n\nFeed hens\n\nbees\n\nFeed bees\n\nMay\n",
  );
});

test("a box that holds only a sign keeps its place on a slide", async () => {
  const at = (text: string, y: number) =>
    box(text).replace(
      "<p:txBody>",
      `<p:spPr><a:xfrm><a:off x="0" y="${y}"/><a:ext cx="9" cy="9"/></a:xfrm></p:spPr>$&`,
    );
  const file = pptxOf([at("Sales", 0) + at("Costs", 40) + at("−", 20)]);
  expect((await read("a.pptx", file)).text).toContain("Sales\n\n−\n\nCosts");
});

test("lost words are named with their slide, even if another slide has them", async () => {
  const file = pptxOf([box("Pay the rent in May and not later"), `<p:unknown>${box("not in May")}</p:unknown>`]);
  expect((await readDocumentBytes("a.pptx", file)).notices).toEqual([
    'Some of its words on slide 2 could not be read, such as "not in May".',
  ]);
});

test.each([
  [[0, 200], "| Covered | Not covered |\n| --- | --- |\n| - Fire | - Storm |\n", undefined],
  [[0, 200, 400], "Covered\n\nNot covered\n", noticeOf("side by side on slide 1")],
])("rows of text boxes become a table, or are named if their columns differ: %j", async (lower, text, notices) => {
  const at = (words: string, x: number, y: number) =>
    box(words).replace(
      "<p:txBody>",
      `<p:spPr><a:xfrm><a:off x="${x}" y="${y}"/><a:ext cx="99" cy="99"/></a:xfrm></p:spPr>$&`,
    );
  const items = lower.map((x, column) =>
    at(["Fire", "Storm", "Flood"][column]!, x, 200).replace("<a:p>", '$&<a:pPr><a:buChar char="•"/></a:pPr>'),
  );
  const reading = await read("a.pptx", pptxOf([at("Covered", 0, 0) + at("Not covered", 200, 0) + items.join("")]));
  expect([reading.text, reading.notices]).toEqual([expect.stringContaining(text), notices]);
});
