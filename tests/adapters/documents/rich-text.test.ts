import { expect, test } from "vitest";
import { noticeOf, read } from "../../support/office.js";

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

test("RTF with an underlined plus is not vouched for", async () => {
  expect((await read("a.rtf", "{\\rtf1 5 {\\ul\\b +} 2}")).notices).toEqual(noticeOf("unusual formatting"));
});

test("words that are lost from RTF are named", async () => {
  const { notices } = await read("a.rtf", "{\\rtf1 Rent{\\footnote\\trowd\\cellx9\\intbl due\\cell\\row\\pard late}}");
  expect(notices).toContainEqual(expect.stringContaining("could not be read"));
});
