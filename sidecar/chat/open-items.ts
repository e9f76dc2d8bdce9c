import type { Block } from "../present/sections.js";
import type { RoundView } from "../present/view.js";
import { type Item, isOpen } from "../protocol/ledger.js";
import { nameOfSeat } from "./preflight.js";

export const isQuestion = ({ kind }: Item): boolean => kind === "REQUEST FOR CLARIFICATION";

const NOUNS: Record<string, string> = {
  AMENDMENT: "change",
  "REQUEST FOR CLARIFICATION": "question",
  "POINT OF ORDER": "point of order",
};

/** Such as "Claude's change". */
export const nameOfItem = (view: RoundView, { seat, kind }: Item): string =>
  `${nameOfSeat(view, seat)}'s ${NOUNS[kind] ?? kind.toLowerCase()}`;

/** Each item that waits for a ruling, in its seat's own words. `remarkOn` ends its title. */
export function openItemBlocks(view: RoundView, remarkOn: (item: RoundView["items"][number]) => string): Block[] {
  return view.items.filter(isOpen).map((item) => ({
    type: "quote",
    by: `Item ${item.id}: ${nameOfItem(view, item)}${remarkOn(item)}`,
    text: item.text,
    label: item.label,
  }));
}
