import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { numberFormat } from "../../../sidecar/adapters/documents/office/numbers.js";
import { readDocumentBytes } from "../../../sidecar/adapters/documents/read.js";
import { docxOf, odtOf, pptxOf, relationsOf, xlsxOf, zipOf } from "../../support/made-documents.js";

const run = (text: string, style = "") => `<w:r><w:rPr>${style}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
const UP = '<w:vertAlign w:val="superscript"/>';
const math = (text: string) => `<m:r><m:t>${text}</m:t></m:r>`;

test.each([
  [run("Due &lt;May&gt; a_b *c*"), "Due <May> a_b *c*"],
  [
    run("10") + run("-", UP) + run("12", UP) + run(" CO") + run("2", '<w:vertAlign w:val="subscript"/>'),
    "10^(-12) CO_2",
  ],
  [run("Pay ") + run("t", "<w:strike/>") + run("en", "<w:strike/><w:b/>"), "Pay ~~ten~~"],
  [`${run("10")}<w:r><w:noBreakHyphen/><w:t>20</w:t></w:r>`, "10-20"],
  [
    `<w:del><w:r><w:delText>ten</w:delText></w:r></w:del><w:ins>${run("nine")}</w:ins>`,
    "[deleted: ten][inserted: nine]",
  ],
  [`<w:r><w:sym w:font="Wingdings" w:char="F0FE"/></w:r>${run(" hens")}`, "☑ hens"],
  [
    '<w:r><w:fldChar w:fldCharType="begin"><w:ffData><w:checkBox><w:default w:val="0"/><w:checked/></w:checkBox></w:ffData></w:fldChar></w:r>' +
      `<w:r><w:fldChar w:fldCharType="end"/></w:r>${run(" bees")}`,
    "☒ bees",
  ],
  [
    `<m:oMath><m:f><m:num>${math("a+1")}</m:num><m:den><m:rad><m:deg/><m:e>${math("2")}</m:e></m:rad></m:den></m:f></m:oMath>`,
    "(a+1)/(√2)",
  ],
  [`${run("Rent")}<w:r><w:commentReference w:id="1"/></w:r>`, "Rent [Comment by Ada: Too high]"],
  [run("10") + run("2", UP) + run("5 x") + run("n", UP) + run("y"), "10^(2)5 x^(n)y"],
  [run("x") + run("2", `${UP}<w:strike/>`) + run("3", UP), "x~~^2~~^3"],
  [run("5 ") + run("m", '<w:rFonts w:ascii="Symbol"/>') + run("g"), "5 μg"],
  ["<w:r><w:tab/><w:t>Ada</w:t><w:tab/><w:tab/><w:t>5</w:t></w:r>", "\tAda\t\t5"],
  [run("    return"), "    return"],
  [run("$40") + run("1", '<w:position w:val="8"/>'), "$40^1"],
  ['<w:r><w:t>4</w:t><w:br w:type="page"/><w:t>5</w:t></w:r>', "4 5"],
  [`<w:r><w:ruby><w:rt>${run("いけ")}</w:rt><w:rubyBase>${run("池")}</w:rubyBase></w:ruby></w:r>`, "池(いけ)"],
  [`<m:oMath>${math("a=1")}</m:oMath><m:oMath>${math("2=b")}</m:oMath>`, "a=1 2=b"],
  [
    '<w:r><w:fldChar w:fldCharType="begin"><w:ffData><w:ddList><w:result w:val="1"/><w:listEntry w:val=" "/><w:listEntry w:val="Yes"/></w:ddList></w:ffData></w:fldChar></w:r>' +
      '<w:r><w:fldChar w:fldCharType="end"/></w:r>',
    "Yes",
  ],
])("Word's marks survive (%#)", async (paragraph, text) => {
  const comments = `<w:comments><w:comment w:id="1" w:author="Ada"><w:p>${run("Too high")}</w:p></w:comment></w:comments>`;
  const file = docxOf(
    `<w:p>${paragraph}</w:p>`,
    paragraph.includes("comment") ? { "word/comments.xml": comments } : {},
  );
  expect(await readDocumentBytes("a.Docx", file)).toEqual({ name: "a.Docx", text: `${text}\n` });
});

test("a list that is restarted counts on from there, as in Word", async () => {
  const level = '<w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl>';
  const list = (id: number, more = "") => `<w:num w:numId="${id}"><w:abstractNumId w:val="0"/>${more}</w:num>`;
  const restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>';
  const numbering = `<w:numbering xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:abstractNum w:abstractNumId="0">${level}</w:abstractNum>${list(1)}${list(2, restart)}</w:numbering>`;
  const items = [1, 1, 2, 1].map(
    (id) => `<w:p><w:pPr><w:numPr><w:numId w:val="${id}"/></w:numPr></w:pPr>${run("x")}</w:p>`,
  );
  const { text } = await readDocumentBytes("a.docx", docxOf(items.join(""), { "word/numbering.xml": numbering }));
  expect(text.match(/\d/g)).toEqual(["1", "2", "1", "2"]);
});

test("what Word does not show, and what text cannot, is named", async () => {
  const file = docxOf(`<w:p>${run("Seen")}${run("Secret", "<w:vanish/>")}</w:p>`, { "word/media/image1.png": "x" });
  expect(await readDocumentBytes("a.docx", file)).toMatchObject({
    text: "Seen\n",
    notices: ["Its hidden text is left out.", expect.stringContaining("pictures")],
  });
});

test("a sheet keeps its columns, and its numbers as they are shown", async () => {
  const words = (place: string, text: string) => `<c r="${place}" t="inlineStr"><is><t>${text}</t></is></c>`;
  const rows = [
    words("A1", "Dues"),
    ["Rate", "Rent", "Zip", "Day", "Sum"].map((text, index) => words(`${"ABCDE"[index]}2`, text)).join(""),
    '<c r="A3" s="1"><v>0.05</v></c><c r="B3" s="2"><v>1200.5</v></c><c r="C3" s="3"><v>123</v></c><c r="D3" s="4"><v>45000</v></c><c r="E3"><f>B3*2</f><v>2401</v></c>',
    '<c r="D4" t="str"><f>IF(A3,"","x")</f><v></v></c><c r="E4" t="str"><f>SUM(E3)</f></c>',
  ];
  expect(
    await readDocumentBytes("a.xlsx", xlsxOf(rows, ["0%", "[$€-407]#,##0.00", "00000", "dd/mm/yyyy"])),
  ).toMatchObject({
    text: expect.stringContaining(
      "Dues\n\n| Rate | Rent | Zip | Day | Sum |\n| --- | --- | --- | --- | --- |\n" +
        "| 5% | €1,200.50 | 00123 | 2023-03-15 | 2401 |\n|  |  |  |  | =SUM(E3) |\n",
    ),
    notices: [expect.stringContaining("no saved result")],
  });
});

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

const box = (text: string, placeholder = "") =>
  `<p:sp><p:nvSpPr><p:nvPr>${placeholder}</p:nvPr></p:nvSpPr><p:txBody><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:txBody></p:sp>`;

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

test("lost words are named with their slide, even if another slide has them", async () => {
  const file = pptxOf([box("Pay the rent in May and not later"), `<p:unknown>${box("not in May")}</p:unknown>`]);
  expect((await readDocumentBytes("a.pptx", file)).notices).toEqual([
    'Some of its words on slide 2 could not be read, such as "not in May".',
  ]);
});

test.each([
  ["docx", docxOf(`<w:p>${run("5")}${run(" + ", '<w:u w:val="single"/>')}${run("2")}</w:p>`)],
  ["pptx", pptxOf([box('5</a:t></a:r><a:r><a:rPr u="sng"/><a:t> + </a:t></a:r><a:r><a:t>2')])],
  [
    "xlsx",
    xlsxOf(['<c t="inlineStr"><is><r><t>5</t></r><r><rPr><u/></rPr><t> + </t></r><r><t>2</t></r></is></c>'], []),
  ],
  [
    "odt",
    odtOf(
      '<text:p>5 <text:span text:style-name="U">+</text:span> 2</text:p>',
      '<style:style style:name="U"><style:text-properties style:text-underline-style="solid"/></style:style>',
    ),
  ],
  ["html", "<p>5 <u>+</u> 2"],
])("a plus that is underlined to make ± is marked: %s", async (format, file) => {
  expect((await read(`a.${format}`, file)).text).toContain("5 [underlined: +] 2");
});

test("RTF with an underlined plus is not vouched for", async () => {
  expect((await read("a.rtf", "{\\rtf1 5 {\\ul\\b +} 2}")).notices).toEqual(noticeOf("unusual formatting"));
});

test("a comment on a cell that the file leaves out is read", async () => {
  const file = zipOf({
    ...unzipSync(xlsxOf(['<c r="A1"><v>7</v></c>'], [])),
    "xl/worksheets/_rels/sheet1.xml.rels": relationsOf("comments", ["../comments1.xml"]),
    "xl/comments1.xml": '<comments><comment ref="B4"><text><t>Owes $1</t></text></comment></comments>',
  });
  expect((await read("a.xlsx", file)).text).toContain("| 7 |\n| --- |\n| Cell B4: [Comment: Owes $1] |");
});

test("page headers come in the order of their parts", async () => {
  const header = (text: string) => `<w:hdr><w:p>${run(text)}</w:p></w:hdr>`;
  const file = docxOf("", { "word/header2.xml": header("Annex"), "word/header1.xml": header("Lease") });
  expect((await read("a.docx", file)).text).toMatch(/Lease.*Annex/s);
});

test("a cell that is lost is named with its sheet", async () => {
  const cell = (text: string) => `<c r="A1" t="inlineStr"><is><t>${text}</t></is></c>`;
  expect((await readDocumentBytes("a.xlsx", xlsxOf([cell("Hens") + cell("Bees")], []))).notices).toEqual([
    'Some of its words on sheet 1 could not be read, such as "Hens".',
  ]);
});

const WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';
const read = (name: string, bytes: Uint8Array | string) => readDocumentBytes(name, Buffer.from(bytes));
const noticeOf = (words: string) => [expect.stringContaining(words)];

test.each([
  ["decimal", "1. x\n  1.1 x\n  1.2 x\n2. x\n  2.1 x\n", undefined],
  ["decimalZero", "1. x\n  1.01 x\n  1.02 x\n2. x\n  2.01 x\n", undefined],
  ["ordinal", "1. x\n  1.1st x\n  1.2nd x\n2. x\n  2.1st x\n", undefined],
  ["russianLower", "1. x\n  1.1 x\n  1.2 x\n2. x\n  2.1 x\n", noticeOf("another script")],
])("clauses take their level from their style: %s", async (format, text, notices) => {
  const level = (index: number, kind: string, label: string) =>
    `<w:lvl w:ilvl="${index}"><w:start w:val="1"/><w:numFmt w:val="${kind}"/><w:lvlText w:val="${label}"/></w:lvl>`;
  const file = docxOf(
    [..."ABBAB"].map((id) => `<w:p><w:pPr><w:pStyle w:val="${id}"/></w:pPr>${run("x")}</w:p>`).join(""),
    {
      "word/numbering.xml": `<w:numbering ${WORD}><w:abstractNum w:abstractNumId="0">${level(0, "decimal", "%1.")}${level(1, format, "%1.%2")}</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>`,
      "word/styles.xml": `<w:styles ${WORD}><w:style w:styleId="A"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style><w:style w:styleId="B"><w:basedOn w:val="A"/><w:pPr><w:numPr><w:ilvl w:val="1"/></w:numPr></w:pPr></w:style></w:styles>`,
    },
  );
  expect(await read("a.docx", file)).toEqual({ name: "a.docx", text, notices });
});

test("Word's table keeps a heading over two columns, and a row in a content control", async () => {
  const cell = (text: string, span = 1) =>
    `<w:tc><w:tcPr><w:gridSpan w:val="${span}"/></w:tcPr><w:p>${run(text)}</w:p></w:tc>`;
  const row = (texts: string) => `<w:tr>${[...texts].map((text) => cell(text)).join("")}</w:tr>`;
  const table = `<w:tbl><w:tr>${cell("")}${cell("May", 2)}</w:tr>${row("abc")}<w:sdt><w:sdtContent>${row("123")}</w:sdtContent></w:sdt></w:tbl>`;
  expect((await read("a.docx", docxOf(table))).text).toBe(
    "|  | May | May (merged) |\n| --- | --- | --- |\n| a | b | c |\n| 1 | 2 | 3 |\n",
  );
  const leading = `<w:tbl><w:tr>${cell("May", 2)}</w:tr>${row("abc")}</w:tbl>`;
  expect((await read("a.docx", docxOf(leading))).text).toContain("| May | May (merged) |  |");
});

test.each([
  [`<w:unknown>${run("Void if late")}</w:unknown>`, 'such as "Void if late"'],
  ['<w:fldSimple w:instr="AUTONUM"/>', "works out"],
  ["<w:r><w:pict><v:line/></w:pict></w:r>", "drawings"],
])("what is lost from Word is named: %s", async (part, notice) => {
  expect((await read("a.docx", docxOf(`<w:p>${run("Rent")}</w:p>${part}`))).notices).toEqual(noticeOf(notice));
});

test("a sheet keeps its name, a month gets no day, and a time keeps its fraction", async () => {
  const cells = '<c r="A1" s="1"><v>45000</v></c><c r="B1" s="2"><v>0.00123</v></c>';
  expect((await read("a.xlsx", xlsxOf([cells], ["mmm-yy", "mm:ss.0"]))).text).toContain(
    "## Dues\n\n| 2023-03 | 01:46.3 |",
  );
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

test("a chart keeps its unit and its text boxes and values without a category, and its dates and gaps stay in their rows", async () => {
  const schema = "http://schemas.openxmlformats.org/drawingml/2006/chart";
  const cache = (format: string, points: Record<number, number>) =>
    `<c:numRef><c:numCache><c:formatCode>${format}</c:formatCode><c:ptCount val="${Number(Object.keys(points).at(-1)) + 1}"/>${Object.entries(
      points,
    )
      .map(([at, value]) => `<c:pt idx="${at}"><c:v>${value}</c:v></c:pt>`)
      .join("")}</c:numCache></c:numRef>`;
  const series = `<c:ser><c:cat>${cache("m/d/yy", { 0: 45000, 1: 45001 })}</c:cat><c:val>${cache("0%", { 1: 0.25, 2: 0.5 })}</c:val></c:ser>`;
  const file = pptxOf(
    [
      `<p:graphicFrame><a:graphic><a:graphicData uri="${schema}"><c:chart xmlns:c="${schema}" r:id="r0"/></a:graphicData></a:graphic></p:graphicFrame>`,
    ],
    {
      "ppt/slides/_rels/slide1.xml.rels": relationsOf("chart", ["../charts/chart1.xml"]),
      "ppt/charts/_rels/chart1.xml.rels": relationsOf("chartUserShapes", ["../drawings/drawing1.xml"]),
      "ppt/drawings/drawing1.xml": "<userShapes><p><t>Estimated</t></p></userShapes>",
      "ppt/charts/chart1.xml": `<c:chartSpace xmlns:c="${schema}"><c:chart><c:plotArea><c:barChart>${series}</c:barChart><c:valAx><c:title><p><t>Of all plots</t></p></c:title></c:valAx></c:plotArea></c:chart></c:chartSpace>`,
    },
  );
  expect((await read("a.pptx", file)).text).toContain(
    "[Chart: Of all plots; on the chart: Estimated]\n\n| 2023-03-15 | (none) |\n| --- | --- |\n| 2023-03-16 | 25% |\n| (none) | 50% |",
  );
});

test.each([
  ['[$-409]"Due by"\\ m/d/yyyy;@', "Due by 2023-03-15"],
  ["d/m/yy h:mm AM/PM\\ \\U\\T\\C", "2023-03-15 00:00 UTC"],
  ['"FY"yy" (draft; est.)"', "FY2023 (draft; est.)"],
  ["m/d", "15 Mar"],
  ['yyyy"年"m"月"d"日"', "2023-03-15"],
])("a date in the format %s keeps its words", (format, text) => {
  expect(numberFormat(format, false)(45000)).toBe(text);
});

test.each([
  ['10<text:span text:style-name="Up">6</text:span>', "10^6", undefined],
  ['Pay <text:change text:change-id="a"/>nine', "Pay [deleted: ten]nine", undefined],
  [
    "Rent<office:annotation><dc:creator>Ada</dc:creator><text:p>High</text:p></office:annotation>",
    "Rent [Comment by Ada: High]",
    undefined,
  ],
  ['<draw:frame><draw:object xlink:href="./Object 1"/></draw:frame>', "1/2", undefined],
  [
    '10<text:span text:style-name="Up">-</text:span><text:span text:style-name="Up">12</text:span>',
    "10^(-12)",
    undefined,
  ],
  ['10<text:span text:style-name="Up">2</text:span>5', "10^(2)5", undefined],
  ['Seen<text:span text:style-name="Gone">Secret</text:span>', "Seen", noticeOf("hidden")],
  ["Shed<draw:frame><draw:image/></draw:frame>", "Shed", noticeOf("pictures")],
])("ODT: %s", async (paragraph, text, notices) => {
  const style = (name: string, setting: string) =>
    `<style:style style:name="${name}" style:family="text"><style:text-properties ${setting}/></style:style>`;
  const file = odtOf(
    `<text:tracked-changes><text:changed-region text:id="a"><text:deletion><text:p>ten</text:p></text:deletion></text:changed-region></text:tracked-changes><text:p>${paragraph}</text:p>`,
    style("Up", 'style:text-position="super 58%"') + style("Gone", 'text:display="none"'),
    { "Object 1/content.xml": "<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>" },
  );
  expect(await read("a.odt", file)).toEqual({ name: "a.odt", text: `${text}\n`, notices });
});

test.each([
  ["10{\\super -}{\\super 12} H\\sub 2\\nosupersub O", "10^(-12) H_2O", undefined],
  ["{\\deleted ten}{\\revised nine} caf\\'e9", "[deleted: ten][inserted: nine] café", undefined],
  ["x{\\super e}12", "x^(e)12", undefined],
  ["{\\listtext 1.}\\pard\\li360\\ls1 a\\par{\\listtext -}\\pard\\li720\\ls2 b", "1. a\n  - b", undefined],
  ["Rent{\\footnote late}due", "Rent[^1]due\n\n[^1]: late", undefined],
  ["{\\listtext\\'d8}\\pard\\ls1 a", "- a", undefined],
  ["10{\\super 2}5", "10^(2)5", undefined],
  ["5 {\\f1 m}g", "5 μg", undefined],
  ["one\\\ntwo", "one\n\ntwo", undefined],
  ["Rent\\par{\\nonesttables again}\\nestcell", "Rent", noticeOf("because of tables.")],
  [
    "\\ls1\\ilvl0{\\listtext 4.\\tab}{\\*\\unknown x}one\\par{\\listtext\\f1\\'b7\\tab}\\ls1\\ilvl1 two",
    "4. one\n  - two",
    undefined,
  ],
  ["\\ls1{\\listtext\\bullet}one\\par two", "- one\n\ntwo", noticeOf("list numbers")],
  ["\\pard\\qj\\sa120{\\b\\ul Rent}\\par", "Rent", undefined],
  ["\\pard{\\accdot Rent}", "Rent", noticeOf("unusual formatting")],
  ["\\cols2{\\header Draft\\par}Rent", "Rent", noticeOf("because of columns, page headers or footers.")],
  ['see {\\field{\\*\\fldinst HYPERLINK "u"}{\\fldrslt \\*\\cs13 Ada}}.', "see Ada.", undefined],
  ["Rent{\\footnote\\ftnalt late}", "Rent[^1]\n\n[^1]: late", noticeOf("1, 2, 3")],
  ["{\\uc2\\u8364\\'3f\\'3f 5} \\u8364?6 10\\_12", "€ 5 €6 10-12", undefined],
  ["Seen{\\v Secret}", "Seen", noticeOf("hidden")],
  ["{\\header Draft\\par}Rent", "Rent", noticeOf("headers")],
  ["Rent{\\*\\annotation High}", "Rent", noticeOf("comments")],
])("RTF: %s", async (body, text, notices) => {
  const file = `{\\rtf1\\ansi{\\fonttbl{\\f0 Arial;}{\\f1\\fcharset2 Symbol;}}${body}}`;
  expect(await read("a.rtf", file)).toEqual({ name: "a.rtf", text: `${text}\n`, notices });
});

test("a format that the library reads unaided comes with a warning of what it may lose", async () => {
  const file = odtOf("<text:p>Dear Ada</text:p>", "", { mimetype: "application/vnd.oasis.opendocument.presentation" });
  expect(await read("a.odp", file)).toMatchObject({ text: "Dear Ada\n", notices: noticeOf("may be lost") });
});

test.each([
  ["0.00;[Red]0.00", -5, "-5.00"],
  ["0_);[Red](0)", -5, "(5)"],
  ["0.00", 1.005, "1.01"],
  ["0.00\\ zł", 5, "5.00 zł"],
  ["General&quot; kg&quot;", 5, "5 kg"],
  ["0.0 [x", 5, "5 [format: 0.0 [x]"],
  ["[$-010409]#,##0", 1200, "| 1,200 |"],
  ["[$-809]0%", 0.08, "| 8% |"],
  ["#,##0.00 [$€-407]", 1200.5, "1,200.50 €"],
  ["&quot;Yes&quot;;&quot;Yes&quot;;&quot;No&quot;", -1, "| Yes |"],
  ["0.00000000000", 45000.75, "45000.75000000000"],
  ["[Red][&lt;=100]0;[Blue][&gt;100]0", 150, "| 150 |"],
  ["General;-General", 1234567890123, "| 1234567890123 |"],
  ["h:mm", -0.25, "-6:00"],
  ["[h]:mm", 1.5, "36:00"],
])("the format %s keeps the sign and unit of %d", async (format, value, text) => {
  const file = xlsxOf([`<c r="A1" s="1"><v>${value}</v></c>`], [format]);
  expect((await readDocumentBytes("a.xlsx", file)).text).toMatch(text);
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
  "<ser><errBars/></ser>",
  "<ser><numRef><f>A1:A4</f></numRef></ser>",
  "<ser><cat><v>May</v></cat></ser><ser><cat><v>June</v></cat></ser>",
])("a chart that one table cannot hold is named: %s", async (series) => {
  const file = pptxOf([box("Eggs")], { "ppt/charts/chart1.xml": `<chart>${series}</chart>` });
  expect((await read("a.pptx", file)).notices).toEqual(noticeOf("not read in full"));
});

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

test.each([
  [0, noticeOf("list numbers")],
  [1, undefined],
])("a slide's list that resumes after text of level %d", async (level, notices) => {
  const item = '<a:p><a:pPr><a:buAutoNum type="arabicPeriod"/></a:pPr><a:r><a:t>Dig</a:t></a:r></a:p>';
  const between = `<a:p><a:pPr lvl="${level}"/><a:r><a:t>Then</a:t></a:r></a:p>`;
  const file = pptxOf([`<p:sp><p:txBody>${item}${between}${item}</p:txBody></p:sp>`]);
  expect((await read("a.pptx", file)).notices).toEqual(notices);
});

test("Word's comments, headers and tracked rows keep their marks, and a stray comment is named", async () => {
  const said = (id: number) => `<w:comment w:id="${id}"><w:p>${run("10") + run("6", UP)}</w:p></w:comment>`;
  const row = `<w:tr><w:trPr><w:del/></w:trPr><w:tc><w:p>${run("Keys")}</w:p></w:tc><w:tc><w:p>${run("5")}</w:p></w:tc></w:tr>`;
  const file = docxOf(`<w:p><w:r><w:commentReference w:id="1"/></w:r></w:p><w:tbl>${row}</w:tbl>`, {
    "word/comments.xml": `<w:comments>${said(1)}${said(2)}</w:comments>`,
    "word/header1.xml": `<w:hdr><w:p>${run("$40", "<w:dstrike/>") + run(" $50")}</w:p></w:hdr>`,
  });
  expect(await read("a.docx", file)).toMatchObject({
    text: expect.stringMatching(/10\^6.*Keys \[row deleted\].*~~\$40~~ \$50/s),
    notices: noticeOf("tied to no place"),
  });
});

test("a cell keeps what its style says, and a rule that strikes cells is named", async () => {
  const cells = '<c s="1"><v>9</v></c><c s="2" t="str"><v>a&amp;b</v></c><c s="3"><v>2</v></c>';
  const fonts = '<fonts><font/><font><vertAlign val="superscript"/></font></fonts>';
  const styles = '<cellXfs><xf/><xf numFmtId="7"/><xf numFmtId="170"/><xf fontId="1"/></cellXfs>';
  const format = '<numFmts><numFmt numFmtId="170" formatCode="@&quot; kg&quot;"/></numFmts>';
  const parts = unzipSync(xlsxOf([cells], []));
  const file = zipOf({
    ...parts,
    "xl/styles.xml": `<styleSheet>${format}${fonts}${styles}<dxfs><dxf><font><strike/></font></dxf></dxfs></styleSheet>`,
    "xl/worksheets/sheet1.xml": Buffer.from(parts["xl/worksheets/sheet1.xml"] ?? [])
      .toString()
      .replace("</sheetData>", '$&<conditionalFormatting><cfRule dxfId="0"/></conditionalFormatting>'),
  });
  expect(await read("a.xlsx", file)).toMatchObject({
    text: expect.stringContaining("| 9.00 in local currency | a&b kg | ^2 |"),
    notices: noticeOf("rules that strike"),
  });
});

test("Word's parts are known by their type, whatever their names", async () => {
  const types = Object.entries({ one: "document.main", two: "header" }).map(
    ([name, kind]) =>
      `<Override PartName="/word/${name}.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.${kind}+xml"/>`,
  );
  const file = zipOf({
    "[Content_Types].xml": `<Types>${types.join("")}</Types>`,
    "_rels/.rels": relationsOf("officeDocument", ["word/one.xml"]),
    "word/one.xml": `<w:document ${WORD}><w:body><w:p>${run("m") + run("2", UP)}</w:p></w:body></w:document>`,
    "word/two.xml": `<w:hdr><w:p>${run("Draft")}</w:p></w:hdr>`,
  });
  expect((await read("a.docx", file)).text).toBe("m^2\n\n[Page header or footer: Draft]\n");
});

const squared = (base: string) => `<m:sSup><m:e>${math(base)}</m:e><m:sup>${math("2")}</m:sup></m:sSup>`;
const sine = `<m:func><m:fName>${math("sin")}</m:fName><m:e>${squared("a")}</m:e></m:func>`;

test.each([
  [sine + sine, "sin a^2 sin a^2", undefined],
  [`<m:f><m:num>${math("a")}</m:num><m:den>${math("bc")}</m:den></m:f>`, "a/(bc)", undefined],
  [math("5") + squared("3"), "5 3^2", undefined],
  [`<m:bar><m:e>${math("a")}</m:e></m:bar>`, "underbar(a)", undefined],
  [
    `${squared("a")}<m:sPre><m:sup>${math("14")}</m:sup><m:e>${math("C")}</m:e></m:sPre>`,
    "a^2 (^14 C)",
    noticeOf("equations"),
  ],
  [
    `<m:groupChr><m:groupChrPr><m:chr m:val="→"/></m:groupChrPr><m:e>${math("heat")}</m:e></m:groupChr>`,
    "→(heat)",
    noticeOf("equations"),
  ],
])("the parts of an equation stay apart (%#)", async (equation, text, notices) => {
  const file = docxOf(`<w:p><m:oMath>${equation}</m:oMath></w:p>`);
  expect(await read("a.docx", file)).toEqual({ name: "a.docx", text: `${text}\n`, notices });
});

test("a cell keeps its lines, and indents that group rows are named", async () => {
  const cell = (style: number, text: string) => `<c s="${style}" t="inlineStr"><is><t>${text}</t></is></c>`;
  const file = zipOf({
    ...unzipSync(xlsxOf([cell(0, "1\n250"), cell(1, "Hens")], [])),
    "xl/styles.xml": '<styleSheet><cellXfs><xf/><xf><alignment indent="1"/></xf></cellXfs></styleSheet>',
  });
  expect(await read("a.xlsx", file)).toMatchObject({
    text: expect.stringContaining("| 1<br>250 |"),
    notices: noticeOf("indents"),
  });
});

test("a chart in a page header is named", async () => {
  const file = docxOf(`<w:p>${run("Rent")}</w:p>`, { "word/header1.xml": '<w:hdr><c:chart r:id="r0"/></w:hdr>' });
  expect((await read("a.docx", file)).notices).toEqual(noticeOf("drawings"));
});

function edited(file: Uint8Array, part: string, edit: (xml: string) => string): Uint8Array {
  const parts = unzipSync(file);
  return zipOf({ ...parts, [part]: edit(Buffer.from(parts[part] ?? []).toString()) });
}

test("a cell's hint is named", async () => {
  const hint = '<dataValidations><dataValidation sqref="A1" prompt="In dozens"/></dataValidations>';
  const file = edited(xlsxOf(["<c><v>7</v></c>"], []), "xl/worksheets/sheet1.xml", (xml) =>
    xml.replace("</sheetData>", `$&${hint}`),
  );
  expect((await read("a.xlsx", file)).notices).toEqual(noticeOf("hints"));
});

test("a slide that declares its namespaces late keeps its number", async () => {
  const file = edited(pptxOf([box("Eggs")]), "ppt/slides/slide1.xml", (xml) =>
    xml.replace(/( xmlns:a="[^"]*")(.*<a:p)>/, "$2$1>"),
  );
  expect(await read("a.pptx", file)).toEqual({ name: "a.pptx", text: "## Slide 1\n\nEggs\n" });
});

const field = (settings: string): string =>
  `<w:sdt><w:sdtPr>${settings}</w:sdtPr><w:sdtContent><w:p>${run("Hens")}</w:p></w:sdtContent></w:sdt>`;
const BOUND = field('<w:dataBinding w:xpath="/stock[1]/kind[1]"/>');
const NOTE = `<w:p>${run("Hens")}<w:r><w:footnoteReference w:id="1"/></w:r></w:p>`;
const notesFrom = (start: number) => `<w:sectPr><w:footnotePr><w:numStart w:val="${start}"/></w:footnotePr></w:sectPr>`;
const textBox = (text: string) => `<w:r><w:pict><w:txbxContent><w:p>${run(text)}</w:p></w:txbxContent></w:pict></w:r>`;
const linesOf = (...lines: string[]) => `<w:tc>${lines.map((line) => `<w:p>${run(line)}</w:p>`).join("")}</w:tc>`;
const rowOf = (text: string): string => `<w:tr><w:tc><w:p>${run(text)}</w:p></w:tc></w:tr>`;

test.each([
  [BOUND, { "customXml/item1.xml": "<stock><kind>Hens</kind><kind>Bees</kind></stock>" }, noticeOf("stored data")],
  [BOUND, { "customXml/item1.xml": "<stock><kind>Hens</kind><id>7</id></stock>" }, undefined],
  [field('<w:alias w:val="Livestock"/>'), {}, noticeOf("hints")],
  [field('<w:dropDownList><w:listItem w:displayText="Bees"/></w:dropDownList>'), {}, noticeOf("choices")],
  [`<w:p><w:hyperlink w:tooltip="Sold out">${run("Hens")}</w:hyperlink></w:p>`, {}, noticeOf("hints")],
  [field(""), { "word/footer1.xml": `<w:ftr>${rowOf("Draft")}${rowOf("2")}</w:ftr>` }, noticeOf("columns")],
  [field(""), { "word/activeX/activeX1.xml": "<ocx/>" }, noticeOf("controls")],
  [field(""), { "word/commentsExtended.xml": '<commentEx w15:done="1"/>' }, noticeOf("resolved")],
  [NOTE + notesFrom(7), {}, noticeOf("1, 2, 3")],
  [NOTE + notesFrom(1), {}, undefined],
  [field("") + notesFrom(7), {}, undefined],
  [`<w:p>${textBox("Yes")}${textBox("No")}</w:p>`, {}, noticeOf("text boxes")],
  [`<w:tbl><w:tr>${linesOf("", "Pay", "Tax")}${linesOf("€", "90", "10")}</w:tr></w:tbl>`, {}, noticeOf("blank lines")],
  [`<w:tbl><w:tr>${linesOf("Pay", "Tax", "")}${linesOf("90", "10")}</w:tr></w:tbl>`, {}, undefined],
])("what Word shows beyond the saved words is named (%#)", async (body, parts, notices) => {
  expect((await read("a.docx", docxOf(body, parts))).notices).toEqual(notices);
});

const ITEM = "<text:list-item><text:p>Hens</text:p></text:list-item>";
const NUMBERED = '<text:list-level-style-number text:level="1" style:num-format="1"/>';

test.each([
  [NUMBERED, ITEM, undefined],
  [NUMBERED, `<text:list-item><text:list>${ITEM}</text:list></text:list-item>`, noticeOf("may be wrong")],
  ["", `<text:list-item><text:list>${ITEM}</text:list></text:list-item>`, noticeOf("levels")],
  [NUMBERED, `<text:list-header><text:list>${ITEM}</text:list></text:list-header>`, noticeOf("levels")],
  ['<text:list-level-style-bullet text:level="1" text:bullet-char="☑"/>', ITEM, noticeOf("ticks")],
])("an ODT list whose labels may be wrong is named (%#)", async (level, items, notices) => {
  const design = `<text:list-style style:name="A">${level}</text:list-style>`;
  const file = odtOf(`<text:list text:style-name="A">${items}</text:list>`, design);
  expect((await read("a.odt", file)).notices).toEqual(notices);
});

test("a table in an ODT footer is named", async () => {
  const rows = ["Draft", "2"].map((text) => `<table-row><text:p>${text}</text:p></table-row>`).join("");
  const sheet = `<styles><master-page><footer><table>${rows}</table></footer></master-page></styles>`;
  const file = odtOf("<text:p>Hens</text:p>", "", { "styles.xml": sheet });
  expect((await read("a.odt", file)).notices).toEqual(noticeOf("columns"));
});

test("ODT notes that share an id keep their own words", async () => {
  const note = (text: string): string =>
    `<text:note text:id="a"><text:note-body><text:p>${text}</text:p></text:note-body></text:note>`;
  const { text } = await read("a.odt", odtOf(`<text:p>Hens${note("red")} bees${note("wild")}</text:p>`));
  expect(text).toBe("Hens[^1] bees[^2]\n\n[^1]: red\n\n[^2]: wild\n");
});

test("a slide's paragraph without a bullet keeps its level", async () => {
  const lines = ["Birds", "Hens"].map(
    (text, level) => `<a:p><a:pPr lvl="${level}"/><a:r><a:t>${text}</a:t></a:r></a:p>`,
  );
  const file = pptxOf([`<p:sp><p:txBody>${lines.join("")}</p:txBody></p:sp>`]);
  expect((await read("a.pptx", file)).text).toContain("Birds\n\n  Hens");
});

test("a workbook's tracked changes are named", async () => {
  const parts = unzipSync(xlsxOf(["<c><v>1</v></c>"], []));
  const file = zipOf({ ...parts, "xl/revisions/revisionLog1.xml": "<revisions/>" });
  expect((await read("a.xlsx", file)).notices).toEqual(noticeOf("tracked changes"));
});

test.each([
  ["1", undefined],
  ["*", noticeOf("1, 2, 3")],
])("an ODT note marked %s is named if it is renumbered", async (mark, notices) => {
  const parts = `<text:note-citation>${mark}</text:note-citation><text:note-body><text:p>red</text:p></text:note-body>`;
  const file = odtOf(`<text:p>Hens<text:note>${parts}</text:note></text:p>`);
  expect((await read("a.odt", file)).notices).toEqual(notices);
});

test.each([
  ["\\ansicpg932", "\\fcharset0", "J\\'e4rvi", "Järvi", undefined],
  ["\\ansicpg1252", "\\fcharset77", "J\\'8arvi", "Järvi", undefined],
  ["\\ansicpg65001", "", "J\\'c3\\'a4rvi", "Järvi", undefined],
  ["\\ansicpg437", "", "J\\'84rvi", "Järvi", undefined],
  ["", "\\cpg1251", "\\'e4\\'e0", "да", undefined],
  ["", "\\fcharset204", "\\'e4\\plain\\'e0", "да", undefined],
  ["", "\\fcharset128", `a${"\\'95\\\\".repeat(400)}`, `a${"表".repeat(400)}`, undefined],
  ["\\ansicpg1251", "\\fcharset0", "\\'cf\\'f0\\'e8\\'e2", "Ïðèâ", noticeOf("an old encoding")],
  ["\\ansicpg1251", "\\fcharset204", "\\f0\\'e4\\'e0 {\\super\\'e4}", "да ^д", undefined],
  ["", "\\fcharset128", "\\f0\\'95\\\\\\'83e", "表テ", undefined],
  ["", "\\fcharset89", "\\'e4", "ä", noticeOf("an old encoding")],
])("RTF's bytes are read in their font's code page: %s %s", async (page, font, body, text, notices) => {
  const file = `{\\rtf1\\ansi${page}\\deff0{\\fonttbl{\\f0${font} Arial;}}\\pard ${body}}`;
  expect(await read("a.rtf", file)).toEqual({ name: "a.rtf", text: `${text}\n`, notices });
});

test("words that are lost from RTF are named", async () => {
  const { notices } = await read("a.rtf", "{\\rtf1 Rent{\\footnote\\trowd\\cellx9\\intbl due\\cell\\row\\pard late}}");
  expect(notices).toContainEqual(expect.stringContaining("could not be read"));
});

function sheetOf(...rows: string[]): Uint8Array {
  const cells = (row: string, top: number) =>
    row
      .split(",")
      .map((text, left) => text && `<c r="${"ABCDE"[left]}${top + 1}" t="inlineStr"><is><t>${text}</t></is></c>`);
  return xlsxOf(
    rows.map((row, top) => cells(row, top).join("")),
    [],
  );
}

test.each([
  [["Bird,Eggs", "Hen,5", "", "Bees", "Hive,Jars", "Old,9"], ["| Hen | 5 |\n\n", "| Hive | Jars |"], undefined],
  [["Bird,Eggs", "Hen,5", "", "Hive,Jars", "", "Old,9"], ["| Hive | Jars |\n| --- |"], noticeOf("several blocks")],
  [["Bird,Eggs", "Hen,5", "", "Hive,2024", "Old,9"], ["|  |  |\n| Hive | 2024 |"], noticeOf("several blocks")],
  [
    ["Bird,May,June", "Hen,5,6", "", "Duck,none,none", "Goose,1,2"],
    ["| Duck | none | none |\n| Goose"],
    noticeOf("several blocks"),
  ],
  [["Bird,May,June", "Hen,5,6", "Duck,1,2", "Hive,Jars,Kilos", "Old,9,4"], [], noticeOf("several blocks")],
  [["Bird,Eggs", "Hen,5", ",,Hive,Jars,Kind", ",,Old,9,Dark"], ["| Hive | Jars | Kind |\n| --- |"], undefined],
  [["Bird,Eggs", "Hen,5", "", "", "Duck,2", "Goose,1"], ["| Hen | 5 |\n|  |  |\n| Duck | 2 |"], undefined],
  [["Bird,Coat", "5,red", "6,red", "Hive,Kind,Jars", "Old,dark,few"], [], noticeOf("several blocks")],
  [
    ["Task,Who,Due", "Dig,Ann,5", "", "Later", "Fill,Cy,soon", "Sow,Di,7"],
    ["| Fill | Cy | soon |\n| Sow"],
    noticeOf("several blocks"),
  ],
  [["Stock", "", "Bird,Eggs", "Hen,5"], ["Stock\n\n| Bird | Eggs |\n| --- |"], undefined],
  [["Bird,Coat", "Hen,red", "", "Hive,Kind", "Old,dark"], ["|  |  |\n| Hive |"], noticeOf("several blocks")],
  [["Bird,Eggs,,Hive,Jars", "Hen,5,,Old,9"], ["| Hen | 5 |  | Old | 9 |"], noticeOf("several blocks")],
])("the tables on one sheet keep their own headings: %j", async (rows, parts, notices) => {
  const reading = await read("a.xlsx", sheetOf(...rows));
  for (const part of parts) expect(reading.text).toContain(part);
  expect(reading.notices).toEqual(notices);
});

test.each([
  ["PT36H30M0.000S", "[h]:mm", "36:30"],
  ["10:59:59.9999999999984025", "h:mm", "11:00"],
  ["2009-01-01T11:00:00.0000002", "d mmmm yyyy h:mm", "2009-01-01 11:00"],
])("a time that is saved as %s is shown in its format", async (value, format, text) => {
  const file = xlsxOf([`<c r="A1" t="d" s="1"><v>${value}</v></c>`], [format]);
  expect((await read("a.xlsx", file)).text).toContain(`| ${text} |`);
});

test("a cell's font strikes only the words that have none of their own, and a filled formula keeps its place", async () => {
  const words = '<c s="1" t="inlineStr"><is><r><t>$100</t></r><r><rPr><sz val="9"/></rPr><t> $80</t></r></is></c>';
  const file = zipOf({
    ...unzipSync(xlsxOf([`${words}<c><f t="shared" si="0"/></c>`], [])),
    "xl/styles.xml":
      '<styleSheet><fonts><font/><font><strike/></font></fonts><cellXfs><xf/><xf fontId="1"/></cellXfs></styleSheet>',
  });
  expect((await read("a.xlsx", file)).text).toContain("| ~~$100~~ $80 | =(filled from another cell) |");
});

test("a border that is a hair off adds no column to Word's table", async () => {
  const cell = (text: string, span: number) =>
    `<w:tc><w:tcPr><w:gridSpan w:val="${span}"/></w:tcPr><w:p>${run(text)}</w:p></w:tc>`;
  const grid = [2000, 3, 2000].map((width) => `<w:gridCol w:w="${width}"/>`).join("");
  const table = `<w:tbl><w:tblGrid>${grid}</w:tblGrid><w:tr>${cell("Name", 1)}${cell("Price", 2)}</w:tr><w:tr>${cell("Tea", 2)}${cell("5", 1)}</w:tr></w:tbl>`;
  const text = "| Name | Price |\n| --- | --- |\n| Tea | 5 |\n";
  expect((await read("a.docx", docxOf(table))).text).toBe(text);
  const wrapped = `<w:tbl><w:tr><w:tc>${table}<w:p/>${table}<w:p/></w:tc></w:tr></w:tbl>`;
  expect((await read("a.docx", docxOf(wrapped))).text).toBe(`${text}\n${text}`);
});

test("an ODT paragraph's style raises the words that stand in no span", async () => {
  const style = (name: string, place: string) =>
    `<style:style style:name="${name}"><style:text-properties style:text-position="${place}"/></style:style>`;
  const body = '<text:p text:style-name="P"><text:span text:style-name="T">10</text:span>3</text:p>';
  expect((await read("a.odt", odtOf(body, style("P", "super 58%") + style("T", "0% 100%")))).text).toBe("10^3\n");
});

test.each([
  ["a.html", '<div><div style="float:left">Tea</div><div style="float:left">5</div></div>', "side by side"],
  ["a.html", '<p>1. Dig<p style="margin-left:1in">• Deep', "indents"],
  ["a.html", "<table role=presentation><tr><td>Tea<td>5</table>", "side by side"],
  ["a.html", '<style>p:before{content:"\\2713"}</style><p>Tea', "style sheet adds"],
  ["a.docx", docxOf(`<w:p>${run("Tea")}<w:r><w:br w:type="column"/></w:r>${run("5")}</w:p>`), "side by side"],
  ["a.pptx", pptxOf([`${box("Tea")}<p:pic><a:videoFile/></p:pic>`]), "films"],
  ["a.pptx", pptxOf([`${box("Tea")}<p:graphicFrame><a:relIds/></p:graphicFrame>`]), "their order"],
])("what a layout says is named (%#)", async (name, file, notice) => {
  expect((await read(name, file)).notices).toEqual(noticeOf(notice));
});

test.each([
  ["", "[Page header or footer: Lease / Page #]\n"],
  ["<w:titlePg/>", "[Page header or footer: Old draft]\n\n[Page header or footer: Lease / Page #]\n"],
])("Word gives only the page headers that it prints: %s", async (flag, text) => {
  const links = '<w:headerReference w:type="first" w:id="r0"/><w:headerReference w:type="default" w:id="r1"/>';
  const file = docxOf(`<w:sectPr>${links}${flag}</w:sectPr>`, {
    "word/_rels/document.xml.rels": relationsOf("header", ["header1.xml", "header2.xml"]),
    "word/header1.xml": `<w:hdr><w:p>${run("Old draft")}</w:p></w:hdr>`,
    "word/header2.xml": `<w:hdr><w:p>${run("Lease")}</w:p><w:p>${run("Page ")}<w:fldSimple w:instr="PAGE">${run("12")}</w:fldSimple></w:p></w:hdr>`,
  });
  expect((await read("a.docx", file)).text).toBe(text);
});

test("ODT gives only the page headers that it prints", async () => {
  const page = (name: string, header: string) =>
    `<master-page name="${name}"><header><text:p>${header}</text:p></header></master-page>`;
  const pages = page("Old", "Draft") + page("Standard", "Page <page-number>3</page-number>") + page("Wide", "Annex");
  const file = odtOf(
    '<text:p text:style-name="P">Hens</text:p>',
    '<style:style style:name="P" style:master-page-name="Wide"/>',
    {
      "styles.xml": `<styles>${pages}</styles>`,
    },
  );
  expect((await read("a.odt", file)).text).toBe(
    "Hens\n\n[Page header or footer: Page #]\n\n[Page header or footer: Annex]\n",
  );
});

const clause = (list: number, settings = "", text = run("x")) =>
  `<w:p><w:pPr><w:numPr><w:numId w:val="${list}"/></w:numPr>${settings}</w:pPr>${text}</w:p>`;
const INDENTED = '<w:ind w:left="720"/>';

test.each([
  [clause(1) + clause(1, "<w:rPr><w:vanish/></w:rPr>", "") + clause(1), "1. x\n3. x\n"],
  [clause(1) + clause(1, "<w:rPr><w:del/></w:rPr>", "") + clause(1), "1. x\n2. x\n"],
  [clause(1) + clause(2, INDENTED) + clause(1), "1. x\n  - x\n2. x\n"],
  [
    `<w:tbl><w:tr><w:tc>${clause(1)}</w:tc><w:tc>${clause(2, INDENTED).repeat(2)}</w:tc></w:tr></w:tbl>`,
    "| 1. x | - x<br>- x |\n| --- | --- |\n",
  ],
  [
    `${clause(1, INDENTED)}<w:p><w:pPr>${INDENTED}</w:pPr>${run("y")}</w:p>${clause(2, '<w:ind w:left="1440"/>')}`,
    "1. x\n\ny\n\n  - x\n",
  ],
  [
    `<w:p><w:pPr><w:framePr w:dropCap="drop"/></w:pPr>${run("R", '<w:position w:val="-9"/>')}</w:p><w:p>${run("ent")}</w:p>`,
    "Rent\n",
  ],
  [`<w:p>${run("Rent")}<w:fldSimple w:instr="ASK sum">${run("50")}</w:fldSimple></w:p>`, "Rent\n"],
  [clause(1) + clause(1, INDENTED), "1. x\n2. x\n"],
  [`<w:p><w:ins>${run("para")}</w:ins><w:ins>${run("graph")}</w:ins></w:p>`, "[inserted: paragraph]\n"],
])("Word's lists, insertions, drop capitals and fields read as they are shown (%#)", async (body, text) => {
  const lists = ["decimal", "bullet"].map(
    (kind, id) =>
      `<w:abstractNum w:abstractNumId="${id}"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="${kind}"/><w:lvlText w:val="%1."/></w:lvl></w:abstractNum><w:num w:numId="${id + 1}"><w:abstractNumId w:val="${id}"/></w:num>`,
  );
  const file = docxOf(body, { "word/numbering.xml": `<w:numbering ${WORD}>${lists.join("")}</w:numbering>` });
  expect((await read("a.docx", file)).text).toBe(text);
});

test("Word's line numbers are named", async () => {
  const file = docxOf(`<w:p>${run("Rent")}</w:p><w:sectPr><w:lnNumType w:countBy="1"/></w:sectPr>`);
  expect((await read("a.docx", file)).notices).toEqual(noticeOf("line numbers"));
});

const PERCENT = '<c:numFmt formatCode="0.0%" sourceLinked="0"/>';

test.each([
  ["barChart", `<c:dLbls>${PERCENT}<c:showVal val="1"/></c:dLbls>`, "", "| 0.1 (10.0%) | 0.1 (10.0%) |"],
  ["barChart", "", PERCENT, "| 0.1 (10.0%) | 0.1 (10.0%) |"],
  ["barChart", "", '<c:numFmt formatCode="0.00" sourceLinked="0"/>', "| 0.1 | 0.1 |"],
  ["pieChart", '<c:dLbls><c:showPercent val="1"/></c:dLbls>', "", "| Hens | 0.1 (25%) |\n"],
])("a chart's values keep the unit that it prints (%#)", async (kind, labels, axis, row) => {
  const schema = "http://schemas.openxmlformats.org/drawingml/2006/chart";
  const cache = (type: string, ...values: unknown[]) =>
    `<c:${type}Ref><c:${type}Cache>${values.map((value, at) => `<c:pt idx="${at}"><c:v>${value}</c:v></c:pt>`).join("")}</c:${type}Cache></c:${type}Ref>`;
  const series = `<c:ser><c:cat>${cache("str", "Hens", "Bees")}</c:cat><c:val>${cache("num", 0.1, 0.3)}</c:val></c:ser>`;
  const plot = `<c:${kind}>${series}${series}${labels}<c:axId val="7"/></c:${kind}><c:valAx><c:axId val="7"/>${axis}</c:valAx>`;
  const file = pptxOf(
    [
      `<p:graphicFrame><a:graphic><a:graphicData uri="${schema}"><c:chart xmlns:c="${schema}" r:id="r0"/></a:graphicData></a:graphic></p:graphicFrame>`,
    ],
    {
      "ppt/slides/_rels/slide1.xml.rels": relationsOf("chart", ["../charts/chart1.xml"]),
      "ppt/charts/chart1.xml": `<c:chartSpace xmlns:c="${schema}"><c:chart><c:plotArea>${plot}</c:plotArea></c:chart></c:chartSpace>`,
    },
  );
  expect((await read("a.pptx", file)).text).toContain(row);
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

test.each([
  ['<table><tr><td rowspan=2>A<td>B<tr><td style="display:none"><td>C</table>', "| A (merged) | C |"],
  ["<p>10<sup>1</sup><sup>2</sup> <s>W</s><s>ash</s> fee<sup><sup>[7]</sup></sup>", "10^12 ~~Wash~~ fee^[7]"],
  ["<math><mrow><msup><mi>a</mi><mi>n</mi></msup></mrow><mi>max</mi></math>", "a^n max"],
  [
    '<p><span style="text-decoration:overline">x</span> <math><mi style="text-decoration:overline">A</mi></math>',
    "bar(x) bar(A)",
  ],
  ["<p>10<sup>2</sup>5 <del>9</del><ins>8</ins>", "10^(2)5 ~~9~~[inserted: 8]"],
  ['<math display="block"><mi>a</mi></math><math display="block"><mi>b</mi></math>', "a\n\nb"],
  [
    "<dl><dt>Soda<dt>Water<dd>Cold<dt>Milk<dd><dl><dt>Oat<dd>Thin</dl></dl>",
    "Soda\nWater\n  Cold\nMilk\n  Oat\n    Thin",
  ],
  ["<p>She wrote:<blockquote><p>Pay<p>now</blockquote>No.", "She wrote:\n\n> Pay\n\n> now\n\nNo."],
  [`<ol><li style="list-style-type: '7. '">Dig</ol>`, "7. Dig"],
  ["<epub:switch><epub:case>Old</epub:case><epub:default>New</epub:default></epub:switch>.", /^New\./],
  [`<table><tr><td>A<td>B<tr><td><table><tr><td>x${" ".repeat(700)}<td>y</table><td>2</table>`, "| A | B |"],
  ['<div>total 12<span style="float:right">80</span></div><p><b style="float:left">W</b>e', "total 12 80\n\nWe"],
  ["<dl><dt>A<dd>a<ul><li>x</ul><dt>B</dl>", "A\n  a\n\n  - x\n"],
  ["<blockquote><h2>Hers</h2></blockquote>Mine", "> ## Hers\n\nMine"],
  ["<table><tr><th>Kind<th hidden>Price<tr><td>Tea<td hidden>4</table>", "| Tea | 4 |"],
  ['<p><s style="display:block">Dig</s><s style="display:block">Sow</s>', "~~Dig~~ ~~Sow~~"],
  ["<ol><li>a</li><ins><li>b</li></ins><li>c</ol>", /2\. b.*3\. c/s],
  ['<blockquote style="white-space:pre-wrap">a\nb</blockquote>', "> a\n> b"],
  ['<blockquote style="text-decoration:line-through">Void</blockquote>', "~~Void~~"],
  ["<dl><dd><table><tr><th>A<th>B</table><table><tr><th>C<th>D</table></dl>", /--- \|\n\n +\| C/],
  ['<p><span style="float:left">“W</span>here', "“Where"],
  ['<img alt="C:\\Users\\Ada\\shed.png">', "[Picture: shed.png]"],
])("a page reads as it is shown (%#)", async (page, text) => {
  expect((await read("a.html", page)).text).toMatch(text);
});

test("a Word paragraph takes what the usual style says, unless its own style turns that off", async () => {
  const styles = `<w:styles ${WORD}><w:style w:type="paragraph" w:default="1" w:styleId="A"><w:rPr><w:strike/></w:rPr></w:style><w:style w:type="paragraph" w:styleId="B"><w:basedOn w:val="A"/><w:rPr><w:strike w:val="0"/></w:rPr></w:style></w:styles>`;
  const body = `<w:p>${run("Old")}</w:p><w:p><w:pPr><w:pStyle w:val="B"/></w:pPr><w:hyperlink>${run("New")}</w:hyperlink></w:p>`;
  expect((await read("a.docx", docxOf(body, { "word/styles.xml": styles }))).text).toBe("~~Old~~\n\nNew\n");
});

test("a form's fine grid and the words of its covered cells are not given", async () => {
  const cell = (text: string, more = "") =>
    `<w:tc><w:tcPr><w:gridSpan w:val="3"/>${more}</w:tcPr><w:p>${run(text)}</w:p></w:tc>`;
  const rows = [
    cell("Name", '<w:vMerge w:val="restart"/>') + cell("Ada"),
    cell("Left over", "<w:vMerge/>") + cell("King"),
  ];
  expect(await read("a.docx", docxOf(`<w:tbl><w:tr>${rows.join("</w:tr><w:tr>")}</w:tr></w:tbl>`))).toEqual({
    name: "a.docx",
    text: "| Name | Ada |\n| --- | --- |\n| Name (merged) | King |\n",
  });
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

test("a thread of comments on a cell has its authors, and not the note for older programs", async () => {
  const said = (person: string, text: string) =>
    `<threadedComment ref="A1" personId="${person}"><text>${text}</text></threadedComment>`;
  const file = zipOf({
    ...unzipSync(xlsxOf(['<c r="A1"><v>7</v></c>'], [])),
    "xl/worksheets/_rels/sheet1.xml.rels": relationsOf("comments", ["../comments1.xml", "../threadedComments/a.xml"]),
    "xl/comments1.xml":
      '<comments><comment ref="A1"><text><t>[Threaded comment] Your version</t></text></comment></comments>',
    "xl/threadedComments/a.xml": `<ThreadedComments>${said("a", "Low?")}${said("b", "No")}</ThreadedComments>`,
    "xl/persons/person.xml":
      '<personList><person id="a" displayName="Ada"/><person id="b" displayName="Bo"/></personList>',
  });
  expect((await read("a.xlsx", file)).text).toContain("| 7 [Comment by Ada: Low?] [Comment by Bo: No] |");
});

test.each([
  ["<xdr:oneCellAnchor><xdr:pic/></xdr:oneCellAnchor>", undefined],
  ['<xdr:oneCellAnchor><xdr:graphicFrame macro=""/></xdr:oneCellAnchor>', noticeOf("charts")],
])("only a sheet that has charts or shapes is said to: %s", async (drawing, notices) => {
  const file = zipOf({ ...unzipSync(xlsxOf(["<c><v>7</v></c>"], [])), "xl/drawings/one.xml": drawing });
  expect((await read("a.xlsx", file)).notices).toEqual(notices);
});

test("a chart's own workbook is not named as a loss", async () => {
  const file = pptxOf([box("Eggs")], {
    "ppt/charts/chart1.xml": "<chart/>",
    "ppt/charts/_rels/chart1.xml.rels": relationsOf("package", ["../embeddings/a.xlsx"]),
    "ppt/embeddings/a.xlsx": "x",
  });
  expect((await read("a.pptx", file)).notices).toBeUndefined();
});

test.each([
  ["&amp;CSeite &amp;P von &amp;N", undefined],
  ["&amp;LDraft&amp;RPage &amp;P", noticeOf("page headers")],
])("a sheet's footer is named if it says more than the page: %s", async (footer, notices) => {
  const file = edited(xlsxOf(["<c><v>7</v></c>"], []), "xl/worksheets/sheet1.xml", (xml) =>
    xml.replace("</sheetData>", (end) => `${end}<headerFooter><oddFooter>${footer}</oddFooter></headerFooter>`),
  );
  expect((await read("a.xlsx", file)).notices).toEqual(notices);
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
