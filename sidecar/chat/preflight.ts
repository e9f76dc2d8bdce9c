import { counted, countedWithCommas, paragraphs } from "../../base/text.js";
import { shortLine } from "../present/markup.js";
import {
  clipped,
  clock,
  count,
  foldBlocks,
  listed,
  PRIVATE,
  type Style,
  sentence,
  showBlock,
} from "../present/style.js";
import type { Prompt } from "../protocol/events.js";
import type { Block } from "../protocol/report.js";
import { HUMAN } from "../protocol/setup.js";
import type { RoundView, SeatView, Upcoming } from "../protocol/view.js";

const PROCEDURE_NAMES = {
  parley: "parley",
  mentor: "consultation",
  review: "document review",
  preparation: "preparation",
};

export const nameOfSeat = (view: RoundView, key: string): string =>
  view.seats.find((seat) => seat.key === key)?.name ?? key;

export const titleOfSeat = ({ name, chair, role }: SeatView): string =>
  chair || role ? `${name} (${[chair && "chair", role?.name].filter(Boolean).join(", ")})` : name;

export const sleepers = (view: RoundView): SeatView[] => view.seats.filter(({ presence }) => presence === "SLEEPING");

/** Who gets what, and the exact prompts. */
export function showPreflight(view: RoundView, style: Style): string {
  const what = view.procedure === "round" ? view.form : PROCEDURE_NAMES[view.procedure];
  const rows = view.seats.map((seat) => [
    titleOfSeat(seat),
    seat.model ?? seat.kind,
    destinationOf(seat),
    readinessOf(seat),
  ]);
  return paragraphs(
    "### Preflight: nothing has been sent yet",
    sentence(`This ${what} will go to:`, style),
    showBlock({ type: "table", head: ["Seat", "Model", "Its text goes to", "Ready?"], rows }, style),
    showBlock({ type: "list", items: [...warningsOf(view).map((warning) => `⚠️ ${warning}`), ...factsOf(view)] }, style),
    showThread(view, style),
    showPassages(view, style),
    showPrompts(view, style),
  );
}

function destinationOf({ local, destination }: SeatView): string {
  return local ? `${destination} (local)` : `${destination} (leaves this machine)`;
}

function readinessOf({ key, presence, wakes }: SeatView): string {
  if (key === HUMAN.key) return "";
  if (presence === "SLEEPING") return wakes ? `SLEEPING until ${clock(wakes)}` : "SLEEPING";
  return presence === "AWAKE" ? "AWAKE" : "UNKNOWN (not contacted)";
}

function warningsOf(view: RoundView): string[] {
  const cautions = view.seats.flatMap(({ name, caution }) => (caution ? [`${name}: ${caution}`] : []));
  const tooSmall = view.upcoming.filter(({ fits }) => !fits).map(({ seat }) => nameOfSeat(view, seat));
  const later = view.procedure === "round" ? "A further pass would show only part of a file there. " : "";
  const mend = view.files.length > 0 ? `${later}A document review reads all of a long file` : "Shorten the text";
  const tooLong = `The prompt is too long for ${listed(tooSmall)}, and will not be sent there. ${mend}.`;
  return [...(tooSmall.length > 0 ? [tooLong] : []), ...view.notices, ...cautions];
}

function factsOf(view: RoundView): string[] {
  const chair = view.seats.find((seat) => seat.chair)?.name;
  const limits = Object.entries(view.budget).map(([name, most]) => `${name.replace("_", " ")} ${count(most)}`);
  return [
    view.options.length > 0 && `Options: ${view.options.map((option, index) => `(${index + 1}) ${option}`).join(", ")}`,
    ...view.files.map(
      (file) =>
        `${file.name} (${count(file.characters)} characters) goes to ${file.chair_only ? `${chair} only` : "every seat"}.`,
    ),
    view.withheld &&
      `What ${chair} reads ${view.memory ? "from memory " : ""}and writes is private. The other seats see WITHHELD.`,
    view.step && "Step mode: each call waits for your go.",
    limits.length > 0 && `Budget: ${limits.join(", ")}.`,
    estimateOf(view),
  ].filter((fact) => typeof fact === "string");
}

function estimateOf({ estimate }: RoundView): string | undefined {
  if (!estimate) return undefined;
  const { calls, tokens, cost, unpriced } = estimate;
  const price = cost === undefined ? "" : `, costing about ${cost.toFixed(4)}`;
  const unknown = unpriced.length > 0 ? ` No price is set for ${listed(unpriced)}.` : "";
  return `About ${countedWithCommas(calls, "call")} and ${count(tokens)} tokens${price}.${unknown}`;
}

function showThread({ thread }: RoundView, style: Style): string | undefined {
  if (thread.length === 0) return undefined;
  const blocks = thread.map(
    ({ question, decree }): Block => ({ type: "quote", by: shortLine(question), text: decree, label: "public" }),
  );
  return foldBlocks(`The seats also get ${counted(thread.length, "earlier round")} of this thread`, blocks, style);
}

export function showPassages({ passages }: RoundView, style: Style): string | undefined {
  if (passages.length === 0) return undefined;
  const blocks = passages.map(({ source, text }): Block => ({ type: "quote", by: source, text, label: "private" }));
  return foldBlocks(`${PRIVATE}: the chair's passages from memory (${passages.length})`, blocks, style);
}

/** Seats whose prompts are the same share one fold. */
export function showPrompts(view: RoundView, style: Style): string {
  const groups = new Map<string, { text: string; calls: Upcoming[] }>();
  for (const call of view.upcoming.filter(({ seat }) => seat !== HUMAN.key)) {
    const text = promptText(call.prompt);
    const key = call.label + text;
    groups.set(key, { text, calls: [...(groups.get(key)?.calls ?? []), call] });
  }
  const folds = [...groups.values()].map(({ text, calls }) => {
    const names = listed(calls.map(({ seat, fits }) => `${nameOfSeat(view, seat)}${fits ? "" : " (too long for it)"}`));
    const isPrivate = calls.some(({ label }) => label === "private");
    return style.markup.verbatim(`${isPrivate ? `${PRIVATE}: the` : "The"} exact prompt for ${names}`, clipped(text));
  });
  return paragraphs(...folds);
}

export function promptText({ messages }: Prompt): string {
  if (messages.length === 1) return messages[0]?.content ?? "";
  return messages.map(({ role, content }) => `[${role}]\n${content}`).join("\n\n");
}
