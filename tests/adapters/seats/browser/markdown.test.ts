import fc from "fast-check";
import { marked } from "marked";
import { expect, test } from "vitest";
import { toMarkdown } from "../../../../sidecar/adapters/seats/browser/markdown.js";

test.each([
  "SUPPORT A, C",
  "snake_case, [A], 2 * 3, a < b, C:\\Users and AT&T need no backslashes",
  "9. nine\n10. ten\n    - inner",
  "- [x] done\n- [ ] ~~dropped~~",
  "| a | b |\n| :---: | --- |\n| `x \\| y` |  |",
  "> quoted\n> \n> twice",
])("gives back %j", (markdown) => {
  expect(toMarkdown(marked.parse(markdown, { async: false }))).toBe(markdown);
});

test("keeps code exactly, inside a fence that it cannot close", () => {
  expect(toMarkdown('<pre class="md">\n  ```js\n\n*a*  \n```</pre>')).toBe("````md\n\n  ```js\n\n*a*  \n```\n````");
});

test("leaves TeX unescaped", () => {
  expect(toMarkdown('<p>So <var class="inline-math">\\{a_1\\} * b</var>.</p>')).toBe("So $\\{a_1\\} * b$.");
});

test("plain text never turns into markup", () => {
  const pieces = fc.constantFrom(..."*_`\\[]()<>#-+!&;~=", " ", "a", "b", "1.", "amp", "**", "~~", "---", "]: ");
  const asHtml = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  const property = fc.property(fc.array(pieces, { maxLength: 8 }), (parts) => {
    const html = `<p>${asHtml(parts.join("").replace(/ +/g, " ").trim() || "a")}</p>`;
    expect(marked.parse(toMarkdown(html), { async: false }).trim()).toBe(html);
  });
  fc.assert(property, { seed: 4, numRuns: 1000 });
});
