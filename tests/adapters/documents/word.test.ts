import { expect, test } from "vitest";
import { readDocumentBytes } from "../../../sidecar/adapters/documents/read.js";
import { docxOf, relationsOf, zipOf } from "../../support/made-documents.js";
import { noticeOf, read, run } from "../../support/office.js";

const WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';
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

test("a Word paragraph takes what the usual style says, unless its own style turns that off", async () => {
  const styles = `<w:styles ${WORD}><w:style w:type="paragraph" w:default="1" w:styleId="A"><w:rPr><w:strike/></w:rPr></w:style><w:style w:type="paragraph" w:styleId="B"><w:basedOn w:val="A"/><w:rPr><w:strike w:val="0"/></w:rPr></w:style></w:styles>`;
  const body = `<w:p>${run("Old")}</w:p><w:p><w:pPr><w:pStyle w:val="B"/></w:pPr><w:hyperlink>${run("New")}</w:hyperlink></w:p>`;
  expect((await read("a.docx", docxOf(body, { "word/styles.xml": styles }))).text).toBe("~~Old~~\n\nNew\n");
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

test("page headers come in the order of their parts", async () => {
  const header = (text: string) => `<w:hdr><w:p>${run(text)}</w:p></w:hdr>`;
  const file = docxOf("", { "word/header2.xml": header("Annex"), "word/header1.xml": header("Lease") });
  expect((await read("a.docx", file)).text).toMatch(/Lease.*Annex/s);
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

test("what Word does not show, and what text cannot, is named", async () => {
  const file = docxOf(`<w:p>${run("Seen")}${run("Secret", "<w:vanish/>")}</w:p>`, { "word/media/image1.png": "x" });
  expect(await readDocumentBytes("a.docx", file)).toMatchObject({
    text: "Seen\n",
    notices: ["Its hidden text is left out.", expect.stringContaining("pictures")],
  });
});

test.each([
  [`<w:unknown>${run("Void if late")}</w:unknown>`, 'such as "Void if late"'],
  ['<w:fldSimple w:instr="AUTONUM"/>', "works out"],
  ["<w:r><w:pict><v:line/></w:pict></w:r>", "drawings"],
])("what is lost from Word is named: %s", async (part, notice) => {
  expect((await read("a.docx", docxOf(`<w:p>${run("Rent")}</w:p>${part}`))).notices).toEqual(noticeOf(notice));
});

test("a chart in a page header is named", async () => {
  const file = docxOf(`<w:p>${run("Rent")}</w:p>`, { "word/header1.xml": '<w:hdr><c:chart r:id="r0"/></w:hdr>' });
  expect((await read("a.docx", file)).notices).toEqual(noticeOf("drawings"));
});

test("Word's line numbers are named", async () => {
  const file = docxOf(`<w:p>${run("Rent")}</w:p><w:sectPr><w:lnNumType w:countBy="1"/></w:sectPr>`);
  expect((await read("a.docx", file)).notices).toEqual(noticeOf("line numbers"));
});

const field = (settings: string): string =>
  `<w:sdt><w:sdtPr>${settings}</w:sdtPr><w:sdtContent><w:p>${run("Hens")}</w:p></w:sdtContent></w:sdt>`;
const BOUND = field('<w:dataBinding w:xpath="/stock[1]/kind[1]"/>');
const NOTE = `<w:p>${run("Hens")}<w:r><w:footnoteReference w:id="1"/></w:r></w:p>`;
const notesFrom = (start: number) => `<w:sectPr><w:footnotePr><w:numStart w:val="${start}"/></w:footnotePr></w:sectPr>`;
const NOTES_BY_SECTION = '<w:sectPr><w:footnotePr><w:numRestart w:val="eachSect"/></w:footnotePr></w:sectPr>';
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
  [NOTE + NOTES_BY_SECTION, {}, undefined],
  [NOTE + NOTES_BY_SECTION + NOTES_BY_SECTION, {}, noticeOf("1, 2, 3")],
  [field("") + notesFrom(7), {}, undefined],
  [`<w:p>${textBox("Yes")}${textBox("No")}</w:p>`, {}, noticeOf("text boxes")],
  [`<w:tbl><w:tr>${linesOf("", "Pay", "Tax")}${linesOf("€", "90", "10")}</w:tr></w:tbl>`, {}, noticeOf("blank lines")],
  [`<w:tbl><w:tr>${linesOf("Pay", "Tax", "")}${linesOf("90", "10")}</w:tr></w:tbl>`, {}, undefined],
])("what Word shows beyond the saved words is named (%#)", async (body, parts, notices) => {
  expect((await read("a.docx", docxOf(body, parts))).notices).toEqual(notices);
});
