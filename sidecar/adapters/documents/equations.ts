// Equations on one line, as people type them: (a+b)/2, 10^3, √9.
import { DomUtils } from "htmlparser2";
import { oneLine } from "../../../base/text.js";
import { attribute, childAt, childrenOf, type Element, localName } from "./elements.js";
import { barred, term } from "./marks.js";
import { hasBar } from "./styles.js";

const scripts = (below = "", above = ""): string => (below && `_${term(below)}`) + (above && `^${term(above)}`);
/** Two letters are a product, of which only the first would seem to be under a root or a bar. */
const factor = (text: string): string => (/^(?!d)\p{L}{2,}$/u.test(text) ? `(${text})` : term(text));
const root = (of: string, degree = ""): string => (degree ? `${term(of)}^(1/${term(degree)})` : `√${factor(of)}`);
const matrix = (rows: string[][]): string => `[${rows.map((row) => row.join(", ")).join("; ")}]`;
const stacked = (above: string, below: string, isFraction: boolean): string =>
  isFraction ? `${term(above)}/${factor(below)}` : `${term(above)} choose ${term(below)}`;

/** Without the invisible signs for "times" and "of". */
const lettersOf = (element: Element): string => DomUtils.textContent(element).replace(/[\u2061-\u2064]/g, "");

/** What stacks, crosses out, aligns or tracks parts of an equation, which one line can only hint at. */
const INTRICATE = /^(eqArr|groupChr|sPre|borderBox|phant|del|ins|m(enclose|multiscripts|stack|longdiv|labeledtr))$/;

const isIntricate = (part: Element): boolean =>
  INTRICATE.test(localName(part)) || Number(part.attribs.columnspan) > 1 || Number(part.attribs.rowspan) > 1;

export const noticeOfEquation = (math: Element): string[] =>
  DomUtils.existsOne(isIntricate, math.children)
    ? ["Some of its equations do not fit on one line of text, and may be wrong."]
    : [];

const OPEN_ENDED =
  /^(m?(sup|sub|subsup|frac|sqrt|root|under|over|underover)|f|rad|s(Sup|Sub|SubSup|Pre)|lim(Low|Upp)|nary|func)$/;

const endsOpen = (part: Element | undefined): boolean =>
  !!part &&
  (OPEN_ENDED.test(localName(part)) ||
    (/^(mrow|mstyle|box|e)$/.test(localName(part)) && endsOpen(childrenOf(part).at(-1))));

/** A space keeps 1/2 or x^2 from taking in what stands beside it. */
function sequence(parts: Element[], textOf: (part: Element) => string): string {
  return parts.reduce((line, part, index) => {
    const text = textOf(part);
    const before = parts[index - 1];
    const joinsFigures = OPEN_ENDED.test(localName(part)) && /^\d\d$/.test(line.slice(-1) + text.charAt(0));
    const takesIn = /^(f|mfrac|func|bar)$/.test(localName(part)) || joinsFigures || endsOpen(before);
    return (
      line + (takesIn && /[\p{L}\p{N})∞]$/u.test(line.slice(-2)) && /^[\p{L}\p{N}(√]/u.test(text) ? " " : "") + text
    );
  }, "");
}

export function textOfMathMl(element: Element): string {
  const parts = childrenOf(element);
  const at = (index: number): string => (parts[index] ? textOfMathMl(parts[index]) : "");
  switch (localName(element)) {
    // Only the first part is shown. The annotations after it, such as TeX, may say something else.
    case "semantics":
      return at(0) || at(1);
    case "mspace":
      return " ";
    case "mtext":
      return lettersOf(element).replace(/\s+/g, " ");
    case "mfrac":
      return stacked(at(0), at(1), Number.parseFloat(element.attribs.linethickness ?? "1") !== 0);
    case "msup":
    case "mover":
      return term(at(0)) + scripts("", at(1));
    case "msub":
    case "munder":
    case "msubsup":
    case "munderover":
      return term(at(0)) + scripts(at(1), at(2));
    case "mmultiscripts":
      return `scripts(${parts.map(textOfMathMl).join(", ")})`;
    case "msqrt":
      return root(sequence(parts, textOfMathMl));
    case "mroot":
      return root(at(0), at(1));
    case "mfenced":
      return `${element.attribs.open ?? "("}${parts.map(textOfMathMl).join(", ")}${element.attribs.close ?? ")"}`;
    case "mtable":
      return matrix(parts.map((row) => childrenOf(row).map(textOfMathMl)));
    case "mphantom":
      return "";
    default:
      return (hasBar(element) ? barred : String)(
        parts.length > 0 ? sequence(parts, textOfMathMl) : oneLine(lettersOf(element)),
      );
  }
}

/** Office's own notation, in Word and PowerPoint. */
export function textOfOfficeMath(element: Element): string {
  const name = localName(element);
  const part = (child: string): string => sequence(childrenOf(element, child), textOfOfficeMath);
  const each = (parent: Element): string[] => childrenOf(parent, "e").map(textOfOfficeMath);
  const setting = (key: string): string | undefined => attribute(childAt(element, `${name}Pr`, key), "val");
  switch (name) {
    case "t":
      return lettersOf(element);
    case "del":
      return "";
    case "f":
      return stacked(part("num"), part("den"), setting("type") !== "noBar");
    case "sSup":
    case "sSub":
    case "sSubSup":
      return term(part("e")) + scripts(part("sub"), part("sup"));
    case "sPre":
      return `(${scripts(part("sub"), part("sup"))} ${part("e")})`;
    case "groupChr":
      return `${setting("chr") ?? "⏟"}(${part("e")})`;
    case "limLow":
      return part("e") + scripts(part("lim"));
    case "limUpp":
      return part("e") + scripts("", part("lim"));
    case "rad":
      return root(part("e"), part("deg"));
    case "nary":
      return `${setting("chr") ?? "∫"}${scripts(part("sub"), part("sup"))} ${part("e")}`;
    case "d":
      return (setting("begChr") ?? "(") + each(element).join(setting("sepChr") ?? "|") + (setting("endChr") ?? ")");
    case "func":
      return `${part("fName")} ${part("e")}`;
    case "acc":
      return term(part("e")) + (setting("chr") ?? "\u0302");
    case "bar":
      return `${setting("pos") === "top" ? "bar" : "underbar"}(${part("e")})`;
    case "m":
      return matrix(childrenOf(element, "mr").map(each));
    case "eqArr":
      return each(element).join("; ");
    case "oMathPara":
      return childrenOf(element, "oMath").map(textOfOfficeMath).join("; ");
    default:
      return sequence(
        childrenOf(element).filter((child) => !child.name.endsWith("Pr")),
        textOfOfficeMath,
      );
  }
}
