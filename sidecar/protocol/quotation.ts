import { folded } from "./reply.js";

const QUOTED = /"([^"]+)"|[“„]([^“”]+)[”“]|«([^»]+)»|»([^«]+)«|「([^」]+)」|`([^`]+)`/;

/** The first words in quotation marks of any common style, and what stands before and after them. */
export function firstQuotation(text: string): { before: string; words: string; after: string } | undefined {
  const match = QUOTED.exec(text.slice(0, 4000));
  const words = match?.slice(1).find(Boolean)?.trim();
  if (!match || !words) return undefined;
  const after = text.slice(match.index + match[0].length).replace(/^[*_]*\s*(?:->|=>|[→:,;–—]|- )?\s*/, "");
  return { before: text.slice(0, match.index), words, after: after.trim() };
}

/** A test of whether the text holds some words, whatever their case and punctuation. An ellipsis may leave some out. */
export function finderIn(text: string): (words: string) => boolean {
  let haystack: string | undefined;
  return (words) => {
    haystack ??= folded(text);
    const parts = words
      .split(/…|\.{3}/)
      .map(folded)
      .filter(Boolean);
    return parts.length > 0 && parts.every((part) => haystack?.includes(part));
  };
}

export const holds = (text: string, words: string): boolean => finderIn(text)(words);
