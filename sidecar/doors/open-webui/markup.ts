import { closeFence, fenced, type Markup, shortLine } from "../../present/markup.js";

// Open WebUI loads images, frames and videos without a click, runs an html code block, fills in {{user}}, and ends a
// fold at any </details>. It also decodes a fold's body once and parses it again, so escaping HTML is not enough.

const WORD_JOINER = "\u2060";
/** The gap inside each of: a tag, an image, a placeholder, an alert, and a ::: block. */
const ACTIVE_SYNTAX = /(?<=<)(?=[^\s\u2060])|(?<=!)(?=\[)|(?<=\{)(?=\{)|(?<=\[)(?=!)|(?<=::)(?=:)/g;
const ACTIVE_FENCE = /(?<=```|~~~)[^\S\r\n]*(?=html|svg|xml|mermaid|vega)/gi;

/** Quotations and lists nested deeper than this stall the page. */
const DEEP_NESTING = /^(?:[ \t]{0,8}(?:>|[-*+] |\d{1,9}[.)] )){12}/gm;

function defuse(text: string): string {
  return text.replace(ACTIVE_SYNTAX, WORD_JOINER);
}

function fold(summary: string, markdown: string): string {
  const body = markdown.replace(/[&<>{*]/g, (character) => `&#${character.charCodeAt(0)};`);
  return `<details>\n<summary>${defuse(shortLine(summary))}</summary>\n${body}\n</details>`;
}

export const webuiMarkup: Markup = {
  foreign: (markdown) =>
    closeFence(defuse(markdown).replace(ACTIVE_FENCE, "text ").replace(DEEP_NESTING, `$&${WORD_JOINER}`)),
  fold,
  verbatim: (summary, text) => fold(summary, fenced(text)),
};
