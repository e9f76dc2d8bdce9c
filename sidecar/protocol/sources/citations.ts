import { memoize } from "../../../base/memoize.js";
import { joined, linesOf } from "../fences.js";
import type { Source } from "./source.js";

const MOST_PASSAGES = 8;
const MOST_CITATIONS = 200;
const CONTEXT_CHARACTERS = 300;
const MOST_QUOTED_WORDS = 120;
const WORD = /[\p{L}\p{N}]+/gu;

/** Code comes first, so that an index in it is passed over. A link's text and a link's definition are no citations. */
const CODE_OR_CITATION =
  /`[^`]*`|\$\$[^$]*\$\$|(?:\[[1-9]\d?(?:, ?[1-9]\d?)*(?:, ?(?:pp?\.|page|§) ?[\d.–-]{1,9})?\])+(?!\(|: *http)/g;
const QUOTATION = /(?:"([^"]+)"|[“„]([^“”]+)[”“]|«([^«»]+)»|»([^«»]+)«|「([^「」]+)」)/.source;
const QUOTATION_BEFORE = new RegExp(`${QUOTATION}[\\s.,;:*_(]{0,4}$`);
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
  found?: { source: number; at: number };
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
  const numbers = [
    ...new Set(
      written
        .replace(/[p§][^\]]*/g, "")
        .match(/\d+/g)
        ?.map(Number),
    ),
  ];
  const cited = numbers.filter((number) => number <= sources.length);
  const texts = cited.filter((number) => !sources[number - 1]?.image);
  const earlier = QUOTATION_BEFORE.exec(before) ?? QUOTED_LINE.exec(before);
  const led = /\baccording to (?:source )?$/i.test(before) ? after.replace(/^,/, ":") : after;
  const marked = (earlier ?? QUOTATION_AFTER.exec(led))?.slice(1).find(Boolean);
  // Code cannot read the words in a picture.
  const quotation = texts.length === cited.length ? marked : undefined;
  const places = texts.map((source) => ({
    source,
    at: quotation ? placeOf(sources[source - 1] as Source, quotation) : -1,
  }));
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
    found: places.find(({ at }) => at >= 0),
  };
}

const knownPlaces = memoize((_source: Source) => new Map<string, number>());

/** Letter case, spacing and punctuation make no difference, except between digits. An ellipsis may leave words out. */
function placeOf(source: Source, quotation: string): number {
  const known = knownPlaces(source).get(quotation);
  if (known !== undefined) return known;
  let [first, from] = [-1, 0];
  for (const part of quotation.split(/…|\.{3}/)) {
    const words = part.match(WORD)?.slice(0, MOST_QUOTED_WORDS) ?? [];
    if (words.length === 0) continue;
    const gap = (index: number): string =>
      `[^\\p{L}\\p{N}]{${/\d$/.test(words[index - 1] ?? "") && /^\d/.test(words[index] ?? "") ? 1 : 0},20}`;
    const body = words.map((word, index) => (index > 0 ? gap(index) : "") + word).join("");
    const pattern = new RegExp(
      `${/^\d/.test(body) ? "(?<!\\d[.,]?)" : ""}${body}${/\d$/.test(body) ? "(?![.,]?\\d)" : ""}`,
      "giu",
    );
    pattern.lastIndex = from;
    const match = pattern.exec(source.text);
    first = !match ? -1 : first < 0 ? match.index : first;
    if (!match) break;
    from = pattern.lastIndex;
  }
  knownPlaces(source).set(quotation, first);
  return first;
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

/** The text with a warning at each citation of a source that does not exist, or of words that are not in it. */
export function withCheckedCitations(text: string, sources: readonly Source[]): string {
  return mapCitations(text, sources, ({ sources: cited, missing, quotation, leads, found }, written) => {
    const kept = missing.length > 0 ? cited.map((number) => `[${number}]`).join("") : written;
    const absent = missing.length > 0 && `(⚠️ there is no source ${missing.join(" or ")})`;
    const words = leads ? "the words quoted next" : "these words";
    const unfound = cited.length > 0 && quotation && !found && `(⚠️ ${words} are not in that source)`;
    return [kept, absent, unfound].filter(Boolean).join(" ");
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
