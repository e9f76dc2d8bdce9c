// RTF writes a letter as a Unicode number, or as bytes in the code page that its font names.
import { convert } from "encoding";
import { symbolFont } from "../symbols.js";

export interface RichFont {
  /** Missing if it is one that cannot be read. */
  codePage?: string;
  /** The name of a font that has signs in the place of letters. */
  symbols?: string;
  /** Whether the library reads its bytes in the same code page. */
  isShared: boolean;
}

/** By Windows' number for a font's character set. */
const CODE_PAGES: Record<string, number> = {
  0: 1252,
  77: 10000,
  78: 932,
  79: 949,
  80: 936,
  81: 950,
  128: 932,
  129: 949,
  134: 936,
  136: 950,
  161: 1253,
  162: 1254,
  163: 1258,
  177: 1255,
  178: 1256,
  186: 1257,
  204: 1251,
  222: 874,
  238: 1250,
  255: 437,
};
const NAMES: Record<string, string> = { 10000: "macintosh", 65001: "utf-8" };
const WINDOWS = /^(125[0-8]|874|93[26]|949|950)$/;
const DOS = /^(437|85[02]|866)$/;
const FONT = /\\f(\d+)((?:\s*\\[a-z]+-?\d*|\{\\\*[^{}]*\})*) ?([^;{}]*)/g;
const UNIT = /\\u(-?\d+) ?|\\'(..)|\\?([\s\S])/g;
const SIGNS: Record<string, string> = { "\\~": "\u00a0", "\\_": "-", "\\-": "" };

const nameOf = (page: string): string | undefined =>
  NAMES[page] ?? (WINDOWS.test(page) || DOS.test(page) ? `cp${page}` : undefined);

/** The fonts of a file by number, and the one for text that names none. */
export function fontsOf(source: string): { fonts: Map<string | undefined, RichFont>; usual: RichFont } {
  const table = /\\fonttbl[\s\S]*?(?=\\(colortbl|stylesheet|pard?|info)\b|$)/.exec(source)?.[0] ?? "";
  const own = /\\ansicpg([1-9]\d*)/.exec(source)?.[1] ?? (/^.{0,20}\\mac\b/.test(source) ? "10000" : "1252");
  const entries = [...table.matchAll(FONT)].map(([, number, settings = "", name = ""]) => {
    const charset = /\\fcharset(\d+)/.exec(settings)?.[1] ?? "1";
    // 1 is the file's own set, and 2 that of a symbol font.
    const page = /\\cpg(\d+)/.exec(settings)?.[1] ?? CODE_PAGES[charset] ?? (/^[12]$/.test(charset) ? own : "");
    const isShared =
      WINDOWS.test(String(page)) &&
      (/^[01]$/.test(charset) ? String(page) === own : page === CODE_PAGES[charset] && Number(charset) > 127);
    return [number, { codePage: nameOf(String(page)), symbols: symbolFont(name.trim()), isShared }] as const;
  });
  // The first use of a number is the table's own.
  const fonts = new Map(entries.reverse());
  const usual = fonts.get(/\\deff(\d+)/.exec(source)?.[1]) ?? { codePage: nameOf(own) };
  return { fonts, usual: { ...usual, isShared: WINDOWS.test(own) && usual.codePage === nameOf(own) } };
}

/** Whether these bytes are in a code page that is unknown, or unlikely: Western words have few accents in a row. */
export function isDoubtful(raw: string, { codePage, symbols }: RichFont): boolean {
  if (!codePage) return /\\'[89a-f]/i.test(raw);
  return codePage === "cp1252" && !symbols && /(\\'[c-f].){4}/i.test(raw);
}

/** `spare` is how many characters follow each Unicode number, for programs that cannot read it. */
export function lettersOf(raw: string, { codePage = "cp1252", symbols }: RichFont, spare: number): string {
  let [letters, bytes, skipped] = ["", "", 0];
  function add(letter: string): void {
    const isPlain = symbols || !/[\x80-\xff]/.test(bytes);
    letters += (isPlain ? bytes : String(convert(Buffer.from(bytes, "latin1"), "utf-8", codePage))) + letter;
    bytes = "";
  }
  for (const [unit, number, hex, sign = ""] of raw
    .replace(/(\\u-?\d+)[\r\n]+/g, "$1 ")
    .replace(/[\r\n]/g, "")
    .matchAll(UNIT)) {
    if (number) {
      add(String.fromCharCode(Number(number)));
      skipped = spare;
    } else if (skipped > 0) skipped--;
    else if (SIGNS[unit] !== undefined) add(SIGNS[unit]);
    else bytes += hex ? String.fromCharCode(Number.parseInt(hex, 16)) : sign;
  }
  add("");
  return letters;
}

/** The text as it is, if the library reads that rightly. It does not join an escaped sign to the byte before it. */
export const asSaved = (raw: string, { isShared, symbols }: RichFont): string | undefined =>
  isShared && !symbols && !/\\([\\{}]|u)/.test(raw) ? raw : undefined;

/** Text as RTF that needs no code page. The library takes far more memory for this than for bytes. */
export const asRichText = (text: string): string =>
  text.replace(
    /[^ -[\]-z]+/g,
    (signs) => `{\\uc0${signs.replace(/[\s\S]/g, (unit) => `\\u${(unit.charCodeAt(0) << 16) >> 16} `)}}`,
  );
