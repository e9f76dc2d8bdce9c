import { createHash } from "node:crypto";
import type { Question } from "./questions.js";

export const digestOf = (value: unknown): string => createHash("sha256").update(JSON.stringify(value)).digest("hex");

/** It leaves the answer out, so that correcting one scores the same round again. */
export const identityOf = ({ text, options }: Question): string => digestOf([text, options]);

export interface Sample {
  questions: Question[];
  /** Left out because they repeat another, which would count one result twice. */
  repeated: Question[];
  /** Left out because the same question stands elsewhere with another answer. */
  disputed: Question[];
}

/**
 * The files take turns, and each is shuffled by its questions' digests. So any prefix is a fair sample, a larger limit
 * extends a smaller one, and the order of the files and of their lines does not matter.
 */
export function sampleOf(files: readonly (readonly Question[])[], limit = Infinity): Sample {
  const byDigest = (one: { digest: string }, other: { digest: string }): number =>
    Number(one.digest > other.digest) - Number(one.digest < other.digest);
  const inTurn = files
    .flatMap((questions) =>
      questions
        .map((question) => ({ question, digest: identityOf(question) }))
        .sort(byDigest)
        .map((entry, rank) => ({ ...entry, rank })),
    )
    .sort((one, other) => one.rank - other.rank || byDigest(one, other));

  const copies = new Map<string, Question[]>();
  for (const { digest, question } of inTurn) {
    if (!copies.has(digest)) copies.set(digest, []);
    copies.get(digest)?.push(question);
  }
  const agree = (same: Question[]): boolean => same.every(({ answer }) => answer === same[0]?.answer);
  const agreed = [...copies.values()].filter(agree);
  return {
    questions: agreed.flatMap((same) => same.slice(0, 1)).slice(0, limit),
    repeated: agreed.flatMap((same) => same.slice(1)),
    disputed: [...copies.values()].filter((same) => !agree(same)).flat(),
  };
}
