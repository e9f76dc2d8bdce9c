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

export const HIDDEN_LEFT_OUT = "Its hidden text is left out.";
export const ODD_NUMERALS = "Some of its lists are numbered in words or in another script, and are given as 1, 2, 3.";

const MOST_NAMED = 8;

/** As "page 3" or "slides 1, 2". */
export function placesNamed(noun: string, numbers: number[]): string {
  const rest = numbers.length - MOST_NAMED;
  return `${noun}${numbers.length === 1 ? "" : "s"} ${numbers.slice(0, MOST_NAMED).join(", ")}${rest > 0 ? ` and ${rest} more` : ""}`;
}

export const PICTURES_UNREAD = "Its pictures and drawings are not read. To have one seen, attach it as a picture.";
