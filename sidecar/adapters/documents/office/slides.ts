import { DomUtils } from "htmlparser2";
import { Refusal } from "../../../../base/refusal.js";
import { childAt, childrenOf, descendants, type Element, localName, type Tree } from "../elements.js";
import { textOfOfficeMath } from "../equations.js";
import { lowered, raised } from "../marks.js";
import { type Box, fromTheTop } from "../order.js";
import { placesNamed } from "../reading.js";
import { shownIn } from "../symbols.js";
import { escaped, joinRuns, nodeOf, type Parts, type Prepared, textsOf } from "./parts.js";

const run = (text: string): string => `<a:r><a:t>${escaped(text)}</a:t></a:r>`;

/** Puts each slide's shapes in order, and writes its number, equations and raised and lowered figures as words. */
export function prepareSlides(parts: Parts): Prepared {
  const related = parts.related("ppt/presentation.xml");
  const slides = descendants(parts.tree("ppt/presentation.xml"), "sldId");
  if (slides.length === 0) throw new Refusal("invalid", "It is empty: it has no slides.");
  const layouts = new Map(
    parts.named(/^ppt\/slide(Layout|Master)s\/[^/]+\.xml$/).map((name) => [name, parts.tree(name)]),
  );
  const behind = new Set<string>();
  const texts: string[][] = [];
  const drawn: number[] = [];
  for (const [index, { attribs }] of slides.entries()) {
    const name = related.get(attribs["r:id"]);
    if (!name) continue;
    const tree = parts.tree(name);
    // A shape with an equation comes with a picture of itself for older programs, which the library would prefer.
    for (const choices of descendants(tree, "AlternateContent")) {
      const shape = childAt(choices, "Choice", "sp");
      if (shape && descendants(shape, "oMath").length > 0) DomUtils.replaceElement(choices, shape);
    }
    spellOut(tree);
    const layoutName = [...parts.related(name).values()].find((part) => layouts.has(part)) ?? "";
    const layout = layouts.get(layoutName);
    behind.add(layoutName);
    for (const group of [...descendants(tree, "spTree"), ...descendants(tree, "grpSp")]) {
      const shapes = childrenOf(group).map((shape) => ({ shape, box: boxOf(shape, layout) }));
      group.children = fromTheTop(shapes).map(({ shape }) => shape);
      for (const [at, shape] of group.children.entries())
        Object.assign(shape, { prev: group.children[at - 1] ?? null, next: group.children[at + 1] ?? null });
    }
    if (hasDrawing(tree)) drawn.push(index + 1);
    const isHidden = /^(0|false)$/.test(descendants(tree, "sld")[0]?.attribs.show ?? "");
    number(descendants(tree, "spTree")[0], `Slide ${index + 1}${isHidden ? " (hidden)" : ""}`);
    parts.write(name, tree);
    texts.push(descendants(tree, "r").flatMap(textsOf));
  }
  for (const name of parts.named(/^ppt\/notesSlides\/[^/]+\.xml$/)) {
    const tree = parts.tree(name);
    spellOut(tree);
    const body = descendants(tree, "sp").find((shape) => placeholderOf(shape)?.type === "body");
    const first = body && descendants(body, "r").find((each) => /\S/.test(textsOf(each).join("")));
    if (first) DomUtils.prepend(first, nodeOf(run("Speaker's notes: ")));
    parts.write(name, tree);
    texts.push(descendants(tree, "r").flatMap(textsOf));
  }
  // What a layout or its master prints on a slide is not read, and so is reported as missing.
  for (const name of new Set([...behind].flatMap((layout) => [layout, ...parts.related(layout).values()]))) {
    const tree = layouts.get(name);
    const shapes = tree ? descendants(tree, "sp") : [];
    texts.push(
      shapes.filter((shape) => !placeholderOf(shape)).flatMap((shape) => descendants(shape, "r").flatMap(textsOf)),
    );
  }
  const notices = parts.named(/^ppt\/comments\//).length > 0 ? ["Its comments are not read."] : [];
  if (drawn.length > 0)
    notices.push(`The shapes and arrows on ${placesNamed("slide", drawn)} are not read, only the words in them.`);
  return { notices, texts: texts.flat() };
}

const placeholderOf = (shape: Element): Element["attribs"] | undefined =>
  childAt(childrenOf(shape)[0], "nvPr", "ph")?.attribs;

const placeOf = (each: Element): number =>
  localName(each) === "r" ? Math.sign(Number.parseFloat(childAt(each, "rPr")?.attribs.baseline ?? "0")) : 0;

function spellOut(tree: Tree): void {
  for (const paragraph of descendants(tree, "p")) {
    for (const math of childrenOf(paragraph, "m")) {
      DomUtils.replaceElement(math, nodeOf(run(childrenOf(math).map(textOfOfficeMath).join(""))));
    }
    joinRuns(paragraph, placeOf);
    for (const each of childrenOf(paragraph, "r")) {
      const fontOf = (script: string) => childAt(each, "rPr", script)?.attribs.typeface;
      const own = textsOf(each).join("");
      const text = shownIn(
        fontOf("latin"),
        own.replace(/\p{Co}/gu, (sign) => shownIn(fontOf("sym"), sign)),
      );
      const placed = placeOf(each) ? (placeOf(each) > 0 ? raised : lowered)(text) : text;
      if (placed === own && !own.includes("\n")) continue;
      const lines = nodeOf(`<a:p>${placed.split("\n").map(run).join("<a:br/>")}</a:p>`) as Element;
      for (const part of [...lines.children]) DomUtils.prepend(each, part);
      DomUtils.removeElement(each);
    }
  }
  // The library leaves out a header or footer, which may hold a source or a condition.
  for (const { attribs } of descendants(tree, "ph"))
    if (/^(ftr|hdr|dt)$/.test(attribs.type ?? "")) attribs.type = "subTitle";
}

/** A placeholder that was never moved stands where the slide's layout has it. */
function boxOf(shape: Element, layout: Tree | undefined): Box | undefined {
  const frameOf = (each: Element | undefined) =>
    childAt(each, "xfrm") ?? childAt(each, "spPr", "xfrm") ?? childAt(each, "grpSpPr", "xfrm");
  const index = placeholderOf(shape)?.idx;
  const frame =
    frameOf(shape) ??
    (index && layout
      ? frameOf(descendants(layout, "sp").find((each) => placeholderOf(each)?.idx === index))
      : undefined);
  if (!frame || localName(shape) === "grpSpPr") return undefined;
  const { x, y, cx, cy } = {
    ...childAt(frame, "off")?.attribs,
    ...childAt(frame, "ext")?.attribs,
  } as Element["attribs"];
  // Boxes of text often overlap a little.
  return {
    left: Number(x),
    right: Number(x) + Number(cx),
    top: -Number(y) - Number(cy) * 0.2,
    foot: -Number(y) - Number(cy) * 0.8,
  };
}

function hasDrawing(slide: Tree): boolean {
  const isShaped = descendants(slide, "prstGeom").some(({ attribs }) => !/rect$/i.test(attribs.prst ?? ""));
  return isShaped || ["cxnSp", "custGeom", "relIds", "grpSp"].some((name) => descendants(slide, name).length > 0);
}

/** The number leads the slide's title, or becomes its title, and the title leads the slide. */
function number(shapes: Element | undefined, label: string): void {
  const title = childrenOf(shapes, "sp").find((shape) =>
    /^(title|ctrTitle)$/.test(descendants(shape, "ph")[0]?.attribs.type ?? ""),
  );
  const first = title && descendants(title, "r")[0];
  if (first) DomUtils.prepend(first, nodeOf(run(`${label}: `)));
  const placeholder = '<p:nvSpPr><p:cNvPr id="0" name=""/><p:nvPr><p:ph type="title"/></p:nvPr></p:nvSpPr>';
  const lead = first ? title : nodeOf(`<p:sp>${placeholder}<p:txBody><a:p>${run(label)}</a:p></p:txBody></p:sp>`);
  if (shapes) DomUtils.prependChild(shapes, lead);
}
