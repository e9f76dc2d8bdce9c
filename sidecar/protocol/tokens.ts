import { countTokens as countPiece } from "gpt-tokenizer/encoding/gpt2";

const PLAIN = { disallowedSpecial: new Set<string>() };
/** BPE is quadratic in the length of an unbroken run, so text is counted a piece at a time. */
const PIECE_LENGTH = 1000;
/** No token runs from a word into the space after it, so the words' counts add up to the text's. */
const WORD = /\s*\S+|\s+/g;
/** V8 copies a slice this short. A longer one would keep its whole text alive. */
const LONGEST_KNOWN_WORD = 12;
const MOST_KNOWN_WORDS = 100_000;

/** The same words are counted for every seat and at every step of fitting. Looking them up is three times as fast. */
const knownWords = new Map<string, number>();

function countWord(word: string): number {
  if (word.length > LONGEST_KNOWN_WORD) return countPiece(word, PLAIN);
  let count = knownWords.get(word);
  if (count === undefined) {
    if (knownWords.size >= MOST_KNOWN_WORDS) knownWords.clear();
    count = countPiece(word, PLAIN);
    knownWords.set(word, count);
  }
  return count;
}

function* pieces(text: string): Generator<string> {
  for (let start = 0; start < text.length; ) {
    const piece = head(text.slice(start, start + PIECE_LENGTH + 1), PIECE_LENGTH);
    const space = start + piece.length < text.length ? piece.lastIndexOf(" ") : -1;
    const length = space > 0 ? space : piece.length;
    yield piece.slice(0, length);
    start += length;
  }
}

/** The first `length` characters, never ending in half a surrogate pair. */
export function head(text: string, length: number): string {
  const splitsPair = length < text.length && /[\ud800-\udbff]/.test(text.charAt(length - 1));
  return text.slice(0, splitsPair ? length - 1 : length);
}

/** The one neutral count, by GPT-2's BPE. Counting stops soon after `most` is passed. */
export function countTokens(text: string, most = Number.POSITIVE_INFINITY): number {
  let count = 0;
  for (const piece of pieces(text)) {
    for (const word of piece.match(WORD) ?? []) count += countWord(word);
    if (count > most) break;
  }
  return count;
}

export function fitsIn(text: string, tokens: number): boolean {
  // A token is at least a byte, and a character outside ASCII at most three.
  const mostBytes = /[\u0080-\uffff]/.test(text) ? text.length * 3 : text.length;
  return mostBytes <= tokens || countTokens(text, tokens) <= tokens;
}

/** The largest number from 0 to `most` that passes, to within 2%, given a test that holds up to some point. */
export function largest(most: number, passes: (size: number) => boolean): number {
  let [low, high] = [0, most + 1];
  while (high - low > Math.max(1, low / 50)) {
    const middle = Math.floor((low + high) / 2);
    if (passes(middle)) low = middle;
    else high = middle;
  }
  return low;
}

export function clipToTokens(text: string, tokens: number): string {
  if (fitsIn(text, tokens)) return text;
  return head(
    text,
    largest(text.length, (length) => fitsIn(head(text, length), tokens)),
  );
}
