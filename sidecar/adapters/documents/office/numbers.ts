import ssf from "ssf";

/** A number as Office shows it in this format, but a date year first, whatever the file's country. */
export function shown(value: number, format: string | undefined, date1904: boolean): string {
  const plain = String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));
  if (!format || /^(General|@)$/i.test(format)) return plain;
  try {
    return ssf.format(ssf.is_date(format) ? yearFirst(format, value) : format, value, { date1904 }).trim();
  } catch {
    return plain;
  }
}

function yearFirst(format: string, value: number): string {
  const codes = format.replace(/"[^"]*"|\[[^\]]*\]|\\./g, "");
  const hasDay = /(?<!d)dd?(?!d)/i.test(codes);
  if (!hasDay && !/[ye]/i.test(codes)) return format;
  if (!hasDay) return /m/i.test(codes) ? "yyyy-mm" : "yyyy";
  const time = /h/i.test(codes) || !Number.isInteger(value) ? ` hh:mm:ss${/s(\.0+)/.exec(codes)?.[1] ?? ""}` : "";
  return `${/ddd/i.test(codes) ? "ddd " : ""}yyyy-mm-dd${time}`;
}
