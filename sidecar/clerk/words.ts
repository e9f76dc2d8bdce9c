// Stored indexes hold the results, so a change here needs a new version of them.
import { setImmediate } from "node:timers/promises";

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー`;
const IS_UNSPACED = new RegExp(`^[${UNSPACED}]`, "u");
const WORD = new RegExp(String.raw`[${UNSPACED}]{1,5000}|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}]){1,100}[+#]{0,2}`, "gu");
/** The accents of Latin, Greek and Cyrillic, and the vowel points of Hebrew and Arabic. */
const ACCENTS = /[\u0300-\u036f]|[\u0591-\u05bd]|[\u05c1\u05c2]|[\u064b-\u0652]/g;
/** Letters that Unicode does not take apart. */
const PLAIN: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };
const READ_AT_ONCE = 100_000;

/** Without case or accents. */
export const folded = (text: string): string =>
  text
    .normalize("NFKD")
    .replace(ACCENTS, "")
    .normalize("NFC")
    .toLowerCase()
    .replace(/[ßæœøłđıς]/g, (letter) => PLAIN[letter] ?? letter);

/** Adds a text's words to a set. Over a long text it lets the rest of the process run. */
export async function addWords(words: Set<string>, text: string): Promise<void> {
  for (let start = 0; start < text.length; ) {
    if (start > 0) await setImmediate();
    const piece = text.slice(start, start + READ_AT_ONCE);
    const cut = piece.length === READ_AT_ONCE ? Math.max(piece.lastIndexOf(" "), piece.lastIndexOf("\n")) : -1;
    const length = cut > 0 ? cut : piece.length;
    const distinct = [...new Set(piece.slice(0, length).split(/\s+/))].join(" ");
    for (const word of folded(distinct).match(WORD) ?? []) words.add(word);
    start += length;
  }
}

/** Each word after a space. */
export const haystackOf = (words: Iterable<string>): string => ["", ...words].join(" ");

/** For each word of a folded text, whether it begins a word of a haystack. Unspaced scripts are found anywhere. */
export const findersOf = (text: string): ((haystack: string) => boolean)[] =>
  (text.match(WORD) ?? []).map((word) => {
    const anywhere = IS_UNSPACED.test(word);
    return (haystack) => {
      // Looking for the space too would stop at every word, and take several times as long.
      for (let at = haystack.indexOf(word); at >= 0; at = haystack.indexOf(word, at + 1)) {
        if (anywhere || haystack[at - 1] === " ") return true;
      }
      return false;
    };
  });
