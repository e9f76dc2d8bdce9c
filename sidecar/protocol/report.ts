import { counted, oneLine } from "../../base/text.js";
import { spendingOf } from "./budget.js";
import type { Outcome } from "./events.js";
import { type Label, participant } from "./setup.js";
import { type Turn, turnsOf, type View } from "./state.js";

/** Every string is plain text, except a quotation's `text`, which is someone's own Markdown. Trust none of it. */
export type Block =
  | { type: "text"; text: string }
  | { type: "quote"; by: string; text: string; label: Label }
  | { type: "list"; items: string[] }
  | { type: "table"; head: string[]; rows: string[][] };

export interface Section {
  title: string;
  /** Procedure folds away beneath the answer. */
  folded: boolean;
  /** Private if any of it is. */
  label: Label;
  blocks: Block[];
}

export interface Action {
  action: string;
  /** `UNASSIGNED` unless a quotation from the record supports the owner. */
  owner: string;
  quotation?: string;
}

/** How a round stands or ended, for one audience. The first section is the answer. */
export interface Report {
  outcome: Outcome;
  /** The outcome with its count of seats, such as "MIXED, 3 of 4 seats". */
  headline: string;
  /** The answer alone, as a later round or a handoff quotes it. */
  answer: string;
  sections: Section[];
  actions: Action[];
}

export const text = (words: string): Block => ({ type: "text", text: words });

export const list = (items: string[]): Block[] => (items.length > 0 ? [{ type: "list", items }] : []);

/** A section, or none if it has nothing to say. */
export function section(title: string, blocks: Block[], { folded = false, label = "public" as Label } = {}): Section[] {
  const holdsPrivate = blocks.some((block) => block.type === "quote" && block.label === "private");
  return blocks.length > 0 ? [{ title, folded, label: holdsPrivate ? "private" : label, blocks }] : [];
}

export const labelOf = (parts: readonly { label: Label }[]): Label =>
  parts.some((part) => part.label === "private") ? "private" : "public";

export function quoteTurn(view: View, turn: Turn, by = participant(view.setup, turn.seat).name): Block {
  const words = turn.reply?.text ?? "";
  return {
    type: "quote",
    by: turn.reply?.cut ? `${by} (cut short by a length cap)` : by,
    text: words,
    label: turn.label,
  };
}

export const headlineOf = (outcome: Outcome, heard: number, seats: number): string =>
  `${outcome}, ${heard} of ${counted(seats, "seat")}`;

/** What a reader must not miss in any procedure: failed turns, and seats that did more than answer. */
export function incidents(view: View): Section[] {
  const turns = turnsOf(view, (turn) => turn.failure !== undefined || Boolean(turn.actions?.length));
  const items = turns.flatMap(({ seat, kind, failure, actions = [] }) => {
    const { name } = participant(view.setup, seat);
    return [
      ...(failure ? [`${name} was UNAVAILABLE for its ${kind} (${failure.cause}): ${failure.message}`] : []),
      ...actions.map((action) => `FLAGGED: ${name} acted during its ${kind}: ${action}`),
    ];
  });
  return section("Seats that failed or acted", list(items), { label: labelOf(turns) });
}

/** The closing sections of every procedure: what the seats noted of their turns, and what each spent. */
export function accounts(view: View): Section[] {
  const turns = turnsOf(view);
  const noted = turns.filter((turn) => turn.notes?.length);
  const notes = noted.flatMap((turn) =>
    (turn.notes ?? []).map((note) => `${participant(view.setup, turn.seat).name}: ${note}`),
  );
  const rows = view.setup.seats.map((seat) => {
    if (view.audience === "public" && view.withheld && seat.key === view.setup.chair) {
      return [seat.name, "WITHHELD", "", "", ""];
    }
    const { tokens, input, output, cost } = spendingOf(view, seat);
    const about = turns.some((turn) => turn.seat === seat.key && turn.reply?.usage.estimated) ? "about " : "";
    return [seat.name, String(tokens), `${about}${input}`, `${about}${output}`, cost?.toFixed(4) ?? "no price set"];
  });
  const table: Block = { type: "table", head: ["Seat", "Tokens said", "Billed in", "Billed out", "Cost"], rows };
  return [
    ...section("Notes on the turns", list([...new Set(notes)]), { folded: true, label: labelOf(noted) }),
    ...section("Tokens and cost", [table], { folded: true }),
  ];
}

/** Plain text as it must be written to stay plain in Markdown. */
export const plain = (words: string): string =>
  oneLine(words)
    .replace(/[\\`*<|]|!(?=\[)|\](?=\()/g, "\\$&")
    .replace(/^[#>]/, "\\$&");

export function blockMarkdown(block: Block): string {
  switch (block.type) {
    case "text":
      return plain(block.text);
    case "quote":
      return `**${plain(block.by)}**\n\n> ${block.text.trim().replace(/\r\n?|\n/g, "\n> ")}`;
    case "list":
      return block.items.map((item) => `- ${plain(item)}`).join("\n");
    case "table":
      return [block.head, block.head.map(() => "---"), ...block.rows]
        .map((row) => `| ${row.map(plain).join(" | ")} |`)
        .join("\n");
  }
}

function sectionMarkdown({ title, label, blocks }: Section): string {
  return [`## ${plain(title)}${label === "private" ? " (private)" : ""}`, ...blocks.map(blockMarkdown)].join("\n\n");
}

/** The answer first, then the outcome, then the rest. */
export function reportMarkdown({ headline, sections }: Report): string {
  const parts = sections.map(sectionMarkdown);
  return [...parts.slice(0, 1), `**Outcome: ${headline}**`, ...parts.slice(1)].join("\n\n");
}

export const todoMarkdown = (actions: readonly Action[]): string =>
  actions.map(({ action, owner }) => `- [ ] ${plain(action)} (${plain(owner)})`).join("\n");
