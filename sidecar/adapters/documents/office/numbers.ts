import { DateTime, Duration } from "luxon";
import { format, getFormatDateInfo, getFormatFromId, type Token, tokenize } from "numfmt";

const DAYS_FROM_1900_TO_1904 = 1462;
const LAST_BUILT_IN = 81;
const DATE_CODE = /^(DATETIME|AMPM|ZERO)$/;
/** These only colour, pad or name a country. */
const SILENT_CODE = /^(COLOR|SKIP|FILL|LOCALE|DBNUM|NATNUM|CALENDAR|MODIFIER)$/;

/** Gives a number as Office shows it in one format. */
export type ShowNumber = (value: number) => string;

const plain: ShowNumber = (value) => String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));

/**
 * Whatever the file's country, a number has a decimal point and a date with a year has it first.
 * A format that the library cannot follow may hold a unit, and is quoted.
 */
export function numberFormat(pattern: string | undefined, date1904: boolean): ShowNumber {
  if (!pattern || /^(General(;-General)?(;General|;@)*|@)$/i.test(pattern)) return plain;
  try {
    const neutral = pattern.replace(/\[\$([^\]-]*)-[^\]]*\]/g, (_, currency: string) => currency && `[$${currency}]`);
    format(neutral, 1);
    const sections = sectionsOf(neutral);
    const signed = isToldByColour(sections) ? neutral.replace(";", ";-") : neutral;
    const first = sections[0]?.filter(({ type }) => type !== "CONDITION") ?? [];
    return dateFormat(first, date1904) ?? ((value) => format(signed, value).trim().replace(/ +/g, " "));
  } catch {
    return (value) => `${plain(value)} [format: ${pattern.replace(/["\\]/g, "")}]`;
  }
}

/** A format that a file names by number alone. Its currency is that of whoever opens the file. */
export function builtInFormat(id: number): string | undefined {
  const pattern = id <= LAST_BUILT_IN ? getFormatFromId(id) : undefined;
  return pattern?.includes("$") ? `#,##0${pattern.includes(".00") ? ".00" : ""}" in local currency"` : pattern;
}

/** The number that Office keeps for a date, a time or a length of time in ISO form. `NaN` for anything else. */
export function daysOf(iso: string, date1904: boolean): number {
  if (/^(P|\d\d:)/.test(iso))
    return (iso.startsWith("P") ? Duration.fromISO(iso) : Duration.fromISOTime(iso)).as("days");
  const days = DateTime.fromISO(iso, { zone: "utc" })
    .diff(DateTime.utc(1899, 12, 30))
    .as("days");
  // Office counts a 29 February in 1900.
  return days - (date1904 ? DAYS_FROM_1900_TO_1904 : Number(days < 61));
}

/** A format may put words around a cell's text too, such as a unit. */
export const shownText = (text: string, pattern = ""): string =>
  /^(?!@$).*@/.test(pattern) ? format(pattern, text, { throws: false, invalid: text }) : text;

/** The parts for numbers above zero, below zero and so on, without their silent codes. */
function sectionsOf(pattern: string): Token[][] {
  const sections: Token[][] = [[]];
  for (const token of tokenize(pattern)) {
    if (token.type === "BREAK") sections.push([]);
    else if (!SILENT_CODE.test(token.type)) sections.at(-1)?.push(token);
  }
  return sections;
}

const patternOf = (tokens: Token[]): string => tokens.map(({ raw }) => raw).join("");

/** Whether a number below zero would read like one above. */
function isToldByColour([above = [], below = []]: Token[][]): boolean {
  const [one, other] = [above, below].map((tokens) => patternOf(tokens.filter(({ value }) => value !== " ")));
  const hasCondition = [...above, ...below].some(({ type }) => type === "CONDITION");
  return one === other && !hasCondition && above.some(({ type }) => /^(ZERO|HASH|GENERAL)$/.test(type));
}

/** Nothing for a format that shows no date or time. */
function dateFormat(tokens: Token[], date1904: boolean): ShowNumber | undefined {
  const isCode = ({ type }: Token): boolean => DATE_CODE.test(type);
  const codes = patternOf(tokens.filter(isCode).map((token) => ({ ...token, raw: ` ${token.raw}` })));
  const { type, year, month, hours, seconds } = getFormatDateInfo(patternOf(tokens));
  if (type === "none") return undefined;
  // The library would give a time below zero as one on the day before.
  if (type === "time") return (value) => (value < 0 ? "-" : "") + format(patternOf(tokens), Math.abs(value)).trim();
  const write = (pattern: string, value: number): string =>
    format(pattern, value + (date1904 ? DAYS_FROM_1900_TO_1904 : 0)).trim();
  const hasDay = / dd?\b/i.test(codes);
  if (!year && !(hasDay && month)) return (value) => write(patternOf(tokens), value);

  const [before, after] = [
    tokens.slice(0, tokens.findIndex(isCode)),
    tokens.slice(tokens.findLastIndex(isCode) + 1),
  ].map((side) => (hasWords(side) ? patternOf(side) : ""));
  const date = hasDay
    ? `${/ddd/i.test(codes) ? "ddd " : ""}${year ? "yyyy-mm-dd" : "d mmm"}`
    : month
      ? "yyyy-mm"
      : "yyyy";
  const time = ` hh:mm${seconds ? `:ss${/s(\.0+)/i.exec(patternOf(tokens))?.[1] ?? ""}` : ""}`;
  return (value) => write(before + date + (hours ? time : "") + after, value);
}

/** Such as "Due" or "UTC", but not a bare word for year, month or day. */
function hasWords(tokens: Token[]): boolean {
  const words = tokens.map(({ value }) => value).join("");
  return /[\p{L}\d]/u.test(words.replace(/^\s*[年月日秒分년월일초분г]/, ""));
}
