// Checks the plain arithmetic that a text shows. A false alarm costs more than a miss, so whatever could be meant
// another way is passed over: brackets, units, algebra, a per cent sign, or a figure that is far off.
import { linesOf } from "./fences.js";
import { figuresIn, figureValue } from "./figures.js";

/** A sum that a text gets wrong. */
export interface Slip {
  /** As written, from its first figure to its result. */
  sum: string;
  right: string;
}

const MOST_SLIPS = 5;
const LONGEST_LINE = 2000;
/** A result that is further off than this factor is more likely in another unit than wrong. */
const NEAR = 2;
/** What a rounded factor can make of a product, or rounding of a total. */
const DRIFT = 0.005;

const NUMBER = String.raw`\\?[$€£¥]?\d(?:[\d.,]{0,20}\d)?`;
const SIGN = String.raw`(?: ?(?:[+×*÷/]|\\times|\\div) ?| [-−x] )`;
const START = String.raw`(?<=^\s*(?:[-*] |\d+\. )?|(?:[=:]|\\[[(]|\b(?:is|are|was|be|get|gives|have|has|so|costs?)) \**)`;
const GOES_ON = String.raw`[-−+×*÷/x] ?(?:[\\$€£¥(\d]|[a-z]\b)|[%^(\d]|\\(?:times|div|cdot|frac|%)|thousand|million`;
const END = String.raw`(?![.,:]?\d|\w|\)? ?(?:${GOES_ON}))`;
const SUM = new RegExp(`${START}(${NUMBER}(?:${SIGN}${NUMBER}){1,20}) ?= ?\\**(${NUMBER})${END}`, "g");
/** "2.400" is 2.4 in one language and 2400 in another. */
const AMBIGUOUS = /(?<![\d,.])[1-9]\d{0,2}\.\d{3}(?!\d)/;

function evaluate(expression: string): number {
  const figures = figuresIn(expression);
  let [total, term, end] = [0, 0, 0];
  for (const { text, value, index } of figures) {
    const sign = expression.slice(end, index);
    if (/[×*x]|times/.test(sign)) term *= value;
    else if (/[÷/]|div/.test(sign)) term /= value;
    else [total, term] = [total + term, /[-−]/.test(sign) ? -value : value];
    end = index + text.length;
  }
  return Number((total + term).toPrecision(12));
}

/** What the expression comes to, if the stated figure is no rounding of that. */
function rightFor(expression: string, stated: string): string | undefined {
  if (AMBIGUOUS.test(`${expression} ${stated}`)) return undefined;
  const [exact, said] = [evaluate(expression), figureValue(stated)];
  if (!(exact > said / NEAR && exact < said * NEAR)) return undefined;
  const decimals = /[.,](\d{1,2}|\d{4,})$/.exec(stated)?.[1]?.length ?? 0;
  const isProduct = /[×*x÷/]|times|div/.test(expression);
  const slack = Math.max(10 ** -decimals, isProduct || /^[^.]*00$/.test(stated) ? exact * DRIFT : 0);
  if (Math.abs(exact - said) < slack * 0.999) return undefined;
  const usesComma = /\d,\d{1,2}(?!\d)/.test(`${expression} ${stated}`);
  const digits = { minimumFractionDigits: Math.min(decimals, 6), maximumFractionDigits: 6 };
  return (/[$€£¥]/.exec(stated)?.[0] ?? "") + exact.toLocaleString(usesComma ? "de" : "en", digits);
}

/** Code and quoted lines are left alone. */
export function slipsIn(text: string): Slip[] {
  const slips = linesOf(text.replaceAll("{,}", ","))
    .filter(({ text, code }) => !code && text.length <= LONGEST_LINE && text.includes("=") && !/^\s*>|`/.test(text))
    .flatMap(({ text }) => [...text.matchAll(SUM)])
    .flatMap(([sum, expression = "", stated = ""]) => {
      const right = rightFor(expression, stated);
      return right
        ? {
            sum: sum
              .replace(/\\times/g, "×")
              .replace(/\\div/g, "÷")
              .replace(/\\|\*\*/g, ""),
            right,
          }
        : [];
    });
  const distinct = new Map(slips.map((slip) => [slip.sum.replace(/\D/g, ""), slip]));
  return [...distinct.values()].slice(0, MOST_SLIPS);
}
