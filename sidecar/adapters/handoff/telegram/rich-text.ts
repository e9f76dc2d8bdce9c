import type { MessageEntity } from "grammy/types";
import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { closeFence, fenced, inline, type Markup, quoted } from "../../../present/markup.js";
import { clipped } from "../../../present/style.js";

const MESSAGE_LENGTH = 4096;
/** Telegram ignores a message's entities past this many. */
const MOST_ENTITIES = 100;
/** Three messages. A prompt with a book in it would be hundreds. */
const VERBATIM_CHARACTERS = 12_000;
/** Opens a quotation that is shown collapsed. */
const FOLD = "[!fold]";

type Kind = "bold" | "italic" | "code" | "pre" | "blockquote" | "expandable_blockquote";

/** Formatting rides beside the text, so no markup of a model's can make Telegram refuse a message. */
export interface RichText {
  text: string;
  entities: MessageEntity[];
}

const fold = (summary: string, markdown: string): string =>
  `**${inline(summary)}**\n\n${quoted(`${FOLD}\n\n${markdown}`)}`;

export const telegramMarkup: Markup = {
  foreign: closeFence,
  fold,
  verbatim: (summary, text) => fold(summary, fenced(clipped(text, VERBATIM_CHARACTERS))),
};

class Writer implements RichText {
  text = "";
  readonly entities: MessageEntity[] = [];
  private inQuotation = false;

  private each<T>(items: readonly T[], between: string, write: (item: T, index: number) => void): void {
    for (const [index, item] of items.entries()) {
      if (index > 0) this.text += between;
      write(item, index);
    }
  }

  blocks(tokens: readonly Token[], between = "\n\n"): void {
    this.each(
      tokens.filter(({ type }) => type !== "space" && type !== "checkbox"),
      between,
      (token) => this.write(token),
    );
  }

  private spans(tokens: readonly Token[]): void {
    for (const token of tokens) if (token.type !== "checkbox") this.write(token);
  }

  private marked(type: Kind, content: string | readonly Token[] | (() => void)): void {
    const offset = this.text.length;
    if (typeof content === "string") this.text += content;
    else if (typeof content === "function") content();
    else this.spans(content);
    if (this.text.length > offset) this.entities.push({ type, offset, length: this.text.length - offset });
  }

  private write(given: Token): void {
    const token = given as MarkedToken;
    if (token.type === "heading" || token.type === "strong") this.marked("bold", token.tokens);
    else if (token.type === "em") this.marked("italic", token.tokens);
    else if (token.type === "code" && !this.inQuotation) this.marked("pre", token.text);
    else if (token.type === "code" || token.type === "codespan") this.marked("code", token.text);
    else if (token.type === "blockquote") this.quotation(token.tokens);
    else if (token.type === "list") this.list(token);
    else if (token.type === "table") this.table(token);
    else if (token.type === "escape") this.text += token.text;
    else if (token.type === "br") this.text += "\n";
    else if ((token.type === "paragraph" || token.type === "text") && token.tokens) this.spans(token.tokens);
    // Links stay as written, so that their words cannot hide where they lead.
    else this.text += token.type === "text" ? token.raw : token.raw.replace(/\n+$/, "");
  }

  /** Telegram's quotations do not nest. */
  private quotation(tokens: readonly Token[]): void {
    if (this.inQuotation) {
      this.blocks(tokens);
      return;
    }
    const folded = tokens[0]?.raw.trim() === FOLD;
    this.inQuotation = true;
    this.marked(folded ? "expandable_blockquote" : "blockquote", () => this.blocks(tokens.slice(folded ? 1 : 0)));
    this.inQuotation = false;
  }

  private list({ items, ordered, start }: Tokens.List): void {
    this.each(items, "\n", ({ task, checked, tokens }, index) => {
      this.text += task ? (checked ? "☑ " : "☐ ") : ordered ? `${Number(start) + index}. ` : "• ";
      this.blocks(tokens, "\n");
    });
  }

  /** A phone is too narrow for columns. */
  private table({ header, rows }: Tokens.Table): void {
    const line = (cells: Tokens.TableCell[]): void => this.each(cells, " · ", ({ tokens }) => this.spans(tokens));
    this.marked("italic", () => line(header));
    for (const row of rows) {
      this.text += "\n";
      line(row);
    }
  }
}

export function richText(markdown: string): RichText {
  const writer = new Writer();
  try {
    writer.blocks(new Lexer().lex(markdown));
    return { text: writer.text, entities: writer.entities.sort((one, other) => one.offset - other.offset) };
  } catch {
    // Nested too deep to parse.
    return { text: markdown, entities: [] };
  }
}

/** Messages that fit, cut at a paragraph, a line or a word where one is near. Only blank space at a cut is lost. */
export function split({ text, entities }: RichText): RichText[] {
  const parts: RichText[] = [];
  for (let start = 0, end = 0; start < text.length; start = end) {
    const ahead = entities.filter(({ offset, length }) => offset + length > start);
    const crowded = Math.max(start + 1, ahead[MOST_ENTITIES]?.offset ?? text.length);
    end = cutBefore(text, start, Math.min(start + MESSAGE_LENGTH, crowded));
    const piece = text.slice(start, end);
    const [from, to] = [end - piece.trimStart().length, start + piece.trimEnd().length];
    const inside = ahead.flatMap((entity) => {
      const [first, last] = [Math.max(entity.offset, from), Math.min(entity.offset + entity.length, to)];
      return last > first ? { ...entity, offset: first - from, length: last - first } : [];
    });
    if (to > from) parts.push({ text: text.slice(from, to), entities: inside });
  }
  return parts;
}

function cutBefore(text: string, start: number, limit: number): number {
  if (limit >= text.length) return text.length;
  const window = text.slice(start, limit);
  const gap = ["\n\n", "\n", " "].map((mark) => window.lastIndexOf(mark)).find((at) => at > window.length / 2);
  if (gap !== undefined) return start + gap + 1;
  return window.length > 1 && /[\ud800-\udbff]$/.test(window) ? limit - 1 : limit;
}
