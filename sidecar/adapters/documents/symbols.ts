import { codePoint } from "dingbat-to-unicode";

/** Boxes and ticks come in many shapes, and seats should meet one of each. */
const BOXES = { "☐": /[□❑❒◻🞎🞏]/gu, "☒": /[⌧⮽🗵🗷]/gu, "☑": /🗹/gu, "✗": /🗶|🗴/gu };

/** The plain name of a font that has signs or Greek where other fonts have letters, if it is one. */
export function symbolFont(name = ""): string | undefined {
  const [, family, number] =
    /^(?:\w{6}\+)?(Symbol|Webdings|Wingdings)[ -]?([23])?(?:MT|-Regular|,\w+)?$/i.exec(name) ?? [];
  return family && (number ? `${family} ${number}` : family);
}

/** What such a font shows for this text: "5 mg" with its m in Symbol is 5 μg. Other fonts leave it as it is. */
export function shownIn(font: string | undefined, text: string): string {
  const family = symbolFont(font);
  if (!family) return text;
  const signs = text.replace(
    /[!-\xff\uf020-\uf0ff]/g,
    (code) => codePoint(family, code.charCodeAt(0) & 0xff)?.string ?? code,
  );
  return Object.entries(BOXES).reduce((plain, [box, shapes]) => plain.replace(shapes, box), signs);
}
