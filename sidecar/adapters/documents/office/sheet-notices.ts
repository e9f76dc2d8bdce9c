import { HINTS_UNREAD } from "../reading.js";

const MARGIN = /<(?:\w+:)?(?:odd|even|first)(?:Header|Footer)(?: [^>]*)?>([^<]+)</g;
const SIGNS: [RegExp, notice: string][] = [
  [/<(\w+:)?(row|col) [^>]*hidden="(1|true)"/, "Its hidden rows and columns are read too."],
  [/<(\w+:)?(iconSet |sparkline |dataBar [^>]*showValue="0")/, "The icons and small charts in its cells are not read."],
  [/<(\w+:)?dataValidation [^>]*((prompt|error)(Title)?="[^"]|type="list")/, HINTS_UNREAD],
];

/** The notices for what a sheet shows besides its cells. `isTelling` says of each style for rules whether it changes a cell's sense. */
export function noticesOfSheet(xml: string, isTelling: (boolean | undefined)[]): string[] {
  const notices = SIGNS.flatMap(([sign, notice]) => (sign.test(xml) ? [notice] : []));
  if ([...xml.matchAll(MARGIN)].some(([, codes = ""]) => hasWords(codes)))
    notices.push("Its page headers and footers are not read.");
  if ([...xml.matchAll(/<(?:\w+:)?cfRule [^>]*dxfId="(\d+)"/g)].some(([, id]) => isTelling[Number(id)]))
    notices.push("The rules that strike its cells or change their number format are not applied.");
  return notices;
}

/** Whether a header says more than "Page 1 of 2", in any language. */
function hasWords(codes: string): boolean {
  const shown = codes.replace(/&amp;("[^"]*"|&quot;.*?&quot;|K\w{6}|.)/g, (code) => (/;[PN]$/.test(code) ? "#" : " "));
  return /\p{L}{2}/u.test(shown.replace(/(?<!\p{L})\p{L}+ *#/gu, ""));
}
