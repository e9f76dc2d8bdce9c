/** A number in someone's text. */
export interface Figure {
  /** As written, with any currency sign before it or per cent sign after it. */
  text: string;
  value: number;
  index: number;
}

const FIGURE = /(?<![\d.,A-Za-z_])[$€£¥]?(\d{1,15}(?:[.,\u202f']\d{1,15}){0,6})%?/g;
/** Groups of three after a first group that is not 0: "2.400" and "2,400" are both 2400. */
const GROUPED = /^([1-9]\d{0,2}(?:([.,\u202f'])\d{3})(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;

function numberOf(digits: string): number {
  const [, whole, , fraction = "0"] = GROUPED.exec(digits) ?? [];
  return Number(whole ? `${whole.replace(/\D/g, "")}.${fraction}` : digits.replace(",", "."));
}

export function figuresIn(text: string): Figure[] {
  return [...text.matchAll(FIGURE)]
    .map((match) => ({ text: match[0], value: numberOf(match[1] ?? ""), index: match.index }))
    .filter(({ value }) => !Number.isNaN(value));
}

export const valuesIn = (text: string): Set<number> => new Set(figuresIn(text).map(({ value }) => value));

export const figureValue = (figure: string): number => figuresIn(figure)[0]?.value ?? Number.NaN;
