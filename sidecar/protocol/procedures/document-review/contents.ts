import { readsAsSentence, type ShortLine } from "./headings.js";

const CONTENTS =
  /^(table of contents|contents|inhalt(sverzeichnis)?|table des matières|sommaire|[ií]ndice|目录|目次)[.:]?$/i;
const FEWEST_UNANNOUNCED_ENTRIES = 3;
/** Under a "Contents" heading, so many lines in a row may match no heading: a wrapped title, or "Page". */
const MOST_STRAY_LINES = 2;

/** The indexes of the lines of a table of contents. Only a line whose label or title comes again later can be one. */
export function contentsLines(short: readonly ShortLine[], lines: readonly string[]): Set<number> {
  const lastSeen = new Map<string, number>();
  for (const line of short) {
    for (const key of [labelKey(line), titleKey(line)]) if (key) lastSeen.set(key, line.index);
  }
  const recurs = (key: string, line: ShortLine): boolean => (lastSeen.get(key) ?? -1) > line.index;
  const firstProse = lines.findIndex((line, index) => isProse(line, lines[index + 1]));
  const found = new Set<number>();
  for (let at = 0; at < short.length; at++) {
    const first = short[at];
    if (!first) break;
    const announced = CONTENTS.test(first.words);
    if (!announced && first.kind !== "chapter" && first.index > firstProse) continue;
    const entries = entriesFrom(announced ? at + 1 : at, announced, short, lines, recurs);
    if (entries.length < (announced ? 2 : FEWEST_UNANNOUNCED_ENTRIES)) continue;
    for (const line of [first, ...entries]) found.add(line.index);
    at += entries.length - (announced ? 0 : 1);
  }
  return found;
}

function entriesFrom(
  start: number,
  announced: boolean,
  short: readonly ShortLine[],
  lines: readonly string[],
  recurs: (key: string, line: ShortLine) => boolean,
): ShortLine[] {
  const entries: ShortLine[] = [];
  const listed = new Set<string>();
  let strays = 0;
  for (let at = start; strays <= (announced ? MOST_STRAY_LINES : 0); at++) {
    const line = short[at];
    if (!line) break;
    const skipped = at === start ? [] : lines.slice((short[at - 1]?.index ?? 0) + 1, line.index);
    const [label, title] = [labelKey(line), titleKey(line)];
    const isTheHeadingItself = listed.has(title || label) || (line.level !== undefined && announced && label === "");
    if (isTheHeadingItself || skipped.some((text) => /[\p{L}\d]/u.test(text))) break;
    const byTitle = recurs(title, line) && (announced || line.kind !== "plain");
    const byLabel =
      recurs(label, line) && !listed.has(label) && !readsAsSentence(line) && (announced || line.kind === "chapter");
    if (byTitle || byLabel) {
      entries.push(line);
      for (const key of [label, title]) if (key) listed.add(key);
    }
    strays = byTitle || byLabel ? 0 : strays + 1;
  }
  return entries;
}

function isProse(line: string, next = ""): boolean {
  return line.length > 160 || (line.length > 50 && /^\p{Ll}/u.test(next));
}

function labelKey(line: ShortLine): string {
  return line.label && `label ${line.label.toLowerCase()}`;
}

/** Without a page number, or the dots that lead to it. */
function titleKey(line: ShortLine): string {
  return line.title
    .toLowerCase()
    .replace(/[\s.]\d+$/, "")
    .replace(/[^\p{L}\d]+/gu, "");
}
