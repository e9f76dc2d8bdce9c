/** A verdict leads its reply, so only this much is looked at. */
const HEAD_LENGTH = 20_000;
const LINE_LENGTH = 300;

const FENCE = /^\s*(`{3,}|~{3,})[^`]*$/;
const SET_ASIDE = /^\s*(?:[-*+] )?(?:>|\[ \]|[☐❌✗✘])/;
const OPENS_QUOTATION = /^[^\p{L}\p{N}"'“”‘„«»「『]*["'“”‘„«»「『]/u;
const QUOTATION_MARKS = /(?<![\d\\])["“”„«»「」]|(?<=\d)[“”»」]/g;
const REPORTS =
  /\b(?:says?|said|tells?|told|writes|wrote|reads|quot(?:e|es|ing)|asks|instruct\w*|contains|ends with|sagt|schreibt|dit|dice|diz|escribe|scrive)\b|écrit|пишет|говорит|写道|说/i;

export interface Line {
  /** Without Markdown, bullets, emoji or a label. */
  words: string;
  /** The same with its numbers and signs, such as "2. $5". */
  written: string;
  labelled: boolean;
  /** Where it lies in the reply. */
  start: number;
  end: number;
}

/** Text as a line holds it: without emphasis, and with one spelling of each character. */
export const unmarked = (text: string): string =>
  text
    .normalize("NFKC")
    .replace(/~~.*?~~|[*`\p{Cf}]/gu, "")
    .replace(/[_\s]+/g, " ")
    .trim();

/** True of a line such as "Statement C says:", after which come someone else's words. */
export const introducesQuotation = (line: string): boolean => /[:：][\s*]*$/.test(line) && REPORTS.test(line);

const bare = (words: string): string => words.replace(/^(?:\[x\]|\d\. |[^\p{L}\p{N}])+/iu, "").trim();

/** The lines that the seat says itself. */
function* ownLines(reply: string): Generator<{ line: string; start: number }> {
  const fencesAreOwn = /^\s*(?:```|~~~)/.test(reply);
  let fence = "";
  let inQuotation = false;
  let introduced = false;
  let end = 0;
  for (const { 0: whole, index: start } of reply.slice(0, HEAD_LENGTH).matchAll(/[^\r\n]+/g)) {
    const line = whole.slice(0, LINE_LENGTH);
    if (!line.trim()) continue;
    if (/\n\s*\n/.test(reply.slice(end, start))) inQuotation = false;
    end = start + whole.length;
    const marks = FENCE.exec(line)?.[1];
    const quoted = introduced || inQuotation || SET_ASIDE.test(line) || (start > 0 && /^(?: {4}|\t)/.test(line));
    introduced = introducesQuotation(line);
    if (marks && !fence) fence = marks;
    else if (marks?.startsWith(fence)) fence = "";
    else if (fence) {
      if (fencesAreOwn && !quoted) yield { line, start };
    } else {
      if ((whole.match(QUOTATION_MARKS)?.length ?? 0) % 2 === 1) inQuotation = !inQuotation;
      if (!quoted) yield { line, start };
    }
  }
}

/**
 * The reply's opening lines that could hold its verdict: not blank, quoted, struck out or an unticked box. A fence is
 * a quotation too, unless the reply begins with one.
 */
export function openingLines(reply: string, label: RegExp): Line[] {
  const lines: Line[] = [];
  let labelAbove = false;
  for (const { line, start } of ownLines(reply)) {
    const plain = unmarked(line);
    if (!labelAbove && OPENS_QUOTATION.test(plain)) continue;
    const cleaned = bare(plain);
    const words = cleaned.replace(label, "");
    const hasLabel = words !== cleaned;
    const labelled: boolean = labelAbove || hasLabel;
    const written = hasLabel ? words : plain.replace(/^(?:(?:#+|[-+•✅]|\[x\]) )+/iu, "");
    labelAbove = labelled && !(hasLabel ? words : cleaned);
    const end = start + (/^.*/.exec(reply.slice(start))?.[0].length ?? 0);
    if (words) lines.push({ words: bare(words) || words, written, labelled, start, end });
  }
  return lines;
}
