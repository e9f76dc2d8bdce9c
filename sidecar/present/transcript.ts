import { oneLine } from "../../base/text.js";
import { type Block, blockMarkdown, list, plain, text } from "../protocol/report.js";
import type { RoundView, TurnView } from "../protocol/view.js";

function turnBlocks(view: RoundView, turn: TurnView): Block[] {
  const name = view.seats.find(({ key }) => key === turn.seat)?.name ?? turn.seat;
  const pass = turn.pass > 0 && turn.kind !== "minutes" ? `, pass ${turn.pass}` : "";
  const by = `${name}: ${turn.kind}${pass}${turn.label === "private" ? " (private)" : ""}`;
  if (turn.reply) return [{ type: "quote", by, text: turn.reply.text, label: turn.label }];
  return [text(`${by}: ${turn.failure ? `failed (${turn.failure.cause}). ${turn.failure.message}` : turn.status}`)];
}

/** The round for people to read: the agenda, the minutes, then every turn that the view holds. */
export function transcriptOf(view: RoundView): string {
  const seats = view.seats.map(
    ({ name, chair, model, kind, local, destination }) =>
      `${name}${chair ? ", the chair" : ""}: ${model ?? kind}, ${local ? "local" : `at ${destination}`}`,
  );
  const head: Block[] = [
    text(`${view.table_name}, ${view.procedure} ${view.id}, ${view.status}.`),
    { type: "quote", by: view.form === "motion" ? "The motion" : "The question", text: view.agenda, label: "public" },
    ...list(seats),
  ];
  return `${[
    `# ${plain(titleOf(view.agenda))}`,
    ...head.map(blockMarkdown),
    view.minutes,
    view.turns.length > 0 && "## Every turn",
    ...view.turns.flatMap((turn) => turnBlocks(view, turn)).map(blockMarkdown),
  ]
    .filter(Boolean)
    .join("\n\n")}\n`;
}

const TITLE_LENGTH = 120;

export function titleOf(agenda: string): string {
  const characters = [...oneLine(agenda.slice(0, TITLE_LENGTH * 4))];
  return characters.length > TITLE_LENGTH ? `${characters.slice(0, TITLE_LENGTH - 1).join("")}…` : characters.join("");
}
