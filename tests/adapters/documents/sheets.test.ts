import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { numberFormat } from "../../../sidecar/adapters/documents/office/numbers.js";
import { readDocumentBytes } from "../../../sidecar/adapters/documents/read.js";
import { relationsOf, xlsxOf, zipOf } from "../../support/made-documents.js";
import { edited, noticeOf, read } from "../../support/office.js";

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

test("a sheet keeps its name, a month gets no day, and a time keeps its fraction", async () => {
  const cells = '<c r="A1" s="1"><v>45000</v></c><c r="B1" s="2"><v>0.00123</v></c>';
  expect((await read("a.xlsx", xlsxOf([cells], ["mmm-yy", "mm:ss.0"]))).text).toContain(
    "## Dues\n\n| 2023-03 | 01:46.3 |",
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

test.each([
  ["PT36H30M0.000S", "[h]:mm", "36:30"],
  ["10:59:59.9999999999984025", "h:mm", "11:00"],
  ["2009-01-01T11:00:00.0000002", "d mmmm yyyy h:mm", "2009-01-01 11:00"],
])("a time that is saved as %s is shown in its format", async (value, format, text) => {
  const file = xlsxOf([`<c r="A1" t="d" s="1"><v>${value}</v></c>`], [format]);
  expect((await read("a.xlsx", file)).text).toContain(`| ${text} |`);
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

test("a cell's font strikes only the words that have none of their own, and a filled formula keeps its place", async () => {
  const words = '<c s="1" t="inlineStr"><is><r><t>$100</t></r><r><rPr><sz val="9"/></rPr><t> $80</t></r></is></c>';
  const file = zipOf({
    ...unzipSync(xlsxOf([`${words}<c><f t="shared" si="0"/></c>`], [])),
    "xl/styles.xml":
      '<styleSheet><fonts><font/><font><strike/></font></fonts><cellXfs><xf/><xf fontId="1"/></cellXfs></styleSheet>',
  });
  expect((await read("a.xlsx", file)).text).toContain("| ~~$100~~ $80 | =(filled from another cell) |");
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

test("a comment on a cell that the file leaves out is read", async () => {
  const file = zipOf({
    ...unzipSync(xlsxOf(['<c r="A1"><v>7</v></c>'], [])),
    "xl/worksheets/_rels/sheet1.xml.rels": relationsOf("comments", ["../comments1.xml"]),
    "xl/comments1.xml": '<comments><comment ref="B4"><text><t>Owes $1</t></text></comment></comments>',
  });
  expect((await read("a.xlsx", file)).text).toContain("| 7 |\n| --- |\n| Cell B4: [Comment: Owes $1] |");
});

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

test("a cell that is lost is named with its sheet", async () => {
  const cell = (text: string) => `<c r="A1" t="inlineStr"><is><t>${text}</t></is></c>`;
  expect((await readDocumentBytes("a.xlsx", xlsxOf([cell("Hens") + cell("Bees")], []))).notices).toEqual([
    'Some of its words on sheet 1 could not be read, such as "Hens".',
  ]);
});

test("a cell's hint is named", async () => {
  const hint = '<dataValidations><dataValidation sqref="A1" prompt="In dozens"/></dataValidations>';
  const file = edited(xlsxOf(["<c><v>7</v></c>"], []), "xl/worksheets/sheet1.xml", (xml) =>
    xml.replace("</sheetData>", `$&${hint}`),
  );
  expect((await read("a.xlsx", file)).notices).toEqual(noticeOf("hints"));
});

test("a workbook's tracked changes are named", async () => {
  const parts = unzipSync(xlsxOf(["<c><v>1</v></c>"], []));
  const file = zipOf({ ...parts, "xl/revisions/revisionLog1.xml": "<revisions/>" });
  expect((await read("a.xlsx", file)).notices).toEqual(noticeOf("tracked changes"));
});

test.each([
  ["<xdr:oneCellAnchor><xdr:pic/></xdr:oneCellAnchor>", undefined],
  ['<xdr:oneCellAnchor><xdr:graphicFrame macro=""/></xdr:oneCellAnchor>', noticeOf("charts")],
])("only a sheet that has charts or shapes is said to: %s", async (drawing, notices) => {
  const file = zipOf({ ...unzipSync(xlsxOf(["<c><v>7</v></c>"], [])), "xl/drawings/one.xml": drawing });
  expect((await read("a.xlsx", file)).notices).toEqual(notices);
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
