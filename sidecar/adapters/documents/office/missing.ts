import { oneLine } from "../../../../base/text.js";
import { placesNamed } from "../reading.js";

const wordsIn = (text: string): string[] => text.replace(/~~|\p{Cf}/gu, "").match(/\p{L}+|\p{N}+/gu) ?? [];

/**
 * The notice for words that the text has less often than the file shows them, if there are any.
 * `places` holds the paragraphs or cells of each slide or sheet, as `noun` calls them.
 */
export function noticeOfMissing(text: string, places: string[][], noun?: string): string[] {
  const spare = new Map<string, number>();
  for (const word of wordsIn(text)) spare.set(word, (spare.get(word) ?? 0) + 1);
  for (const passage of places.flat()) for (const word of wordsIn(passage)) spare.set(word, (spare.get(word) ?? 0) - 1);
  const suspects = places.flatMap((passages, index) =>
    passages.flatMap((passage) => {
      const words = wordsIn(passage);
      const lacking = words.filter((word) => (spare.get(word) ?? 0) < 0).length;
      return lacking > 0 ? [{ passage, place: index + 1, share: lacking / (words.length + 1) }] : [];
    }),
  );
  const [worst] = suspects.toSorted((one, other) => other.share - one.share);
  if (!worst) return [];
  // A passage that only shares a common word with a lost one is not named.
  const named = new Set(suspects.filter(({ share }) => share > worst.share / 2).map(({ place }) => place));
  const where = noun ? ` on ${placesNamed(noun, [...named])}` : "";
  return [`Some of its words${where} could not be read, such as "${oneLine(worst.passage).slice(0, 60)}".`];
}
