import { oneLine, paragraphs } from "../../base/text.js";
import type { Action } from "../protocol/procedures/round/inventions.js";
import { PRIVATE } from "./labels.js";
import { type Markup, plainMarkup } from "./markup.js";
import type { Block, Report, Section } from "./sections.js";

/** Plain text as it must be written to stay plain in Markdown. */
export const plain = (words: string): string =>
  oneLine(words)
    .replace(/[\\`*<|]|!(?=\[)|\](?=\()/g, "\\$&")
    .replace(/^[#>]/, "\\$&");

export function blockMarkdown(block: Block): string {
  switch (block.type) {
    case "text":
      return plain(block.text);
    case "heading":
      return `#### ${plain(block.text)}`;
    case "prose":
      return block.text.trim();
    case "quote":
      return `**${plain(block.by)}**\n\n> ${block.text.trim().replace(/\r\n?|\n/g, "\n> ")}`;
    case "list":
      return block.items.map((item) => `- ${plain(item)}`).join("\n");
    case "table":
      return [block.head, block.head.map(() => "---"), ...block.rows]
        .map((row) => `| ${row.map(plain).join(" | ")} |`)
        .join("\n");
  }
}

/** A document has no folds, so what would fold gets a heading. */
const DOCUMENT: Markup = { ...plainMarkup, fold: (summary, markdown) => `### ${plain(summary)}\n\n${markdown}` };

/** Private text is always marked. `shorten` is for a door that stalls on a long block. */
export function sectionMarkdown(
  { title, folded, label, blocks, role }: Section,
  markup = DOCUMENT,
  shorten = (block: Block): Block => block,
): string {
  const isPrivate = label === "private";
  const body = paragraphs(...blocks.map((block) => markup.foreign(blockMarkdown(shorten(block)))));
  const heading = isPrivate ? `${PRIVATE}: ${title}` : title;
  if (folded) return markup.fold(heading, body);
  if (!role) return paragraphs(`### ${markup.foreign(plain(heading))}`, body);
  const lock = role === "answer" ? `${PRIVATE}\n\n` : `${PRIVATE}: `;
  return paragraphs(role === "byline" && "---", isPrivate ? lock + body : body);
}

const documentOf = (sections: readonly Section[]): string =>
  paragraphs(...sections.map((each) => sectionMarkdown(each)));

/** The whole minutes. */
export const reportMarkdown = ({ sections }: Report): string => documentOf(sections);

/** The answer with its disputes, and nothing that folds away. */
export const briefMarkdown = ({ sections }: Pick<Report, "sections">): string =>
  documentOf(sections.filter(({ folded }) => !folded));

export const todoMarkdown = (actions: readonly Action[]): string =>
  actions.map(({ action, owner }) => `- [ ] ${plain(action)} (${plain(owner)})`).join("\n");
