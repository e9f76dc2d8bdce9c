// The consent card, past the preflight. The cockpit runs this in the browser.
import type { Order } from "../protocol/reach.js";
import { listed } from "./labels.js";
import type { RoundView } from "./view.js";

/** Who can be sent text once any of these orders is given, and who of them is outside. Nothing, if none calls a seat. */
export function reachWords({ seats, reach }: RoundView, orders: readonly Order[]): string | undefined {
  const reached = seats.filter(({ key }) => orders.some((order) => reach[order]?.includes(key)));
  if (reached.length === 0) return undefined;
  const outside = reached.filter(({ local }) => !local).map(({ name, destination }) => `${name} (${destination})`);
  const leaves = outside.length > 0 ? `It leaves this machine for ${listed(outside)}.` : "Nothing leaves this machine.";
  return `Going on can send your text to ${listed(reached.map(({ name }) => name))}. ${leaves}`;
}

/** The card of a round that stands still before its work is done, for every order that it offers. */
export function goCard(view: RoundView): string | undefined {
  const standsStill = view.status !== "preflight" && view.commands.includes("go");
  return standsStill ? reachWords(view, view.status === "gated" ? ["go"] : ["go", "minutes"]) : undefined;
}
