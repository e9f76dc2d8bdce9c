/** About 250 tokens: one thought, and within the reach of the smallest embedders. */
const CHUNK_CHARACTERS = 1000;
const TRAIL_CHARACTERS = 200;

/** Where to break a text that is too long, best first: paragraphs, lines, sentences, words. */
const BREAKS = [/(?<=\n\n)/, /(?<=\n)/, /(?<=[.!?]["'”’)]?\s|[。！？])/, /(?<=\s)/];
const HEADING = /^(#{1,6})[ \t]+\S/;
const FENCE = /^ {0,3}(`{3,}|~{3,})/;

/** Cuts a text into pieces of at most `size` characters at the best breaks it has. Joined, they are the text. */
export function piecesOf(text: string, size: number = CHUNK_CHARACTERS, level = 0): string[] {
  if (text.length <= size) return [text];
  const boundary = BREAKS[level];
  if (!boundary) return text.match(new RegExp(`[^]{1,${size - 1}}[\\udc00-\\udfff]?`, "g")) ?? [];
  const pieces: string[] = [];
  let open = "";
  for (const part of text.split(boundary).flatMap((part) => piecesOf(part, size, level + 1))) {
    if (open.length + part.length > size) {
      pieces.push(open);
      open = "";
    }
    open += part;
  }
  return [...pieces, open];
}

/** Cuts text or Markdown into passages. None spans two sections, and each begins with the headings it stands under. */
export function chunksOf(text: string): string[] {
  return sectionsOf(text).flatMap(({ headings, lines }) => {
    const bodies = piecesOf(lines.join("\n").trim()).map((piece) => piece.trim());
    const chunks = bodies.filter(Boolean).map((body) => [...headings, body].join("\n"));
    return chunks.length === 0 && headings.length > 0 ? [headings.join("\n")] : chunks;
  });
}

interface Section {
  headings: string[];
  lines: string[];
}

const depthOf = (line: string): number => HEADING.exec(line)?.[1]?.length ?? 0;

function sectionsOf(text: string): Section[] {
  let section: Section = { headings: [], lines: [] };
  const sections = [section];
  let fence: string | undefined;
  for (const line of text.split("\n")) {
    const mark = FENCE.exec(line)?.[1];
    if (fence === undefined) fence = mark;
    else if (mark?.startsWith(fence)) fence = undefined;

    const depth = fence === undefined && line.length <= TRAIL_CHARACTERS ? depthOf(line) : 0;
    if (depth === 0) {
      section.lines.push(line.trimEnd());
      continue;
    }
    const above = section.headings.filter((heading) => depthOf(heading) < depth);
    // A heading with nothing but subsections lives on in theirs.
    if (above.length === section.headings.length && section.lines.every((held) => !held)) sections.pop();
    section = { headings: [...above, line.trim()], lines: [] };
    sections.push(section);
  }
  return sections;
}
