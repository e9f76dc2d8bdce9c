import { DomUtils } from "htmlparser2";
import { childAt, childrenOf, descendants, type Element } from "../elements.js";
import { textOfOfficeMath } from "../equations.js";
import { lowered, raised } from "../marks.js";
import { escaped, nodeOf, type Parts } from "./parts.js";

const run = (text: string): string => `<a:r><a:t>${escaped(text)}</a:t></a:r>`;

/** Writes each slide's number, its equations and its raised and lowered figures as words. */
export function prepareSlides(parts: Parts): string[] {
  const related = parts.related("ppt/presentation.xml");
  for (const [index, { attribs }] of descendants(parts.tree("ppt/presentation.xml"), "sldId").entries()) {
    const name = related.get(attribs["r:id"]);
    if (!name) continue;
    const tree = parts.tree(name);
    // A shape with an equation comes with a picture of itself for older programs, which the library would prefer.
    for (const choices of descendants(tree, "AlternateContent")) {
      const shape = childAt(choices, "Choice", "sp");
      if (shape && descendants(shape, "oMath").length > 0) DomUtils.replaceElement(choices, shape);
    }
    for (const paragraph of descendants(tree, "p")) {
      for (const math of childrenOf(paragraph, "m")) {
        DomUtils.replaceElement(math, nodeOf(run(childrenOf(math).map(textOfOfficeMath).join(""))));
      }
      for (const each of childrenOf(paragraph, "r")) {
        const baseline = Number.parseFloat(childAt(each, "rPr")?.attribs.baseline ?? "0");
        const mark = baseline > 0 ? raised : lowered;
        if (baseline) DomUtils.replaceElement(each, nodeOf(run(mark(DomUtils.textContent(each)))));
      }
    }
    const isHidden = /^(0|false)$/.test(descendants(tree, "sld")[0]?.attribs.show ?? "");
    number(descendants(tree, "spTree")[0], `Slide ${index + 1}${isHidden ? " (hidden)" : ""}`);
    parts.write(name, tree);
  }
  return parts.named(/^ppt\/comments\//).length > 0 ? ["Its comments are not read."] : [];
}

/** The number leads the slide's title, or becomes its title, and the title leads the slide. */
function number(shapes: Element | undefined, label: string): void {
  const title = childrenOf(shapes, "sp").find((shape) =>
    /title/i.test(descendants(shape, "ph")[0]?.attribs.type ?? ""),
  );
  const first = title && descendants(title, "r")[0];
  if (first) DomUtils.prepend(first, nodeOf(run(`${label}: `)));
  const placeholder = '<p:nvSpPr><p:cNvPr id="0" name=""/><p:nvPr><p:ph type="title"/></p:nvPr></p:nvSpPr>';
  const lead = first ? title : nodeOf(`<p:sp>${placeholder}<p:txBody><a:p>${run(label)}</a:p></p:txBody></p:sp>`);
  if (shapes) DomUtils.prependChild(shapes, lead);
}
