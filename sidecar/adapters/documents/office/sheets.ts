import { DomUtils } from "htmlparser2";
import { attribute, childAt, childrenOf, descendants, type Element, isElement } from "../elements.js";
import { builtInFormat, daysOf, numberFormat, type ShowNumber, shownText } from "./numbers.js";
import { escaped, nodeOf, type Parts, type Prepared } from "./parts.js";
import { noticesOfSheet } from "./sheet-notices.js";
import { commentsOf, type Font, fontOf, inFont, richText } from "./sheet-words.js";

// A sheet may hold a million cells, too many for a tree. A cell's XML is flat and short.
const CELL = /<((?:\w+:)?)c( [^>]*?)?(?:\/>|>([\s\S]*?)<\/\1c>)/g;
const PLACE_TYPE_STYLE = [/ r="([^"]*)"/, / t="([^"]*)"/, / s="([^"]*)"/];
const VALUE = /<(?:\w+:)?v(?: [^>]*)?>([^<]+)</;
const FORMULA = /<(?:\w+:)?f(?: [^>]*)?>([^<]+)</;

interface CellStyle extends Font {
  format?: string;
  show: ShowNumber;
  indent: number;
}

/** Writes each number as the sheet shows it, with its currency, per cent sign or leading zeros, and adds comments. */
export function prepareSheets(parts: Parts): Prepared {
  const notices = new Set<string>();
  const workbook = parts.tree("xl/workbook.xml");
  const is1904 = /^(1|true)$/.test(descendants(workbook, "workbookPr")[0]?.attribs.date1904 ?? "");
  const styleSheet = descendants(parts.tree("xl/styles.xml"), "styleSheet")[0];
  const styles = stylesOf(styleSheet, is1904);
  const isTelling = childrenOf(childAt(styleSheet, "dxfs")).map(
    (rule) => fontOf(childAt(rule, "font")).isStruck || !!childAt(rule, "numFmt"),
  );
  const strings = descendants(parts.tree("xl/sharedStrings.xml"), "si");
  const cells = new Map<string | undefined, string[]>();

  for (const name of parts.named(/^xl\/worksheets\/[^/]+\.xml$/)) {
    cells.set(name, []);
    const comments = commentsOf(parts, name);
    const xml = parts.text(name);
    for (const notice of noticesOfSheet(xml, isTelling)) notices.add(notice);
    const indents = new Map<string | undefined, number>();
    const rewritten = xml.replace(CELL, (cell, prefix: string, attributes = "", inner = "") => {
      const [place, type = "n", styleId = 0] = PLACE_TYPE_STYLE.map((pattern) => pattern.exec(attributes)?.[1]);
      const style = styles[Number(styleId)];
      const value = VALUE.exec(inner)?.[1];
      const said = comments.get(place);
      let text: string | undefined;
      const isEmptyResult = type === "str" && /<(\w+:)?v[ />]/.test(inner);
      if (value === undefined && !isEmptyResult && type !== "inlineStr" && /<(\w+:)?f[ />]/.test(inner)) {
        notices.add(
          "Some formulas have no saved result, and stand as formulas. Open it and save it to have them worked out.",
        );
        text = `=${DomUtils.textContent(nodeOf(`<f>${FORMULA.exec(inner)?.[1] ?? "(filled from another cell)"}</f>`))}`;
      } else if (type === "s" && value !== undefined)
        text = strings[Number(value)] && richText(strings[Number(value)], style);
      else if (type === "inlineStr") text = richText(childAt(nodeOf(`<c>${inner}</c>`) as Element, "is"), style);
      else if (type === "n" && value !== undefined && Number.isFinite(Number(value)))
        text = (style?.show ?? numberFormat(undefined, is1904))(Number(value));
      else if (type === "d" && value && style && Number.isFinite(daysOf(value, is1904)) && style.format !== "General")
        text = style.show(daysOf(value, is1904));
      else if (type === "str" && value !== undefined) text = DomUtils.textContent(nodeOf(`<v>${value}</v>`));
      else if (said || type === "e") text = (type === "b" ? ["FALSE", "TRUE"][Number(value)] : value) ?? "";
      if (text === undefined) return cell;
      comments.delete(place);
      if (text && /^(s|str|inlineStr)$/.test(type)) text = shownText(text, style?.format);
      const column = place?.replace(/\d+/, "");
      if (text.trim() && (type !== "n" || style?.indent)) {
        const indent = (style?.indent ?? 0) + (/^ {2,}\p{L}/u.test(text) ? text.search(/\S/) : 0);
        if ((indents.get(column) ?? indent) !== indent)
          notices.add("The indents of its cells, which may group its rows, are not read.");
        indents.set(column, indent);
      }
      // The library would run a cell's lines together.
      if (text.includes("\n")) text = text.trim().replace(/(_x000D_|\r)?\n/g, "<br>");
      const whole = (/^(s|inlineStr)$/.test(type) ? text : inFont(text, style)) + (said ? ` ${said}` : "");
      cells.get(name)?.push(whole.replace(/_x\w{4}_/g, " "));
      const body = `<${prefix}is><${prefix}t>${escaped(whole)}</${prefix}t></${prefix}is>`;
      return `<${prefix}c${place ? ` r="${place}"` : ""} t="inlineStr">${body}</${prefix}c>`;
    });
    if (
      cells.get(name)?.length === 0 &&
      [...parts.related(name).values()].some((part) => part.includes("/pivotTables/"))
    )
      notices.add("A pivot table has no saved cells, and is not read. Open it and save it to have them worked out.");
    // A file may leave out an empty cell that has a comment.
    const rest = [...comments].map(([place, said]) => `Cell ${place}: ${said}`);
    cells.get(name)?.push(...rest);
    const rows = rest.map(
      (text) =>
        `<$1row><$1c t="inlineStr"><$1is><$1t>${escaped(text).replaceAll("$", "&#36;")}</$1t></$1is></$1c></$1row>`,
    );
    parts.write(name, rewritten.replace(/(?=<\/(\w+:)?sheetData>)/, rows.join("")));
  }

  const sheets = descendants(workbook, "sheet");
  const hidden = sheets.filter(({ attribs }) => /hidden/i.test(attribs.state ?? ""));
  if (hidden.length > 0)
    notices.add(`Its hidden sheets are read too: ${hidden.map(({ attribs }) => attribs.name).join(", ")}.`);
  if (
    parts
      .named(/^xl\/drawings\/[^/]+\.xml$/)
      .some((name) => /<(\w+:)?(graphicFrame|sp|cxnSp)[ >]/.test(parts.text(name)))
  )
    notices.add("Its charts, shapes and text boxes are not read.");
  const only = sheets.length === 1 ? sheets[0]?.attribs.name : undefined;
  const related = parts.related("xl/workbook.xml");
  const passages = sheets.map((sheet) => cells.get(related.get(attribute(sheet, "id"))) ?? []);
  return { notices: [...notices], passages, noun: "sheet", title: only && only !== "Sheet1" ? `## ${only}\n\n` : "" };
}

function stylesOf(sheet: Element | undefined, is1904: boolean): CellStyle[] {
  const custom = childrenOf(childAt(sheet, "numFmts")).map(({ attribs }) => [attribs.numFmtId, attribs.formatCode]);
  const formats: Record<string, string> = Object.fromEntries(custom);
  const formatOf = (id = "0"): string | undefined => formats[id] ?? builtInFormat(Number(id));
  const fonts = childrenOf(childAt(sheet, "fonts"));
  return childrenOf(childAt(sheet, "cellXfs")).map(({ attribs, children }) => ({
    indent: indentOf(children.find(isElement)),
    format: formatOf(attribs.numFmtId),
    show: numberFormat(formatOf(attribs.numFmtId), is1904),
    ...fontOf(fonts[Number(attribs.fontId)]),
  }));
}

/** One from the right only pads a figure. */
const indentOf = (alignment: Element | undefined): number =>
  (alignment?.attribs.horizontal !== "right" && Number(alignment?.attribs.indent)) || 0;
