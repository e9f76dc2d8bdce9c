import { listed } from "../present/labels.js";
import { foldBlocks, type Style, sentence } from "../present/style.js";
import type { RoundView } from "../present/view.js";
import type { Command, CommandOf } from "../protocol/commands.js";
import { isOpen, rulingWord } from "../protocol/ledger.js";
import type { Budget } from "../protocol/setup.js";
import { isQuestion, nameOfItem } from "./open-items.js";

export const foldedQuotation = (summary: string, by: string, text: string, style: Style): string =>
  foldBlocks(summary, [{ type: "quote", by, text, label: "public" }], style);

/** What to tell the person of a command that has been carried out, if the round does not show it. Markdown. */
export function acknowledgement(order: Command, view: RoundView, style: Style): string | undefined {
  if (order.type === "rule") return sentence(afterRuling(order, view), style);
  if (order.type === "budget") return sentence(capInWords(order.budget, view), style);
  if (order.type === "remark")
    return `Your remark is on the record, for ${order.chair_only ? "the chair alone" : "every seat's next turn"}.`;
  const released = view.acts.findLast(({ type }) => type === "released");
  if (order.type !== "release" || released?.type !== "released") return undefined;
  return foldedQuotation("Released to the other seats", `As public ${released.as}`, released.text, style);
}

/** How the limits that were just set now stand. Plain words. */
export function capInWords(set: Budget, { budget, seats }: RoundView): string {
  const counts = (["tokens", "turns", "passes"] as const).flatMap((name) =>
    set[name] ? `${name} ${budget[name]}` : [],
  );
  const unpriced = seats.filter(({ price, local }) => !price && !local).map(({ name }) => name);
  return [
    set.cost && `This round may now cost up to ${Number(budget.cost?.toFixed(4))} in all.`,
    set.cost && unpriced.length > 0 && `That does not count ${listed(unpriced)}, for which no price is set.`,
    counts.length > 0 && `The budget is now: ${counts.join(", ")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function afterRuling(order: CommandOf<"rule">, view: RoundView): string {
  const { items } = view;
  const item = items.find(({ id }) => id === order.item);
  if (item) {
    const readers = item.ruling?.label === "private" ? "Only the chair" : "Every seat";
    return `Item ${item.id} is ${isOpen(item) ? "left open" : rulingWord(item)} (${nameOfItem(view, item)}).${order.note ? ` ${readers} will read your words.` : ""}`;
  }
  const left = items.filter(({ ruling }) => !ruling);
  const claims = left.filter((each) => !isQuestion(each)).map(({ id }) => id);
  if (claims.length > 0)
    return `Left open, since the text does not hold the quotation: ${listed(claims)}. The rest have their ruling.`;
  return left.length > 0
    ? "Done. A seat's question stays open until you answer it."
    : "Every open item has its ruling.";
}
