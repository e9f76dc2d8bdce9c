import { oneLine } from "../base/text.js";
import type { Database } from "./database.js";
import { storable } from "./store.js";
import { termsOf } from "./terms.js";
import type { SourceSummary } from "./types.js";

const WORDS_SHOWN = 200;

const WITH_TERM = "SELECT source FROM passages WHERE id IN (SELECT rowid FROM words WHERE words MATCH ?)";
const SUMMARIES = `
  SELECT source, count(*) AS passages, max(added) AS added,
    (SELECT substr(text, 1, ${WORDS_SHOWN}) FROM passages WHERE source = each_one.source ORDER BY added, id LIMIT 1) AS words,
    source IN (SELECT name FROM origins) AS file
  FROM passages AS each_one GROUP BY source ORDER BY source`;

/** The sources that hold all of the query's words, or their beginnings. It needs neither the embedder nor Chroma. */
export function listSources(database: Database, query: string): SourceSummary[] {
  // Terms are letters and digits only, so quotes keep them from being read as operators.
  const holders = [...new Set(termsOf(query))].map(
    (term) => new Set(database.rows<{ source: string }>(WITH_TERM, `"${term}"*`).map(({ source }) => source)),
  );
  return database
    .rows<SourceSummary>(SUMMARIES)
    .filter(({ source }) => holders.every((sources) => sources.has(source)))
    .map((summary) => ({ ...summary, words: oneLine(summary.words), file: Boolean(summary.file) }));
}

/** A source's passages as one text, without the headings that each repeats from the one before. */
export function textOf(database: Database, source: string): string {
  const sql = "SELECT origin, text FROM passages WHERE source = ? ORDER BY origin, position";
  const passages = database.rows<{ origin: number; text: string }>(sql, storable(source));
  const fresh = passages.map(({ origin, text }, place) => {
    const before = passages[place - 1];
    const above = before?.origin === origin ? before.text.split("\n") : [];
    const lines = text.split("\n");
    const start = lines.findIndex((line, row) => line !== above[row] || !/^(#{1,6}\s|\|)/.test(line));
    return lines.slice(Math.max(0, start)).join("\n");
  });
  return fresh.join("\n\n");
}
