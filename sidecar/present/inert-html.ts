import { Marked } from "marked";

/** Parsing is slow on some texts far longer than anyone would read as prose, so these are shown as they came. */
const LONGEST_PARSED = 60_000;
/** A text's own headings rank below those of the page that quotes it. */
const HEADING_SHIFT = 3;

const escaped = (text: string): string => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

const parser = new Marked({
  gfm: true,
  breaks: true,
  // With no HTML tokens, a tag is only ever text.
  tokenizer: { html: () => undefined, tag: () => undefined },
  renderer: {
    image: ({ text, href }) => escaped(`[image not loaded: ${text || href}]`),
    checkbox: ({ checked }) => (checked ? "☑ " : "☐ "),
    heading({ tokens, depth }) {
      const level = Math.min(6, depth + HEADING_SHIFT);
      return `<h${level}>${this.parser.parseInline(tokens)}</h${level}>`;
    },
    link({ href, tokens }) {
      const words = this.parser.parseInline(tokens);
      if (!/^https?:\/\//i.test(href)) return words;
      const address = escaped(href);
      return `<a href="${address}" title="${address}" target="_blank" rel="noopener noreferrer">${words}</a>`;
    },
  },
});

/** Anyone's Markdown as HTML that runs nothing and fetches nothing. The cockpit and the export share it. */
export function inertHtml(markdown: string): string {
  const asItCame = (): string => `<p class="verbatim">${escaped(markdown)}</p>`;
  try {
    return markdown.length > LONGEST_PARSED ? asItCame() : parser.parse(markdown, { async: false });
  } catch {
    // Nesting deep enough overflows the parser's stack.
    return asItCame();
  }
}
