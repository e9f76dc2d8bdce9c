import { counted, paragraphs } from "../../base/text.js";
import { shortLine } from "../present/markup.js";
import type { Block, Report } from "../present/sections.js";
import { clipped, clock, type Style, sentence, showSection } from "../present/style.js";
import { isOpen } from "../protocol/ledger.js";
import { HUMAN, labelOf } from "../protocol/setup.js";
import type { RoundView, TurnView } from "../protocol/view.js";
import { showLive, statusLine } from "./live.js";
import type { Reader, Reply } from "./message.js";
import { awaitedTurns, buttonsOf, type NextStep, nextSteps, showSteps, waitsForRulings } from "./next-steps.js";
import { openItemBlocks } from "./open-items.js";
import { nameOfSeat, promptText, showPassages, showPreflight, showPrompts } from "./preflight.js";

/** A reply that shows no round. */
export function plainReply(text: string, status: string, steps: readonly NextStep[] = []): Reply {
  return { text: paragraphs(text, showSteps(steps)), status: shortLine(status), buttons: buttonsOf(steps) };
}

/** How the round stands: the answer first, then what waits for the reader, what they can say, and the record. */
export function replyOf(
  view: RoundView,
  reader: Reader,
  notes: readonly string[] = [],
  targets: readonly string[] = [],
): Reply {
  const steps = nextSteps(view, targets);
  const body = view.status === "preflight" ? showPreflight(view, reader.style) : showProgress(view, reader.style);
  return {
    text: paragraphs(...notes, body, showSteps(steps), footer(view, reader)),
    status: shortLine(standing(view)),
    buttons: buttonsOf(steps),
    view,
  };
}

/** What the foot of a reply says: its round, and how far that had come. A model's words always stand above it. */
export function readFooter(reply: string): { round: string; version: number; turns: number } | undefined {
  const [, round, turns, version] =
    /^Round `([\w-]+)` · (\d+) turns?, (\d+) events?\b.*$/.exec(reply.trim().split("\n").at(-1) ?? "") ?? [];
  return round ? { round, version: Number(version), turns: Number(turns) } : undefined;
}

function footer({ id, record, turns, version, outcome }: RoundView, { caller, style }: Reader): string {
  return [
    `Round \`${id}\` · ${counted(turns.length, "turn")}, ${counted(version, "event")}`,
    style.brief && outcome,
    caller.role === "operator" && `record: \`${record}\``,
    style.pageOf && `[open its page](${style.pageOf(id)})`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function standing(view: RoundView): string {
  switch (view.status) {
    case "preflight":
      return "Preflight: waiting for your go";
    case "running":
      return statusLine(view);
    case "gated":
      return `${view.phase}: the next call waits for your go`;
    case "awaiting":
      return `${view.phase}: waiting for your words`;
    case "waiting":
      return `Waiting for a sleeping seat${view.not_before ? `, until ${clock(view.not_before)}` : ""}`;
    case "paused":
      return waitsForRulings(view) ? "Paused for your rulings" : `${view.phase}: paused`;
    case "interrupted":
      return `${view.phase}: interrupted. A turn that was under way may have been sent, and go sends it again`;
    case "halted":
    case "ended":
      return view.report?.headline ?? "Stopped";
    case "closed":
      return "Closed: only the record remains";
  }
}

function showProgress(view: RoundView, style: Style): string {
  const prompts = view.step && view.commands.includes("go") && showPrompts(view, style);
  if (view.report)
    return paragraphs(showReport(view, view.report, style), !style.brief && showPassages(view, style), prompts);
  return paragraphs(
    showLatestSpeech(view, style),
    `**${sentence(standing(view), style)}.**`,
    view.status === "interrupted" && view.notices.map((notice) => sentence(notice, style)).join("\n\n"),
    ...awaitedTurns(view).map((turn) => showAwaited(view, turn, style)),
    showLive(view, style, Date.now()),
    prompts,
  );
}

/** At a pause, the open items stand numbered for ruling, between what is read and what folds away. */
function showReport(view: RoundView, { sections }: Report, style: Style): string {
  const pending = waitsForRulings(view);
  const shown = (folded: boolean): string[] =>
    sections
      .filter((each) => each.folded === folded && !(pending && each.role === "items"))
      .map((each) => showSection(each, style));
  return paragraphs(...shown(false), pending && showOpenItems(view, style), ...shown(true));
}

function showOpenItems(view: RoundView, style: Style): string | undefined {
  const blocks = openItemBlocks(view, ({ ruling }) => (ruling ? " (deferred)" : ""));
  const label = labelOf(view.items.filter(isOpen));
  return showSection({ title: "Waiting for your ruling", folded: false, label, blocks }, style);
}

function showLatestSpeech(view: RoundView, style: Style): string | undefined {
  const turn = view.procedure === "parley" ? view.turns.findLast(({ reply }) => reply) : undefined;
  if (!turn?.reply) return undefined;
  const blocks: Block[] = [
    { type: "quote", by: nameOfSeat(view, turn.seat), text: turn.reply.text, label: turn.label },
  ];
  return showSection({ title: "Just said", folded: false, label: turn.label, blocks }, style);
}

function showAwaited(view: RoundView, { seat, kind, relay, prompt }: TurnView, style: Style): string {
  const name = nameOfSeat(view, seat);
  const until = relay ? ` It waits until ${clock(relay.due)}.` : "";
  const words = seat === HUMAN.key ? `It is your turn to give your ${kind}.` : `${name}: ${relay?.message}`;
  const summary = seat === HUMAN.key ? "What you are asked" : `The prompt to carry to ${name}`;
  return paragraphs(
    sentence(words + until, style),
    prompt && style.markup.verbatim(summary, clipped(promptText(prompt))),
  );
}
