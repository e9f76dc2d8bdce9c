import { countTokens } from "../../sidecar/protocol/tokens.js";
import { seeded } from "../../tests/support/seeded.js";

const WORDS = `the the the of of and and to to a a in is that it for on with as but if not would should because before
  after each every some more than team service database migration schema index replica backup traffic latency outage
  customers engineers budget quarter risk cost benefit evidence assumption trade-off rollback monitoring maintenance
  move keep measure reduce require suggests depends outweighs remains grows fails gradually carefully probably already
  simple expensive reliable operational existing managed smaller unclear first second Postgres throughput`.split(/\s+/);

export const QUESTION = "Should our team of six move its order service from MySQL to Postgres this quarter?";

/** Seeded sentences of everyday words, cut as a model streams them: a word at a time, with the space before it. */
export function proseTokens(seed: string | number, words: number): string[] {
  const below = seeded(seed);
  return Array.from({ length: words }, (_, index) => {
    const lead = index === 0 ? "" : index % 75 === 0 ? "\n\n" : " ";
    return `${lead}${WORDS[below(WORDS.length)]}${index % 15 === 14 ? "." : ""}`;
  });
}

/** A text of about this many GPT-2 tokens. */
export function proseOfTokens(tokens: number): string {
  const words = proseTokens("notes", tokens);
  return words.slice(0, Math.round(tokens ** 2 / countTokens(words.join("")))).join("");
}
