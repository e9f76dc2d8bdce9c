// Sums of money in plain words, as a cap on what a round may cost. A cap is in the currency of the seats' prices.
import { simplified } from "./phrases.js";

/** A larger sum is rather what the person means to spend on the thing that they ask about. */
const LARGEST_CAP = 20;
const LONGEST_LINE = 80;
const MOST_WORDS = 6;

const CENTS = "cents?|ct?|¢|pence|p";
const WHOLE = "[$€£]|dollars?|bucks?|euros?|pounds?|usd|eur|gbp";
const SUM = String.raw`(?<sign>(?:us)?[$€£] ?|usd |eur )?(?<figure>\d{1,3}(?:,\d{3})+|\d{0,6}[.,]\d{1,6}|\d{1,6}|(?:a|one)(?= ))(?: ?(?:(?<cents>${CENTS})|(?<whole>${WHOLE})))?`;
const AT_MOST = "(?:(?:of|is|to|at|max(?:imum)?|at most|up to|under|(?:no|not) more than) ){0,2}";
const ORDERS = [
  "(?:(?:set|raise|lower) (?:the |a )?)?(?:budget|(?:cost |spending )?cap|(?:cost|spending) limit|max(?:imum)? cost)",
  "(?:don'?t|do not|never) (?:spend|go) (?:more than|over|above)",
  "spend(?: only)?|(?:cap|limit) (?:it|(?:the )?cost)|keep (?:it|(?:the )?cost)",
].join("|");
const CAP = new RegExp(`^(?:${ORDERS})(?: ?[:=] ?| )${AT_MOST}${SUM}(?: (?:max|at most|in all|total|on this))?$`);

function sumIn(line: string): number | undefined {
  if (line.length > LONGEST_LINE) return undefined;
  const words = simplified(line).replace(/^ ?(?:please )?|(?:,? please)?[.! ]*$/g, "");
  const { sign, figure, cents, whole } = CAP.exec(words)?.groups ?? {};
  if (!figure) return undefined;
  const digits = /^[1-9]\d*(?:,\d{3})+$/.test(figure) ? figure.replaceAll(",", "") : figure.replace(",", ".");
  // A bare whole number counts tokens.
  if (!(sign || cents || whole || digits.includes("."))) return undefined;
  return (/\d/.test(digits) ? Number(digits) : 1) / (cents ? 100 : 1);
}

/** The cap that a line such as "budget $0.06" or "don't spend more than 5 cents" sets. */
export function costCapIn(line: string): number | undefined {
  const sum = sumIn(line);
  return sum && sum <= LARGEST_CAP ? sum : undefined;
}

/**
 * A first or last line of a question that looks like a limit and has set none. Beside a question, a sum too large for a
 * cap `isPrice`: it is a fact for the seats.
 */
export function strayLimit(agenda: string): { line: string; isPrice: boolean } | undefined {
  const lines = agenda.trim().split("\n");
  const isShortBudget = (line: string): boolean =>
    /^\W*budget\b[^?？]*$/i.test(line) && line.length <= LONGEST_LINE && line.split(/\s+/).length <= MOST_WORDS;
  const line = [lines.at(-1), lines[0]]
    .map((each = "") => each.trim())
    .find((each) => isShortBudget(each) || sumIn(each) !== undefined);
  return line ? { line, isPrice: lines.length > 1 && (sumIn(line) ?? 0) > LARGEST_CAP } : undefined;
}
