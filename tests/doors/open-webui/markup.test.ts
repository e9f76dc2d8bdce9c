import fc from "fast-check";
import { Lexer, marked } from "marked";
import { describe, expect, it } from "vitest";
import { webuiMarkup } from "../../../sidecar/doors/open-webui/markup.js";
import { plain } from "../../../sidecar/present/markdown.js";
import { quoted } from "../../../sidecar/present/markup.js";

const { foreign, fold, verbatim } = webuiMarkup;
const PIECES = [
  "<",
  "!",
  "[",
  "](http://x.invalid)",
  "{",
  "iframe>",
  "</details>",
  "```",
  "````",
  "~~~",
  "html",
  "SVG",
];
const hostile = fc
  .array(fc.constantFrom(...PIECES, "\n", "\r", " ", "> ", "- ", "&lt;", "&", "\\", "\u2060", "*", "a"), {
    maxLength: 20,
  })
  .map((pieces) => pieces.join(""));

/** As Open WebUI reads a fold: up to the first closing tag, and decoded once. */
const bodyOf = (folded: string): string =>
  /<\/summary>\n(.*?)\n<\/details>/s.exec(folded)![1]!.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));

const holds = (check: (text: string) => void): void =>
  fc.assert(fc.property(hostile, check), { seed: 1, numRuns: 600 });

describe("foreign text in Open WebUI", () => {
  it("yields no tag, image, placeholder or live code block, and swallows nothing after it", () => {
    holds((text) => {
      const tokens = new Lexer().lex(
        `${foreign(quoted(text))}\n\n${foreign(plain(text))}\n\n${foreign(text)}\n\n# After`,
      );
      marked.walkTokens(tokens, (token) => {
        expect(["html", "image"]).not.toContain(token.type);
        if (token.type === "text") expect(token.raw).not.toContain("{{");
        if (token.type === "code") expect(token.lang ?? "").not.toMatch(/^(html|svg)/i);
      });
      expect(tokens.at(-1)).toMatchObject({ type: "heading", text: "After" });
    });
  });

  it("stays inside its fold, whatever the summary holds", () => {
    holds((text) => {
      expect(bodyOf(fold(`${text}</summary>`, foreign(text)))).toBe(foreign(text));
      expect(fold(text, foreign(text)).match(/<\/details>/g)).toHaveLength(1);
    });
  });

  it("is one code block, unchanged, where it is shown verbatim", () => {
    holds((text) => {
      const words = `Start ${text.replaceAll("\r", "")} end`;
      expect([...new Lexer().lex(bodyOf(verbatim("Prompt", words)))]).toMatchObject([{ type: "code", text: words }]);
    });
  });

  it("closes an open code block, and flattens babble that nests without end", () => {
    expect(foreign("````js\n```\nopen")).toBe("````js\n```\nopen\n````");
    expect(marked.parse(foreign("> ".repeat(50_000))).match(/<blockquote>/g)).toHaveLength(12);
  });

  const CODE = ["a <= b<T>", "cat <<EOF", `$\{{ x }} {{user}}`, "vec![1]; a:::b", "<iframe></details>", "echo $$ &lt;"];

  it.each([...CODE, "func a() {\n\tb()\n}", "a: 1\n---\nb: 2", "```js\n![a](b)\n```"])(
    "gives back the code %j",
    (code) => {
      const block = `~~~~text\n${code}\n~~~~`;
      for (const markdown of [block, quoted(block), `1. Run:\n${block.replace(/^/gm, "   ")}\n2. Done.`]) {
        const found: string[] = [];
        marked.walkTokens(new Lexer().lex(foreign(markdown)), (token) => {
          if (token.type === "code") found.push(token.text);
        });
        expect(found).toEqual([code]);
      }
    },
  );

  it.each(CODE)("gives back %j as inline code", (code) => {
    expect(foreign(`**Use** \`${code}\`.`)).toContain(`\`${code}\``);
  });

  it.each(["$a `$ ![a](b)`", "http://a.example/`a ![a](b)`", "~~a `b~~ ![a](b)`", "| `a | ![a](b)` |\n|-|-|"])(
    "defuses an image in %j, where the span may be read as prose",
    (text) => expect(foreign(text)).toContain("!\u2060["),
  );

  it("leaves open no formula or definition that could end inside later code", () => {
    expect(foreign("$$x$$\n\nSo $$y$$.")).toBe("\\[\nx\n\\]\n\nSo \\[y\\].");
    expect(foreign("$$\n\n\\[\n\n[a")).toBe("$\u2060$\n\n\\[ \n\n\u2060[a");
  });

  it("leaves ordinary Markdown as it is", () => {
    const text = "# Yes\n\n**Bold**, 1 < 2 and [a link](https://example.com).\n\n```js\nlet a = {};\n```";
    expect(foreign(text)).toBe(text);
  });
});
