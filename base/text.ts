// Prompts are built from these too, so a change here changes what seats are sent.

/** Joins the parts that have something to say. */
export const paragraphs = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join("\n\n");

export const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

/** Fences text with more backticks than it holds in a row, so that it cannot close its own fence. */
export function fence(text: string, language = ""): string {
  let longest = 2;
  for (const [run] of text.matchAll(/`{3,}/g)) longest = Math.max(longest, run.length);
  const marks = "`".repeat(longest + 1);
  return `${marks}${language}\n${text}\n${marks}`;
}

const plural = (count: number, noun: string): string => (count === 1 ? noun : `${noun}s`);

/** Such as "1200 turns", in bare digits that code can read back. */
export const counted = (count: number, noun: string): string => `${count} ${plural(count, noun)}`;

/** Such as "1,200 passages". */
export const countedWithCommas = (count: number, noun: string): string =>
  `${count.toLocaleString("en-US")} ${plural(count, noun)}`;
