import { DomUtils } from "htmlparser2";
import { attribute, childAt, childrenOf, descendants, type Element, type Tree } from "../elements.js";
import { BOXES_UNORDERED, COLUMNS_IN_TURN, LINED_UP, NOTES_RENUMBERED } from "../reading.js";
import { isLinedUp } from "./grids.js";
import { textsOf } from "./parts.js";
import { valueAt } from "./word-styles.js";

const USUAL_NOTES = { numFmt: "decimal", numStart: "1", numRestart: "continuous" };

/** The notices for what a part of a Word document says by where things stand on the page. */
export function noticesOfLayout(tree: Tree): string[] {
  const found: [boolean, string][] = [
    [marksNotesOtherwise(tree), NOTES_RENUMBERED],
    [descendants(tree, "txbxContent").some((box) => /\S/.test(textsOf(box).join(""))), BOXES_UNORDERED],
    [
      descendants(tree, "lnNumType").some((each) => Number(attribute(each, "countBy")) > 0),
      "The line numbers in its margin are not read.",
    ],
    [descendants(tree, "tr").some((row) => isLinedUp(childrenOf(row, "tc").map(linesOf))), LINED_UP],
    [descendants(tree, "br").some((each) => attribute(each, "type") === "column"), COLUMNS_IN_TURN],
  ];
  return found.flatMap(([holds, notice]) => (holds ? [notice] : []));
}

/** Word saves a drop capital as a paragraph of its own, with the letter lowered. */
export function joinDropCapitals(tree: Tree): void {
  for (const frame of descendants(tree, "framePr").filter((each) =>
    /drop|margin/.test(attribute(each, "dropCap") ?? ""),
  )) {
    const capital = frame.parent?.parent as Element;
    const rest = childAt(DomUtils.nextElementSibling(capital) ?? undefined, "r");
    if (!rest) continue;
    descendants(capital, "position").forEach(DomUtils.removeElement);
    for (const letter of childrenOf(capital, "r")) DomUtils.prepend(rest, letter);
    DomUtils.removeElement(capital);
  }
}

/** Endnotes count apart from footnotes, and in Roman numerals unless a section says otherwise. */
function marksNotesOtherwise(tree: Tree): boolean {
  const marks = descendants(tree, "footnoteReference");
  // To count anew in each section changes nothing where there is only one.
  const idle = descendants(tree, "sectPr").length < 2 ? "eachSect" : undefined;
  const isUnusual = (settings: Element): boolean =>
    Object.entries(USUAL_NOTES).some(([key, value]) => ![undefined, value, idle].includes(valueAt(settings, key)));
  return (
    descendants(tree, "endnoteReference").length > 0 ||
    marks.some((mark) => /^(1|true)$/.test(attribute(mark, "customMarkFollows") ?? "")) ||
    (marks.length > 0 && descendants(tree, "footnotePr").some(isUnusual))
  );
}

const linesOf = (cell: Element): string[] => childrenOf(cell, "p").map((line) => textsOf(line).join(""));
