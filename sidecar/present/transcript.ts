import { oneLine } from "../../base/text.js";
import { blockMarkdown, plain } from "./markdown.js";
import { type Block, list, text } from "./sections.js";
import { turnBlocks } from "./turns.js";
import type { RoundView } from "./view.js";

/** The round for people to read: the agenda, the minutes, then every turn that the view holds. */
export function transcriptOf(view: RoundView): string {
  const seats = view.seats.map(
    ({ name, chair, model, kind, local, destination }) =>
      `${name}${chair ? ", the chair" : ""}: ${model ?? kind}, ${local ? "local" : `at ${destination}`}`,
  );
  const head: Block[] = [
    text(`${view.table_name}, ${view.procedure} ${view.id}, ${view.status}. ${view.report?.headline ?? ""}`),
    { type: "quote", by: view.form === "motion" ? "The motion" : "The question", text: view.agenda, label: "public" },
    ...list(seats),
  ];
  return `${[
    `# ${plain(titleOf(view.agenda))}`,
    ...head.map(blockMarkdown),
    view.minutes,
    view.turns.length > 0 && "## Every turn",
    ...view.turns.flatMap((turn) => turnBlocks(view, turn, view.statements)).map(blockMarkdown),
  ]
    .filter(Boolean)
    .join("\n\n")}\n`;
}

const TITLE_LENGTH = 120;

export function titleOf(agenda: string): string {
  const characters = [...oneLine(agenda.slice(0, TITLE_LENGTH * 4))];
  return characters.length > TITLE_LENGTH ? `${characters.slice(0, TITLE_LENGTH - 1).join("")}…` : characters.join("");
}
