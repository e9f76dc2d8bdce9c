import { setImmediate } from "node:timers/promises";
import { csvHeaderOf, isTableRule, piecesOf } from "../../base/passages.js";
import { termsOf } from "../../tokenspace/terms.js";
import type { Source, Span } from "../protocol/sources/source.js";

const PASSAGE_CHARACTERS = 800;
/** Other rounds get their turn after each stretch of this length. */
const STRETCH_CHARACTERS = 200_000;
const MOST_TERMS = 40;
const GOLDEN = (Math.sqrt(5) - 1) / 2;

interface Passage {
  span: Span;
  /** The header of the table that it begins in. */
  header?: Span;
  /** The question's terms that it holds. */
  held: string[];
}

/**
 * Orders a text's passages by the rarity of the question's words in them, as far as `most` characters. The order goes
 * on the record, so a round replays the same whatever becomes of this function. A table's header precedes its rows.
 */
export async function rankingOf({ name, text }: Source, question: string, most: number): Promise<Span[] | undefined> {
  if (text.length <= PASSAGE_CHARACTERS) return undefined;
  // A stem is looked for inside words, which finds compounds too. "polici" would not find "policy".
  const stems = termsOf(question).map((term) => (term.length > 3 ? term.replace(/i$/, "") : term));
  const passages = await passagesOf(text, name, [...new Set(stems)].slice(0, MOST_TERMS));
  if (text.length > STRETCH_CHARACTERS) await setImmediate();
  const holders = new Map<string, number>();
  for (const { held } of passages) for (const term of held) holders.set(term, (holders.get(term) ?? 0) + 1);
  const scored = passages.map((passage, index) => ({
    passage,
    score: passage.held.reduce((sum, term) => sum + Math.log(passages.length / (holders.get(term) ?? 1)), 0),
    // Equal passages are taken evenly from all over the text, its opening first.
    spread: (index * GOLDEN) % 1,
  }));
  scored.sort((one, other) => other.score - one.score || one.spread - other.spread);

  const ranking = new Set<Span>();
  let length = 0;
  for (const { passage } of scored) {
    if (length >= most) break;
    if (passage.header) ranking.add(passage.header);
    ranking.add(passage.span);
    length += passage.span[1] - passage.span[0];
  }
  return [...ranking];
}

async function passagesOf(text: string, name: string, terms: string[]): Promise<Passage[]> {
  const passages: Passage[] = [];
  const csvHeader = csvHeaderOf(text, name);
  let header: Span | undefined = csvHeader ? [0, Math.min(csvHeader.length + 1, 2 * PASSAGE_CHARACTERS)] : undefined;
  for (let start = 0; start < text.length; ) {
    if (start > 0) await setImmediate();
    const pieces = piecesOf(text.slice(start, start + STRETCH_CHARACTERS), PASSAGE_CHARACTERS);
    // The stretch may have ended in the middle of its last piece.
    if (start + STRETCH_CHARACTERS < text.length) pieces.pop();
    for (const piece of pieces.filter(Boolean)) {
      const lower = piece.toLowerCase();
      const plain = /[\u0080-\uffff]/.test(lower)
        ? lower
            .normalize("NFKD")
            .replace(/[\u0300-\u036f]/g, "")
            .normalize()
        : lower;
      passages.push({
        span: [start, start + piece.length],
        header,
        held: terms.filter((term) => plain.includes(term)),
      });
      if (!csvHeader) header = headerAfter(piece, start, header);
      start += piece.length;
    }
  }
  return passages;
}

/** The header of the Markdown table that is still open at the piece's end. */
function headerAfter(piece: string, start: number, before: Span | undefined): Span | undefined {
  if (!before && !piece.includes("|")) return undefined;
  let [header, above, at] = [before, start, start];
  for (const line of piece.split(/(?<=\n)/)) {
    if (isTableRule(line)) header = [above, at + line.length];
    else if (line.trim() === "") header = undefined;
    above = at;
    at += line.length;
  }
  return header;
}
