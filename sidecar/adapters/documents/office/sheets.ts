import { DomUtils } from "htmlparser2";
import ssf from "ssf";
import { oneLine } from "../../../../base/text.js";
import { attribute, childAt, childrenOf, descendants, type Element } from "../elements.js";
import { lowered, raised, struck } from "../marks.js";
import { escaped, nodeOf, type Parts } from "./parts.js";

// A sheet may hold a million cells, too many for a tree. A cell's XML is flat and short.
const CELL = /<((?:\w+:)?)c( [^>]*?)?(?:\/>|>([\s\S]*?)<\/\1c>)/g;
const valueIn = (xml: string, tag: string): string | undefined =>
  new RegExp(`<(?:\\w+:)?${tag}(?: [^>]*)?>([^<]+)<`).exec(xml)?.[1];

/** Writes each number as the sheet shows it, with its currency, per cent sign or leading zeros, and adds comments. */
export function prepareSheets(parts: Parts): string[] {
  const notices = new Set<string>();
  const styles = stylesOf(parts);
  const strings = descendants(parts.tree("xl/sharedStrings.xml"), "si").map(richText);

  for (const name of parts.named(/^xl\/worksheets\/[^/]+\.xml$/)) {
    const comments = commentsOf(parts, name);
    const xml = parts.text(name);
    if (/<(\w+:)?(row|col) [^>]*hidden="(1|true)"/.test(xml)) notices.add("Its hidden rows and columns are read too.");
    const rewritten = xml.replace(CELL, (cell, prefix: string, attributes = "", inner = "") => {
      const [place, type = "n", styleId = 0] = ["r", "t", "s"].map(
        (key) => new RegExp(` ${key}="([^"]*)"`).exec(attributes)?.[1],
      );
      const style = styles[Number(styleId)];
      const value = valueIn(inner, "v");
      const comment = comments.get(place);
      let text: string | undefined;
      if (value === undefined && type !== "str" && valueIn(inner, "f")) {
        notices.add(
          "Some formulas have no saved result, and stand as formulas. Open it and save it to have them worked out.",
        );
        text = `=${DomUtils.textContent(nodeOf(`<f>${valueIn(inner, "f")}</f>`))}`;
      } else if (type === "s" && value !== undefined) text = strings[Number(value)];
      else if (type === "inlineStr") text = richText(childAt(nodeOf(`<c>${inner}</c>`) as Element, "is"));
      else if (type === "n" && value !== undefined)
        text = shown(Number(value), style?.format, !!comment || !!style?.isStruck);
      else if (comment || type === "e") text = value ?? "";
      if (text === undefined) return cell;
      const whole = (style?.isStruck ? struck(text) : text) + (comment ? ` [Comment: ${comment}]` : "");
      const body = `<${prefix}is><${prefix}t>${escaped(whole)}</${prefix}t></${prefix}is>`;
      return `<${prefix}c${place ? ` r="${place}"` : ""} t="inlineStr">${body}</${prefix}c>`;
    });
    parts.write(name, rewritten);
  }

  const hidden = descendants(parts.tree("xl/workbook.xml"), "sheet").filter(({ attribs }) =>
    /hidden/i.test(attribs.state ?? ""),
  );
  if (hidden.length > 0)
    notices.add(`Its hidden sheets are read too: ${hidden.map(({ attribs }) => attribs.name).join(", ")}.`);
  if (parts.named(/^xl\/drawings\/drawing/).length > 0) notices.add("Its charts and text boxes are not read.");
  return [...notices];
}

/** Dates and plain numbers are left to the library, which writes a date year first whatever the sheet's country. */
function shown(value: number, format: string | undefined, isNeeded: boolean): string | undefined {
  const plain = isNeeded ? String(value) : undefined;
  if (!format || format === "General") return plain;
  try {
    if (ssf.is_date(format)) return isNeeded ? ssf.format(format.replace("m/d/yy", "yyyy-mm-dd"), value) : undefined;
    return ssf.format(format, value).trim();
  } catch {
    return plain;
  }
}

function stylesOf(parts: Parts): { format?: string; isStruck: boolean }[] {
  const sheet = descendants(parts.tree("xl/styles.xml"), "styleSheet")[0];
  const custom = childrenOf(childAt(sheet, "numFmts")).map(({ attribs }) => [attribs.numFmtId, attribs.formatCode]);
  const formats: Record<string, string> = { ...ssf.get_table(), ...Object.fromEntries(custom) };
  const fonts = childrenOf(childAt(sheet, "fonts"));
  return childrenOf(childAt(sheet, "cellXfs")).map(({ attribs }) => ({
    format: formats[attribs.numFmtId ?? 0],
    isStruck: isStruck(fonts[Number(attribs.fontId)]),
  }));
}

function isStruck(font: Element | undefined): boolean {
  const strike = childAt(font, "strike");
  return !!strike && !/^(0|false)$/.test(strike.attribs.val ?? "");
}

function richText(item: Element | undefined): string {
  const runs = childrenOf(item, "r").map((run) => {
    const text = DomUtils.textContent(childrenOf(run, "t"));
    const place = attribute(childAt(run, "rPr", "vertAlign"), "val");
    const placed = place === "superscript" ? raised(text) : place === "subscript" ? lowered(text) : text;
    return isStruck(childAt(run, "rPr")) ? struck(placed) : placed;
  });
  return DomUtils.textContent(childrenOf(item, "t")) + runs.join("");
}

function commentsOf(parts: Parts, sheet: string): Map<string | undefined, string> {
  const names = [...parts.related(sheet).values()].filter((name) => /\/comments?\d*\.xml$/.test(name));
  const comments = names.flatMap((name) => descendants(parts.tree(name), "comment"));
  return new Map(comments.map((comment) => [comment.attribs.ref, oneLine(richText(childAt(comment, "text")))]));
}
