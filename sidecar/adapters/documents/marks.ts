// How text shows what print shows by place or by stroke. Every reader uses these, so that seats meet one notation.

/** The longest text of a merged cell that is repeated in the places it covers. */
const LONGEST_REPEAT = 60;

/** Brackets around whatever would not read as one term. */
export const term = (text: string): string => (/^([\d.]+|\p{L}+|\([^()]*\)|.)$/u.test(text) ? text : `(${text})`);

/** The mark goes around the words, and the spaces at their ends stay outside it. */
function around(text: string, mark: (words: string) => string): string {
  const words = text.trim();
  return words === "" ? text : text.replace(words, () => mark(words));
}

/** As `term`, and also where the text that comes `next` would run on from it, as the 5 of 10²5. */
const termBefore = (words: string, next: string): string =>
  /^(\d\d|\p{L}[\p{L}\d])$/u.test(words.slice(-1) + next.charAt(0)) ? `(${words})` : term(words);

/** An ordinal's ending, a trade mark and a footnote's sign mean the same on the line. Nothing is raised twice. */
export const raised = (text: string, next = ""): string =>
  around(text, (words) => {
    if (/^(st|nd|rd|th|[®™©*†‡]+|\^.+)$/.test(words)) return words;
    return `^${/^\[.*\]$/.test(words) ? words : termBefore(words, text.endsWith(words) ? next : "")}`;
  });

export const lowered = (text: string, next = ""): string =>
  around(text, (words) => (/^_[^_]/.test(words) ? words : `_${termBefore(words, text.endsWith(words) ? next : "")}`));

export const struck = (text: string): string => around(text, (words) => `~~${words.replaceAll("~~", "")}~~`);

export const barred = (text: string): string => around(text, (words) => `bar(${words})`);

/** Underlining only stresses words, but typists make ±, ≤ and ≥ with it. */
export const underlined = (text: string): string => text.replace(/^(\s*)([+<>])(?=\s*$)/, "$1[underlined: $2]");

export const tickBox = (isTicked: boolean): string => (isTicked ? "☒" : "☐");

/** A bullet that says something. */
export const isTick = (sign: string): boolean => /^[☐☑☒✓✔✗✘✅❌]$/.test(sign);

export const comment = (words: string, author?: string): string =>
  `[Comment${author ? ` by ${author}` : ""}: ${words}]`;

/** Stands between the lines of a comment, page header or footer. */
export const LINE_MARK = " / ";

export const margin = (words: string): string => `[Page header or footer: ${words}]`;

/** Office describes a picture by its file's path, which may hold its author's name. */
export const picture = (description: string): string =>
  `[Picture: ${description.trim().replace(/^(([A-Z]:|\\)\\.*\\|\/(Users|home)\/.*\/)/, "")}]`;

/** Stands in each place that a merged cell covers, so that later cells stay under their own headings. */
export const merged = (text: string): string =>
  text === "" ? "" : text.length <= LONGEST_REPEAT ? `${text} (merged)` : "(merged)";

/** A table within a cell keeps its rows and bars. */
const withoutRule = (cell: string): string => cell.replace(/\n\|( --- \|)+$/gm, "");

/** A Markdown table whose first row is its header. Blank rows between others part them, and are given as one. */
export function tableOf(rows: readonly (readonly string[])[]): string {
  const isFilled = (row: readonly string[] = []): boolean => row.some((cell) => cell.trim() !== "");
  const filled = rows
    .slice(0, rows.findLastIndex(isFilled) + 1)
    .filter((row, top) => isFilled(row) || (row.length > 1 && isFilled(rows[top - 1])));
  const width = filled.reduce((widest, row) => Math.max(widest, row.findLastIndex((cell) => cell !== "") + 1), 0);
  const lines = filled.map((row) => {
    const cells = Array.from({ length: width }, (_, column) => (row[column] ?? "").trim());
    return `| ${cells.map((cell) => withoutRule(cell).replaceAll("|\n\n|", "|<br><br>|").replace(/\n+/g, "<br>").replaceAll("|", "\\|")).join(" | ")} |`;
  });
  return lines.length === 0 ? "" : lines.toSpliced(1, 0, `|${" --- |".repeat(width)}`).join("\n");
}

const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});

/** A list item's number in the style that HTML names `1`, `a`, `A`, `i` or `I`. */
export function numeral(value: number, style: string): string {
  if (value < 1 || value > 3999 || !/^[ai]$/i.test(style)) return String(value);
  let letters = "";
  let rest = value;
  if (style.toLowerCase() === "a") {
    for (; rest > 0; rest = Math.floor((rest - 1) / 26))
      letters = String.fromCharCode(97 + ((rest - 1) % 26)) + letters;
  } else {
    for (const [letter, worth] of ROMAN) for (; rest >= worth; rest -= worth) letters += letter;
  }
  return style === style.toLowerCase() ? letters : letters.toUpperCase();
}
