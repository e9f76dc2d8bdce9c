// A round as every door shows it. Markdown, HTML, the terminal and the cockpit only render these.
import type { Outcome } from "../protocol/events.js";
import type { Action } from "../protocol/procedures/round/inventions.js";
import type { NamedError, Point } from "../protocol/procedures/round/stances.js";
import type { Label } from "../protocol/setup.js";

/** Every string is plain text, except the `text` of prose and of a quotation, which is someone's own Markdown. */
export type Block =
  | { type: "text"; text: string }
  | { type: "heading"; text: string }
  /** The answer itself, which stands unquoted. */
  | { type: "prose"; text: string }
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
  /**
   * A section with a role shows no title. A `notice` stands above the `answer`, and the `byline` under a rule below it.
   * A door that asks for rulings puts its own controls in place of `items`, and one that has a grid in place of `points`.
   */
  role?: "notice" | "answer" | "byline" | "dissent" | "items" | "points" | "sources";
}

/** How a round stands or ended, for one audience. */
export interface Report {
  outcome: Outcome;
  /** The count in everyday words, such as "3 to 1, DeepSeek against". */
  headline: string;
  /** The answer alone, as Markdown. */
  answer: string;
  sections: Section[];
  actions: Action[];
  /** The key of the seat whose words the answer is. */
  writer?: string;
  /** What a withheld chair says to the operator alone. */
  note?: string;
  points?: Point[];
  errors?: NamedError[];
}

export const text = (words: string): Block => ({ type: "text", text: words });

export const list = (items: string[]): Block[] => (items.length > 0 ? [{ type: "list", items }] : []);

export const table = (head: string[], rows: string[][]): Block[] =>
  rows.length > 0 ? [{ type: "table", head, rows }] : [];

/** A section, or none if it has nothing to say. */
export function section(
  title: string,
  blocks: Block[],
  { folded = false, label = "public", role }: Partial<Pick<Section, "folded" | "label" | "role">> = {},
): Section[] {
  const holdsPrivate = blocks.some((block) => block.type === "quote" && block.label === "private");
  return blocks.length > 0 ? [{ title, folded, label: holdsPrivate ? "private" : label, blocks, role }] : [];
}

export const answerSection = (markdown: string, label: Label = "public"): Section[] =>
  section("Answer", [{ type: "prose", text: markdown }], { role: "answer", label });

export const byline = (...blocks: Block[]): Section[] => section("About this answer", blocks, { role: "byline" });

export const notices = (lines: readonly string[], label: Label = "public"): Section[] =>
  section(
    "Notice",
    lines.map((line) => text(`⚠️ ${line}`)),
    { role: "notice", label },
  );

/** One fold that holds several sections, since folds do not nest. */
export function foldOf(title: string, parts: readonly Section[]): Section[] {
  const blocks = parts.flatMap((part): Block[] => [{ type: "heading", text: part.title }, ...part.blocks]);
  return section(title, blocks, { folded: true, label: parts.find(({ label }) => label === "private")?.label });
}
