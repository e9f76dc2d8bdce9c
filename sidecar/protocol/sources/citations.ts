import { joined, linesOf } from "../fences.js";
import { type Place, placeOf } from "./quotations.js";
import type { Source } from "./source.js";

const MOST_PASSAGES = 8;
const MOST_CITATIONS = 200;
const CONTEXT_CHARACTERS = 300;
const WORD = /[\p{L}\p{N}]+/gu;

const NUMBER = /(?:[Ss]ources? )?[1-9]\d?(?:[–-][1-9]\d?)?/.source;
/** Such as "p. 9" or "clause 3.1". */
const PLACE = /(?![Ss]ource)(?:pp?\. ?|§ ?|\p{L}{3,12} )\d[\d.–-]{0,8}/u.source;
/** Code comes first, so that an index in it is passed over. A link's text and a link's definition are no citations. */
const CODE_OR_CITATION = new RegExp(
  `\`[^\`]*\`|\\$\\$[^$]*\\$\\$|(?:\\[${NUMBER}(?:[,;] ?${NUMBER})*(?:, ?${PLACE})?\\])+(?!\\(|: *http)`,
  "gu",
);
const IN_SINGLE_MARKS = /(?<![\p{L}\p{N}])['‘]((?:[^'‘’]|(?<=\p{L})['’](?=\p{L}))+)['’](?!\p{L})/u.source;
const QUOTATION = `(?:"([^"]+)"|[“„]([^“”]+)[”“]|«([^«»]+)»|»([^«»]+)«|「([^「」]+)」|${IN_SINGLE_MARKS})`;
const QUOTATION_BEFORE = new RegExp(`${QUOTATION}(?:[\\s.,*_]{0,4}\\(${PLACE}\\))?[\\s.,;:*_(]{0,4}$`, "u");
/** As in `[1] says: "…"`. A quotation with a citation of its own belongs to that one. */
const QUOTATION_AFTER = new RegExp(
  `^(?::|[\\p{L}, ]{0,30} (?:says|states|reads|words are)(?: that)?[:,]?) ${QUOTATION}(?![\\s.,;:*_(]{0,4}\\[\\d)`,
  "u",
);
const QUOTED_LINE = /^\s*> ?(.+?)[\s—–(-]*$/;

export interface Citation {
  /** The numbers of the sources that it names and that exist. */
  sources: number[];
  missing: number[];
  /** The sentence that it ends. */
  claim: string;
  quotation?: string;
  /** The quotation stands after the number. */
  leads: boolean;
  /** Where the quotation stands, if one of those sources holds it. */
  found?: Place & { source: number };
}

/** Rewrites each citation in a Markdown text. Code is left alone. */
function mapCitations(
  text: string,
  sources: readonly Source[],
  write: (citation: Citation, written: string) => string,
): string {
  let count = 0;
  const lines = linesOf(text).map((line) => {
    if (line.code) return line;
    const rewritten = line.text.replace(CODE_OR_CITATION, (written, at: number) => {
      if (!written.startsWith("[") || ++count > MOST_CITATIONS) return written;
      const before = line.text.slice(Math.max(0, at - 1000), at);
      const after = line.text.slice(at + written.length, at + 1000);
      const citation = citationOf(written, before, after, sources);
      const isIndex = citation.sources.length === 0 && /\w$/.test(before);
      return isIndex ? written : write(citation, written);
    });
    return { ...line, text: rewritten };
  });
  return joined(lines);
}

function citationOf(written: string, before: string, after: string, sources: readonly Source[]): Citation {
  const numbers = numbersIn(written, sources.length);
  const cited = numbers.filter((number) => number <= sources.length);
  const texts = cited.filter((number) => !sources[number - 1]?.image);
  const earlier = QUOTATION_BEFORE.exec(before) ?? QUOTED_LINE.exec(before);
  const led = /\baccording to (?:source )?$/i.test(before) ? after.replace(/^,/, ":") : after;
  const marked = (earlier ?? QUOTATION_AFTER.exec(led))?.slice(1).find(Boolean);
  // Code cannot read the words in a picture.
  const quotation = texts.length === cited.length ? marked : undefined;
  const places = texts.flatMap((source) => {
    const place = quotation && placeOf(sources[source - 1] as Source, quotation);
    return place ? [{ source, ...place }] : [];
  });
  return {
    sources: cited,
    missing: numbers.filter((number) => number > sources.length),
    claim:
      before
        .trimEnd()
        .split(/(?<=[.!?。]) /)
        .at(-1) ?? "",
    quotation,
    leads: !earlier,
    found: places.find(({ isStruck }) => !isStruck) ?? places[0],
  };
}

/** Of a range that runs past the last source, only its end is given. */
function numbersIn(written: string, last: number): number[] {
  const ranges = written.replace(new RegExp(`, ?${PLACE}`, "gu"), "").match(/\d+(?:[–-]\d+)?/g) ?? [];
  const numbers = ranges.flatMap((range) => {
    const [first = 0, end = first] = range.split(/[–-]/).map(Number);
    const between = Array.from({ length: Math.max(0, Math.min(end, last) - first) }, (_, step) => first + step + 1);
    return [first, ...between, end];
  });
  return [...new Set(numbers)];
}

export function citationsIn(text: string, sources: readonly Source[]): Citation[] {
  const citations: Citation[] = [];
  if (sources.length === 0) return citations;
  mapCitations(text, sources, (citation, written) => {
    citations.push(citation);
    return written;
  });
  return citations;
}

/** The text with a warning at each citation of a source that does not exist, or of words that it lacks or strikes. */
export function withCheckedCitations(text: string, sources: readonly Source[]): string {
  return mapCitations(text, sources, ({ sources: cited, missing, quotation, leads, found }, written) => {
    const kept = missing.length > 0 ? cited.map((number) => `[${number}]`).join("") : written;
    const absent = missing.length > 0 && `(⚠️ there is no source ${missing.join(" or ")})`;
    const words = leads ? "the words quoted next" : "these words";
    const unfound = cited.length > 0 && quotation && !found && `(⚠️ ${words} are not in that source)`;
    const struck = found?.isStruck && `(⚠️ some of ${words} are struck out in that source)`;
    return [kept, absent, unfound, struck].filter(Boolean).join(" ");
  });
}

/** What the sources say at the places that a text cites: around a quotation, or else the passage nearest to the claim. */
export function citedPassages(text: string, sources: readonly Source[]): { source: number; text: string }[] {
  const passages = citationsIn(text, sources)
    .slice(0, MOST_PASSAGES * 2)
    .flatMap(({ sources: cited, claim, quotation = "", found }) =>
      (found ? [found.source] : cited).map((number) => {
        const source = sources[number - 1] as Source;
        if (!found) return { source: number, text: nearest(source, claim) };
        const [start, end] = [found.at - CONTEXT_CHARACTERS, found.at + quotation.length + CONTEXT_CHARACTERS];
        const around = source.text.slice(Math.max(0, start), end);
        const lead = start > 0 ? around.replace(/^\S{0,40}\s/, "… ") : around;
        return { source: number, text: (end < source.text.length ? lead.replace(/\s\S{0,40}$/, " …") : lead).trim() };
      }),
    );
  const distinct = new Map(passages.filter((passage) => passage.text).map((passage) => [passage.text, passage]));
  return [...distinct.values()].slice(0, MOST_PASSAGES);
}

function nearest({ text, ranking = [[0, text.length]] }: Source, claim: string): string {
  const words = [...new Set(claim.toLowerCase().match(WORD))].filter((word) => word.length > 3 || /\d/.test(word));
  let best = { passage: "", shared: -1 };
  for (const span of ranking) {
    const passage = text.slice(...span);
    const lower = passage.toLowerCase();
    const shared = words.filter((word) => lower.includes(word)).length;
    if (shared > best.shared) best = { passage, shared };
  }
  return best.passage.trim();
}
