/** About 250 tokens: one thought, and within the reach of the smallest embedders. */
const CHUNK_CHARACTERS = 1000;
const TRAIL_CHARACTERS = 200;
const HEADER_ROWS = 12;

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

/** Takes out what is data and not words: pictures in base64, SVG, and the drawings that note-taking programs embed. */
export function withoutEmbeddedData(text: string): string {
  return text
    .replace(
      /data:[\w.+/-]{1,80}(?:;[\w=.-]{1,40}){0,3};base64,[\w+/=%-]{100,}(?:\n[\w+/=]{60,}$)*(?:\n[\w+/=]+(?=[)"']))?/gm,
      "embedded-picture",
    )
    .replace(/^```(?:compressed-json\n|json\n\{\s*"type": "excalidraw")[^`]*```/gm, "[Drawing]")
    .replace(/^```[^`]*```|(<svg[ >](?:(?!<svg)[^`]){200,}?<\/svg>)/gm, (found, drawing) =>
      drawing ? "[Drawing]" : found,
    );
}

/**
 * Cuts text or Markdown into passages. None spans two sections, each begins with the headings it stands under, and
 * each part of a table has the table's header. The file's name tells whether all of it is one table, as CSV is.
 */
export function chunksOf(text: string, name = ""): string[] {
  const header = csvHeaderOf(text, name);
  if (header) return csvChunks(text, header);
  return sectionsOf(withoutEmbeddedData(text)).flatMap(({ headings, lines }) => {
    const bodies = withTableHeaders(piecesOf(lines.join("\n").trim()), lines).map((piece) => piece.trim());
    const chunks = bodies.filter(Boolean).map((body) => [...headings, body].join("\n"));
    return chunks.length === 0 && headings.length > 0 ? [headings.join("\n")] : chunks;
  });
}

/** A piece that begins among a table's rows is given the table's header. */
function withTableHeaders(pieces: string[], lines: string[]): string[] {
  if (!lines.some(isTableRule)) return pieces;
  let header = "";
  let above = "";
  return pieces.map((piece) => {
    const lead = header && piece.trim() && !piece.startsWith("\n") ? `${header}\n` : "";
    const rows = piece.replace(/\n$/, "").split("\n");
    const whole = isTableRule(rows[0] ?? "") ? `${above}\n${piece}` : lead + piece;
    for (const row of rows) {
      if (isTableRule(row)) header = `${above.slice(0, CHUNK_CHARACTERS)}\n${row.slice(0, TRAIL_CHARACTERS)}`;
      else if (row.trim() === "") header = "";
      above = row;
    }
    return whole;
  });
}

export const isTableRule = (line: string): boolean =>
  /^[\s|:-]+$/.test(line) && line.includes("|") && line.includes("-");

/** If the name is a CSV file's, its first row that is mostly filled, with any titles that stand above that. */
export function csvHeaderOf(text: string, name: string): string | undefined {
  if (!/\.[ct]sv$/i.test(name)) return undefined;
  const top = text.split("\n", HEADER_ROWS);
  const filled = top.map(
    (row) =>
      row
        .replace(/"[^"]*"/g, "x")
        .split(/[,;\t|]/)
        .filter((cell) => cell.trim()).length,
  );
  const most = Math.max(...filled);
  return top.slice(0, filled.findIndex((count) => count * 2 > most) + 1).join("\n");
}

function csvChunks(text: string, rows: string): string[] {
  const header = rows.slice(-2 * CHUNK_CHARACTERS);
  const pieces = piecesOf(text.slice(rows.length + 1)).filter((piece) => piece.trim());
  const chunks = pieces.map((piece) => `${header}\n${piece.replace(/^\n+|\n+$/g, "")}`);
  return header === rows && chunks.length > 0 ? chunks : [...piecesOf(rows).filter(Boolean), ...chunks];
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
