import { expect, test } from "vitest";
import { noticeOf, read } from "../../support/office.js";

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

test.each([
  ["<p><span class=old>$499</span> $399<span class=cents>99</span>", "$499 $399 99\n", noticeOf("style sheet")],
  ['<ul><li><i class="fa fa-times"></i> Backups</ul>', "- Backups\n", noticeOf("icons")],
  ["<p class=lead>Pay <span class=name>Ada</span> 5", "Pay Ada 5\n", undefined],
])("a style sheet that is not at hand is named where it may matter: %s", async (page, text, notices) => {
  expect(await read("a.html", `<link rel=stylesheet href=s.css>${page}`)).toEqual({ name: "a.html", text, notices });
});

test.each([
  ["<p>Late.", "[^1]: Late."],
  ["<p>1. Late.", "1. Late."],
  ["<p>12 days.", "[^1]: 12 days."],
])("a book's footnote keeps its number: %s", async (note, text) => {
  const page = `<p>Pay $40<a epub:type="noteref" href="#n">1</a></p><aside epub:type="footnote" id="n">${note}</aside>`;
  expect((await read("a.html", page)).text).toBe(`Pay $40^1\n\n${text}\n`);
});
