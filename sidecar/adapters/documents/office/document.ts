import type { Block, Document, Inline, List, Table } from "@firecrawl/anydoc";
import { fence, oneLine } from "../../../../base/text.js";
import { numeral, picture, struck, tickBox } from "../marks.js";
import type { Reading } from "../reading.js";
import { textOfGrid } from "./grids.js";

const NUMERALS: Record<string, string> = {
  decimal: "1",
  lowerAlpha: "a",
  upperAlpha: "A",
  lowerRoman: "i",
  upperRoman: "I",
};

/** A character of private use, once and then once for each level. */
const ITEM = "\uf8f0";

/** Put first in a paragraph, it makes that an item of a list with this label. */
export const listItem = (level: number, label: string): string => `${ITEM.repeat(level + 1)}${label} `;

/** As for HTML, nothing is escaped and no emphasis is marked, which the library's own Markdown does. Notes come last. */
export function readingOf({ blocks, notes }: Document): Reading {
  const notices = new Set<string>();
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
    const isWrapper =
      grid.every((row) => row.length === 1) && grid.some(([slot]) => slot?.cell?.blocks.some((each) => each.table));
    if (kind === "layout" || isWrapper) return own.flat().filter(Boolean).join("\n\n");
    return textOfGrid(
      grid.map((row, top) =>
        row.map(({ cell, originRow = top, originCol = 0 }, left) => ({
          text: (cell ? own[top]?.[left] : own[originRow]?.[originCol]) ?? "",
          isCovered: !cell,
        })),
      ),
      notices,
    );
  }

  function block(each: Block): string {
    if (each.list) return list(each.list);
    if (each.table) return table(each.table);
    if (each.blocks) return all(each.blocks).replace(/^(?=.)/gm, "> ");
    if (each.kind === "codeBlock") return fence(each.text ?? "", each.lang);
    const whole = line(each.content);
    const text = whole.trim();
    if (each.kind === "heading" && text)
      return `${"#".repeat(each.level ?? 1)} ${oneLine(text.replaceAll(ITEM, "").replace(/\s*\n\s*/g, "<br>"))}`;
    if (text.startsWith(ITEM)) return text.replaceAll("\n", "\n  ");
    // A typed indent may place a line of code, or a figure under its heading.
    return text && (/^[ \t]{2,}|^\t/.exec(whole)?.[0] ?? "") + text;
  }

  function all(some: Block[], gap = "\n\n"): string {
    const texts = some.map(block).filter(Boolean);
    const joined = texts.map((text, index) => {
      if (index === 0) return text;
      return (
        (text.startsWith(ITEM) && texts[index - 1]?.startsWith(ITEM) ? "\n" : text.startsWith("| ") ? "\n\n" : gap) +
        text
      );
    });
    return joined.join("").replace(/\uf8f0+/g, (marks) => "  ".repeat(marks.length - 1));
  }

  const text = [
    all(blocks),
    ...notes.map((note, index) => `[^${index + 1}]: ${all(note.blocks, "\n").trim().replaceAll("\n", "\n  ")}`),
  ].join("\n\n");
  return { text: text && `${text}\n`, notices: [...notices] };
}
