import { contentsLines } from "./contents.js";
import {
  isUnderline,
  type LineKind,
  readsAsSentence,
  type ShortLine,
  shortLinesOf,
  valueOfLabel,
  withSpeltNumber,
} from "./headings.js";

export interface Paragraph {
  /** Counted from 1 through the whole document, so a number alone is a place. */
  number: number;
  text: string;
}

export interface Chapter {
  title: string;
  /** Never empty. */
  paragraphs: Paragraph[];
}

export interface SetAside {
  what: "licence text" | "table of contents" | "title page";
  text: string;
}

/** Every line of the text is in a title, in a paragraph or set aside. */
export interface Manuscript {
  chapters: Chapter[];
  setAside: SetAside[];
}

const LICENCE_BEFORE = /^[#\s]*\*{3} ?START OF (THE|THIS) PROJECT GUTENBERG/i;
const LICENCE_AFTER = /^[#\s]*(\*{3} ?END OF (THE|THIS) PROJECT GUTENBERG|End of (the |this )?Project Gutenberg)/i;
/** No one wraps prose this wide, so a longer line is a paragraph by itself. */
const WIDEST_WRAP = 200;
const LONGEST_TITLE = 80;
const MOST_TITLE_PAGE_WORDS = 40;

/** Under the first rules a number in words made no heading, and those records cite paragraphs as they fell then. */
export function splitChapters(text: string, { speltNumbers = true } = {}): Manuscript {
  const { lines, licence } = withoutLicence(text.split(/\r?\n/));
  const short = shortLinesOf(lines).map((line) => (speltNumbers ? withSpeltNumber(line) : line));
  const contents = contentsLines(short, lines);
  const body = lines.map((line, index) => (contents.has(index) ? "" : line));
  const chosen = chooseHeadings(short.filter((line) => line.standsApart && !contents.has(line.index)));
  const headings = headsTitlePage(chosen, body) ? chosen.slice(1) : chosen;

  const front = body.slice(0, headings[0]?.index);
  const sections = sectionsUnder(headings, body);
  const hasTitlePage = sections.length > 0 && isTitlePage(front);
  if (!hasTitlePage) {
    const opening = paragraphsOf(sections.length > 0 ? front : body);
    if (opening.length > 0) sections.unshift({ title: sections.length > 0 ? "Opening" : "The text", texts: opening });
  }

  let number = 0;
  const setAside: SetAside[] = [
    { what: "licence text", text: licence },
    { what: "title page", text: hasTitlePage ? front.join("\n").trim() : "" },
    { what: "table of contents", text: lines.filter((_, index) => contents.has(index)).join("\n") },
  ];
  return {
    chapters: sections.map(({ title, texts }) => ({
      title,
      paragraphs: texts.map((paragraph) => ({ number: ++number, text: paragraph })),
    })),
    setAside: setAside.filter((each) => each.text !== ""),
  };
}

function withoutLicence(all: string[]): { lines: string[]; licence: string } {
  const start = all.findIndex((line) => LICENCE_BEFORE.test(line)) + 1;
  const found = all.findIndex((line, index) => index >= start && LICENCE_AFTER.test(line));
  // In a file of several books, the text after the first one's end is not all licence.
  const isLastBook = all.findLastIndex((line) => LICENCE_BEFORE.test(line)) < start;
  const end = found >= 0 && isLastBook ? found : all.length;
  return { lines: all.slice(start, end), licence: [...all.slice(0, start), ...all.slice(end)].join("\n").trim() };
}

/** A document marks its chapters in one way. The surest way that it uses twice or more is taken for it. */
function chooseHeadings(candidates: readonly ShortLine[]): ShortLine[] {
  const ofKind = (kind: LineKind): ShortLine[] => candidates.filter((line) => line.kind === kind);
  const atLevel = (level: number): ShortLine[] =>
    candidates.filter((line) => line.level === level && line.kind !== "part" && line.kind !== "named");
  const ways = [
    ofKind("chapter"),
    ...[1, 2, 3, 4, 5, 6].map(atLevel),
    ofKind("section"),
    countingUp(ofKind("roman")),
    countingUp(ofKind("arabic")),
    candidates.filter((line) => line.kind === "part" || line.kind === "named"),
  ];
  const chosen = new Set(ways.find((way) => way.length >= 2) ?? ofKind("chapter"));
  if (chosen.size === 0) return [];
  const deepest = [...chosen].reduce((level, line) => Math.max(level, line.level ?? 0), 0);
  const isPeer = (line: ShortLine): boolean =>
    deepest > 0 ? (line.level ?? 7) <= deepest : line.kind === "part" || line.kind === "named";
  const headings = candidates.filter((line) => chosen.has(line) || isPeer(line));
  const [first] = headings;
  const isDocumentTitle = first?.kind === "plain" && !chosen.has(first) && (first.level ?? deepest) < deepest;
  return isDocumentTitle ? headings.slice(1) : headings;
}

/** Bare numbers are headings where they count up from 1 with text between them, unlike a list's or a sentence's. */
function countingUp(lines: readonly ShortLine[]): ShortLine[] {
  const hasMarkedNumbers = lines.some((line) => /^II($|[.:])/.test(line.words));
  const apart = lines.filter((line, at) => {
    const isListed = [lines[at - 1], lines[at + 1]].some((other) => other && isNextItem(line, other));
    const isPronoun = hasMarkedNumbers && /^I \p{L}/u.test(line.words);
    return !isListed && !isPronoun && !readsAsSentence(line) && line.title.length <= LONGEST_TITLE;
  });
  const counted: ShortLine[] = [];
  let last = Number.NaN;
  for (const [at, line] of apart.entries()) {
    const value = valueOfLabel(line.label);
    const startsAgain = value <= 1 && valueOfLabel(apart[at + 1]?.label ?? "") === value + 1;
    const goesOn = value === last + 1 || value === last + 2;
    if (!startsAgain && !goesOn) continue;
    counted.push(line);
    last = value;
  }
  return counted;
}

function isNextItem(line: ShortLine, other: ShortLine): boolean {
  const distance = other.index - line.index;
  const isInOrder = valueOfLabel(other.label) - valueOfLabel(line.label) === Math.sign(distance);
  return isInOrder && (Math.abs(distance) === 1 || (Math.abs(distance) === 2 && line.title !== ""));
}

/** A heading with no text of its own, such as a part's, leads the title of the next. */
function sectionsUnder(headings: readonly ShortLine[], lines: readonly string[]): { title: string; texts: string[] }[] {
  const sections: { title: string; texts: string[] }[] = [];
  let titles: string[] = [];
  for (const [at, heading] of headings.entries()) {
    const start = heading.index + (isUnderline(lines[heading.index + 1]) ? 2 : 1);
    const texts = paragraphsOf(lines.slice(start, headings[at + 1]?.index));
    const isBare = heading.label !== "" && heading.title === "";
    const subtitle = isBare && texts.length > 1 && isTitle(texts[0] ?? "") ? texts.shift()?.replace(/^#+ /, "") : "";
    titles.push(subtitle ? `${heading.words.replace(/[.:]$/, "")}. ${subtitle}` : heading.words);
    if (texts.length === 0) continue;
    const surplus = titles.slice(0, -2);
    sections.push({ title: titles.slice(-2).reduce(joinTitles), texts: [...surplus, ...texts] });
    titles = [];
  }
  for (const title of titles) sections.at(-1)?.texts.push(title);
  return sections;
}

function joinTitles(first: string, second: string): string {
  return /^([IVXLC]+|\d+)\.?$/.test(first) ? `${first.replace(".", "")}. ${second}` : `${first}: ${second}`;
}

function isTitle(text: string): boolean {
  const endsLikeProse = /[.,;:!?…"”’—]$/.test(text) && /\p{Ll}/u.test(text);
  return text.length <= LONGEST_TITLE && !text.includes("\n") && /\p{L}/u.test(text) && !endsLikeProse;
}

/** Converters often give the book's title the same level as its numbered chapters. */
function headsTitlePage([first, second]: readonly ShortLine[], lines: readonly string[]): boolean {
  const leadsChapters = first?.kind === "plain" && second !== undefined && second.kind !== "plain";
  return leadsChapters && isTitlePage(lines.slice(0, second.index));
}

function isTitlePage(lines: readonly string[]): boolean {
  const written = lines.map((line) => line.trim()).filter((line) => /[\p{L}\d]/u.test(line));
  return written.every(isTitle) && written.join(" ").split(/\s+/).length <= MOST_TITLE_PAGE_WORDS;
}

function paragraphsOf(lines: readonly string[]): string[] {
  const blocks: string[][] = [[]];
  for (const line of lines) {
    if (line.trim() !== "") blocks.at(-1)?.push(line.trimEnd());
    else if (blocks.at(-1)?.length) blocks.push([]);
  }
  return blocks
    .flatMap((block) => (block.some((line) => line.length > WIDEST_WRAP) ? block : [block.join("\n")]))
    .map((paragraph) => paragraph.trim())
    .filter((paragraph) => paragraph !== "");
}
