import type { RendererRule } from "markdown-it";
import temml from "temml";
import { deadlineIn, markdownParser, spend, withBox } from "./parse-markdown.js";

/** A text's own headings rank below those of the page that quotes it. */
const HEADING_SHIFT = 3;
const PIECE = /[\s\S]{1,20000}(?:\n|$)|[\s\S]{1,20000}/gu;
/** Macros can make a short formula enormous, and the others make links and ids. */
const NOT_SET = /\\(?:[egx]?def|let|futurelet|(?:re)?newcommand|providecommand|(?:eq)?ref|label)(?![a-z])/i;

const parser = markdownParser().set({ linkify: true });
const { escapeHtml } = parser.utils;
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
// Every link is parsed, so that one that is not followed still shows its words.
parser.validateLink = () => true;

parser.core.ruler.push("inert", ({ tokens }) => {
  for (const [index, token] of tokens.entries()) {
    if (/^h\d$/.test(token.tag)) token.tag = `h${Math.min(6, Number(token.tag[1]) + HEADING_SHIFT)}`;
    if (token.tag === "th" || token.tag === "td") token.attrs = null;
    const [first] = token.children ?? [];
    if (first?.type === "text" && tokens[index - 2]?.type === "list_item_open") first.content = withBox(first.content);
    let followed = false;
    for (const link of token.children?.filter(({ tag }) => tag === "a") ?? []) {
      const href = String(link.attrGet("href"));
      if (link.nesting === 1) followed = /^https?:\/\//i.test(href);
      if (!followed) link.type = "text";
      else if (link.nesting === 1) {
        link.attrs = Object.entries({ href, title: href, target: "_blank", rel: "noopener noreferrer" });
      }
    }
  }
});

/** MathML, which a browser sets with no script, font or fetch. What is not good TeX stays as written. */
function mathMl(tex: string, displayMode: boolean): string | undefined {
  if (NOT_SET.test(tex)) return undefined;
  try {
    // The cockpit's policy allows no style attribute.
    return temml
      .renderToString(tex, { displayMode, throwOnError: true, maxSize: [10, 100] })
      .replace(/ style="[^"]*"/g, "");
  } catch {
    return undefined;
  }
}

const rules: Record<string, RendererRule> = {
  image: (tokens, index) =>
    escapeHtml(`[image not loaded: ${tokens[index]?.content || tokens[index]?.attrGet("src")}]`),
  fence: (tokens, index) => `<pre><code>${escapeHtml(tokens[index]?.content ?? "")}</code></pre>\n`,
  formula(tokens, index, _options, env = {}) {
    const { content = "", markup = "", info, block } = tokens[index] ?? {};
    spend({ env }, 50 + content.length);
    const html = mathMl(content, info === "display") ?? escapeHtml(markup);
    return block ? `<p>${html}</p>\n` : html;
  },
};
Object.assign(parser.renderer.rules, rules);

/** Plain text is shown in pieces, of which a browser lays out only those in sight. */
export const piecesOf = (text: string): string[] => text.match(PIECE) ?? [];

const asItCame = (text: string): string =>
  piecesOf(text)
    .map((piece) => `<p class="verbatim">${escapeHtml(piece)}</p>`)
    .join("");

/**
 * Anyone's Markdown as HTML that runs nothing and fetches nothing. The cockpit and the export share it. A text that
 * takes longer than the deadline, or is nested without end, is shown as it came.
 */
export function inertHtml(markdown: string, deadlineMs = 2000): string {
  try {
    return parser.render(markdown, deadlineIn(deadlineMs));
  } catch (error) {
    if (error instanceof RangeError) return asItCame(markdown);
    throw error;
  }
}
