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

/** Units in which one quantity is often given either way. The spellings of one unit share an entry. */
const UNITS = `s|secs?|seconds? mins?|minutes? h|hrs?|hours? days? weeks? months? years? kb mb gb tb kib mib gib tib
  w kw wh kwh mm cm
  m|met(?:er|re)s? km|kilomet(?:er|re)s? miles? ft|feet inch(?:es)? g|grams? kg|kilograms? lbs?|pounds? oz|ounces?
  ml l|lit(?:er|re)s? gallons? cups? cents? dollars?`
  .split(/\s+/)
  .map((spellings) => new RegExp(`^(?:${spellings})$`, "i"));

/** The unit, as written, that follows a figure which ends here. */
export function unitAt(text: string, end: number): string | undefined {
  const word = /^ ?(\p{L}+)/u.exec(text.slice(end, end + 16))?.[1];
  return word && UNITS.some((unit) => unit.test(word)) ? word : undefined;
}

/** Whether both figures name a unit, and not the same one. Then their numbers say nothing of each other. */
export function differInUnit(one: string, other: string): boolean {
  const [first, second] = [one, other].map((figure) => / (\p{L}+)$/u.exec(figure)?.[1]?.toLowerCase());
  if (!first || !second || first === second) return false;
  return !UNITS.some((unit) => unit.test(first) && unit.test(second));
}
