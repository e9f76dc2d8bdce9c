/** A place on a page or slide. `top` and `foot` count upward. */
export interface Box {
  left: number;
  right: number;
  top: number;
  foot: number;
  /** Boxes that are turned differently are measured differently, and are not compared. */
  angle?: number;
}

/** More than this is a map or a plan, which has no order to read in. */
const MOST_ORDERED = 2000;

/** Keeps the order given, which tells one column from the next, except that nothing comes before what stands above it. */
export function fromTheTop<Item extends { box?: Box }>(items: readonly Item[]): Item[] {
  if (items.length > MOST_ORDERED) return [...items];
  const isAbove = ({ box: one }: Item, { box: other }: Item): boolean =>
    !!one &&
    !!other &&
    one.foot > other.top &&
    one.left < other.right &&
    other.left < one.right &&
    one.angle === other.angle;
  // A footer that is given first would draw the column above it ahead of the others.
  const lowest = Math.min(...items.map(({ box }) => box?.top ?? Number.POSITIVE_INFINITY));
  const isLast = (item: Item, index: number): boolean => {
    const { box } = item;
    if (box?.top !== lowest) return false;
    const before = items[index - 1] ?? item;
    const endsColumn = isAbove(before, item) && (before.box?.foot ?? 0) - box.top < (box.top - box.foot) * 3;
    const isUnderAll = items.every((other) => other === item || (other.box?.foot ?? Infinity) > box.top);
    return !endsColumn && (isUnderAll || items.some((other) => isAbove(other, item)));
  };
  const waiting = new Set([...items.filter((item, index) => !isLast(item, index)), ...items.filter(isLast)]);
  const ordered: Item[] = [];
  function take(item: Item): void {
    waiting.delete(item);
    for (const other of waiting) if (isAbove(other, item)) take(other);
    ordered.push(item);
  }
  for (const item of waiting) take(item);
  return ordered;
}
