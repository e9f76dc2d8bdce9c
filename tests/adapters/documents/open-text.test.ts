import { expect, test } from "vitest";
import { odtOf } from "../../support/made-documents.js";
import { noticeOf, read } from "../../support/office.js";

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

test("an ODT paragraph's style raises the words that stand in no span", async () => {
  const style = (name: string, place: string) =>
    `<style:style style:name="${name}"><style:text-properties style:text-position="${place}"/></style:style>`;
  const body = '<text:p text:style-name="P"><text:span text:style-name="T">10</text:span>3</text:p>';
  expect((await read("a.odt", odtOf(body, style("P", "super 58%") + style("T", "0% 100%")))).text).toBe("10^3\n");
});

const item = (...parts: string[]) =>
  `<text:list-item>${parts.map((part) => (part.startsWith("<") ? part : `<text:p>${part}</text:p>`)).join("")}</text:list-item>`;
const list = (items: string, settings = "") => `<text:list ${settings}>${items}</text:list>`;
const clauses = (items: string, settings = "") => list(items, `text:style-name="Clauses" ${settings}`);
const RENT = clauses(item("Rent", list(item("Pay"))), 'xml:id="rent"');
const REMARK = "<text:p>Note</text:p>";
const LATER = item(list(item("Late"))) + item("Keys");
const LIST_STYLES =
  '<text:list-style style:name="Clauses"><text:list-level-style-number text:level="1" style:num-format="1" style:num-suffix="."/>' +
  '<text:list-level-style-number text:level="2" style:num-format="a" text:display-levels="2" style:num-prefix="(" style:num-suffix=")"/></text:list-style>' +
  '<text:list-style style:name="Steps" text:consecutive-numbering="true"><text:list-level-style-number text:level="1" style:num-format="1"/>' +
  '<text:list-level-style-number text:level="2" style:num-format="1"/></text:list-style>' +
  '<text:list-style style:name="Ticks"><text:list-level-style-bullet text:level="1" text:bullet-char="☑"/></text:list-style>' +
  '<text:list-style style:name="Greek"><text:list-level-style-number text:level="1" style:num-format="α"/></text:list-style>';

test.each([
  [RENT + REMARK + clauses(LATER, 'text:continue-numbering="true"'), "Note\n\n  (1.b) Late\n2. Keys\n"],
  [RENT + clauses(item("Own")) + clauses(LATER, 'text:continue-list="rent"'), "1. Own\n  (1.b) Late\n2. Keys\n"],
  [RENT + REMARK + clauses(LATER), "Note\n\n  (1.a) Late\n2. Keys\n"],
  [
    clauses(item("Rent").replace(">", ' text:start-value="7">') + item("Keys", "Two of them")),
    "7. Rent\n8. Keys\n   Two of them\n",
  ],
  [clauses(`<text:list-header>${REMARK}</text:list-header>${item("Rent")}`), "Note\n1. Rent\n"],
  [clauses(item('<text:h text:outline-level="1">Rent</text:h>')), "# 1. Rent\n"],
  [list(item("Dig", list(item("Rake"))) + item("Sow"), 'text:style-name="Steps"'), "1 Dig\n  2 Rake\n3 Sow\n"],
  [list(item("Paid"), 'text:style-name="Ticks"'), "- ☑ Paid\n"],
  [list(item("Rent"), 'text:style-name="Greek"'), "1 Rent\n", noticeOf("another script")],
])("an ODT list has the labels that LibreOffice shows (%#)", async (body, end, notices = undefined) => {
  const reading = await read("a.odt", odtOf(body, LIST_STYLES));
  expect([reading.text.slice(-end.length), reading.notices]).toEqual([end, notices]);
});

test("ODT notes that share an id keep their own words", async () => {
  const note = (text: string): string =>
    `<text:note text:id="a"><text:note-body><text:p>${text}</text:p></text:note-body></text:note>`;
  const { text } = await read("a.odt", odtOf(`<text:p>Hens${note("red")} bees${note("wild")}</text:p>`));
  expect(text).toBe("Hens[^1] bees[^2]\n\n[^1]: red\n\n[^2]: wild\n");
});

test.each([
  ["1", undefined],
  ["*", noticeOf("1, 2, 3")],
])("an ODT note marked %s is named if it is renumbered", async (mark, notices) => {
  const parts = `<text:note-citation>${mark}</text:note-citation><text:note-body><text:p>red</text:p></text:note-body>`;
  const file = odtOf(`<text:p>Hens<text:note>${parts}</text:note></text:p>`);
  expect((await read("a.odt", file)).notices).toEqual(notices);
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

test("a table in an ODT footer is named", async () => {
  const rows = ["Draft", "2"].map((text) => `<table-row><text:p>${text}</text:p></table-row>`).join("");
  const sheet = `<styles><master-page><footer><table>${rows}</table></footer></master-page></styles>`;
  const file = odtOf("<text:p>Hens</text:p>", "", { "styles.xml": sheet });
  expect((await read("a.odt", file)).notices).toEqual(noticeOf("columns"));
});

test("a format that the library reads unaided comes with a warning of what it may lose", async () => {
  const file = odtOf("<text:p>Dear Ada</text:p>", "", { mimetype: "application/vnd.oasis.opendocument.presentation" });
  expect(await read("a.odp", file)).toMatchObject({ text: "Dear Ada\n", notices: noticeOf("may be lost") });
});
