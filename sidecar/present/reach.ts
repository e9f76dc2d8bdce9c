// The consent card's sentence. The cockpit runs this in the browser.
import type { Order } from "../protocol/reach.js";
import { listed } from "./labels.js";
import type { RoundView, SeatView } from "./view.js";

export const reachedBy = ({ seats, reach }: RoundView, order: Order): SeatView[] =>
  seats.filter(({ key }) => reach[order]?.includes(key));

/** Who can be sent text once the order is given, and which of them are outside. Nothing, if it calls nobody. */
export function reachWords(view: RoundView, order: Order, lead = "Going on"): string | undefined {
  const seats = reachedBy(view, order);
  if (seats.length === 0) return undefined;
  const outside = seats.filter(({ local }) => !local).map(({ name, destination }) => `${name} (${destination})`);
  const leaves = outside.length > 0 ? `It leaves this machine for ${listed(outside)}.` : "Nothing leaves this machine.";
  return `${lead} can send your text to ${listed(seats.map(({ name }) => name))}. ${leaves}`;
}
