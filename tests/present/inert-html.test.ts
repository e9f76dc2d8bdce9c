import { expect, onTestFinished, test, vi } from "vitest";
import { inertHtml } from "../../sidecar/present/inert-html.js";

test.each([
  ["<script>alert(1)</script>", "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>"],
  ["a <code><img src=x onerror=alert(1)//", "<p>a &lt;code&gt;&lt;img src=x onerror=alert(1)//</p>"],
  ["![a <b>](https://example.com/x.png)", "<p>[image not loaded: a &lt;b&gt;]</p>"],
  ["[go](javascript:alert(1)) [in](/api) <data:text/html,x>", "<p>go in data:text/html,x</p>"],
  ["$\\href{https://example.com}{x}$", "<p>$\\href{https://example.com}{x}$</p>"],
  ["# Title", "<h4>Title</h4>"],
  [
    "**Bold**, *slanted* and 中文**粗体**字",
    "<p><strong>Bold</strong>, <em>slanted</em> and 中文<strong>粗体</strong>字</p>",
  ],
  ["- [x] Done", "<ul>\n<li>☑ Done</li>\n</ul>"],
])("%s becomes %s", (markdown, html) => {
  expect(inertHtml(markdown).trim()).toBe(html);
});

test("a link cannot leave its attribute", () => {
  expect(inertHtml('[a](https://example.com/"onclick="x)')).toContain('href="https://example.com/%22onclick=%22x"');
});

test.each([
  "3*40*12 = 1440",
  "x**2 + y**2",
  "(a+b)*(c+d)*(e+f) and 2 * 3 * 4",
  "__init__.py, __main__ and snake_case_name",
  "f(*args, **kwargs) on src/**/*.ts and **/*.js",
  "It costs $5 and $10, or $5-$10, or $3/$4, or US$7 and 8$.",
  "From $1,200 to $1,500 ($300 more)",
  "Set $HOME/$USER and $PATH:$GOBIN",
  "$\\frac{1}{$",
])("%s stays as written", (text) => expect(inertHtml(text)).toBe(`<p>${text}</p>\n`));

test.each([
  ["\\[ a \\]", '<math display="block" class="tml-display"><mi>a</mi></math>'],
  ["so \\(x_1\\), and", "<msub><mi>x</mi><mn>1</mn></msub>"],
  ["$5 buys $2^n$ of them", "<p>$5 buys <math><msup><mn>2</mn><mi>n</mi></msup></math> of them</p>"],
  ["Thus:\n$$\na\n=\nb\n- c\n$$", "<mi>a</mi><mo>=</mo><mi>b</mi><mo>−</mo><mi>c</mi>"],
  ["1. Then\n   \\[\n   \\frac{a}{b}\n   \\]", "<mfrac><mi>a</mi><mi>b</mi></mfrac>"],
  ["see \\[1\\] and `$x$`", "see [1] and <code>$x$</code>"],
])("maths in %j is set", (markdown, html) => expect(inertHtml(markdown)).toContain(html));

test("a text that is nested without end, or meets its deadline, is shown whole as it came", () => {
  expect(inertHtml(`${">".repeat(8000)} deep`)).toMatch(/^<p class="verbatim">.* deep<\/p>$/);
  const text = "**a** ".repeat(2000);
  expect(inertHtml(text)).toContain("<strong>");
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => 1500 * now++);
  onTestFinished(() => clock.mockRestore());
  expect(inertHtml(text)).toBe(`<p class="verbatim">${text}</p>`);
});
