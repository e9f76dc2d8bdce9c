import { type Item, type Position, rulingWord, type Statement } from "../../protocol/ledger.js";
import type { View } from "../../protocol/state.js";
import { head } from "../../protocol/tokens.js";
import { nameOf, namesOf } from "../labels.js";
import { closeFence } from "../markup.js";
import { type Block, type Section, section } from "../sections.js";
import { quoteTurn } from "../turns.js";

/** Under the answer a dissent shows this much. The whole of it is in the fold of each model's own words. */
const OPEN_LENGTH = 900;

function excerpt(words: string): string {
  if (words.length <= OPEN_LENGTH * 1.3) return words;
  const start = head(words, OPEN_LENGTH);
  const end = Math.max(start.lastIndexOf("\n\n"), start.lastIndexOf(". ") + 1);
  return `${closeFence(end > OPEN_LENGTH / 3 ? start.slice(0, end) : start)}\n\n[…]`;
}

const DOES: Partial<Record<Position["disposition"], string>> = {
  OBJECTION: "objects",
  AMENDMENT: "asks for a change",
  "REQUEST FOR CLARIFICATION": "asks you",
  "POINT OF ORDER": "objects to the procedure",
  UNCLASSIFIED: "took no clear side",
};

export interface Dissenting {
  statements?: readonly Statement[];
  items?: readonly Item[];
  /** What the others back. */
  target?: string;
  /** No fold holds these turns, so they are not shortened. */
  whole?: boolean;
}

function supportWords(
  view: View,
  { seat, supports, qualified }: Position,
  { statements = [], target = "" }: Dissenting,
): string {
  if (qualified && (supports.includes(target) || !target)) return "agrees, with a reservation";
  const authors = statements.filter(({ letter }) => supports.includes(letter)).map((statement) => statement.seat);
  if (authors.length === 0) return supports.length > 0 ? "backs an earlier wording" : "names nothing that it backs";
  const others = authors.filter((author) => author !== seat);
  return others.length > 0 ? `prefers the answer of ${namesOf(view.setup, others)}` : "holds to its own answer";
}

/** Each seat's own words, never a summary of them. Private ones stand apart, so that only they are marked. */
export function dissentSections(
  view: View,
  dissenters: readonly Position[],
  how: Dissenting,
  role: Section["role"] = "dissent",
): Section[] {
  const blocks = dissenters.flatMap((position): Block[] => {
    const turn = view.turns.get(position.turn ?? "");
    if (!turn?.reply) return [];
    const item = how.items?.find((each) => each.turn === turn.turn);
    const does = DOES[position.disposition] ?? supportWords(view, position, how);
    const by = `${nameOf(view.setup, position.seat)} ${does}${item?.ruling ? ` (${rulingWord(item)})` : ""}`;
    const words = turn.reply.reading?.reason || turn.reply.text;
    return [quoteTurn(turn, by, how.whole ? words : excerpt(words))];
  });
  return byLabel("Dissent", blocks, role);
}

export const byLabel = (title: string, blocks: readonly Block[], role: Section["role"]): Section[] => {
  const isPrivate = (block: Block): boolean => block.type === "quote" && block.label === "private";
  return [
    ...section(
      title,
      blocks.filter((block) => !isPrivate(block)),
      { role },
    ),
    ...blocks.filter(isPrivate).flatMap((block) => section(title, [block], { role })),
  ];
};

/** What still waits for the operator, whichever pass raised it. */
export function itemSections(view: View, items: readonly Item[], isInAnswer: (item: Item) => boolean): Section[] {
  const blocks = items.map((item): Block => {
    const does = DOES[item.kind as Position["disposition"]];
    const by = `${nameOf(view.setup, item.seat)} ${does}${isInAnswer(item) ? ", and says that the answer already has it" : ""}`;
    return { type: "quote", by, text: excerpt(item.text), label: item.label };
  });
  return byLabel("Open", blocks, "items");
}
