import { counted, paragraphs } from "../../base/text.js";
import { RECORD_FOLD } from "../present/accounts.js";
import { shortLine } from "../present/markup.js";
import { goCard } from "../present/reach.js";
import type { Block, Report, Section } from "../present/sections.js";
import { clipped, clock, foldBlocks, type Style, sentence, showSection } from "../present/style.js";
import type { RoundView, TurnView } from "../present/view.js";
import { isOpen } from "../protocol/ledger.js";
import { HUMAN, labelOf } from "../protocol/setup.js";
import { showLive, statusLine } from "./live.js";
import type { Reader, Reply } from "./message.js";
import { awaitedTurns, buttonsOf, type NextStep, nextSteps, showSteps, waitsForRulings } from "./next-steps.js";
import { openItemBlocks } from "./open-items.js";
import { nameOfSeat, promptText, showPassages, showPreflight, showPrompts } from "./preflight.js";

/** A reply that shows no round. */
export function plainReply(text: string, status: string, steps: readonly NextStep[] = []): Reply {
  return { text: paragraphs(text, showSteps(steps)), status: shortLine(status), buttons: buttonsOf(steps) };
}

export interface Head {
  /** Markdown to put first. */
  notes: readonly string[];
  /** How many turns the reader has seen the result of. If there are no more, the answer is not repeated. */
  turnsRead?: number;
}

/** How the round stands: the answer first, then what waits for the reader, and what they can say. */
export function replyOf(
  view: RoundView,
  reader: Reader,
  { notes, turnsRead }: Head,
  targets: readonly string[],
): Reply {
  const { style } = reader;
  const steps = nextSteps(view, targets);
  const record = reader.readsFooter || style.brief ? [] : recordBlocks(view, reader);
  // A ruling can reword a motion.
  const isRead = view.report && turnsRead === view.turns.length && view.form !== "motion" && !view.step;
  const body = (): string | undefined => {
    if (view.status === "preflight") return showPreflight(view, style, record);
    return isRead ? showOpenItems(view, style) : showProgress(view, style, record);
  };
  const invites = waitsForRulings(view) && view.items.some(({ ruling }) => !ruling);
  return {
    text: paragraphs(...notes, body(), showSteps(steps, invites), footer(view, reader)),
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

function footer({ id, record, turns, version }: RoundView, { caller, style, readsFooter }: Reader): string {
  return [
    readsFooter && `Round \`${id}\` · ${counted(turns.length, "turn")}, ${counted(version, "event")}`,
    readsFooter && caller.role === "operator" && record && `record: \`${record}\``,
    style.pageOf && `[open this round's page](${style.pageOf(id)})`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** Where no footer names them, the round's id and path go into a fold. */
function recordBlocks({ id, record }: RoundView, { caller }: Reader): Block[] {
  return [{ type: "text", text: `Round ${id}${caller.role === "operator" && record ? ` · record: ${record}` : ""}` }];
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

function showProgress(view: RoundView, style: Style, record: Block[]): string {
  const card = goCard(view);
  const prompts = card && paragraphs(sentence(card, style), view.step && showPrompts(view, style));
  if (view.report)
    return paragraphs(
      showReport(view, withRecord(view.report, record), style),
      !style.brief && showPassages(view, style),
      prompts,
    );
  return paragraphs(
    showLatestSpeech(view, style),
    `**${sentence(standing(view), style)}.**`,
    view.status === "interrupted" && view.notices.map((notice) => sentence(notice, style)).join("\n\n"),
    ...awaitedTurns(view).map((turn) => showAwaited(view, turn, style)),
    showLive(view, style, Date.now()),
    record.length > 0 && foldBlocks("Its record", record, style),
    prompts,
  );
}

const withRecord = ({ sections }: Report, record: Block[]): Section[] =>
  sections.map((each) => (each.title === RECORD_FOLD ? { ...each, blocks: [...each.blocks, ...record] } : each));

/** At a pause, the open items stand numbered for ruling, between what is read and what folds away. */
function showReport(view: RoundView, sections: readonly Section[], style: Style): string {
  // A review's findings already stand numbered.
  const pending = waitsForRulings(view) && view.procedure !== "review";
  const shown = (folded: boolean): string[] =>
    sections
      .filter((each) => each.folded === folded && !(pending && each.role === "items"))
      .map((each) => showSection(each, style));
  return paragraphs(...shown(false), pending && showOpenItems(view, style), ...shown(true));
}

function showOpenItems(view: RoundView, style: Style): string | undefined {
  const blocks = openItemBlocks(view, ({ ruling, in_answer: isIn }) => {
    if (isIn) return " (already in the answer)";
    return ruling ? " (left open)" : "";
  });
  if (blocks.length === 0) return undefined;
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
