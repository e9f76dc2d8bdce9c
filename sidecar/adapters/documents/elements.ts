import { DomUtils, type parseDocument } from "htmlparser2";

export type Tree = ReturnType<typeof parseDocument>;
export type Node = Tree["children"][number];
export type Element = ReturnType<typeof DomUtils.findAll>[number];

export const isElement = (node: Node): node is Element => "attribs" in node;

/** A name without its namespace prefix, which each program chooses for itself. */
export const localName = ({ name }: { name: string }): string => name.slice(name.indexOf(":") + 1);

export const childrenOf = (element: Element | undefined, name?: string): Element[] =>
  element?.children.filter(isElement).filter((child) => name === undefined || localName(child) === name) ?? [];

/** The first child of each name in turn. */
export const childAt = (element: Element | undefined, ...names: string[]): Element | undefined =>
  names.reduce(
    (parent, name) => parent?.children.find((child): child is Element => isElement(child) && localName(child) === name),
    element,
  );

export const descendants = (root: Tree | Element, name: string): Element[] =>
  DomUtils.findAll((element) => localName(element) === name, root.children);

export const attribute = (element: Element | undefined, wanted: string): string | undefined =>
  Object.entries(element?.attribs ?? {}).find(([name]) => localName({ name }) === wanted)?.[1];

export function setChildren(parent: Element, children: Node[]): void {
  parent.children = children;
  for (const [at, child] of children.entries())
    Object.assign(child, { parent, prev: children[at - 1] ?? null, next: children[at + 1] ?? null });
}

/** An editor may split one exponent into several runs. Each run that goes on from the last gives it its words. */
export function joinRuns(parent: Element, placeOf: (run: Element) => unknown): void {
  const places = parent.children.map((node) => isElement(node) && placeOf(node));
  const kept: Node[] = [];
  for (const [at, node] of parent.children.entries()) {
    if (!places[at] || places[at] !== places[at - 1]) kept.push(node);
    else for (const part of [...(node as Element).children]) DomUtils.appendChild(kept.at(-1) as Element, part);
  }
  if (kept.length < places.length) setChildren(parent, kept);
}

/** The first text that follows a node within its parent. */
export function textAfter(node: Node): string {
  for (let next = node.next; next; next = next.next) if (DomUtils.textContent(next)) return DomUtils.textContent(next);
  return "";
}

/** The nearest element of that name that holds this one. */
export const ancestor = ({ parent }: Element, name: string): Element | undefined =>
  parent && isElement(parent) ? (localName(parent) === name ? parent : ancestor(parent, name)) : undefined;
