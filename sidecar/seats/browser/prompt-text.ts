const CHUNK_LENGTH = 4000;
const OPENING_LETTERS = 30;

/** The prompt as an editor can hold it. */
export const typeable = (prompt: string): string => prompt.replace(/\r\n?/g, "\n").trim();

/** Browsers swap spaces and non-breaking spaces as they edit. */
export const sameText = (one: string, other: string): boolean =>
  one.replaceAll("\u00a0", " ") === other.replaceAll("\u00a0", " ");

/**
 * Pieces small enough to insert safely. Each break falls between two letters or digits: ProseMirror takes a lone
 * line break for Enter, which sends, and a piece that ends in a mark such as "* " can set off an editor's shortcut.
 */
export function chunksOf(text: string): string[] {
  const chunks: string[] = [];
  const boundary = /(?<=[\p{L}\p{N}])(?=[\p{L}\p{N}])/gu;
  for (let start = 0; start < text.length; ) {
    boundary.lastIndex = start + CHUNK_LENGTH;
    const end = boundary.exec(text)?.index ?? text.length;
    chunks.push(text.slice(start, end));
    start = end;
  }
  return chunks;
}

/**
 * How the page's copy of the sent message compares with the prompt. Only letters count, since a site may draw the
 * prompt as Markdown or fold it away. That drops text, but never adds any.
 */
export function compareSent(prompt: string, shown: string): "same" | "escaped" | "shortened" | "different" {
  const lettersOf = (text: string) => text.normalize().replace(/\P{L}/gu, "");
  const [meant, seen] = [lettersOf(prompt), lettersOf(shown)];
  const opensAlike = isWithin(seen.slice(0, OPENING_LETTERS), meant.slice(0, OPENING_LETTERS * 4));
  if (!opensAlike || !isWithin(seen, meant)) return "different";
  if (seen.length < meant.length * 0.9) return "shortened";
  return shown.split("\\").length > prompt.split("\\").length ? "escaped" : "same";
}

function isWithin(part: string, whole: string): boolean {
  let matched = 0;
  for (let index = 0; index < whole.length; index++) if (whole[index] === part[matched]) matched++;
  return matched === part.length;
}
