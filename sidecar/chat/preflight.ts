import { counted, countedWithCommas, paragraphs } from "../../base/text.js";
import { listed, PRIVATE } from "../present/labels.js";
import { shortLine } from "../present/markup.js";
import { type Block, list } from "../present/sections.js";
import { offerLines, type SourceView, sizeLine } from "../present/sources.js";
import { clipped, clock, count, foldBlocks, type Style, sentence, showSection } from "../present/style.js";
import type { RoundView, SeatView, Upcoming } from "../present/view.js";
import type { Prompt } from "../protocol/events.js";
import { type Depth, HUMAN } from "../protocol/setup.js";

const PROCEDURE_NAMES = {
  parley: "parley",
  mentor: "consultation",
  review: "document review",
  preparation: "preparation",
};

const DEPTH_WORDS: Record<Depth, string> = {
  quick: "Quick: one seat writes up their answers, and nobody checks it.",
  full: "Full: they review each other, one writes the answer, and the others check it.",
  classic: "Classic: they review each other, and nobody checks the final answer.",
};

export const nameOfSeat = (view: RoundView, key: string): string =>
  view.seats.find((seat) => seat.key === key)?.name ?? key;

export const titleOfSeat = ({ name, chair, role }: SeatView): string =>
  chair || role ? `${name} (${[chair && "chair", role?.name].filter(Boolean).join(", ")})` : name;

export const sleepers = (view: RoundView): SeatView[] => view.seats.filter(({ presence }) => presence === "SLEEPING");

/** Who gets it, what leaves the machine, the cost and every warning. The details and exact prompts fold beneath. */
export function showPreflight(view: RoundView, style: Style, details: readonly Block[] = []): string {
  const what = view.procedure === "round" ? view.form : PROCEDURE_NAMES[view.procedure];
  const who = sentence(`This ${what} will go to ${listed(view.seats.map(titleOfSeat))}.`, style);
  const options = view.options.map((option, index) => `(${index + 1}) ${option}`).join(", ");
  const lines = [options && `Options: ${options}`, whatLeaves(view), costAndLimits(view), ...offerLines(view.offer)];
  return paragraphs(
    `**Preflight: nothing has been sent${view.files.some(({ url }) => url) ? " to a seat" : ""} yet.** ${who}`,
    ...[...lines, ...warningsOf(view).map((warning) => `⚠️ ${warning}`)].map((line) => line && sentence(line, style)),
    showUnseenNote(view, style),
    showDetails(view, style, details),
    showThread(view, style),
    showPassages(view, style),
    showPrompts(view, style),
  );
}

/** Each fact once, with the names of the seats of which it holds. */
function sharing({ seats }: RoundView, factOf: (seat: SeatView) => string | undefined): [string, string][] {
  const facts = [...new Set(seats.flatMap((seat) => factOf(seat) ?? []))];
  return facts.map((fact) => [listed(seats.filter((seat) => factOf(seat) === fact).map(({ name }) => name)), fact]);
}

function whatLeaves(view: RoundView): string {
  const outside = sharing(view, ({ local, destination }) => (local ? undefined : destination)).map(
    ([names, destination]) => `${names} (${destination})`,
  );
  const chair = view.seats.find((seat) => seat.chair);
  const namesOf = (holds: (file: SourceView) => unknown): string[] => view.files.filter(holds).map(({ name }) => name);
  const confided = namesOf((file) => file.chair_only);
  const pictures = namesOf((file) => !file.chair_only && file.picture);
  const go = (names: string[]): string => `${listed(names)} ${names.length > 1 ? "go" : "goes"}`;
  const earlier = view.thread.length > 0 ? [`${counted(view.thread.length, "earlier question")} with the answers`] : [];
  const shared = [...namesOf((file) => !file.chair_only && !file.picture), ...earlier];
  // A fetch or a search does leave it.
  const usesWeb = view.offer || view.files.some(({ url }) => url);
  const stays = usesWeb ? "Every seat is on this machine." : "Nothing leaves this machine.";
  return [
    outside.length > 0 ? `It leaves this machine for ${listed(outside)}.` : stays,
    shared.length > 0 && `Every seat also gets ${listed(shared)}.`,
    pictures.length > 0 && `${go(pictures)} to every seat that can see, without location or camera data.`,
    confided.length > 0 && `${go(confided)} to ${chair?.name} only.`,
    view.withheld &&
      `What ${chair?.name} reads ${view.memory ? "from memory " : ""}and writes is kept from the others.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function costAndLimits(view: RoundView): string {
  const { turn_tokens: _, ...others } = view.budget;
  const limits = Object.entries(others).map(([name, most]) => `${name} ${count(most)}`);
  const { turn, answer } = view.caps ?? {};
  return [
    view.procedure === "round" && view.form === "question" && DEPTH_WORDS[view.depth],
    estimateOf(view),
    limits.length > 0 && `Budget: ${limits.join(", ")}.`,
    turn && `Each reply is cut at ${count(turn)} tokens${answer ? `, and the answer at ${count(answer)}` : ""}.`,
    view.step && "Step mode: each call waits for your go.",
  ]
    .filter(Boolean)
    .join(" ");
}

function showDetails(view: RoundView, style: Style, details: readonly Block[]): string {
  const rows = view.seats.map((seat) => [
    titleOfSeat(seat),
    seat.model ?? seat.kind,
    destinationOf(seat),
    readinessOf(seat),
  ]);
  const items = view.files.map(sizeLine);
  const table: Block = { type: "table", head: ["Seat", "Model", "Its text goes to", "Ready?"], rows };
  return foldBlocks("Each seat's model and address", [table, ...list(items), ...details], style);
}

function destinationOf({ local, destination }: SeatView): string {
  return local ? `${destination} (local)` : `${destination} (leaves this machine)`;
}

function readinessOf({ key, presence, wakes }: SeatView): string {
  if (key === HUMAN.key) return "";
  if (presence === "SLEEPING") return wakes ? `SLEEPING until ${clock(wakes)}` : "SLEEPING";
  if (presence === "NOT_READY") return "NOT READY";
  return presence === "AWAKE" ? "AWAKE" : "UNKNOWN (not contacted)";
}

export function warningsOf(view: RoundView): string[] {
  const asleep = sleepers(view).map(({ name, wakes }) => `${name} is asleep${wakes ? ` until ${clock(wakes)}` : ""}.`);
  const cautions = sharing(view, ({ caution }) => caution).map(([names, caution]) => `${names}: ${caution}`);
  const tooSmall = view.upcoming.filter(({ fits }) => !fits).map(({ seat }) => nameOfSeat(view, seat));
  const later = view.procedure === "round" ? "A further pass would show only part of a file there. " : "";
  const mend = view.files.length > 0 ? `${later}A document review reads all of a long file` : "Shorten the text";
  const tooLong = `The prompt is too long for ${listed(tooSmall)}, and will not be sent there. ${mend}.`;
  return [...(tooSmall.length > 0 ? [tooLong] : []), ...asleep, ...view.notices, ...cautions];
}

function estimateOf({ estimate }: RoundView): string | undefined {
  if (!estimate) return undefined;
  const { calls, tokens, cost, unpriced } = estimate;
  const price = cost === undefined ? "" : `, costing about ${cost.toFixed(4)} in the currency of your prices`;
  const unknown = unpriced.length > 0 ? ` No price is set for ${listed(unpriced)}.` : "";
  return `About ${countedWithCommas(calls, "call")} and ${count(tokens)} tokens${price}.${unknown}`;
}

function showUnseenNote({ unseen_note: text }: RoundView, style: Style): string | undefined {
  if (text === undefined) return undefined;
  const by = "The other seats have not seen the chair's note on the last answer, and will go by that answer alone";
  const blocks: Block[] = [{ type: "quote", by, text, label: "private" }];
  return showSection({ title: "The chair's note", folded: false, label: "private", role: "notice", blocks }, style);
}

function showThread({ thread }: RoundView, style: Style): string | undefined {
  if (thread.length === 0) return undefined;
  const blocks = thread.map(({ question, decree, rulings = [], released = [] }): Block => {
    const text = paragraphs(decree, ...rulings, ...released.map((words) => `Released by you: ${words}`));
    return { type: "quote", by: shortLine(question), text, label: "public" };
  });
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
