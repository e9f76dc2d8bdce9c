import type { Keyword } from "./keywords.js";

/** How far a passage's context reaches each way. A neighbour's words count half as much with each step. */
export const REACH = 2;
/** BM25's k1: how soon repeating a word stops helping. */
const SATURATION = 1.2;
/** The share of the best score within reach that a passage gains: an answer stands near its question. */
const CONTEXT = 0.5;
/** For a passage whose first word is in the query. That is where a heading, a label or a speaker stands. */
const OPENING = 1.2;
/** The evidence that makes a passage relevant by itself, and the least that will do beside such a passage. */
const RELEVANT = 0.3;
const RELEVANT_IN_CONTEXT = 0.1;

export interface Candidate {
  /** The text's terms, in order. */
  terms: readonly string[];
  sourceTerms: readonly string[];
  /** 0 for a text as far from the query as any unrelated text, 1 for the same meaning. */
  likeness: number;
  /** The other candidates of its source within reach, by their place in the list. */
  neighbours: readonly { index: number; distance: number }[];
}

/** The relevant candidates, best first. Meaning and words weigh the same, each against the best of its kind. */
export function rank(
  candidates: readonly Candidate[],
  keywords: readonly Keyword[],
): { index: number; score: number }[] {
  const counts = candidates.map(({ terms }) => keywords.map(({ term }) => countOf(term, terms)));
  const words = candidates.map(({ sourceTerms, neighbours }, index) => {
    let score = 0;
    let covered = 0;
    for (const [place, { term, weight }] of keywords.entries()) {
      const own = (counts[index]?.[place] ?? 0) + (sourceTerms.includes(term) ? 1 : 0);
      const count = neighbours.reduce(
        (sum, near) => sum + (counts[near.index]?.[place] ?? 0) / 2 ** near.distance,
        own,
      );
      score += (weight * count) / (count + SATURATION);
      if (own > 0) covered += weight;
    }
    return { score, covered };
  });

  const bestWords = words.reduce((best, { score }) => Math.max(best, score), Number.EPSILON);
  // Where nothing is alike, the least unlike must not count as a match.
  const bestLikeness = candidates.reduce((best, { likeness }) => Math.max(best, likeness), RELEVANT);
  const allWeight = keywords.reduce((sum, { weight }) => sum + weight, Number.EPSILON);
  const alone = candidates.map(({ likeness }, index) => ({
    score: (likeness / bestLikeness + (words[index]?.score ?? 0) / bestWords) / 2,
    evidence: likeness + (words[index]?.covered ?? 0) / allWeight / 2,
  }));

  const ranked = candidates.flatMap(({ terms, neighbours }, index) => {
    const { score = 0, evidence = 0 } = alone[index] ?? {};
    const around = [index, ...neighbours.map((near) => near.index)].flatMap((place) => alone[place] ?? []);
    if (evidence < RELEVANT_IN_CONTEXT || around.every((near) => near.evidence < RELEVANT)) return [];
    const opening = keywords.some(({ term }) => term === terms[0]) ? OPENING : 1;
    return { index, score: opening * (score + CONTEXT * Math.max(...around.map((near) => near.score))) };
  });
  return ranked.sort((one, other) => other.score - one.score);
}

function countOf(term: string, terms: readonly string[]): number {
  let count = 0;
  for (const held of terms) if (held === term) count++;
  return count;
}
