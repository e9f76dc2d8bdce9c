import { DomUtils } from "htmlparser2";
import { childAt, childrenOf, descendants, type Element, localName, setChildren, type Tree } from "../elements.js";
import { type Box, fromTheTop } from "../order.js";
import { DRAWING, nodeOf, textsOf } from "./parts.js";

interface Placed extends Box {
  shape: Element;
}

export const placeholderOf = (shape: Element): Element["attribs"] | undefined =>
  childAt(childrenOf(shape)[0], "nvPr", "ph")?.attribs;

export const hasWords = (shape: Element): boolean =>
  /[\p{L}\p{N}]/u.test(descendants(shape, "r").flatMap(textsOf).join(""));

/** A bare shape would draw the text above it forward. */
const isRead = (shape: Element): boolean => localName(shape) !== "sp" || /\S/.test(textsOf(shape).join(""));

const isFooter = (shape: Element): boolean => /^(ftr|dt|sldNum)$/.test(placeholderOf(shape)?.type ?? "");

const isLeftOf = (one: Box, other: Box | undefined): boolean =>
  !!other && one.right <= (other.left + other.right) / 2 && one.foot < other.top && other.foot < one.top;

/** Puts a slide's or a group's shapes in reading order. False if boxes that stand side by side may be misread. */
export function putInOrder(group: Element, layout: Tree | undefined): boolean {
  const shapes = childrenOf(group).map((shape) => ({ shape, box: isRead(shape) ? boxOf(shape, layout) : undefined }));
  const ordered = fromTheTop(shapes).sort((one, other) => Number(isFooter(one.shape)) - Number(isFooter(other.shape)));
  setChildren(
    group,
    ordered.map(({ shape }) => shape),
  );
  const worded = ordered.flatMap(({ shape, box }) =>
    box && !isFooter(shape) && (hasWords(shape) || localName(shape) === "graphicFrame") ? [{ ...box, shape }] : [],
  );
  if (partsNeighbours(worded)) return false;
  // Read in turn, the second row's first box would seem to belong to the first row's last.
  const grids = gridsOf(worded);
  const hasSigns = ordered.some(
    ({ shape, box }) => box && localName(shape) === "sp" && !isFooter(shape) && !hasWords(shape),
  );
  if (grids.length > 0 && (hasSigns || !grids.every(isRegular))) return false;
  grids.forEach(replaceWithTable);
  return true;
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

/** Whether a box is followed by none of those to its right, as a label is by its figure. A layout's columns are known. */
function partsNeighbours(boxes: Placed[]): boolean {
  const isFree = boxes.map(({ shape }) => !placeholderOf(shape));
  return boxes.some(
    (one, at) =>
      !isLeftOf(one, boxes[at + 1]) &&
      boxes.some((other, index) => (isFree[at] || isFree[index] || index < at) && index !== at && isLeftOf(one, other)),
  );
}

/** Each run of rows that hold several boxes. */
function gridsOf(boxes: Placed[]): Placed[][][] {
  const rows: Placed[][] = [];
  for (const box of boxes) {
    const last = rows.at(-1)?.at(-1);
    if (last && isLeftOf(last, box)) rows.at(-1)?.push(box);
    else rows.push([box]);
  }
  const grids: Placed[][][] = [[]];
  for (const row of rows)
    if (row.length > 1) grids.at(-1)?.push(row);
    else grids.push([]);
  return grids.filter((grid) => grid.length > 1);
}

/** Whether each box stands under one of the first row. A placeholder would lose its layout's bullets in a table. */
const isRegular = ([first = [], ...rest]: Placed[][]): boolean =>
  [first, ...rest].every(
    (row) =>
      row.length === first.length &&
      row.every(({ shape, left, right }, column) => {
        const head = first[column] as Placed;
        return localName(shape) === "sp" && !placeholderOf(shape) && left < head.right && head.left < right;
      }),
  );

function replaceWithTable(grid: Placed[][]): void {
  const cells = (row: Placed[]): string => "<a:tc><a:txBody/></a:tc>".repeat(row.length);
  const table = `<a:tbl>${grid.map((row) => `<a:tr>${cells(row)}</a:tr>`).join("")}</a:tbl>`;
  const frame = nodeOf(
    `<p:graphicFrame><a:graphic><a:graphicData uri="${DRAWING}/table">${table}</a:graphicData></a:graphic></p:graphicFrame>`,
  ) as Element;
  const shapes = grid.flat().map(({ shape }) => shape);
  for (const [at, body] of descendants(frame, "txBody").entries())
    setChildren(body, childAt(shapes[at], "txBody")?.children ?? []);
  DomUtils.prepend(shapes[0] as Element, frame);
  shapes.forEach(DomUtils.removeElement);
}
