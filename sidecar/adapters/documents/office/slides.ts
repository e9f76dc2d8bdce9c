import { DomUtils } from "htmlparser2";
import { Refusal } from "../../../../base/refusal.js";
import {
  childAt,
  childrenOf,
  descendants,
  type Element,
  isElement,
  joinRuns,
  localName,
  type Tree,
  textAfter,
} from "../elements.js";
import { noticeOfEquation, textOfOfficeMath } from "../equations.js";
import { isTick, lowered, raised, struck, underlined } from "../marks.js";
import { DIAGRAMS_UNORDERED, placesNamed } from "../reading.js";
import { shownIn } from "../symbols.js";
import { DRAWING, escaped, nodeOf, type Parts, type Prepared, paragraphsOf, textsOf } from "./parts.js";
import { hasWords, placeholderOf, putInOrder } from "./slide-order.js";

const run = (text: string): string => `<a:r><a:t>${escaped(text)}</a:t></a:r>`;
function shapeOf(text: string, placeholder = "") {
  const kind = `<p:nvSpPr><p:cNvPr id="0" name=""/><p:nvPr>${placeholder}</p:nvPr></p:nvSpPr>`;
  return nodeOf(`<p:sp>${kind}<p:txBody><a:p>${run(text)}</a:p></p:txBody></p:sp>`);
}

/** Puts each slide's shapes in order, and writes its number, equations and raised and lowered figures as words. */
export function prepareSlides(parts: Parts): Prepared {
  const related = parts.related("ppt/presentation.xml");
  const slides = descendants(parts.tree("ppt/presentation.xml"), "sldId");
  if (slides.length === 0) throw new Refusal("invalid", "It is empty: it has no slides.");
  const layouts = new Map(
    parts.named(/^ppt\/slide(Layout|Master)s\/[^/]+\.xml$/).map((name) => [name, parts.tree(name)]),
  );
  for (const layout of layouts.values()) spellOut(layout);
  const behind = new Map<string, number[]>();
  const passages = slides.map((): string[] => []);
  const notices = parts.named(/^ppt\/comments\//).length > 0 ? ["Its comments are not read."] : [];
  const drawn: number[] = [];
  const renumbered: number[] = [];
  const scattered = new Set<number>();
  for (const [index, { attribs }] of slides.entries()) {
    const name = related.get(attribs["r:id"]);
    if (!name) continue;
    const tree = withDrawingPrefix(parts.tree(name));
    // A shape with an equation comes with a picture of itself for older programs, which the library would prefer.
    for (const choices of descendants(tree, "AlternateContent")) {
      const shape = childAt(choices, "Choice", "sp");
      if (shape && descendants(shape, "oMath").length > 0) DomUtils.replaceElement(choices, shape);
    }
    notices.push(...descendants(tree, "oMath").flatMap(noticeOfEquation));
    if (descendants(tree, "relIds").length > 0) notices.push(DIAGRAMS_UNORDERED);
    if (["videoFile", "audioFile"].some((kind) => descendants(tree, kind).length > 0))
      notices.push("Its films and sounds are not read.");
    spellOut(tree);
    const layoutName = [...parts.related(name).values()].find((part) => layouts.has(part)) ?? "";
    const layout = layouts.get(layoutName);
    const master = [...parts.related(layoutName).values()].find((part) => layouts.has(part)) ?? "";
    for (const words of printedBehind(tree, layout, layouts.get(master)))
      behind.set(words, [...(behind.get(words) ?? []), index + 1]);
    for (const group of [...descendants(tree, "spTree"), ...descendants(tree, "grpSp")])
      if (!putInOrder(group, layout)) scattered.add(index + 1);
    if (hasDrawing(tree)) drawn.push(index + 1);
    if (descendants(tree, "txBody").some((body) => hasRestart(body) || hasBrokenNest(body))) renumbered.push(index + 1);
    const isHidden = isOff(descendants(tree, "sld")[0]?.attribs.show);
    const [shapes] = descendants(tree, "spTree");
    number(shapes, `Slide ${index + 1}${isHidden ? " (hidden)" : ""}`);
    freeMargins(tree);
    for (const [words, numbers] of index === slides.length - 1 ? behind : [])
      shapes?.children.push(shapeOf(`[Background of ${placesNamed("slide", numbers)}: ${words}]`));
    parts.write(name, tree);
    const notes = [...parts.related(name).values()].find((part) => part.startsWith("ppt/notesSlides/"));
    passages[index] = [...paragraphsOf(tree), ...parts.drawnIn(name), ...(notes ? prepareNotes(parts, notes) : [])];
  }
  if (drawn.length > 0)
    notices.push(`The shapes and arrows on ${placesNamed("slide", drawn)} are not read, only the words in them.`);
  if (renumbered.length > 0)
    notices.push(`The list numbers or levels on ${placesNamed("slide", renumbered)} may be wrong.`);
  if (scattered.size > 0)
    notices.push(`Text boxes that stand side by side on ${placesNamed("slide", [...scattered])} may be out of order.`);
  return { notices, passages, noun: "slide" };
}

/** Some programs declare `a:` only on each element that uses it, and the words that we add need it too. */
function withDrawingPrefix(tree: Tree): Tree {
  const root = tree.children.find(isElement);
  if (root) root.attribs["xmlns:a"] ??= `${DRAWING}/main`;
  return tree;
}

/** Gives the paragraphs of the notes. */
function prepareNotes(parts: Parts, name: string): string[] {
  const tree = withDrawingPrefix(parts.tree(name));
  spellOut(tree);
  freeMargins(tree);
  const body = descendants(tree, "sp").find((shape) => placeholderOf(shape)?.type === "body");
  const first = body && descendants(body, "r").find((each) => /\S/.test(textsOf(each).join("")));
  if (first) DomUtils.prepend(first, nodeOf(run("Speaker's notes: ")));
  parts.write(name, tree);
  return paragraphsOf(tree);
}

/** What its layout and its master print on a slide. Each may hide those behind it. */
function printedBehind(front: Tree, ...[back, ...rest]: (Tree | undefined)[]): string[] {
  if (!back || isOff(front.children.find(isElement)?.attribs.showMasterSp)) return [];
  const shapes = [...descendants(back, "sp"), ...descendants(back, "graphicFrame")].filter(hasWords);
  const texts = shapes
    .filter((shape) => descendants(shape, "ph").length === 0)
    .map((shape) => paragraphsOf(shape).join(" "));
  return [...new Set([...texts, ...printedBehind(back, ...rest)])];
}

/** The library leaves out a header or footer, which may hold a source or a condition. A bare page number may go. */
function freeMargins(tree: Tree): void {
  for (const shape of descendants(tree, "sp")) {
    const type = placeholderOf(shape)?.type ?? "";
    if (type === "sldNum" && !hasWords(shape)) DomUtils.removeElement(shape);
    else if (/^(ftr|hdr|dt|sldNum)$/.test(type)) descendants(shape, "ph").forEach(DomUtils.removeElement);
  }
}

const isOff = (value = ""): boolean => /^(0|false)$/.test(value);

const placeOf = (each: Element): number =>
  localName(each) === "r" ? Math.sign(Number.parseFloat(childAt(each, "rPr")?.attribs.baseline ?? "0")) : 0;

const isStruck = (run: Element): boolean => /^(sng|dbl)/.test(childAt(run, "rPr")?.attribs.strike ?? "");

function spellOut(tree: Tree): void {
  // At an empty paragraph the library ends a list, and forgets its levels.
  for (const body of descendants(tree, "txBody").filter(
    (each) => hasWords(each) && descendants(each, "buAutoNum").length === 0,
  ))
    for (const paragraph of childrenOf(body, "p"))
      if (DomUtils.textContent(paragraph).trim() === "") DomUtils.removeElement(paragraph);
  for (const shape of descendants(tree, "sp").filter(hasWords))
    if (/^(1|true)$/.test(childAt(shape, "nvSpPr", "cNvPr")?.attribs.hidden ?? ""))
      DomUtils.prepend(descendants(shape, "r")[0] as Element, nodeOf(run("(hidden) ")));
  for (const paragraph of descendants(tree, "p")) {
    for (const math of childrenOf(paragraph, "m")) {
      DomUtils.replaceElement(math, nodeOf(run(childrenOf(math).map(textOfOfficeMath).join(""))));
    }
    joinRuns(paragraph, (each) => placeOf(each) && `${placeOf(each)} ${isStruck(each)}`);
    const [face, sign] = ["buFont", "buChar"].map((name) => childAt(paragraph, "pPr", name)?.attribs);
    const bullet = shownIn(face?.typeface, sign?.char ?? "");
    const first = (isTick(bullet) || bullet === "+") && childAt(paragraph, "r");
    if (first) DomUtils.prepend(first, nodeOf(run(`${bullet} `)));
    indent(paragraph, tree);
    for (const each of childrenOf(paragraph, "r")) {
      const fontOf = (script: string) => childAt(each, "rPr", script)?.attribs.typeface;
      const own = textsOf(each).join("");
      const text = shownIn(
        fontOf("latin"),
        own.replace(/\p{Co}/gu, (sign) => shownIn(fontOf("sym"), sign)),
      );
      const mark = (childAt(each, "rPr")?.attribs.u ?? "none") === "none" ? String : underlined;
      const placed = placeOf(each) ? (placeOf(each) > 0 ? raised : lowered)(text, textAfter(each)) : mark(text);
      if (placed === own && !own.includes("\n")) continue;
      const said = isStruck(each) ? struck(placed) : placed;
      const lines = nodeOf(`<a:p>${said.split("\n").map(run).join("<a:br/>")}</a:p>`) as Element;
      for (const part of [...lines.children]) DomUtils.prepend(each, part);
      DomUtils.removeElement(each);
    }
  }
}

/** The library shows a paragraph's level only by its bullet. Notes and free text boxes have none unless they set one. */
function indent(paragraph: Element, tree: Tree): void {
  const [settings, first] = [childAt(paragraph, "pPr"), childAt(paragraph, "r")];
  const level = Math.min(8, Number(settings?.attribs.lvl));
  if (!first || !(level > 0) || childAt(settings, "buChar") || childAt(settings, "buAutoNum")) return;
  const isNotes = tree.children.some((root) => isElement(root) && localName(root) === "notes");
  if (isNotes || childAt(settings, "buNone") || !placeholderOf(paragraph.parent?.parent as Element))
    DomUtils.prepend(first, nodeOf(run("  ".repeat(level))));
}

/** The library miscounts where one level of a box's list changes its style or its start, or resumes after other text. */
function hasRestart(body: Element): boolean {
  const isOpen: boolean[] = [];
  for (const paragraph of childrenOf(body, "p").filter(hasWords)) {
    const level = Math.min(8, Math.abs(Number.parseInt(childAt(paragraph, "pPr")?.attribs.lvl ?? "", 10) || 0));
    const isNumbered = !!childAt(paragraph, "pPr", "buAutoNum");
    if (isNumbered && isOpen[level] === false) return true;
    if (isNumbered) {
      isOpen.length = level;
      isOpen.push(true);
    } else isOpen.fill(false, level);
  }
  const items = descendants(body, "buAutoNum");
  const levels = items.map(({ parent }) => (parent as Element).attribs.lvl ?? "0");
  const kinds = items.map(({ attribs }, index) => [levels[index], attribs.type, attribs.startAt ?? 1].join());
  return new Set(kinds).size > new Set(levels).size;
}

/** The library also forgets a list's levels at a paragraph without a bullet. */
function hasBrokenNest(body: Element): boolean {
  const kinds = childrenOf(body, "p").map((paragraph) => {
    const settings = childAt(paragraph, "pPr");
    if (childAt(settings, "buNone") || !hasWords(paragraph)) return Number(settings?.attribs.lvl) > 0 ? "i" : " ";
    return Number(settings?.attribs.lvl) > 0 ? "1" : "0";
  });
  return (
    /[01]i+1|1 +1/.test(kinds.join("")) &&
    (descendants(body, "buChar").length > 0 || !!placeholderOf(body.parent as Element))
  );
}

function hasDrawing(slide: Tree): boolean {
  const isShaped = descendants(slide, "prstGeom").some(({ attribs }) => !/rect$/i.test(attribs.prst ?? ""));
  return isShaped || ["cxnSp", "custGeom", "grpSp"].some((name) => descendants(slide, name).length > 0);
}

/** The number leads the slide's title, or becomes its title, and the title leads the slide. */
function number(shapes: Element | undefined, label: string): void {
  const [title, ...others] = childrenOf(shapes, "sp").filter((shape) =>
    /^(title|ctrTitle)$/.test(descendants(shape, "ph")[0]?.attribs.type ?? ""),
  );
  // A second title would pass for another slide's.
  for (const other of others) descendants(other, "ph").forEach(DomUtils.removeElement);
  const first = title && descendants(title, "r")[0];
  if (first) DomUtils.prepend(first, nodeOf(run(`${label}: `)));
  const lead = first ? title : shapeOf(label, '<p:ph type="title"/>');
  if (shapes) DomUtils.prependChild(shapes, lead);
}
