import type { Database } from "./database.js";
import { termsOf } from "./terms.js";

/** Of a long text, the most distinct words that are looked up, and how many of the most telling are used. */
const LOOKED_UP = 5000;
const USED = 32;
/** Ranking by a word takes time for every passage that has it. Past this many, the commoner words only re-rank. */
const MATCHES_RANKED = 10_000;

export interface Keyword {
  term: string;
  /** How many passages have it. */
  matches: number;
  /** BM25's inverse document frequency. */
  weight: number;
}

/** The query's most telling words. Those that no passage has come last, and weigh as much as the rarest can. */
export function keywordsOf(database: Database, text: string): Keyword[] {
  const passages = database.value<number>("SELECT passages FROM state");
  const uses = new Map<string, number>();
  for (const term of termsOf(text)) uses.set(term, (uses.get(term) ?? 0) + 1);
  const terms = [...uses.keys()];
  // A long text has its question at one end or the other.
  terms.splice(LOOKED_UP / 2, Math.max(0, terms.length - LOOKED_UP));

  const keywords = terms.map((term) => {
    const matches = database.value<number | undefined>("SELECT doc FROM vocabulary WHERE term = ?", term) ?? 0;
    const rarest = Math.max(matches, 1);
    return { term, matches, weight: Math.log(1 + (passages - rarest + 0.5) / (rarest + 0.5)) };
  });
  const telling = ({ term, matches, weight }: Keyword) => (matches ? weight * Math.sqrt(uses.get(term) ?? 1) : 0);
  return keywords.sort((one, other) => telling(other) - telling(one)).slice(0, USED);
}

/** The ids of the passages that match the rarer keywords best. */
export function bestMatches(database: Database, keywords: readonly Keyword[], count: number): number[] {
  let ranked = 0;
  const rare = keywords
    .toSorted((one, other) => one.matches - other.matches)
    .filter(({ matches }) => {
      ranked += matches;
      return matches > 0 && ranked <= MATCHES_RANKED;
    });
  if (rare.length === 0) return [];
  // Terms are letters and digits only, so quotes keep them from being read as operators.
  const query = rare.map(({ term }) => `"${term}"`).join(" OR ");
  const sql = "SELECT rowid AS id FROM words WHERE words MATCH ? ORDER BY bm25(words) LIMIT ?";
  return database.rows<{ id: number }>(sql, query, count).map(({ id }) => id);
}
