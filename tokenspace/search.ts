import { piecesOf } from "../base/passages.js";
import type { Database } from "./database.js";
import { bestMatches, keywordsOf } from "./keywords.js";
import { type Candidate, REACH, rank } from "./rank.js";
import type { Hit, Passage } from "./types.js";
import { cosine, fromBytes, type Vector } from "./vectors.js";

/** How many passages meaning and words each put forward, at the least. */
const PUT_FORWARD = 50;
const MOST_QUESTIONS = 8;

export interface Query {
  text: string;
  /** One for each of `questionsOf(text)`. */
  vectors: readonly Vector[];
  /** The cosine of unrelated texts. */
  background: number;
  limit: number;
}

interface Row extends Passage {
  origin: number;
  position: number;
  terms: string;
  source_terms: string;
  vector: ArrayBuffer | null;
}

const WITH_CONTEXT = `
  SELECT origin, position, source, text, terms, source_terms, vector
  FROM passages JOIN words ON words.rowid = passages.id LEFT JOIN vectors USING (id)
  WHERE passages.id IN (
    SELECT near.id FROM json_each(?) AS found
    CROSS JOIN passages AS hit ON hit.id = found.value
    CROSS JOIN passages AS near
      ON near.origin = hit.origin AND near.position BETWEEN hit.position - ${REACH} AND hit.position + ${REACH}
  )`;

/** What to embed of a query: all of a short one, and of a long one its beginning, its end and pieces in between. */
export function questionsOf(text: string): string[] {
  const pieces = piecesOf(text.trim()).filter((piece) => piece.trim());
  if (pieces.length <= MOST_QUESTIONS) return pieces;
  const step = (pieces.length - 1) / (MOST_QUESTIONS - 1);
  return Array.from({ length: MOST_QUESTIONS }, (_, index) => pieces[Math.round(index * step)] ?? "");
}

/** The two indexes only put passages forward. These and their neighbours are then read from the store and ranked. */
export async function search(
  database: Database,
  query: Query,
  nearest: (count: number) => Promise<number[]>,
): Promise<Hit[]> {
  const count = Math.max(PUT_FORWARD, query.limit);
  const byMeaning = await nearest(count);
  const keywords = keywordsOf(database, query.text);
  const ids = [...byMeaning, ...bestMatches(database, keywords, count)];
  const rows = database.rows<Row>(WITH_CONTEXT, JSON.stringify(ids));

  const hits: Hit[] = [];
  for (const { index, score } of rank(candidatesOf(rows, query), keywords)) {
    const row = rows[index];
    if (!row || hits.some(({ text, source }) => text === row.text && source === row.source)) continue;
    if (hits.push({ text: row.text, source: row.source, score }) === query.limit) break;
  }
  return hits;
}

function candidatesOf(rows: readonly Row[], { vectors, background }: Query): Candidate[] {
  const places = new Map(rows.map(({ origin, position }, index) => [`${origin} ${position}`, index]));
  return rows.map(({ origin, position, source, terms, source_terms, vector }) => {
    const neighbours = [];
    for (let offset = -REACH; offset <= REACH; offset++) {
      const index = offset === 0 ? undefined : places.get(`${origin} ${position + offset}`);
      if (index !== undefined && rows[index]?.source === source) neighbours.push({ index, distance: Math.abs(offset) });
    }
    const own = vector && fromBytes(vector);
    const closest = own ? Math.max(...vectors.map((asked) => cosine(asked, own))) : background;
    const likeness = Math.max(0, closest - background) / Math.max(1 - background, 0.01);
    return { terms: terms.split(" "), sourceTerms: source_terms.split(" "), likeness, neighbours };
  });
}
