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
