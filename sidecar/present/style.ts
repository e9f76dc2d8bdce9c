import { paragraphs } from "../../base/text.js";
import { blockMarkdown, plain, sectionMarkdown } from "./markdown.js";
import type { Markup } from "./markup.js";
import type { Block, Section } from "./sections.js";

/** How one door shows a round. */
export interface Style {
  markup: Markup;
  /** The door has no folds, so it leaves out the parts of a result that would fold away. */
  brief?: boolean;
  /** The address of a round's page in the cockpit, if this reader can open it. */
  pageOf?(round: string): string;
}

/** A chat page stalls on more than this in one piece. */
const MOST_CHARACTERS = 200_000;

export function clipped(text: string, most = MOST_CHARACTERS): string {
  if (text.length <= most) return text;
  return `${text.slice(0, most)}\n\n[Only ${count(most)} of ${count(text.length)} characters are shown here.]`;
}

export const count = (number: number): string => number.toLocaleString("en-US");

export const clock = (time: string): string =>
  new Date(time).toLocaleString("en-GB", {
    weekday: "short",
    hour: "2-digit",
    minute: "2-digit",
    timeZoneName: "short",
  });

/** Plain words that may hold a name or a message from elsewhere. */
export const sentence = (words: string, { markup }: Style): string => markup.foreign(plain(words));

const shortened = (block: Block): Block => ("text" in block ? { ...block, text: clipped(block.text) } : block);

export const showBlock = (block: Block, { markup }: Style): string => markup.foreign(blockMarkdown(shortened(block)));

export function foldBlocks(summary: string, blocks: readonly Block[], style: Style): string {
  return style.markup.fold(summary, paragraphs(...blocks.map((block) => showBlock(block, style))));
}

export const showSection = (section: Section, { markup, brief }: Style): string =>
  brief && section.folded ? "" : sectionMarkdown(section, markup, shortened);
