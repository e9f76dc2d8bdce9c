import { expect, test } from "vitest";
import { readDocumentBytes } from "../../../sidecar/adapters/documents/read.js";
import { docxOf, pptxOf, xlsxOf } from "../../support/made-documents.js";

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
])("Word's marks survive (%#)", async (paragraph, text) => {
  const comments = `<w:comments><w:comment w:id="1" w:author="Ada"><w:p>${run("Too high")}</w:p></w:comment></w:comments>`;
  const file = docxOf(`<w:p>${paragraph}</w:p>`, { "word/comments.xml": comments });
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
    '<c r="E4"><f>SUM(E3)</f></c>',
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
    shape('<a:r><a:t>10</a:t></a:r><a:r><a:rPr baseline="30000"/><a:t>6</a:t></a:r>'),
  ];
  expect((await readDocumentBytes("a.pptx", pptxOf(slides))).text).toBe(
    "## Slide 1: Pond\n\nDig it\n\n## Slide 2\n\n10^6\n",
  );
});

test("an older format is read, with a warning of what it may lose", async () => {
  expect(await readDocumentBytes("letter.rtf", Buffer.from("{\\rtf1 Dear Ada}"))).toMatchObject({
    text: "Dear Ada\n",
    notices: [expect.stringContaining("may be lost")],
  });
});
