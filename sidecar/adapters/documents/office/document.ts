import type { Block, Document, Inline, List, Table } from "@firecrawl/anydoc";
import { fence, oneLine } from "../../../../base/text.js";
import { merged, numeral, picture, struck, tableOf, tickBox } from "../marks.js";

const NUMERALS: Record<string, string> = {
  decimal: "1",
  lowerAlpha: "a",
  upperAlpha: "A",
  lowerRoman: "i",
  upperRoman: "I",
};

/** As for HTML, nothing is escaped and no emphasis is marked, which the library's own Markdown does. Notes come last. */
export function textOfDocument({ blocks, notes }: Document): string {
  const noteNumbers = new Map(notes.map(({ id }, index) => [id, index + 1]));

  function inline(part: Inline): string {
    if (part.kind === "lineBreak") return "\n";
    if (part.kind === "noteRef") return `[^${noteNumbers.get(part.noteId ?? "") ?? "?"}]`;
    if (part.kind === "image") return part.alt?.trim() ? ` ${picture(oneLine(part.alt))} ` : "";
    const text = part.text ?? line(part.content);
    return part.style?.strike ? struck(text) : text;
  }

  /** Struck words that changed font midway are struck once. */
  const line = (parts: Inline[] = []): string =>
    parts
      .map(inline)
      .join("")
      .replace(/(?<=[^~\s])~~( ?)~~(?=[^~\s])/g, "$1");

  function list({ marker, start, items }: List): string {
    const style = NUMERALS[marker];
    const lines = items.map(({ blocks, checked, markerLabel }, index) => {
      const label = markerLabel ?? (style ? `${numeral(start + index, style)}.` : "-");
      const box = typeof checked === "boolean" ? `${tickBox(checked)} ` : "";
      return `${label} ${box}${all(blocks, "\n").replaceAll("\n", "\n  ")}`;
    });
    return lines.join("\n");
  }

  function table({ grid, kind }: Table): string {
    const own = grid.map((row) => row.map(({ cell }) => all(cell?.blocks ?? [], "\n")));
    if (kind === "layout") return own.flat().filter(Boolean).join("\n\n");
    const rows = grid.map((row, top) =>
      row.map(({ cell, originRow = top, originCol = 0 }, left) =>
        cell ? (own[top]?.[left] ?? "") : merged(own[originRow]?.[originCol] ?? ""),
      ),
    );
    // A title above the header would pass for the header.
    const filled = (top: number): string[] => own[top]?.filter(Boolean) ?? [];
    const header = own.findIndex((_, top) => top > 5 || filled(top).length > 1);
    const titles = header > 0 && header <= 5 && filled(header).length > 2 ? header : 0;
    return [...own.slice(0, titles).flat().filter(Boolean), tableOf(rows.slice(titles))].join("\n\n");
  }

  function block(each: Block): string {
    if (each.list) return list(each.list);
    if (each.table) return table(each.table);
    if (each.blocks) return all(each.blocks).replace(/^(?=.)/gm, "> ");
    if (each.kind === "codeBlock") return fence(each.text ?? "", each.lang);
    const text = line(each.content).trim();
    return each.kind === "heading" && text ? `${"#".repeat(each.level ?? 1)} ${oneLine(text)}` : text;
  }

  const all = (some: Block[], gap = "\n\n"): string => some.map(block).filter(Boolean).join(gap);

  const text = [all(blocks), ...notes.map((note, index) => `[^${index + 1}]: ${all(note.blocks, " ")}`)].join("\n\n");
  return text && `${text}\n`;
}
