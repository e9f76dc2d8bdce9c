import type { Failure } from "../../../clerk/ports/seat.js";
import { readResetTime } from "../reset-time.js";
import type { Site } from "./site-schema.js";

const QUOTED_LENGTH = 300;

const plain = (text: string): string => text.replace(/[‘’]/g, "'").toLowerCase();

/** The first line with one of the phrases, and the line after it, since a banner's heading and details come apart. */
export function findNotice(lines: string[], phrases: string[]): { line: string; banner: string } | undefined {
  const index = lines.findIndex((line) => phrases.some((phrase) => plain(line).includes(plain(phrase))));
  const line = lines[index];
  if (line === undefined) return undefined;
  return { line: line.slice(0, QUOTED_LENGTH), banner: lines.slice(index, index + 2).join(" ") };
}

/** The failure that the site's own notices report, if any. */
export function noticedFailure(site: Site, lines: string[], now: number): Failure | undefined {
  const { name, phrases } = site;
  const kinds = [
    [phrases.blocked, "refused", "Look at its window, and stop using this seat until the account is in order."],
    [phrases.too_long, "too_long", 'Shorten the agenda, or lower the seat\'s "context_tokens".'],
    [phrases.throttled, "throttled", "Wait a few minutes, then try again."],
    [phrases.error, "provider_error", "Try again later."],
  ] as const;
  for (const [known, cause, mend] of kinds) {
    const notice = findNotice(lines, known);
    if (notice) return { ok: false, cause, message: `${name} says: "${notice.line}" ${mend}` };
  }

  const limit = findNotice(lines, phrases.quota);
  if (!limit || findNotice([limit.banner], phrases.not_blocking)) return undefined;
  const message = `${name} says: "${limit.line}" Wait for the limit to reset, or go on without this seat.`;
  return { ok: false, cause: "quota", message, wakesAt: readResetTime(limit.banner, now) };
}
