import { expect, test } from "vitest";
import { docxOf, odtOf, pptxOf, xlsxOf } from "../../support/made-documents.js";
import { box, noticeOf, read, run } from "../../support/office.js";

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
