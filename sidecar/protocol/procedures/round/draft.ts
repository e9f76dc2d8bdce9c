import { bare, joined, linesOf } from "../../fences.js";

export const POINTS_LINE = "CLAIMS TO CHECK";
export const MOST_POINTS = 7;
/** A revision that is this one word holds to its draft. */
export const UNCHANGED = "UNCHANGED";

const NUMBERED = /^\(?\d{1,2}[.):]\s+(\S.*)$/;

/** What a writer wrote: the answer, and the points that it puts up for checking. */
export interface Draft {
  text: string;
  points: string[];
}

/**
 * Splits at the last points line outside a fence, and only if numbered lines alone follow. Nothing else in an answer
 * is parsed. A reply that is still `arriving` may not have its first point yet.
 */
export function splitDraft(reply: string, arriving = false): Draft {
  const lines = linesOf(reply);
  const at = lines.findLastIndex(
    ({ text, code }) =>
      !code &&
      text.length < 40 &&
      bare(text)
        .replace(/[*:]+$/, "")
        .toUpperCase() === POINTS_LINE,
  );
  const below = lines.slice(at + 1).filter(({ text }) => !/^\s*(?:-{3,})?\s*$/.test(text));
  const points = below.flatMap(({ text }) => NUMBERED.exec(bare(text))?.[1] ?? []);
  const isList = arriving ? points.length >= below.length - 1 : points.length > 0 && points.length === below.length;
  if (at === -1 || !isList) return { text: reply.trim(), points: [] };
  const text = joined(lines.slice(0, at)).trim();
  return { text: text.replace(/\n\s*\n(?:-{3,}|\*{3,})$/, ""), points: points.slice(0, MOST_POINTS) };
}

export const holdsToDraft = (revision: string): boolean =>
  bare(revision.trimStart().slice(0, 60)).startsWith(UNCHANGED);
