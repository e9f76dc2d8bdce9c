import { expect, test } from "vitest";
import { readDocumentBytes } from "../../../sidecar/adapters/documents/read.js";
import { type PrintedLine, pdfOf } from "../../support/made-documents.js";

type Page = (PrintedLine | string)[];

/** Cells a hundred points apart. */
const row = (baseline: number, ...cells: string[]): PrintedLine[] =>
  cells.flatMap((text, index): PrintedLine[] => (text ? [[text, baseline, 11, 72 + index * 100]] : []));
const edited = (page: Page, old: RegExp, text: string): Buffer =>
  Buffer.from(pdfOf([page]).toString("latin1").replace(old, text), "latin1");
const withFont = (font: string, page: Page): Buffer => edited(page, /\/Type1 .*Encoding/, font);
const annotated = (entries: string): Buffer =>
  edited([["Plan", 700]], /\/Contents/, `/Annots [<< ${entries} /Rect [0 0 9 9] >>] /Contents`);
const LONG = "For every plot by the old mill the society has planned for the";

test.each<[string, Page, string]>([
  [
    "a heading that is drawn after its text comes first",
    [
      ["Pay in May.", 660],
      ["Rent.", 700],
    ],
    "Rent.\n\nPay in May.",
  ],
  [
    "a page number that is drawn first comes last",
    [
      ["1", 40, 11, 300],
      ["Pay in May.", 700],
    ],
    "Pay in May.\n\n1",
  ],
  ["a rule through words strikes them", [["Pay ten nine", 700], "94 703 m 110 703 l S"], "Pay ~~ten~~ nine"],
  ["a rule under words does not", [["Pay ten nine", 700], "94 698 m 110 698 l S"], "Pay ten nine"],
  ["an upright rule parts two cells", [["12 34", 700], "86 690 m 86 720 l S"], "12 | 34"],
  [
    "a dash for nothing is no minus sign",
    [
      ["-", 700],
      ["120", 700, 11, 110],
    ],
    "- | 120",
  ],
  [
    "a hyphen between two words stays",
    [
      [`${LONG} worst-`, 700],
      [`case, the pre-`, 686],
      ["and post-war defi cit.", 672],
    ],
    `${LONG} worst-case, the pre- and post-war deficit.`,
  ],
  [
    "short lines of code stay apart",
    [
      [`${LONG} end.`, 730],
      ["port 1", 700],
      ["no shutdown", 687],
    ],
    `${LONG} end.\n\nport 1\nno shutdown`,
  ],
  [
    "a page number stays with its line of the contents",
    [
      [`Rent ${".".repeat(120)} 3`, 700],
      [`Repairs ${". ".repeat(58)}5`, 687],
      [`Notice ${".".repeat(117)} 9`, 674],
    ],
    `Rent ${".".repeat(120)} 3\nRepairs ${". ".repeat(58)}5\nNotice ${".".repeat(117)} 9`,
  ],
  [
    "stretched spaces make no table",
    ["all", "ill", "lil"].map((word, index) => [word, 700, 11, 72 + index * 27]),
    "all ill lil",
  ],
  [
    "a table goes on past a label",
    [
      ...row(700, "Item", "In", "Out", "Sum"),
      ...row(686, "Hose", "1", "2", "3"),
      ["Seeds", 660],
      ...row(646, "Kale", "", "4", "4"),
    ],
    "| Item | In | Out | Sum |\n| --- | --- | --- | --- |\n| Hose | 1 | 2 | 3 |\n| Seeds |  |  |  |\n| Kale |  | 4 | 4 |",
  ],
])("%s", async (_, page, text) => {
  expect((await readDocumentBytes("a.pdf", pdfOf([page]))).text).toBe(`${text}\n`);
});

test("the lines of a receipt stay apart", async () => {
  const pdf = pdfOf([[...row(700, "Hose 2"), ...row(687, "40 Seeds")]]);
  expect((await readDocumentBytes("a.pdf", pdf)).text).toBe("Hose 2\n40 Seeds\n");
});

test.each([
  ["contents", [`${LONG} rent 3`, `${LONG} keys 12`, "4 ways to leave 15"]],
  ["labels and values", [`tenant: ${LONG}`, `agent: ${LONG}`, "rent: 40"]],
  ["verse", [`${LONG} rain`, `And ${LONG}`, "As before"]],
  ["a list with no bullets", [`${LONG} hose`, "gloves and boots for the wet ground", "no dogs"]],
])("long lines stay apart in %s", async (_, lines) => {
  const pdf = pdfOf([lines.map((text, line): PrintedLine => [text, 700 - line * 14])]);
  expect(await readDocumentBytes("a.pdf", pdf)).toEqual({ name: "a.pdf", text: `${lines.join("\n")}\n` });
});

test("code is named, but typewritten prose is not", async () => {
  const typed = (text: string) => withFont("/Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding", [[text, 700]]);
  expect(await noticesOf(typed("if weekly: amount = price(hours)"))).toEqual([expect.stringContaining("program code")]);
  expect(await noticesOf(typed(LONG))).toBeUndefined();
});

test("a cell that wraps between two rules stays in its row", async () => {
  const rules = ["160 650 m 160 720 l S", ...[696, 682].map((level) => `60 ${level} m 300 ${level} l S`)];
  const page = [
    ...row(700, "Fare", "Way"),
    ...row(686, "13", "Taxi"),
    ...row(672, "", "London to"),
    ...row(658, "76", "York"),
    ...rules,
  ];
  expect((await readDocumentBytes("a.pdf", pdfOf([page]))).text).toContain("| 13 | Taxi |\n| 76 | London to York |");
});

test("a tick in Wingdings is a tick", async () => {
  expect(
    (
      await readDocumentBytes(
        "a.pdf",
        withFont("/TrueType /BaseFont /Wingdings /Encoding /WinAnsiEncoding", [["\xfe", 700]]),
      )
    ).text,
  ).toBe("☑\n");
});

test("a printed hyphen that the font calls soft is kept", async () => {
  const font =
    "/Type1 /BaseFont /Helvetica /FirstChar 45 /LastChar 52 /Widths [333 0 0 0 556 556 556 556] /FontDescriptor << /FontName /Helvetica /MissingWidth 500 >> /Encoding << /Differences [45 /uni00AD] >>";
  expect((await readDocumentBytes("a.pdf", withFont(font, [["1-12 months, 13-24 days", 700]]))).text).toBe(
    "1-12 months, 13-24 days\n",
  );
});

test("a form's menu gives the choice that it shows", async () => {
  const pdf = annotated("/Subtype /Widget /FT /Ch /T (Plan) /V (2) /Opt [[(1) (Basic)] [(2) (Full)]]");
  expect((await readDocumentBytes("a.pdf", pdf)).text).toContain("Plan: Full");
});

test("an accent that TeX prints apart joins its letter", async () => {
  const pdf = withFont("/Type1 /BaseFont /CMR10 /Encoding /WinAnsiEncoding", [["caf\xb4e", 700]]);
  expect((await readDocumentBytes("a.pdf", pdf)).text).toBe("café\n");
});

const TABLE = [
  ...row(700, "Item", "In", "Out", "Sum"),
  ...row(686, "Hose", "1", "2", "3"),
  ...row(672, "Kale", "1", "2", "3"),
];

const WRONG_GLYPH =
  "/Type1 /BaseFont /Helvetica /FirstChar 1 /LastChar 1 /Widths [600] /FontDescriptor << /FontName /Helvetica /MissingWidth 250 >> /Encoding << /Differences [1 /i] >>";
const column = (left: number, top: number): Page =>
  [0, 1, 2, 3].map((line): PrintedLine => [LONG.slice(0, 40), top - line * 14, 11, left]);
const noticesOf = async (pdf: Buffer) => (await readDocumentBytes("a.pdf", pdf)).notices;

test.each<[string, Buffer]>([
  ["columns or tables", pdfOf([TABLE])],
  ["columns or tables", pdfOf([[...column(72, 700), ...column(320, 693)]])],
  ["columns or tables", pdfOf([[700, 600, 500, 400].flatMap((baseline) => row(baseline, "Hose", "2"))])],
  ["turned text", pdfOf([[["Rent", 700], "BT /F1 11 Tf 0 1 -1 0 40 400 Tm (Draft) Tj ET"]])],
  ["overlapping or cut-off text", pdfOf([[[LONG, 700, 11, 500]]])],
  [
    "overlapping or cut-off text",
    pdfOf([
      [
        ["W", 700],
        ["e", 700, 11.5, 77],
      ],
    ]),
  ],
  ["hidden or scanned text", pdfOf([["3 Tr", [LONG, 700]]])],
  ["hidden or scanned text", pdfOf([["1 g", [LONG, 700]]])],
  ["unusual fonts or signs", withFont(WRONG_GLYPH, [["It is \x01nal", 700]])],
  ["unusual fonts or signs", withFont("/Type1 /BaseFont /Acme-Dingbats /Encoding /WinAnsiEncoding", [["*", 700]])],
  [
    "unusual fonts or signs",
    withFont("/Type1 /BaseFont /Helvetica /Encoding << /Differences [46 /space] >>", [["Total 11,062.6", 700]]),
  ],
  ["unusual fonts or signs", pdfOf([[["T o t a l", 700]]])],
  ["unusual fonts or signs", pdfOf([[["flightoPS", 700]]])],
  ["unusual fonts or signs", pdfOf([[["RenteRs and theiR neighbouRs", 700]]])],
  ["unusual fonts or signs", pdfOf([[["Therentisdueonthefirstdayofeachmonth", 700]]])],
  [
    "formulas",
    pdfOf([
      [
        ["2", 700],
        ["n+1", 704, 7, 78.5],
      ],
    ]),
  ],
  ["struck words", pdfOf([[["Pay ten nine", 700], "94 703 m 110 703 l S"]])],
  ["form fields", annotated("/Subtype /Widget /FT /Tx /T (Name) /V (Ada)")],
  ["charts or drawings (not read)", pdfOf([[["Hens", 700], "50 700 9 9 re S"]])],
  ["charts or drawings (not read)", pdfOf([[["Rain", 700], "72 500 20 40 re 102 500 20 90 re f"]])],
  ["charts or drawings (not read)", pdfOf([[["P", 700], "87 706 m 83 704 l 87 702 l S"]])],
  ["charts or drawings (not read)", pdfOf([[["1", 708], ["2", 694], "71.5 704 m 78.6 704 l S"]])],
])("a page with %s is not vouched for (%#)", async (cause, pdf) => {
  expect(await noticesOf(pdf)).toEqual([expect.stringContaining(`because of ${cause}.`)]);
});

test("the last line of the longer column stays in it", async () => {
  const pdf = pdfOf([[...column(72, 700), ["end", 644], ...column(320, 700)]]);
  expect((await readDocumentBytes("a.pdf", pdf)).text).toMatch(/\send\s+For/);
});

test("names with a capital inside, long words and addresses need no notice", async () => {
  const lines = [
    "PowerPoint, JavaScript, TypeScript and SharePoint",
    "Haftpflichtversicherungen",
    "www.theoldmilllaneallotmentandgardensociety.org",
  ];
  expect(await noticesOf(pdfOf([lines.map((text, line): PrintedLine => [text, 700 - line * 14])]))).toBeUndefined();
});

test("one notice names all such pages and causes", async () => {
  const prose = column(72, 700);
  expect(await noticesOf(pdfOf([TABLE, TABLE, TABLE, prose, ["3 Tr", ...prose]]))).toEqual([
    "The text of pages 1–3, 5 may be wrong, incomplete or out of order, because of columns or tables, hidden or scanned text. Look at the text before you rely on it.",
  ]);
});

test("a dateline, numbered headings, a bullet, an underline and a footer need no notice", async () => {
  const headed = [1, 2, 3, 4].flatMap((number) => [
    ...row(790 - number * 120, `${number}`, "Rent"),
    ...column(72, 765 - number * 120),
  ]);
  const page = [
    ...row(760, "Ref 12", "5 May"),
    "72 757 m 104 757 l S",
    "62 647 3 3 re f",
    ...headed,
    ...row(40, "Mill Lane", "1"),
  ];
  expect(await noticesOf(pdfOf([page]))).toBeUndefined();
});

test.each<[string, Buffer]>([
  ["pictures", pdfOf([[["Hens", 700], "q 9 0 0 9 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"]])],
  ["attached", annotated("/Subtype /FileAttachment /FS << /F (a.txt) >>")],
])("names what is not read: %s", async (notice, pdf) => {
  expect(await noticesOf(pdf)).toEqual([expect.stringContaining(notice)]);
});
