import { DomUtils } from "htmlparser2";
import { oneLine } from "../../../base/text.js";
import type { Element, Tree } from "./elements.js";

const isOfType = ({ attribs }: Element, type: RegExp): boolean => type.test(`${attribs["epub:type"]} ${attribs.role}`);

/** A book's reader pops a note up from its mark, so the mark need not be raised, nor the note repeat it. */
export function labelNotes(tree: Tree): void {
  const marks = DomUtils.findAll((each) => isOfType(each, /noteref/), tree.children);
  if (marks.length === 0) return;
  const notes = new Map(
    DomUtils.findAll((each) => each.name !== "li" && isOfType(each, /(foot|end|rear)note\b/), tree.children).map(
      (note) => [`#${note.attribs.id}`, note],
    ),
  );
  for (const mark of marks) {
    const label = oneLine(DomUtils.textContent(mark));
    if (/^\d+$/.test(label)) mark.attribs.style = `${mark.attribs.style ?? ""};vertical-align:super`;
    const note = notes.get(mark.attribs.href ?? "");
    const first =
      note && DomUtils.find((node) => node.type === "text" && /\S/.test(node.data), note.children, true, 1)[0];
    if (first?.type === "text" && label && !new RegExp(`^\\W*${label.replace(/\W/g, "")}\\b`).test(first.data))
      first.data = `[^${label}]: ${first.data.trimStart()}`;
  }
}
