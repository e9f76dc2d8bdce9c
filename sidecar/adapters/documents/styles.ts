import { selectAll } from "css-select";
import { DomUtils } from "htmlparser2";
import { parse, type Rule } from "postcss";
import { type Element, isElement, localName, type Node, type Tree } from "./elements.js";
import { barred, lowered, raised, struck, underlined } from "./marks.js";
import { shownIn, symbolFont } from "./symbols.js";

/** The properties that change what a text says. */
const TELLING =
  /^(text-decoration(-line)?|vertical-align|list-style(-type)?|display|float|flex-direction|visibility|white-space|font-family|content)$/;
const ADDS_WORDS =
  /content:[^;]*(counter|attr\(|["'][^"'\\;]*[\p{L}\p{N}\p{Sc}✓✔✗✘☐☑☒][^"';]*["']|\\(271[3-8]|261[0-2]))/u;

/** Copies such properties from the style sheets to the elements' own styles. The more specific rule wins, and then the later. */
export function applyStyles(tree: Tree, sheets: string[], notices: Set<string>): void {
  const rules = sheets.flatMap(rulesOf).flatMap(({ nodes, selectors }) => {
    const style = nodes
      .flatMap((node) => (node.type === "decl" && TELLING.test(node.prop) ? [`${node.prop}:${node.value};`] : []))
      .join("");
    return style ? selectors.map((selector) => ({ selector, style })) : [];
  });
  const weight = (selector: string): number => selector.split("#").length * 100 + selector.split(/[.[]/).length;
  for (const { selector, style } of rules
    .sort((one, other) => weight(one.selector) - weight(other.selector))
    .reverse()) {
    const host = selector.replace(/::?(before|after|marker)$/, "");
    if (host === selector)
      for (const { attribs } of matching(host, tree)) attribs.style = style + (attribs.style ?? "");
    else if (ADDS_WORDS.test(style) && matching(host, tree).length > 0)
      notices.add("Numbers or labels that its style sheet adds to the text are not read.");
  }
}

/** Turns the letters of a symbol font into its signs, but not within an element that sets a font of its own. */
export function applySymbolFonts(tree: Tree): void {
  const fontOf = (each: Element): string =>
    styleOf(each, "font-family").replace(/["']/g, "") || (each.attribs.face ?? "");
  for (const element of DomUtils.findAll((each) => !!symbolFont(fontOf(each)), tree.children)) {
    const font = fontOf(element);
    const nodes = [...element.children];
    for (const node of nodes) {
      if (node.type === "text") node.data = node.data.replace(/\S+/g, (letters) => shownIn(font, letters));
      else if (isElement(node) && !fontOf(node)) nodes.push(...node.children);
    }
  }
}

/** The value that an element's style gives last to any of these properties. */
export function styleOf({ attribs }: Element, ...properties: string[]): string {
  const settings = (attribs.style?.toLowerCase().split(";") ?? []).map((setting) => setting.split(":"));
  return settings.findLast(([name = ""]) => properties.includes(name.trim()))?.[1]?.trim() ?? "";
}

/** What to do to the words of an element that is struck, raised, lowered or underlined. */
export function markOf(element: Element): typeof raised | undefined {
  const name = localName(element);
  const place = /^t[dhr]$/.test(name) ? "" : styleOf(element, "vertical-align");
  if (
    /^(s|del|strike)$/.test(name) ||
    styleOf(element, "text-decoration", "text-decoration-line").includes("line-through")
  )
    return struck;
  if (hasBar(element)) return barred;
  if (name === "sup" || place.startsWith("super")) return raised;
  if (name === "sub" || place.startsWith("sub")) return lowered;
  // Filings and word processors shift small figures by hand.
  const shift =
    styleOf(element, "position") === "relative" ? -Number.parseFloat(styleOf(element, "top")) : place === "top" ? 1 : 0;
  const isFigure =
    shift &&
    /^(span|font)$/.test(name) &&
    styleOf(element, "font-size") &&
    /^\(?\w{1,2}\)?$/.test(DomUtils.textContent(element));
  if (isFigure) return shift > 0 ? raised : lowered;
  const isUnderlined = name === "u" || (name === "span" && styleOf(element, "text-decoration") === "underline");
  return isUnderlined && DomUtils.textContent(element).trim().length === 1 ? underlined : undefined;
}

/** Whether only its class could say what it is: an icon, or a figure that may be struck or raised. */
export const leansOnClass = (element: Element): boolean =>
  /^(span|i|em|b|strong|small|font)$/.test(element.name) &&
  !!element.attribs.class &&
  /^\s*$|^.{0,20}\d.{0,20}$/s.test(DomUtils.textContent(element));

export const isHidden = (element: Element): boolean =>
  "hidden" in element.attribs || styleOf(element, "display").startsWith("none");

export const isFloated = (element: Element): boolean => /left|right/.test(styleOf(element, "float"));

/** Whether a list, or a paragraph with a typed label, is indented unlike the one before it, as word processors save them. */
export function isNestedByMargin(element: Element): boolean {
  const marginOf = (each: Element): number => Number.parseFloat(styleOf(each, "margin-left")) || 0;
  const isListed = (each: Element): boolean =>
    /^[ou]l$/.test(each.name) || /^\s*([•·◦▪§–-]|o\s|\(?\w{1,3}[.)])/.test(DomUtils.textContent(each));
  const before = marginOf(element) > 0 && DomUtils.prevElementSibling(element);
  return !!before && marginOf(before) !== marginOf(element) && isListed(before) && isListed(element);
}

export const hasBar = (element: Element): boolean =>
  styleOf(element, "text-decoration", "text-decoration-line") === "overline";

/** Empty for a list that is styled to have no numbers. */
export function listStyle(element: Element): string | undefined {
  const style = styleOf(element, "list-style", "list-style-type");
  const [, size, kind] = /(lower|upper)-(alpha|latin|roman)/.exec(style) ?? [];
  if (!kind) return /decimal/.test(style) ? "1" : /none|disc|circle|square/.test(style) ? "" : undefined;
  const letter = kind === "roman" ? "i" : "a";
  return size === "upper" ? letter.toUpperCase() : letter;
}

export const hasOddNumerals = (element: Element): boolean =>
  /greek|armenian|georgian|hebrew|cjk|kana|gana|indic|persian|thai|chinese|japanese|korean|devanagari/.test(
    styleOf(element, "list-style", "list-style-type"),
  );

// A browser, too, passes over what it cannot parse.
function rulesOf(sheet: string): Rule[] {
  try {
    const { nodes } = parse(sheet.replace(/<!--|-->/g, ""), { map: false });
    return nodes
      .flatMap((node) =>
        node.type === "atrule" && node.name === "media" && /^(all|screen)$/.test(node.params)
          ? (node.nodes ?? [])
          : [node],
      )
      .filter((node) => node.type === "rule");
  } catch {
    return [];
  }
}

function matching(selector: string, tree: Tree): Element[] {
  try {
    return selectAll<Node, Element>(selector, tree);
  } catch {
    return [];
  }
}
