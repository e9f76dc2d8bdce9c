import { Lexer } from "marked";

/** How one door shows text that the product did not write. Folds do not nest. */
export interface Markup {
  /** Markdown from a model or a person, made unable to act or to swallow what follows it. */
  foreign(markdown: string): string;
  /** Detail that the reader opens if they wish. The summary is plain text; foreign text in the body is already safe. */
  fold(summary: string, markdown: string): string;
  /** A fold around text to be shown exactly, such as a prompt. */
  verbatim(summary: string, text: string): string;
}

/** For doors with no folds, whose readers do not load or run what Markdown names. */
export const plainMarkup: Markup = {
  foreign: closeFence,
  fold: (summary, markdown) => `**${inline(summary)}**\n\n${markdown}`,
  verbatim: (summary, text) => `**${inline(summary)}**\n\n${fenced(text)}`,
};

/** A code block that the text cannot close. */
export function fenced(text: string): string {
  let longest = 2;
  for (const [run] of text.matchAll(/`+/g)) longest = Math.max(longest, run.length);
  const fence = "`".repeat(longest + 1);
  return `${fence}text\n${text}\n${fence}`;
}

export function quoted(markdown: string): string {
  return markdown.replace(/^/gm, "> ");
}

/** One line of at most `most` characters. */
export function oneLine(text: string, most = 300): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, " ").trim();
  return line.length > most ? `${line.slice(0, most - 1).replace(/[\ud800-\udbff]$/, "")}…` : line;
}

/** A name or a message inside a sentence or a table's cell, where it can format nothing. */
export function inline(text: string, most?: number): string {
  return oneLine(text, most).replace(/[\\`*[\]|~$]|(?<![\p{L}\d])_/gu, "\\$&");
}

/** Ends a code block that the text leaves open. */
export function closeFence(markdown: string): string {
  if (!/```|~~~/.test(markdown)) return markdown;
  try {
    const last = new Lexer().blockTokens(`${markdown.replace(/\r\n?/g, "\n")}\n\nend`).at(-1);
    const fence = last?.type === "code" ? /^ *(`+|~+)/.exec(last.raw)?.[1] : undefined;
    return fence ? `${markdown}\n${fence}` : markdown;
  } catch {
    // Nesting too deep for this parser would be too deep for the reader's.
    return fenced(markdown);
  }
}
