import { sendable } from "../settle.js";

const OPENING_LETTERS = 30;

/** The prompt as an editor can hold it. */
export const typeable = (prompt: string): string => sendable(prompt).replace(/\r\n?/g, "\n").trim();

/** Browsers swap spaces and non-breaking spaces as they edit. */
export const sameText = (one: string, other: string): boolean =>
  one.replaceAll("\u00a0", " ") === other.replaceAll("\u00a0", " ");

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
