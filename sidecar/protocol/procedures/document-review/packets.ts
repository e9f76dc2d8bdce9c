import type { PacketBounds } from "../../setup.js";
import { countTokens, fitsIn, head, largest } from "../../tokens.js";
import type { Chapter, Paragraph } from "./chapters.js";

/** What the seats read in one pass: a chapter, or as much of one as the smallest seat can take. */
export interface Packet {
  /** Counted from 1 through the whole review. */
  number: number;
  /** Its chapter's title, and which part of the chapter it is. */
  title: string;
  /** A paragraph too long for one packet goes on in the next, under the same number. */
  paragraphs: Paragraph[];
}

const LONGEST_TITLE = 120;
/** A paragraph's number and the blank line after it. */
const NUMBER_TOKENS = 8;
/** Few tokens are longer, so a search for where to cut need look no further than this many characters a token. */
const CHARACTERS_A_TOKEN = 6;

export const numbered = (paragraphs: readonly Paragraph[]): string =>
  paragraphs.map(({ number, text }) => `¶${number} ${text}`).join("\n\n");

export function spanOf({ paragraphs }: Packet): { first: number; last: number } {
  return { first: paragraphs[0]?.number ?? 0, last: paragraphs.at(-1)?.number ?? 0 };
}

export function boundsOf(packets: readonly Packet[]): PacketBounds[] {
  const reached = new Map<number, number>();
  return packets.map((packet) => {
    const { first, last } = spanOf(packet);
    const from = reached.get(first) ?? 0;
    for (const { number, text } of packet.paragraphs) reached.set(number, (reached.get(number) ?? 0) + text.length);
    return { title: packet.title, first, last, from, to: reached.get(last) ?? 0 };
  });
}

export function packetsWithin(chapters: readonly Chapter[], bounds: readonly PacketBounds[]): Packet[] {
  const all = chapters.flatMap(({ paragraphs }) => paragraphs);
  return bounds.map(({ title, first, last, from, to }, index) => ({
    number: index + 1,
    title,
    paragraphs: all.slice(first - 1, last).map(({ number, text }) => ({
      number,
      text: text.slice(number === first ? from : 0, number === last ? to : undefined),
    })),
  }));
}

/** Every character of every paragraph is in one packet, and `numbered` makes at most `tokens` of each. */
export function packetsOf(chapters: readonly Chapter[], tokens: number): Packet[] {
  const packets = chapters.flatMap((chapter) => {
    const parts = partsOf(chapter.paragraphs, tokens);
    const title = head(chapter.title, LONGEST_TITLE);
    return parts.map((paragraphs, index) => ({
      title: parts.length > 1 ? `${title}, part ${index + 1} of ${parts.length}` : title,
      paragraphs,
    }));
  });
  return packets.map((packet, index) => ({ number: index + 1, ...packet }));
}

/** The parts are about even, so that a chapter a little too long does not leave a packet of one paragraph. */
function partsOf(paragraphs: readonly Paragraph[], tokens: number): Paragraph[][] {
  const pieces = paragraphs
    .flatMap(({ number, text }) => cut(text, tokens - NUMBER_TOKENS).map((piece) => ({ number, text: piece })))
    .map((paragraph) => ({ paragraph, size: countTokens(paragraph.text) + NUMBER_TOKENS }));
  const total = pieces.reduce((sum, { size }) => sum + size, 0);
  const even = total / Math.ceil(total / tokens);
  const parts: Paragraph[][] = [];
  let filled = Number.POSITIVE_INFINITY;
  for (const { paragraph, size } of pieces) {
    if (filled >= even || filled + size > tokens) {
      parts.push([]);
      filled = 0;
    }
    parts.at(-1)?.push(paragraph);
    filled += size;
  }
  return parts;
}

/** Cuts after a sentence if one ends in the second half of what fits, or else after a word. */
function cut(text: string, tokens: number): string[] {
  const pieces: string[] = [];
  for (let rest = text; rest !== ""; ) {
    const reach = head(rest, tokens * CHARACTERS_A_TOKEN);
    const fits = (length: number): boolean => fitsIn(head(reach, length), tokens);
    const most = fits(reach.length) ? reach : head(reach, Math.max(2, largest(reach.length, fits)));
    const ends =
      most === rest ? [] : [/^[\s\S]*(?:[.!?。]["'”’]?\s|\n)/, /^[\s\S]*\s/].map((end) => end.exec(most)?.[0]);
    const piece = ends.find((found) => found && found.length > most.length / 2) ?? most;
    pieces.push(piece);
    rest = rest.slice(piece.length);
  }
  return pieces;
}
