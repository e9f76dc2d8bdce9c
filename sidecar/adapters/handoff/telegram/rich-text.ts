import type { MessageEntity } from "grammy/types";
import type { Token } from "markdown-it";
import { closeFence, fenced, inline, type Markup, quoted } from "../../../present/markup.js";
import { deadlineIn, markdownParser, withBox } from "../../../present/parse-markdown.js";
import { clipped } from "../../../present/style.js";

const MESSAGE_LENGTH = 4096;
/** Telegram ignores a message's entities past this many. */
const MOST_ENTITIES = 100;
/** Three messages. A prompt with a book in it would be hundreds. */
const VERBATIM_CHARACTERS = 12_000;
/** The sidecar stands still while a reply is parsed. Past either of these it is sent as plain text. */
const LONGEST_PARSED = 100_000;
const DEADLINE_MS = 100;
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

// Links stay as written, so that their words cannot hide where they lead.
const parser = markdownParser().disable(["link", "image", "autolink", "reference", "strikethrough", "entity"]);

/** A phone is too narrow for columns, so a table is lines, of which the first is in italics. */
const KINDS: Record<string, Kind> = { strong: "bold", heading: "bold", em: "italic", thead: "italic" };

class Writer implements RichText {
  text = "";
  readonly entities: MessageEntity[] = [];
  /** What the next words follow, once there are any. */
  private gap = "";
  /** An offset is -1 until words come. */
  private readonly open: { type?: Kind; offset: number }[] = [];
  private readonly depth = { blockquote: 0, list_item: 0 };

  private add(words: string, type?: Kind): void {
    if (!words) return;
    if (this.text) this.text += this.gap;
    this.gap = "";
    for (let at = this.open.length - 1; this.open[at]?.offset === -1; at--) {
      this.open[at] = { ...this.open[at], offset: this.text.length };
    }
    if (type) this.entities.push({ type, offset: this.text.length, length: words.length });
    this.text += words;
  }

  write(tokens: readonly Token[]): void {
    for (const [index, token] of tokens.entries()) {
      const [first] = token.children ?? [];
      if (first && tokens[index - 2]?.type === "list_item_open") first.content = withBox(first.content);
      if (token.nesting === 1) this.begin(token, tokens[index + 2]?.content ?? "");
      else if (token.nesting === -1) this.end(token);
      else if (token.children) this.write(token.content === FOLD ? [] : token.children);
      else this.leaf(token);
    }
  }

  private leaf(token: Token): void {
    const { type, tag, content, markup, block } = token;
    if (tag === "code") this.add(content.replace(/\n$/, ""), block && this.depth.blockquote === 0 ? "pre" : "code");
    else this.add(tag === "br" ? "\n" : type === "text" ? content : markup);
    if (block) this.part();
  }

  /** `words` are those of the paragraph that a quotation or an item begins with. */
  private begin({ type, markup, info }: Token, words: string): void {
    const name = type.replace(/_open$/, "");
    // Telegram's quotations do not nest.
    const quotes = name === "blockquote" && this.depth.blockquote++ === 0;
    const quotation = words === FOLD ? "expandable_blockquote" : "blockquote";
    this.open.push({ type: quotes ? quotation : KINDS[name], offset: -1 });
    if (name !== "list_item") return;
    this.depth.list_item++;
    if (withBox(words) === words) this.add(info ? `${info}${markup} ` : "• ");
  }

  private end({ type, tag, block }: Token): void {
    const name = type.replace(/_close$/, "");
    const { type: kind, offset = -1 } = this.open.pop() ?? {};
    if (kind && offset >= 0) this.entities.push({ type: kind, offset, length: this.text.length - offset });
    if (name === "blockquote" || name === "list_item") this.depth[name]--;
    if (tag === "td" || tag === "th") this.gap = " · ";
    else if (/^(?:li|tr|thead)$/.test(tag)) this.gap = "\n";
    else if (block) this.part();
  }

  private part(): void {
    this.gap = this.depth.list_item > 0 ? "\n" : "\n\n";
  }
}

export function richText(markdown: string): RichText {
  if (markdown.length > LONGEST_PARSED) return { text: markdown, entities: [] };
  const writer = new Writer();
  try {
    writer.write(parser.parse(markdown, deadlineIn(DEADLINE_MS)));
    return { text: writer.text, entities: writer.entities.sort((one, other) => one.offset - other.offset) };
  } catch {
    // Too slow to parse, or nested too deep.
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
