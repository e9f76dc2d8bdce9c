import { getResolvedPDFJS } from "unpdf";
import type { Box } from "../order.js";

export type Pdf = Awaited<ReturnType<Awaited<ReturnType<typeof getResolvedPDFJS>>["getDocument"]>["promise"]>;
type Point = [x: number, y: number];

export interface Font {
  name: string;
  /** The file does not say which letters its glyphs are, so PDF.js gives their numbers as letters. */
  isUnmapped: boolean;
  /** Its codes are the numbers of glyphs, not the keys that were typed. */
  isComposite: boolean;
  /** What PDF.js takes each glyph on the page for, by its number. */
  letters: Map<number, string>;
  widths: Map<number, number>;
}

/** What a page shows besides the letters and places that PDF.js gives as its text. */
export interface Drawing {
  /** Thin level or upright lines. */
  rules: Box[];
  /** Rectangles, also with round corners. */
  boxes: (Box & { isFilled: boolean })[];
  /** Whatever else is curved or slants. */
  shapes: Box[];
  fonts: Font[];
  /** Its letters in the order drawn, without spaces. */
  printed: string;
  hasPicture: boolean;
  /** Some letters may not show: unpainted as over a scan, white on white, or in a layer that can be turned off. */
  hasUnseen: boolean;
}

/** In points. */
const THICKEST_RULE = 2.5;
const WHITE = "#ffffff";
const MOST_KEPT = 3000;
/** The steps of a path in PDF.js, by how many numbers follow each. */
const [MOVE, LINE, CLOSE] = [0, 1, 4];
const NUMBERS = [2, 2, 6, 4, 0];

// PDF.js trims a font's data with this, which Node 20 lacks. PDFs are read in a process of their own.
if (!("transferToFixedLength" in ArrayBuffer.prototype)) {
  Object.defineProperty(ArrayBuffer.prototype, "transferToFixedLength", {
    value(this: ArrayBuffer, length: number) {
      return this.slice(0, length);
    },
  });
}

export async function drawingOf(pdf: Pdf, number: number): Promise<Drawing> {
  const { OPS, Util, AnnotationMode } = await getResolvedPDFJS();
  const page = await pdf.getPage(number);
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: AnnotationMode.DISABLE });
  const drawing: Drawing = {
    rules: [],
    boxes: [],
    shapes: [],
    fonts: [],
    printed: "",
    hasPicture: false,
    hasUnseen: false,
  };
  const fonts = new Map<string, Pick<Font, "letters" | "widths">>();
  let state = { matrix: [1, 0, 0, 1, 0, 0], fill: "", stroke: "", font: "", isUnseen: false };
  const saved: (typeof state)[] = [];
  for (const [index, step] of fnArray.entries()) {
    const values = argsArray[index];
    if (step === OPS.save || step === OPS.paintFormXObjectBegin) saved.push({ ...state });
    if (step === OPS.restore || step === OPS.paintFormXObjectEnd) state = saved.pop() ?? state;
    else if (step === OPS.transform) state.matrix = Util.transform(state.matrix, values);
    else if (step === OPS.paintFormXObjectBegin && values[0]) state.matrix = Util.transform(state.matrix, values[0]);
    else if (step === OPS.setFillRGBColor) state.fill = values[0];
    else if (step === OPS.setStrokeRGBColor) state.stroke = values[0];
    else if (step === OPS.setFont) state.font = values[0];
    else if (step === OPS.setTextRenderingMode) state.isUnseen = values[0] % 4 === 3;
    else if (step === OPS.beginMarkedContentProps) drawing.hasUnseen ||= values[0] === "OC";
    else if (step === OPS.paintInlineImageXObject || step === OPS.paintImageMaskXObject) drawing.hasPicture = true;
    else if (step === OPS.showText) {
      const { letters, widths } = fonts.get(state.font) ?? { letters: new Map(), widths: new Map() };
      fonts.set(state.font, { letters, widths });
      const isUnseen = state.isUnseen || (state.fill === WHITE && !drawing.boxes.some(({ isFilled }) => isFilled));
      for (const glyph of values[0]) {
        if (glyph?.unicode === undefined) continue;
        letters.set(glyph.originalCharCode, glyph.unicode);
        widths.set(glyph.originalCharCode, glyph.width);
        if (glyph.width > 0) drawing.printed += glyph.unicode.trim();
        drawing.hasUnseen ||= isUnseen && /\S/.test(glyph.unicode);
      }
    } else if (step === OPS.constructPath && values[0] !== OPS.endPath) {
      const isStroked = values[0] !== OPS.fill && values[0] !== OPS.eoFill;
      const isFilled = values[0] !== OPS.stroke && values[0] !== OPS.closeStroke && state.fill !== WHITE;
      const isWhite = !isFilled && (!isStroked || state.stroke === WHITE);
      for (const path of pathsOf(values[1][0] ?? [], state.matrix)) {
        if (!isWhite || isOnColour(around(path.points), drawing)) addPath(drawing, path, isFilled, isStroked);
      }
    }
  }
  for (const [id, glyphs] of fonts) {
    const font = page.commonObjs.has(id) ? page.commonObjs.get(id) : undefined;
    drawing.fonts.push({
      name: font?.name ?? "",
      isUnmapped: !!font?.composite && "firstChar" in (font.toUnicode ?? {}),
      isComposite: !!font?.composite,
      ...glyphs,
    });
  }
  page.cleanup();
  return drawing;
}

interface Path {
  points: Point[];
  lines: Box[];
}

function pathsOf(data: ArrayLike<number>, [a = 1, b = 0, c = 0, d = 1, e = 0, f = 0]: number[]): Path[] {
  const paths: Path[] = [];
  for (let at = 0; at < data.length; at++) {
    const step = data[at] ?? CLOSE;
    at += NUMBERS[step] ?? 0;
    if (step === MOVE) paths.push({ points: [], lines: [] });
    const path = paths.at(-1);
    const [x = 0, y = 0] = [data[at - 1], data[at]];
    const point: Point | undefined = step === CLOSE ? path?.points[0] : [a * x + c * y + e, b * x + d * y + f];
    const last = path?.points.at(-1);
    if (last && point && (step === LINE || step === CLOSE)) path?.lines.push(around([last, point]));
    if (point) path?.points.push(point);
  }
  return paths;
}

function around(points: Point[]): Box {
  const box = { left: Infinity, right: -Infinity, top: -Infinity, foot: Infinity };
  for (const [x, y] of points) {
    Object.assign(box, {
      left: Math.min(box.left, x),
      right: Math.max(box.right, x),
      top: Math.max(box.top, y),
      foot: Math.min(box.foot, y),
    });
  }
  return box;
}

export const isTex = ({ name }: Font): boolean => /(^|\+)CM[A-Z]+\d/.test(name);
export const widthOf = (box: Box): number => box.right - box.left;
export const heightOf = (box: Box): number => box.top - box.foot;

/** White shows only beside or on a colour. */
const isOnColour = ({ left, right, top, foot }: Box, { boxes }: Drawing): boolean =>
  boxes.some(
    (box) => box.isFilled && box.left < right + 1 && box.right > left - 1 && box.foot < top + 1 && box.top > foot - 1,
  );

function addPath(
  { rules, boxes, shapes }: Drawing,
  { points, lines }: Path,
  isFilled: boolean,
  isStroked: boolean,
): void {
  const thickness = (box: Box): number => Math.min(widthOf(box), heightOf(box));
  const length = (box: Box): number => Math.max(widthOf(box), heightOf(box));
  const keep = <Kind>(list: Kind[], ...more: Kind[]) =>
    list.length < MOST_KEPT && list.push(...more.slice(0, MOST_KEPT));
  const whole = around(points);
  if (length(whole) <= THICKEST_RULE) return;
  const square = lines.filter((line) => thickness(line) < 0.5);
  const straight = square.reduce((sum, line) => sum + length(line), 0);
  if (thickness(whole) <= THICKEST_RULE) keep(rules, whole);
  else if (square.length < lines.length || straight < (widthOf(whole) + heightOf(whole)) * 0.9) keep(shapes, whole);
  else {
    keep(boxes, { ...whole, isFilled });
    if (isStroked) keep(rules, ...square.filter((line) => length(line) > THICKEST_RULE));
  }
}

/** As measured along and across text that is turned by this many degrees. */
export function turned(box: Box, angle: number): Box {
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
  const turn = (x: number, y: number): Point => [x * cos + y * sin, y * cos - x * sin];
  return around([turn(box.left, box.foot), turn(box.right, box.top)]);
}
