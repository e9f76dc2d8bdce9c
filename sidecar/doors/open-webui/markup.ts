import { fenced, type Markup, shortLine } from "../../present/markup.js";
import { aroundCode, LIVE, WORD_JOINER } from "./code.js";

// Open WebUI loads images, frames and videos without a click, runs an html code block, fills in {{user}}, and ends a
// fold at any </details>. It also decodes a fold's body once and parses it again, so escaping HTML is not enough.

/** The gap inside each of: a tag, an image, a placeholder, an alert, and a ::: block. */
const ACTIVE_SYNTAX = /(?<=<)(?=[^\s\d=\u2060])|(?<=!)(?=\[)|(?<=\{)(?=\{)|(?<=\[)(?=!)|(?<=::)(?=:)/g;
/** The gap in or before whatever could run on into later code: a stray fence or $$, and the definition of a link. */
const OPEN_ENDED =
  /(?<!`)(?=```)|(?<!~)(?=~~~)|(?<=\$)(?=\$)|(?<=\])(?=:)|(?=\[(?![^[\]\\\n]*\]))(?<=^[ >\d.)*+-]{0,40})/gm;
/** With its code interpreter on, the server runs what follows this tag, even in a fence. */
const RUN_BY_SERVER = /(?<=<)(?=code_interpreter)/gi;
/** Quotations and lists nested deeper than this stall the page. */
const DEEP_NESTING = /^(?:[ \t]{0,8}(?:>|[-*+] |\d{1,9}[.)] )){12}/gm;

/** So does a paragraph with more marks of emphasis than this. */
const MOST_EMPHASIS = 2000;

const BLANK_LINE = /(\n(?: {0,3}>){0,12} *\n)/;
const CODE_SPAN = /(?<![`\\])(`{1,8})(?!`)[^\n]{1,2000}?(?<!`)\1(?!`)/g;
/** In prose, what may run on into a span of code: a stray backtick, a formula, a link or a tilde. */
const REACHES_INTO_CODE = /[`$\\]|\][([](?![^\s()[\]`$\\]*[)\]])|~$/;
const ADDRESS = /\/\/|www\.|@/;
/** A link with no words. The $$ in it ends Open WebUI's search for the end of a formula that began in a span. */
const FORMULA_STOP = "[](x$$x)";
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
    .replace(FORMULA_BLOCK, (block) =>
      block.includes("\n") ? block.replace(/(?<=[\s\S](?:\\\[|\\begin\{equation\}))\n/g, " \n") : `${block} `,
    );
}

/** True unless the marks around a paragraph's spans of code could make Open WebUI read one of them as prose. */
function spansAreSure(between: string[], spans: string[]): boolean {
  const reachesIn = (text: string): boolean =>
    REACHES_INTO_CODE.test(text) || ADDRESS.test(text.slice(text.lastIndexOf(" ") + 1));
  const [outside, inside] = [between.join(" "), spans.join(" ")];
  const pairsUp = [..."*_~|]"].some((mark) => inside.includes(mark) && outside.includes(mark === "]" ? "[" : mark));
  return !pairsUp && !/``|\$\$|\\[[b]/.test(inside) && !between.slice(0, -1).some(reachesIn) && !outside.includes("`");
}

function paragraph(markdown: string): string {
  const found = [...markdown.matchAll(CODE_SPAN)];
  const spans = found.map(([span]) => span);
  const starts = [0, ...found.map(({ 0: span, index }) => index + span.length)];
  const between = starts.map((start, index) => markdown.slice(start, found[index]?.index));
  const sure = spansAreSure(between, spans);
  const babbles =
    markdown.split(/[*_]/, MOST_EMPHASIS).length === MOST_EMPHASIS && !/^ *(?:[|-]|\d+\.) /m.test(markdown);
  const words = (text: string): string =>
    defuse(boundFormulas(babbles ? text.replace(/[*_]/g, "\\$&") : text)).replace(OPEN_ENDED, WORD_JOINER);
  const code = (span: string): string =>
    // It looks for the start of a block one character into a paragraph, too.
    (/^`(?:``|<details|:::)/.test(span) ? WORD_JOINER : "") +
    (sure ? span : span.replace(LIVE, WORD_JOINER)) +
    (span.includes("$$") ? FORMULA_STOP : "");
  // The backtick is lent to the words before a span, so that their end is not taken for the end of a line.
  const parts = spans.map((span, index) => words(`${between[index]}\``).slice(0, -1) + code(span));
  return parts.join("") + words(between.at(-1) ?? "");
}

const prose = (markdown: string): string =>
  markdown.split(BLANK_LINE).map(paragraph).join("").replace(DEEP_NESTING, `$&${WORD_JOINER}`);

function fold(summary: string, markdown: string): string {
  const body = markdown.replace(/[&<>{*]/g, (character) => `&#${character.charCodeAt(0)};`);
  return `<details>\n<summary>${defuse(shortLine(summary))}</summary>\n${body}\n</details>`;
}

export const webuiMarkup: Markup = {
  foreign: (markdown) => aroundCode(markdown, prose).replace(RUN_BY_SERVER, WORD_JOINER),
  fold,
  verbatim: (summary, text) => fold(summary, fenced(text)),
};
