import { paragraphs } from "../../base/text.js";
import { type Block, blockMarkdown, plain, type Section } from "../protocol/report.js";
import type { Markup } from "./markup.js";

/** How one door shows a round. */
export interface Style {
  markup: Markup;
  /** The address of a round's page in the cockpit, if this reader can open it. */
  pageOf?(round: string): string;
}

export const PRIVATE = "🔒 Private";

/** A chat page stalls on more than this in one piece. */
const MOST_CHARACTERS = 200_000;

export function clipped(text: string, most = MOST_CHARACTERS): string {
  if (text.length <= most) return text;
  return `${text.slice(0, most)}\n\n[Only ${count(most)} of ${count(text.length)} characters are shown here.]`;
}

export const count = (number: number): string => number.toLocaleString("en-US");

export const listed = (words: readonly string[], type: "conjunction" | "disjunction" = "conjunction"): string =>
  new Intl.ListFormat("en-GB", { type }).format(words);

export const clock = (time: string): string =>
  new Date(time).toLocaleString("en-GB", {
    weekday: "short",
    hour: "2-digit",
    minute: "2-digit",
    timeZoneName: "short",
  });

/** Plain words that may hold a name or a message from elsewhere. */
export const sentence = (words: string, { markup }: Style): string => markup.foreign(plain(words));

/** A model's words always stand in a quotation, where they cannot pass for the clerk's. */
export function showBlock(block: Block, { markup }: Style): string {
  return markup.foreign(blockMarkdown(block.type === "quote" ? { ...block, text: clipped(block.text) } : block));
}

export function foldBlocks(summary: string, blocks: readonly Block[], style: Style): string {
  return style.markup.fold(summary, paragraphs(...blocks.map((block) => showBlock(block, style))));
}

/** Private text is always marked. What the operator must read stands open, and the rest of it folds away. */
export function showSection({ title, folded, label, blocks }: Section, style: Style): string {
  const heading = label === "private" ? `${PRIVATE}: ${title}` : title;
  if (folded) return foldBlocks(heading, blocks, style);
  return paragraphs(`### ${sentence(heading, style)}`, ...blocks.map((block) => showBlock(block, style)));
}
