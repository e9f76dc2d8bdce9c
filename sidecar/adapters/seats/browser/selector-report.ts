import type { SelectorCount } from "./in-page.js";

/** One line for each selector, with how many elements it matched. */
export function selectorReport(counts: readonly SelectorCount[]): string[] {
  return counts.map(({ part, selector, count }) => {
    const shown = typeof selector === "string" ? selector : `${selector.css} beginning "${selector.text}"`;
    return `${part.padEnd(17)} ${(count > 0 ? `${count} found` : "-").padEnd(9)} ${shown}`;
  });
}
