import { fenced, type Markup, shortLine } from "../../present/markup.js";
import { aroundCode, entity, inlineCode } from "./code.js";

// Open WebUI loads images, frames and videos without a click, runs an html code block, fills in {{user}}, and ends a
// fold at any </details>. It also decodes a fold's body once and parses it again, so escaping HTML is not enough.

const WORD_JOINER = "\u2060";
/** The gap inside each of: a tag, an image, a placeholder, an alert, and a ::: block. */
const ACTIVE_SYNTAX = /(?<=<)(?=[^\s\d=\u2060])|(?<=!)(?=\[)|(?<=\{)(?=\{)|(?<=\[)(?=!)|(?<=::)(?=:)/g;
/** The gap in or before whatever could run on into later code: a stray fence or $$, and the definition of a link. */
const OPEN_ENDED = /(?<!`)(?=```)|(?<!~)(?=~~~)|(?<=\$)(?=\$)|(?<=^ {0,3})(?=\[(?![^[\]\\\n]*\](?!:)))/gm;
/** With its code interpreter on, the server runs what follows this tag, even in a fence. */
const RUN_BY_SERVER = /(?<=<)(?=code_interpreter)/gi;
/** Quotations and lists nested deeper than this stall the page. */
const DEEP_NESTING = /^(?:[ \t]{0,8}(?:>|[-*+] |\d{1,9}[.)] )){12}/gm;

const CODE_SPAN = /(?<![`\\])(`{1,8})(?!`)[^\n]{1,2000}?(?<!`)\1(?!`)/g;
const DOLLAR_FORMULA = /(?<![$\\])\$\$((?:[^$`\n]|\n(?!\n)){1,2000})\$\$(?!\$)/g;
/** The start of a formula's block, with the rest of the block if it surely ends. */
const FORMULA_BLOCK = /\\\[(?:\n(?:[^\\`\n]|\\[^[\n]|\n(?!\n)){1,2000}?\n\\\]$|$)|\\begin\{equation\}$/gm;

const defuse = (text: string): string => text.replace(ACTIVE_SYNTAX, WORD_JOINER);

/** A closing $$ can also open a formula, which would end inside later code. With \[ and \] that cannot happen. */
function boundFormulas(text: string): string {
  return text
    .replace(DOLLAR_FORMULA, (whole: string, tex: string, at: number) => {
      const alone = [text[at - 1], text[at + whole.length]].every((next = "\n") => next === "\n");
      return alone ? `\\[\n${tex.trim()}\n\\]` : `\\[${tex}\\]`;
    })
    .replace(FORMULA_BLOCK, (block) => (block.includes("\n") ? block : `${block} `));
}

function prose(markdown: string): string {
  const words = (text: string): string => defuse(boundFormulas(text)).replace(OPEN_ENDED, WORD_JOINER);
  let result = "";
  let reached = 0;
  for (const { 0: span, index } of markdown.matchAll(CODE_SPAN)) {
    result += words(markdown.slice(reached, index)) + (span.startsWith("```") ? WORD_JOINER : "") + inlineCode(span);
    reached = index + span.length;
  }
  return (result + words(markdown.slice(reached))).replace(DEEP_NESTING, `$&${WORD_JOINER}`);
}

function fold(summary: string, markdown: string): string {
  return `<details>\n<summary>${defuse(shortLine(summary))}</summary>\n${markdown.replace(/[&<>{*]/g, entity)}\n</details>`;
}

export const webuiMarkup: Markup = {
  foreign: (markdown) => aroundCode(markdown, prose).replace(RUN_BY_SERVER, WORD_JOINER),
  fold,
  verbatim: (summary, text) => fold(summary, fenced(text)),
};
