import { mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { unzipSync, zipSync } from "fflate";
import { afterAll, describe, expect, test } from "vitest";
import { LIMITS } from "../../../base/limits.js";
import { isReadable, readDocument, readDocumentBytes } from "../../../sidecar/adapters/documents/read.js";
import { docxOf, epubOf, type PrintedLine, pdfOf, zipOf } from "../../support/made-documents.js";

const folder = mkdtempSync(join(tmpdir(), "documents-"));
afterAll(() => rmSync(folder, { recursive: true }));

const textOf = async (name, content) => (await readDocumentBytes(name, Buffer.from(content))).text;
const word = (text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`;
const FULL = "The ferry left the quay at noon with forty crates of lamp oil and one goat that";

describe("HTML", () => {
  test("keeps headings, lists, rows and code, and drops what no reader sees", async () => {
    const page = `<title>Tab</title><style>p{}</style><h2>Fees<br>&amp; <i>dues</i></h2><p>Pay <del>ten</del> a_b *now*,
      or 10<sup>3</sup> later.<script>steal()</script><ol start=4><li><p>one</p><li>two<ul><li>inner</ul></ol>
      <table><tr><th>Who<th>Owes<tr><td><p>Ada</p><td>5</table><pre>if x:\n  y</pre>`;
    expect(await textOf("FEES.HTM", page)).toBe(
      "## Fees & dues\n\nPay ~~ten~~ a_b *now*, or 10^3 later.\n\n4. one\n5. two\n  - inner\n\n| Who | Owes |\n| --- | --- |\n| Ada | 5 |\n\nif x:\n  y\n",
    );
  });

  test("names a list that is numbered in another script", async () => {
    const page = Buffer.from('<ol style="list-style:lower-greek"><li>x</ol>');
    expect((await readDocumentBytes("a.html", page)).notices).toEqual([expect.stringContaining("another script")]);
  });

  test.each([
    ["<ol type=a start=2><li>x<li value=9>y</ol><ol type=I reversed><li>p<li>q</ol>", "b. x\ni. y\n\nII. p\nI. q"],
    [
      "<ul><li>Hens<ul><li>red</ul>all laying<li><pre>if x:\n  y</pre></ul>",
      "- Hens\n  - red\n  all laying\n- if x:\n    y",
    ],
    ["<ol><li><ol><li>x</ol><li><h3>y</h3></ol>", "1.\n  1. x\n2. ### y"],
    ['<div style="white-space:pre-wrap">a  1\nb  2</div>', "a  1\nb  2"],
    ['<b style="display:table-row">1 2</b><b style="display:table-row">3 4</b>', "1 2\n3 4"],
    ["<select><optgroup label=Birds><option>Hen</select>", "Birds\nHen"],
    ['<p style="font-family:Symbol">m <b>p</b> <span style="font-family:Times">rent</span>', "μ π rent"],
    ['<abbr title="per annum">p.a.</abbr>', "p.a. (per annum)"],
    ["<input placeholder=Name><input type=submit value=Join>", "[empty field: Name] Join"],
    ["<input type=checkbox checked>hens <input type=checkbox>bees", "☒ hens ☐ bees"],
    ['<span class="whole">12</span><span class="cents">99</span>, <b>1</b>0', "12 99, 10"],
    ["H<sub>2</sub>O, 1<sup>st</sup>, x<sup>n+1</sup>", "H_2O, 1st, x^(n+1)"],
    ["2<math><mfrac><mn>1</mn><mrow><mi>a</mi><mo>+</mo><mn>1</mn></mrow></mfrac></math>", "2 1/(a+1)"],
    ['<math><semantics><mn>3</mn><annotation encoding="application/x-tex">4</annotation></semantics></math>', "3"],
    ["<math><mn>1</mn><mspace/><mn>2</mn><mtext>&nbsp;if&nbsp;</mtext><mi>x</mi></math>", "1 2 if x"],
    ['<math><mn>3</mn></math><span aria-hidden="true">3</span>', "3"],
    [
      "<table><tr><th>A<th>B<tr><td rowspan=2>1<td>2<tr><td>3</table>",
      "| A | B |\n| --- | --- |\n| 1 | 2 |\n| 1 (merged) | 3 |",
    ],
    [
      "<style>.old{text-decoration:line-through} p>i{vertical-align:super}</style><p><b class=old>$9</b> $40<i>1</i>",
      "~~$9~~ $40^1",
    ],
    [
      "<style>ol{list-style:lower-alpha} .bare{list-style:none}</style><ol><li>x</ol><ol class=bare><li>(7) y</ol>",
      "a. x\n\n- (7) y",
    ],
    ['<b style="text-decoration:line-through;text-decoration-skip-ink:none">$9</b>', "~~$9~~"],
    ["<style>.old{text-decoration:line-through} a{text-decoration:none}</style><a class=old>$9</a>", "~~$9~~"],
    ['<meta charset="iso-2022-jp">\x1b$BCS\x1b(B', "池"],
    ['<a href="a">1</a><a href="b">2</a><button>3</button><ruby>池<rt>いけ</rt></ruby>', "1 2 3 池(いけ)"],
    ['Only <span aria-hidden="true">$12</span>, 5 <font face=Symbol>m</font>g', "Only $12, 5 μg"],
    [
      "<table><tfoot><tr><td>Sum<td>3</tfoot><tbody><tr><td>Hose<td>3</table>",
      "| Hose | 3 |\n| --- | --- |\n| Sum | 3 |",
    ],
    [
      "<table><tr><td>A<td>B<tr><td>1<td><table><tr><td>x<td>y</table></table>",
      "| A | B |\n| --- | --- |\n| 1 | \\| x \\| y \\| |",
    ],
    ["<center><table></center><tr><td>C<td>Si<tr><td>0.4<td>0.2</table>", "| C | Si |\n| --- | --- |\n| 0.4 | 0.2 |"],
  ])("%s", async (page, text) => expect(await textOf("a.html", page)).toBe(`${text}\n`));

  test.each([
    ["&#xf095; 555 0100", "their own font"],
    ["<style>@media all{i{display:none}}</style><i>Void</i>", "hides from view"],
    ['<b title="Before tax">$9</b>', "hints"],
    ['<script>document.write("9")</script>', "scripts"],
    ["<p hidden>Void", "hides from view"],
    ['<iframe src="terms.html"></iframe>', "embedded"],
    ['<style>p::before{content:counter(clause) "."}</style>', "style sheet"],
  ])("warns of %s", async (page, notice) => {
    expect((await readDocumentBytes("a.html", Buffer.from(`<p>Rent</p>${page}`))).notices).toEqual([
      expect.stringContaining(notice),
    ]);
  });

  test("follows a declared encoding, unless the page was saved again as Unicode", async () => {
    const head = '<meta charset="windows-1251">';
    expect(await textOf("a.html", Buffer.from(`${head}\xc4\xe0`, "latin1"))).toBe("Да\n");
    expect(await textOf("a.html", `${head}Да`)).toBe("Да\n");
    expect(await textOf("a.html", Buffer.from(`\ufeff${head}Да`, "utf16le"))).toBe("Да\n");
  });
});

describe("PDF", () => {
  test("reads two columns of prose one after the other, and words printed twice once", async () => {
    const column = (words, left) =>
      [0, 1, 2, 3, 4].map((row): PrintedLine => [`${words} goes on in line ${row}`, 700 - row * 14, 11, left]);
    const text = await textOf(
      "a.pdf",
      pdfOf([
        [
          ...column("the first column", 72),
          ...column("the other column", 320),
          ["Total 15", 500],
          ["Total 15", 500, 11, 72.3],
        ],
      ]),
    );
    expect(text).toMatch(/^(the first[^|]*?){5}(the other[^|]*?){5}Total 15\n$/);
    expect(text.match(/Total/g)).toHaveLength(1);
  });

  test("rebuilds a table that is drawn column by column", async () => {
    const cells: PrintedLine[] = [
      ["Item", 700],
      ["Seeds", 686],
      ["Hose", 672],
      ["In", 700, 11, 200],
      ["5", 672, 11, 230],
      ["Out", 700, 11, 300],
      ["9", 686, 11, 300],
    ];
    expect(await textOf("a.pdf", pdfOf([cells]))).toBe(
      "| Item | In | Out |\n| --- | --- | --- |\n| Seeds |  | 9 |\n| Hose | 5 |  |\n",
    );
  });

  test("warns of words that are printed over each other", async () => {
    const pdf = pdfOf([
      [
        ["Code 3002", 700],
        ["3002 of", 700, 11.5, 101.6],
      ],
    ]);
    expect((await readDocumentBytes("a.pdf", pdf)).notices).toEqual([expect.stringContaining("overlapping")]);
  });

  test("keeps a hyphen at a line's end that belongs to the word", async () => {
    const lines: PrintedLine[] = [
      ["A lamp-oil store is well-", 700],
      ["known to hold lamp-", 686],
      ["oil and para-", 672],
      ["ffin.", 658],
    ];
    expect(await textOf("a.pdf", pdfOf([lines]))).toBe(
      "A lamp-oil store is well-known to hold lamp-oil and paraffin.\n",
    );
  });

  test("gives headings and whole paragraphs, across pages and without page numbers", async () => {
    const pdf = pdfOf([
      [
        ["The Crossing", 760, 20],
        [FULL, 730],
        ["nobody had paid for.", 716],
        [FULL, 690],
        ["7", 40],
      ],
      [
        ["ate the caf\xe9 menu.", 760],
        ["8", 40],
      ],
    ]);
    expect(await textOf("a.PDF", pdf)).toBe(
      `# The Crossing\n\n${FULL} nobody had paid for.\n\n${FULL} ate the café menu.\n`,
    );
  });

  test("says where a page has no text, and leaves the caller's bytes whole", async () => {
    const pdf = pdfOf([[["Signed.", 700]], []]);
    expect(await readDocumentBytes("no-extension", pdf)).toMatchObject({
      text: expect.stringContaining("[Page 2 has no text"),
      notices: [expect.stringContaining("No text was found on page 2.")],
    });
    expect(pdf.toString("latin1", 0, 5)).toBe("%PDF-");
  });
});

test("EPUB is read in spine order, with titles from its contents where a page has none", async () => {
  const toc = '<ncx><navPoint><navLabel><text>Ebb</text></navLabel><content src="a.xhtml#top"/></navPoint></ncx>';
  const fonts = '<encryption><CipherReference URI="book/font.otf"/></encryption>';
  const book = epubOf(
    { "z z.xhtml": "<h1>Flood</h1><p>In.</p>", "a.xhtml": "<p>Out.</p>" },
    { "book/toc.ncx": toc, "META-INF/encryption.xml": fonts },
  );
  expect(await textOf("a.epub", book)).toBe("# Flood\n\nIn.\n\n# Ebb\n\nOut.\n");
});

test("a book's style sheet can raise a figure", async () => {
  const page = '<link rel="stylesheet" href="look.css"/>$40<span class="note">1</span>';
  expect(await textOf("a.epub", epubOf({ "a.xhtml": page }, { "book/look.css": ".note{vertical-align:super}" }))).toBe(
    "$40^1\n",
  );
});

test("any other text is read as it is", async () => {
  writeFileSync(join(folder, "Makefile"), "all:\r\n\techo <b>\r\n");
  expect(await readDocument(join(folder, "Makefile"))).toEqual({ name: "Makefile", text: "all:\n\techo <b>\n" });
});

describe("a refusal names the file and the cause", () => {
  const swelling = Buffer.alloc(LIMITS.fileBytes + 1, " ");
  const bomb = Buffer.from(zipOf({ "word/document.xml": swelling }));
  const changedAt = (bytes, offset, value) => {
    const copy = Buffer.from(bytes);
    copy.writeUInt32LE(value, copy.lastIndexOf("PK\x01\x02") + offset);
    return copy;
  };
  const { "word/document.xml": body, ...otherParts } = unzipSync(docxOf(word("Rent")));
  // ZIP's extra field 0x7075 (28789): a version, the checksum of the plain name, and the name in Unicode.
  const unicodeName = Buffer.from("\x01....word/document.xml");
  unicodeName.writeUInt32LE(crc32("spare"), 1);
  const renamed = zipSync({ ...otherParts, spare: [body, { extra: { 28789: unicodeName } }] });
  const lock = `/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <${"ab".repeat(32)}> /U <${"cd".repeat(32)}> >> /ID [<01> <01>]`;
  const drm = { "META-INF/encryption.xml": '<encryption><enc:CipherReference URI="book/a.xhtml"/></encryption>' };
  const lockedWord = Buffer.concat([
    Buffer.from("d0cf11e0a1b11ae1", "hex"),
    Buffer.from("EncryptedPackage", "utf16le"),
  ]);

  const japanese = pdfOf([[["e\xe5", 700]]])
    .toString("latin1")
    .replace(
      /\/Type1 .*Encoding/,
      "/Type0 /Encoding /UniJIS-UCS2-H /DescendantFonts [<< /Subtype /CIDFontType0 /BaseFont /HeiseiMin-W3 /FontDescriptor << /FontName /HeiseiMin-W3 >> >>]",
    );

  test.each([
    ["japanese.pdf", /Japanese/, Buffer.from(japanese, "latin1")],
    ["scan.pdf", /scanned/, pdfOf([[], []])],
    ["locked.pdf", /encrypted/, pdfOf([[["Secret", 700]]], lock)],
    ["cut.pdf", /damaged/, pdfOf([[["Half", 700]]]).subarray(0, 200)],
    ["login-page.pdf", /damaged/, "<html>Please sign in</html>"],
    ["piece.rtf", /damaged/, "{\\pard Rent\\par}"],
    ["locked.docx", /encrypted/, lockedWord],
    ["cut.docx", /damaged/, docxOf(word("Half")).subarray(0, 90)],
    ["flipped.docx", /checksum/, changedAt(docxOf(word("Rot")), 16, 1)],
    ["twice.docx", /unclear which of its parts/, docxOf(word("Ten"), { "word/Document.xml": word("Nine") })],
    ["renamed.docx", /unclear which of its parts/, renamed],
    ["bomb.docx", /swells past the limit of 50 MB/, bomb],
    ["lying-bomb.docx", /damaged \(too many bytes/, changedAt(bomb, 24, 1000)],
    ["locked.epub", /DRM/, epubOf({ "a.xhtml": "x" }, drm)],
    ["photos.zip", /binary/, zipOf({ "a.txt": "x" })],
    ["photo.txt", /binary/, Buffer.from("89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c489", "hex")],
    ["nul.csv", /encoding is unclear/, "name,rent,day\nZoë\u0000,1200.5,2024-03-15\nAda,40,2024-04-20\n"],
    [
      "unmarked.csv",
      /encoding is unclear/,
      Buffer.from("name,rent,day\nZoë,1200.5,2024-03-15\nAda,40,2024-04-20", "utf16le"),
    ],
    ["blank.md", /empty/, "\ufeff \r\n"],
    ["deep.html", /left open/, "<b>".repeat(20_000)],
  ])("%s", async (name, cause, content) => {
    const refusal = await textOf(name, content).catch((error) => error);
    expect(refusal).toMatchObject({ name: "Refusal", message: expect.stringMatching(cause) });
    expect(refusal.message).toContain(name);
  });

  test("a file that is too large, missing or a folder", async () => {
    const large = join(folder, "large.txt");
    writeFileSync(large, "");
    truncateSync(large, LIMITS.fileBytes + 1);
    await expect(readDocument(large)).rejects.toMatchObject({
      code: "too_large",
      message: expect.stringContaining("50 MB"),
    });
    await expect(readDocument(join(folder, "gone.txt"))).rejects.toMatchObject({ code: "not_found" });
    await expect(readDocument(folder)).rejects.toThrow(/is a folder/);
  });
});

test("a folder walk takes documents in any letter case, and no pictures, hidden files or Word locks", () => {
  const names = ["a/NOTES.MD", "b.Pdf", "c.csv", "d.png", ".env", "._b.pdf", "a/~$draft.docx", "id_rsa"];
  expect(names.filter(isReadable)).toEqual(["a/NOTES.MD", "b.Pdf", "c.csv"]);
});

test("a book's contents page and a page that is only a picture are named", async () => {
  const items =
    '<item id="a" href="a.xhtml"/><item id="b" href="b.xhtml" properties="nav"/><item id="c" href="c.svg" media-type="image/svg+xml"/>';
  const spine = '<itemref idref="a"/><itemref idref="b"/><itemref idref="c"/>';
  const book = epubOf({ "a.xhtml": "Ebb" }, { "book/all.opf": `<package>${items}${spine}</package>` });
  expect((await readDocumentBytes("a.epub", book)).notices).toEqual([
    "Its contents page is left out.",
    expect.stringContaining("pictures"),
  ]);
});
