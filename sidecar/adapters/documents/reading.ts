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

export const PICTURES_UNREAD = "Its pictures and drawings are not read. To have one seen, attach it as a picture.";
