import ssf from "ssf";

/** A number as Office shows it in this format, but a date year first, whatever the file's country. A format that fails may hold a unit, and is quoted. */
export function shown(value: number, format: string | undefined, date1904: boolean): string {
  const plain = String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));
  if (!format || /^(General|@)$/i.test(format)) return plain;
  const unformatted = `${plain} [format: ${format.replace(/["\\]/g, "")}]`;
  if (/^General/i.test(format)) return /["\\]/.test(format) ? unformatted : plain;
  try {
    if (ssf.is_date(format)) return ssf.format(yearFirst(format, value), value, { date1904 }).trim();
    // Office rounds 1.005 up, though in binary it is a little less.
    return ssf.format(withMinus(format), Number.isInteger(value) ? value : value * (1 + Number.EPSILON)).trim();
  } catch {
    return unformatted;
  }
}

/** A format may put words around a cell's text too, such as a unit. */
export function shownText(text: string, format = ""): string {
  const section = format.split(";").at(-1) ?? "";
  if (!section.replace(/"[^"]*"|\\./g, "").includes("@")) return text;
  return section.replace(/"([^"]*)"|\\(.)|[_*].|\[[^\]]*\]|@/g, (code, words?: string, sign?: string) =>
    code === "@" ? text : (words ?? sign ?? ""),
  );
}

/** Some formats tell a number below zero only by its colour. */
function withMinus(format: string): string {
  const [above, below] = format.replace(/\[(\p{L}+|Color ?\d+)\]|_.|\\? /giu, "").split(";");
  return above && above === below ? format.replace(";", ";-") : format;
}

function yearFirst(format: string, value: number): string {
  const codes = format.replace(/"[^"]*"|\[[^\]]*\]|\\./g, "");
  const hasDay = /(?<!d)dd?(?!d)/i.test(codes);
  if (!hasDay && !/[ye]/i.test(codes)) return format;
  // The library ends a format at a semicolon even between quotes, so each sign is escaped instead.
  const [before, after] = wordsAround(format).map((words) => words.replace(/./g, "\\$&"));
  if (!hasDay) return `${before}${/m/i.test(codes) ? "yyyy-mm" : "yyyy"}${after}`;
  const time = /h/i.test(codes) || !Number.isInteger(value) ? ` hh:mm:ss${/s(\.0+)/.exec(codes)?.[1] ?? ""}` : "";
  return `${before}${/ddd/i.test(codes) ? "ddd " : ""}yyyy-mm-dd${time}${after}`;
}

/** What a date's format writes before and after it, such as "Due" or "UTC", but not a bare word for year, month or day. */
function wordsAround(format: string): string[] {
  const tokens: string[] = format.match(/"[^"]*"|\[[^\]]*\]|[\\_*]?./g) ?? [];
  const section = tokens.slice(0, [...tokens, ";"].indexOf(";")).filter((token) => !/^[[_*]/.test(token));
  const isCode = (token: string): boolean => /^[a-z0]$/i.test(token);
  return [section.slice(0, section.findIndex(isCode)), section.slice(section.findLastIndex(isCode) + 1)].map((side) => {
    const words = side.join("").replace(/["\\]/g, "");
    return /[\p{L}\d]/u.test(words.replace(/^\s*[年月日秒分년월일초분г]/, "")) ? words : "";
  });
}
