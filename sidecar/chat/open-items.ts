import { type Item, isOpen } from "../protocol/ledger.js";
import type { Block } from "../protocol/report.js";
import type { RoundView } from "../protocol/view.js";
import { nameOfSeat } from "./preflight.js";

/** Each item that waits for a ruling, in its seat's own words. `remarkOn` ends its title. */
export function openItemBlocks(view: RoundView, remarkOn: (item: Item) => string): Block[] {
  return view.items.filter(isOpen).map((item) => ({
    type: "quote",
    by: `Item ${item.id}: ${item.kind} by ${nameOfSeat(view, item.seat)}${remarkOn(item)}`,
    text: item.text,
    label: item.label,
  }));
}
