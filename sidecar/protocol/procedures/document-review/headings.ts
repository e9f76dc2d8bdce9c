/**
 * `chapter`, `section` and `part` begin with a word and a number ("Chapter IV", "Article 2", "Book One"). `roman` and
 * `arabic` begin with the number alone. `named` is a heading such as "Epilogue". Any other short line is `plain`.
 */
export type LineKind = "chapter" | "section" | "part" | "roman" | "arabic" | "named" | "plain";

/** A line short enough to be a heading. Whether it is one depends on the rest of the text. */
export interface ShortLine {
  /** Counted from 0. */
  index: number;
  /** Without its Markdown marks. */
  words: string;
  kind: LineKind;
  /** The word and the number as written; empty for a line with no number. */
  label: string;
  /** What follows the label. */
  title: string;
  /** Its level, if it is a Markdown heading. */
  level: number | undefined;
  /** False where it may be only the next line of a wrapped paragraph. */
  standsApart: boolean;
}

const LONGEST_HEADING = 160;
const SHORTEST_WRAP = 40;
const ROMAN = "(?=[CLXVI])C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})";
const UNITS = "one|two|three|four|five|six|seven|eight|nine|first|second|third|fourth|fifth|sixth|seventh|eighth|ninth";
const TEENS = "(?:ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen)(?:th)?|twelfth|last";
const TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety";
const NUMBER = `\\d{1,4}(?![.,]?\\d)|${ROMAN}|(?:the )?(?:(?:${TENS})(?:[- ](?:${UNITS}))?|${TEENS}|${UNITS})`;
const REST = "(?![\\p{L}\\d'’])[\\s.:)–—-]*(.*)$";

const numbered = (words: string): RegExp => new RegExp(`^((?:${words})\\s*(?:${NUMBER}))${REST}`, "iu");

const PATTERNS: [LineKind, RegExp][] = [
  ["chapter", numbered("(?:chapter|chap\\.|chapitre|kapitel|cap[ií]tulo|capitolo|hoofdstuk|rozdział|глава|stave)\\s")],
  ["chapter", /^(第[\d一二三四五六七八九十百零〇]+[章回])\s*(.*)$/u],
  ["section", numbered("(?:section|article|clause|letter|canto|lesson)\\s|§")],
  ["part", numbered("(?:part|book|volume|act|teil|partie|parte)\\s")],
  ["roman", new RegExp(`^(${ROMAN})(?<=.)(?:$|[.:)]\\s*|\\s[\\s–—-]*)(.*)$`, "u")],
  ["arabic", /^(\d{1,3})(?:$|[.:)](?!\d)\s*|\s[\s–—-]*)(.*)$/u],
];
const NAMED =
  /^(prologue|epilogue|preface|foreword|afterword|introduction|conclusion|interlude|postscript|abstract|references|bibliography|acknowledge?ments|(appendix|schedule|annex)( \w{1,3})?)(\.?$|\s*[:.–—-]\s)/i;

/** Lines inside a fenced block of code are left out. */
export function shortLinesOf(lines: readonly string[]): ShortLine[] {
  const found: ShortLine[] = [];
  const lastFence = lines.findLastIndex(isFence);
  let fenced = false;
  for (const [index, line] of lines.entries()) {
    if (isFence(line)) fenced = !fenced && index < lastFence;
    if (fenced || line.length > LONGEST_HEADING || !/[\p{L}\d]/u.test(line)) continue;
    const above = lines[index - 1]?.trim() ?? "";
    const level =
      /^ {0,3}(#{1,6})\s/.exec(line)?.[1]?.length ?? (above === "" ? underlined(lines[index + 1]) : undefined);
    const words = withoutMarks(line);
    const runsIn = above.length >= SHORTEST_WRAP && !/[.!?…。]["'”’)_*]{0,3}$/.test(above);
    const runsOn =
      line.length >= SHORTEST_WRAP && /\. .*[\p{Ll},]$/u.test(words.slice(8)) && /\S/.test(lines[index + 1] ?? "");
    const standsApart = level !== undefined || !(runsIn || runsOn);
    found.push({ index, words, level, standsApart, ...classify(words) });
  }
  return found;
}

export function isUnderline(line: string | undefined): boolean {
  return underlined(line) !== undefined;
}

export function readsAsSentence({ title }: ShortLine): boolean {
  return /[.,;:!?]$/.test(title) && title.split(" ").length > 5 && /\s\p{Ll}{4}/u.test(title);
}

/** The value of a bare arabic or roman label. */
export function valueOfLabel(label: string): number {
  const digits: Record<string, number> = { I: 1, V: 5, X: 10, L: 50, C: 100 };
  const values = [...label].map((letter) => digits[letter] ?? 0);
  return Number(label) || values.reduce((sum, value, at) => sum + (value < (values[at + 1] ?? 0) ? -value : value), 0);
}

/** Each word stands at its value. */
const COUNTED =
  `|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen`.split(
    "|",
  );
const SPELT = new RegExp(`^(${TENS})?[- ]?(${COUNTED.slice(1).join("|")})?(?:$|[.:]\\s*|\\s[–—-]+\\s*)(.*)$`, "i");

/** A line such as "TWO" or "Twenty-one: The Storm", as if its number were in digits. Any other comes back as it is. */
export function withSpeltNumber(line: ShortLine): ShortLine {
  const [, tens = "", rest = "", title = ""] = (line.kind === "plain" && SPELT.exec(line.words)) || [];
  const value = 10 * (tens ? TENS.split("|").indexOf(tens.toLowerCase()) + 2 : 0) + COUNTED.indexOf(rest.toLowerCase());
  // "One." is more often somebody counting.
  const isSpoken = /^\p{Ll}/u.test(line.words) || /^\S+\p{Ll}\.$/u.test(line.words) || /^\p{Ll}/u.test(title);
  return value > 0 && !isSpoken ? { ...line, kind: "arabic", label: String(value), title } : line;
}

function classify(words: string): Pick<ShortLine, "kind" | "label" | "title"> {
  if (!/^\p{Ll}/u.test(words)) {
    for (const [kind, pattern] of PATTERNS) {
      const [, label, title = ""] = pattern.exec(words) ?? [];
      const isSentence = /^[\p{Ll},;]/u.test(title) && !/[:.–—-]/.test(words.slice(0, -title.length));
      if (label && !isSentence) return { kind, label, title };
    }
    if (NAMED.test(words)) return { kind: "named", label: "", title: words };
  }
  return { kind: "plain", label: "", title: words };
}

function withoutMarks(line: string): string {
  return line
    .replace(/\[([^\]]*)\]\([^)]*\)/g, "$1")
    .replace(/^[\s#*_-]+|\s#+\s*$|[\s*_]+$/g, "")
    .replace(/\s+/g, " ");
}

function underlined(next: string | undefined): number | undefined {
  if (next === undefined || !/^(={3,}|-{3,})\s*$/.test(next)) return undefined;
  return next.startsWith("=") ? 1 : 2;
}

function isFence(line: string): boolean {
  return /^ {0,3}```/.test(line);
}
