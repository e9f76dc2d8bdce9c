// Draws Markdown the way each site does: with its own wrappers for code, and with KaTeX for mathematics.
import katex from "katex";
import { Marked } from "marked";
import type { LayoutName } from "./layouts.js";

export const escapeHtml = (text: string) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll('"', "&quot;");

const CODE: Record<LayoutName, (lines: string[], language: string) => string> = {
  shell: (lines, language) =>
    `<div data-markdown-copy="code-block"><div data-markdown-copy="exclude"><span>${language}</span><button>Copy</button></div>` +
    `<div class="cm-content">${lines.map((line) => `<div class="cm-line">${line || "<br>"}</div>`).join("")}</div></div>`,
  classic: (lines, language) =>
    `<pre><div>${language}<button>Copy</button></div><div class="cm-content" data-language="${language}">` +
    `${lines.map((line) => `<span>${line}</span>`).join("<br>")}</div></pre>`,
  claude: (lines, language) =>
    `<div role="group" aria-label="${language} code"><button>Copy</button><div>${language}</div>` +
    `<pre><code class="language-${language}">${lines.join("\n")}</code></pre></div>`,
  gemini: (lines, language) =>
    `<code-block><div class="code-block-decoration"><span>${language.toUpperCase()}</span><button>Copy</button></div>` +
    `<pre><code>${lines.join("\n")}\n</code></pre></code-block>`,
};

function formula(layout: LayoutName, tex: string, displayMode: boolean): string {
  const annotated = layout === "classic" || layout === "claude";
  const html = katex.renderToString(tex, { displayMode, output: annotated ? "htmlAndMathml" : "html" });
  if (annotated) return html;
  if (layout === "shell") return `<span data-math-source="${escapeHtml(tex)}">${html}</span>`;
  return `<span class="math-${displayMode ? "block" : "inline"}" data-math="${escapeHtml(tex)}">${html}</span>`;
}

export function render(layout: LayoutName, markdown: string): string {
  const mathematics = (level: "block" | "inline", pattern: RegExp) => ({
    name: `${level} mathematics`,
    level,
    start: (source: string) => (level === "inline" ? source.indexOf("$") : undefined),
    tokenizer(source: string) {
      const [raw, tex] = pattern.exec(source) ?? [];
      return raw ? { type: `${level} mathematics`, raw, tex } : undefined;
    },
    renderer: ({ tex }) => formula(layout, tex, level === "block"),
  });
  return new Marked({
    extensions: [mathematics("block", /^\$\$\n(.+?)\n\$\$/s), mathematics("inline", /^\$(\S[^$\n]*?)(?<=\S)\$/)],
    renderer: {
      code: ({ text, lang }) => CODE[layout](escapeHtml(text).split("\n"), lang ?? ""),
      html: ({ text }) => escapeHtml(text),
    },
  }).parse(markdown, { async: false });
}
