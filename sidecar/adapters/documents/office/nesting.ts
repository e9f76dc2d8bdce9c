/** In twentieths of a point, as indents are. */
const LEAST_STEP = 280;
const DEEPEST = 8;

export interface Item {
  /** The same for all the items of one list. */
  list: unknown;
  level: number;
  indent: number;
  isBullet: boolean;
}

/** People also nest a list by indenting it, which leaves its level as it was. Numbers that count on are not nested. */
export class Nesting {
  /** The last item, after those that it stands under. */
  private open: (Item & { depth: number })[] = [];

  /** Give it each item in turn. */
  depthOf(item: Item): number {
    const sibling = item.isBullet
      ? -1
      : this.open.findIndex(({ list, level }) => list === item.list && level >= item.level);
    const above = sibling < 0 ? this.open : this.open.slice(0, sibling);
    const parent = above.findLastIndex(
      ({ list, level, indent }) => (list === item.list && level < item.level) || indent + LEAST_STEP <= item.indent,
    );
    const depth = Math.min(DEEPEST, Math.max(item.level, (above[parent]?.depth ?? -1) + 1));
    this.open = [...above.slice(0, parent + 1), { ...item, depth }];
    return depth;
  }

  /** A paragraph that is no item ends the items that are indented further than it. */
  close(indent: number = 0): void {
    this.open = this.open.filter((item) => indent > 0 && item.indent <= indent);
  }
}
