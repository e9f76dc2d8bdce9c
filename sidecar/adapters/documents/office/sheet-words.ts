// The words in a sheet's cells and comments, with the marks that their fonts call for.
import { DomUtils } from "htmlparser2";
import { oneLine } from "../../../../base/text.js";
import { childAt, childrenOf, descendants, type Element, textAfter } from "../elements.js";
import { comment, lowered, raised, struck, underlined } from "../marks.js";
import { shownIn } from "../symbols.js";
import type { Parts } from "./parts.js";

const PLACES: Record<string, typeof raised> = { superscript: raised, subscript: lowered };

export interface Font {
  name?: string;
  place?: string;
  isStruck?: boolean;
}

export function fontOf(font: Element | undefined): Font {
  const strike = childAt(font, "strike");
  return {
    name: (childAt(font, "name") ?? childAt(font, "rFont"))?.attribs.val,
    place: childAt(font, "vertAlign")?.attribs.val,
    isStruck: !!strike && !/^(0|false)$/.test(strike.attribs.val ?? ""),
  };
}

export function inFont(text: string, { name, place = "", isStruck }: Font = {}, next = ""): string {
  const signs = shownIn(name, text);
  const placed = PLACES[place]?.(signs, next) ?? signs;
  return isStruck ? struck(placed) : placed;
}

/** A run that has a font of its own takes nothing from the cell's. */
export function richText(item: Element | undefined, cellFont?: Font): string {
  const runs = childrenOf(item, "r").map((run) => {
    const own = childAt(run, "rPr");
    const text = DomUtils.textContent(childrenOf(run, "t"));
    return inFont(childAt(own, "u") ? underlined(text) : text, own ? fontOf(own) : cellFont, textAfter(run));
  });
  return inFont(DomUtils.textContent(childrenOf(item, "t")), cellFont) + runs.join("");
}

/** Each cell's comments as text. A thread also comes as one note for older programs, without its authors. */
export function commentsOf(parts: Parts, sheet: string): Map<string | undefined, string> {
  const related = [...parts.related(sheet).values()];
  const elementsIn = (names: string[], tag: string): Element[] =>
    names.flatMap((name) => descendants(parts.tree(name), tag));
  const notes = elementsIn(
    related.filter((name) => /\/comments?\d*\.xml$/.test(name)),
    "comment",
  );
  const threads = new Map<string | undefined, string>();
  const people = new Map(
    elementsIn(parts.named(/^xl\/persons\//), "person").map(({ attribs }) => [attribs.id, attribs.displayName]),
  );
  for (const each of elementsIn(
    related.filter((name) => name.includes("/threadedComments/")),
    "threadedComment",
  )) {
    const { ref, personId, done } = each.attribs;
    const words = oneLine(DomUtils.textContent(childrenOf(each, "text"))) + (done === "1" ? " (resolved)" : "");
    threads.set(ref, `${threads.get(ref) ?? ""} ${comment(words, people.get(personId))}`.trim());
  }
  return new Map([
    ...notes.flatMap((each) => {
      const words = oneLine(richText(childAt(each, "text")));
      return words ? [[each.attribs.ref, comment(words)] as const] : [];
    }),
    ...threads,
  ]);
}
