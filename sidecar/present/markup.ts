import { fence } from "../../base/text.js";

/** How one door shows text that the product did not write. Folds do not nest. */
export interface Markup {
  /** A quotation or a line that holds a model's or a person's words, made unable to act or to swallow what follows. */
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
  return fence(text, "text");
}

export function quoted(markdown: string): string {
  return markdown.replace(/^/gm, "> ");
}

/** One line of at most `most` characters. */
export function shortLine(text: string, most = 300): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, " ").trim();
  return line.length > most ? `${line.slice(0, most - 1).replace(/[\ud800-\udbff]$/, "")}…` : line;
}

/** A name or a message inside a sentence or a table's cell, where it can format nothing. */
export function inline(text: string, most?: number): string {
  return shortLine(text, most).replace(/[\\`*[\]|~$]|(?<![\p{L}\d])_/gu, "\\$&");
}

/**
 * Ends a code block that the text leaves open. One inside a quotation ends with it. This is a plain scan because a
 * Markdown parser takes minutes over some babble.
 */
export function closeFence(markdown: string): string {
  let open = "";
  for (const [, marks = "", rest = ""] of markdown.matchAll(/^ {0,3}(`{3,}|~{3,})(.*)/gm)) {
    if (!open && !(marks.startsWith("`") && rest.includes("`"))) open = marks;
    else if (open && marks.startsWith(open) && !rest.trim()) open = "";
  }
  return open ? `${markdown}\n${open}` : markdown;
}
