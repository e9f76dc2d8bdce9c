import { LIMITS } from "../../../base/limits.js";
import { Refusal } from "../../../base/refusal.js";

/** What a reader made of a file. */
export interface Reading {
  text: string;
  /** Whole sentences on what the file holds and the text does not. */
  notices: string[];
}

export const FILE_LIMIT = `${LIMITS.fileBytes / 1024 / 1024} MB`;

export function swollen(): Refusal {
  return new Refusal("too_large", `Unpacked, it swells past the limit of ${FILE_LIMIT}. Split it into smaller files.`);
}

export function encrypted(): Refusal {
  return new Refusal("invalid", "It is encrypted. Open it with its password and save a copy without one.");
}

export function damaged(detail: string): Refusal {
  return new Refusal("invalid", `It is damaged (${detail.slice(0, 160).trim()}). Save or download it again.`);
}

/** For a fault of the installation or the machine, which must not be laid to the file. */
export function cannotStart(
  detail: string,
  mend: string = "Install Round Table again, or run `npm ci` in its clone.",
): Refusal {
  return new Refusal("unavailable", `Round Table's file reader cannot start (${detail}). ${mend}`);
}

export const BOXES_UNORDERED = "Its text boxes are given where they are anchored, and may be out of order.";
export const DIAGRAMS_UNORDERED = "The words of its diagrams are read, but not their order or how they are joined.";
export const COLUMNS_IN_TURN = "Parts that stand side by side are given one after the other.";
export const LINED_UP =
  "Some of its tables line up the entries of a row with blank lines, which are lost. A figure may seem to belong to another entry.";
export const HIDDEN_LEFT_OUT = "Its hidden text is left out.";
export const HINTS_UNREAD =
  "The hints and choices that appear only when you point at or select something are not read.";
export const MARGIN_TABLES = "The tables in its page headers and footers are given without their columns.";
export const NOTES_RENUMBERED = "Its footnotes and endnotes are given as 1, 2, 3, not with their own numbers or signs.";
export const ODD_NUMERALS = "Some of its lists are numbered in words or in another script, and are given as 1, 2, 3.";

const MOST_NAMED = 8;

/** As "page 3" or "slides 1, 4–6". The numbers rise. */
export function placesNamed(noun: string, numbers: number[]): string {
  const firsts = numbers.filter((number, index) => numbers[index - 1] !== number - 1);
  const lasts = numbers.filter((number, index) => numbers[index + 1] !== number + 1);
  const named = firsts
    .slice(0, MOST_NAMED)
    .map((first, index) => (first === lasts[index] ? first : `${first}–${lasts[index]}`));
  const rest = numbers.filter((number) => number > (lasts[named.length - 1] ?? 0)).length;
  return `${noun}${numbers.length === 1 ? "" : "s"} ${named.join(", ")}${rest > 0 ? ` and ${rest} more` : ""}`;
}

/** The one notice for all that a reader cannot vouch for in `place`. */
export const guessedAt = (place: string, causes: string[]): string =>
  `The text of ${place} may be wrong, incomplete or out of order, because of ${causes.join(", ")}. Look at the text before you rely on it.`;

export const PICTURES_UNREAD = "Its pictures and drawings are not read. To have one seen, attach it as a picture.";
