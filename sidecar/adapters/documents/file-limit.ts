import { LIMITS } from "../../../base/limits.js";
import { Refusal } from "../../../base/refusal.js";

export const FILE_LIMIT = `${LIMITS.fileBytes / 1024 / 1024} MB`;

export function swollen(): Refusal {
  return new Refusal("too_large", `Unpacked, it swells past the limit of ${FILE_LIMIT}. Split it into smaller files.`);
}
