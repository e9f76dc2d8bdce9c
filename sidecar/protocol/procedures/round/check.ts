import { isObject } from "../../../../base/json.js";
import { oneLine, paragraphs } from "../../../../base/text.js";
import type { Check, Verdict } from "../../events.js";
import { bare, linesOf } from "../../fences.js";
import { objectSchema, WORDS_SCHEMA } from "../../prompt.js";
import { firstQuotation } from "../../quotation.js";
import { jsonReply } from "../../reply.js";
import type { Participant } from "../../setup.js";

const MOST_ERRORS = 12;
const VERDICTS = ["AGREE", "DISAGREE", "UNSURE"] as const;

const POINT = /^(?:point |claim )?\(?(\d{1,2})\s?[.):–—-]?\s*(AGREE|DISAGREE|UNSURE)D?(?![\p{L}\p{N}])[*_]*(.*)/iu;
const ERROR = /^ERROR(?: \d{1,2})?\s?[:：]\s*(.*)/i;
const NO_ERRORS = /^(?:NO ERRORS?|ERRORS?\s?:\s*(?:none|n\/a|no errors?|-)(?: found)?)\.?$/i;
/** After AGREE, words that take the agreement back, or that echo the form. */
const HEDGE =
  /^[\s,;:(–—-]*(?:\?|\/|or\b|but\b|except\b|however\b|only\b|if\b|partl|partial|in part|mostly|with (?:reserv|caveat|one)|not\b|aber\b|mais\b|pero\b)/i;

export function checkForm(seat: Participant, points: number, dissented: boolean): string {
  if (seat.constrained) {
    return paragraphs(
      points > 0 &&
        'Reply in JSON, with a field for each point. In it, "own_words" copies what your own opening or review says ' +
          'on that point, or is empty if they say nothing. Then "verdict" says whether the point is right, and if you ' +
          'DISAGREE, "reason" says why.',
      `${points > 0 ? "" : "Reply in JSON. "}"errors" lists anything else in the answer that is false: its "words", ` +
        'copied exactly, and what is "right". Leave it empty if nothing is.',
      dissented && '"resolved" is true only if the answer now meets what your review held against it.',
    );
  }
  const lines = [
    ...(points > 0
      ? ['1 AGREE "the words in my own opening or review that say so"', "2 AGREE", "3 DISAGREE: the reason", "4 UNSURE"]
      : []),
    'ERROR: "words of the answer" what is right',
  ];
  return paragraphs(
    `Reply in lines of these forms${points > 0 ? ", one for each numbered point and" : ","} one for each error:\n${lines.join("\n")}`,
    points === 0 && "If you find none, write NO ERRORS.",
    dissented && "End with the line RESOLVED only if the answer now meets what your review held against it.",
    "Keep the keywords in English, and write all else in the question's language.",
  );
}

/** A seat copies its own words before it gives a verdict, since one that sees a figure first tends to nod at it. */
export function checkSchema(points: number, dissented: boolean): Record<string, unknown> {
  const point = objectSchema({
    own_words: { type: "string" },
    verdict: { type: "string", enum: VERDICTS },
    reason: { type: "string" },
  });
  return objectSchema({
    ...Object.fromEntries(Array.from({ length: points }, (_, index) => [`point_${index + 1}`, point])),
    errors: { type: "array", items: objectSchema({ words: WORDS_SCHEMA, right: WORDS_SCHEMA }), maxItems: 3 },
    ...(dissented ? { resolved: { type: "boolean" } } : {}),
  });
}

const wordsOf = (value: unknown): string => (typeof value === "string" ? oneLine(value) : "");
const quoted = (value: unknown): string => wordsOf(value) && `“${wordsOf(value).replace(/[“”]/g, '"')}”`;

/** A reply under the schema as the lines that it stands for, so that one grammar reads both. */
function linesFor({ errors, resolved, ...points }: Record<string, unknown>): string {
  const verdicts = Object.entries(points).flatMap(([key, point]) => {
    if (!isObject(point)) return [];
    const verdict = wordsOf(point.verdict);
    const words = verdict === "AGREE" ? quoted(point.own_words) : wordsOf(point.reason) || wordsOf(point.own_words);
    return `${key.replace(/\D/g, "")} ${verdict}${words && verdict !== "AGREE" ? ":" : ""} ${words}`.trim();
  });
  const named = (Array.isArray(errors) ? errors : [])
    .filter(isObject)
    .map(({ words, right }) => `ERROR: ${quoted(words)} ${wordsOf(right)}`);
  const none = Array.isArray(errors) && errors.length === 0 ? ["NO ERRORS"] : [];
  return [...verdicts, ...named, ...none, ...(resolved === true ? ["RESOLVED"] : [])].join("\n");
}

/** Each line of the form with any lines that carry it on. Quoted lines are someone else's words. */
function entriesOf(reply: string): string[] {
  const unwrapped = /^```\w*\n((?:(?!```)[\s\S])*)\n```$/.exec(reply)?.[1] ?? reply;
  const entries: string[] = [];
  let carriesOn = false;
  for (const { text, code } of linesOf(unwrapped)) {
    const line = code || /^\s*>/.test(text) ? "" : bare(text);
    const isMalformed = /^\(?\d{1,2}\b/.test(line) && !POINT.test(line);
    const begins = POINT.test(line) || ERROR.test(line) || NO_ERRORS.test(line) || /^(?:UN|NOT )?RESOLVED\b/.test(line);
    if (begins) entries.push(line);
    else if (carriesOn && !isMalformed) entries[entries.length - 1] += `\n${text}`;
    if (begins || isMalformed)
      carriesOn = begins && /^ERROR|DISAGREE/i.test(line.slice(0, 24)) && !NO_ERRORS.test(line);
  }
  return entries.map((entry) => entry.trim());
}

function verdictOf(point: number, word: string, rest: string): Verdict {
  const words = rest.replace(/^[\s.:：,–—-]+/, "").trim() || undefined;
  if (word === "DISAGREE") return { point, verdict: "DISAGREE", words };
  const quotation = firstQuotation(rest);
  if (word === "UNSURE" || HEDGE.test(rest) || HEDGE.test(quotation?.after ?? "")) {
    return { point, verdict: "UNSURE", words };
  }
  return { point, verdict: "AGREE", words: quotation?.words };
}

/** A line that cannot be read costs that line alone. Of two lines on one point, the one that agrees less stands. */
export function readCheck(reply: string, points: number): { text: string; check: Check } {
  const fields = jsonReply(reply);
  const text = (fields && linesFor(fields)) || reply;
  const verdicts = new Map<number, Verdict>();
  const check: Check = { verdicts: [], errors: [] };
  for (const entry of entriesOf(text)) {
    const [lead = "", number, word = "", start = ""] = POINT.exec(entry) ?? [];
    const point = Number(number);
    const [errorLead = "", error] = ERROR.exec(entry) ?? [];
    if (point >= 1 && point <= points) {
      const verdict = verdictOf(point, word.toUpperCase(), start + entry.slice(lead.length));
      const stands = verdicts.get(point)?.verdict ?? "AGREE";
      if (stands === "AGREE" || verdict.verdict === "DISAGREE") verdicts.set(point, verdict);
    } else if (NO_ERRORS.test(entry)) {
      check.clean = true;
    } else if (error !== undefined) {
      const said = (error + entry.slice(errorLead.length)).trim();
      const quotation = firstQuotation(said);
      const leads = quotation && /^[*_]*$/.test(quotation.before);
      if (said)
        check.errors.push(leads ? { words: quotation.words, right: quotation.after } : { words: "", right: said });
    } else if (/^RESOLVED[.!*]*$/.test(entry)) {
      check.resolved = true;
    }
  }
  return { text, check: { ...check, verdicts: [...verdicts.values()], errors: check.errors.slice(0, MOST_ERRORS) } };
}

export const isReadable = ({ verdicts, errors, clean, resolved }: Check): boolean =>
  verdicts.length + errors.length > 0 || clean === true || resolved === true;

export const findsFault = ({ verdicts, errors }: Check): boolean =>
  errors.length > 0 || verdicts.some(({ verdict }) => verdict === "DISAGREE");
