import { AND, BECAUSE, BUT, NOT, OR } from "./vote-words.js";

const pattern = (source: string): RegExp => new RegExp(source, "u");
const raw = String.raw;

const NOUN = raw`(?:[Ss]tatements?|STATEMENTS?|[Pp]roposals?|[Aa]nswers?|Aussagen?|[Éé]noncés?) `;
const LETTER = pattern(raw`^(${NOUN})?\[?(?!OR\b)([A-Z]{1,2})(?:[-–]([A-Z]))?(?![\p{Script=Latin}\p{N}'’])\]?`);
const FIRST_JOINT = /^[\s:([\]】–—-]*(?:for )?/;
const JOINT = pattern(raw`^\)?\s*(?:[,;.–—-]?\s*(?:${AND}\s*)+(?:for )?|[,;、・·&+/]\s*(?:SUPPORT )?|(?<=\s))`);
const ASIDE = /^\s*\(([^()]*)\)/;
const LIST_MAY_GO_ON = pattern(
  raw`^(?:$|\s*[^\s\p{L}\p{N}'’]|\s*(?:${AND}|${BECAUSE}|${BUT}|(?:only|both|too|BEST|[A-Z])\b))`,
);
const NEW_CLAUSE = /^ (?:is|was|has|does|misses|gets|ist|hat|est)\b/;
/** A capital that stands alone, and is not the "I" of "I think". */
const LONE_LETTER = raw`(?<![\p{Lu}\p{Ll}\p{N}])(?!I\b)\p{Lu}(?![\p{Lu}\p{Ll}\p{N}])`;
const LETTER_OR_TURN = pattern(
  raw`(${LONE_LETTER})|[.:。–—]| - |\b(?:BEST|corrections?|caveats?)\b|(?<![\p{Lu}\p{Ll}])(?:${NOT}|${BECAUSE}|(?=but|aber|mais|pero|но|但)${BUT}(?! also))`,
);
const ALTERNATIVE = pattern(raw`^[\s,(]*${OR}`);

/** True if another letter comes before anything that would set it apart from those endorsed. */
const namesMore = (words: string): boolean => LETTER_OR_TURN.exec(words)?.[1] !== undefined;

function range(first: string, last = first): string[] {
  if (first === last) return [first];
  const from = first.charCodeAt(0);
  return Array.from({ length: last.charCodeAt(0) - from + 1 }, (_, index) => String.fromCharCode(from + index));
}

/**
 * The letters that directly follow SUPPORT. Order of mention elsewhere never counts. A list that cannot be read to its
 * end gives no letters, so that the seat is asked again.
 */
export function leadingLetters(rest: string): { letters: string[]; after: string } {
  const unread = { letters: [], after: rest };
  const letters: string[] = [];
  let after = rest;
  for (;;) {
    const joint = (letters.length === 0 ? FIRST_JOINT : JOINT).exec(after)?.[0];
    const [whole, noun, letter, last] = (joint !== undefined && LETTER.exec(after.slice(joint.length))) || [];
    if (joint === undefined || !whole || !letter) break;
    const remainder = after.slice(joint.length + whole.length);
    // "A" and "I" are also words: "SUPPORT: A good plan" names no statement.
    const plainlyLetter = letters.length === 0 && (noun !== undefined || (joint === " " && letter !== "I"));
    if (!plainlyLetter && !LIST_MAY_GO_ON.test(remainder)) {
      const isProse = letter === "I" || (NEW_CLAUSE.test(remainder) && /[,;.]/.test(joint));
      return isProse ? { letters, after } : unread;
    }
    letters.push(...range(letter, last));
    const [aside = "", inside = ""] = ASIDE.exec(remainder) ?? [];
    if (namesMore(inside)) return unread;
    after = JOINT.test(remainder.slice(aside.length)) ? remainder.slice(aside.length) : remainder;
  }
  return ALTERNATIVE.test(after) || namesMore(after) ? unread : { letters, after };
}
