import { typed } from "../../../base/invocation.js";
import { isRefusal } from "../../../base/refusal.js";
import { onSignal } from "../../../base/signals.js";
import { paragraphs } from "../../../base/text.js";
import { awaitedTurns, showSteps, waitsForRulings } from "../../chat/next-steps.js";
import { openItemBlocks } from "../../chat/open-items.js";
import { nameOfSeat, promptText, showPreflight, showPrompts } from "../../chat/preflight.js";
import type { ClerkClient } from "../../clerk/client.js";
import type { RoundRequest } from "../../clerk/request.js";
import { blockMarkdown, briefMarkdown } from "../../present/markdown.js";
import { plainMarkup } from "../../present/markup.js";
import { goCard } from "../../present/reach.js";
import type { RoundView } from "../../present/view.js";
import { hasEnded } from "../../protocol/status.js";
import { showUntilRest } from "./progress.js";
import { tell } from "./tell.js";
import { askOperator, isAttended, print, printJson, say } from "./terminal.js";
import { reviewHint, terminalSteps, whatNext, withoutOffer } from "./what-next.js";

const STYLE = { markup: plainMarkup };
/** The exit code of a round that still waits for a GO which nobody was there to give. */
const UNCONFIRMED = 2;

export interface RunOptions {
  dryRun?: boolean;
  yes?: boolean;
  /** False leaves open items deferred. */
  pause?: boolean;
  json?: boolean;
  /** Only the answer with its disputes is printed. That is the default in a terminal; a file or a pipe gets it all. */
  brief?: boolean;
}

/** What the operator must read before they can answer. Minutes that are printed already hold the answer so far. */
function situation(view: RoundView, afterMinutes = false): string {
  if (view.status === "preflight") return showPreflight(withoutOffer(view), STYLE);
  const items = openItemBlocks(view, ({ label }) => (label === "private" ? " (private)" : "")).map(blockMarkdown);
  const awaited = awaitedTurns(view).map(({ seat, relay, prompt }) =>
    paragraphs(
      `${nameOfSeat(view, seat)}: ${relay?.message}`,
      prompt && plainMarkup.verbatim("The prompt", promptText(prompt)),
    ),
  );
  const cutOff = view.turns.filter(({ status }) => status === "interrupted").map(({ seat }) => nameOfSeat(view, seat));
  const sections = view.report?.sections.filter(({ role }) => role !== "items") ?? [];
  const soFar = [view.report && briefMarkdown({ sections })];
  const lead = afterMinutes ? ["The round is paused, so these minutes are not final."] : soFar;
  return paragraphs(
    ...(waitsForRulings(view) ? [...lead, ...items] : []),
    ...awaited,
    ...(view.status === "interrupted" ? view.notices : []),
    cutOff.length > 0 &&
      `Interrupted: ${cutOff.join(", ")}. The prompt may already have been sent, and "go" sends it again.`,
    goCard(view),
    view.step && view.commands.includes("go") && showPrompts(view, STYLE),
  );
}

const isOver = ({ status }: RoundView): boolean => hasEnded(status) || status === "halted";

/** Asks until the operator says something that moves the round. Undefined if they leave it as it is. */
async function steer(clerk: ClerkClient, view: RoundView): Promise<RoundView | undefined> {
  say(`\n${paragraphs(situation(view), reviewHint(view), showSteps(terminalSteps(view)))}`);
  for (;;) {
    const words = await askOperator("> ");
    // At a pause, "no" is a ruling.
    const leaves = waitsForRulings(view) ? /^(?:quit|exit)$/i : /^(?:n|no|quit|exit)$/i;
    if (words === undefined || leaves.test(words)) return undefined;
    try {
      return await tell(clerk, view, words);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      say(error.message);
    }
  }
}

/** Runs the round as far as it goes, asking the operator whenever it waits and there is a terminal. Ctrl-C is STOP. */
export async function attend(clerk: ClerkClient, start: RoundView, options: RunOptions): Promise<RoundView> {
  const stop = (): void => {
    process.exitCode = 130;
    clerk.command(start.id, { type: "stop" }).catch(() => process.exit());
  };
  const unlisten = onSignal(["SIGINT"], stop);
  try {
    let view = start;
    for (;;) {
      const confirming = view.status !== "running" && view.status !== "waiting";
      if (!confirming) view = await showUntilRest(clerk, view.id);
      if (isOver(view)) return view;
      const moved = isAttended() ? await steer(unattendedIfAsked(clerk, options), view) : undefined;
      if (!moved) return view;
      view = moved;
    }
  } finally {
    unlisten();
  }
}

/** --no-pause holds for a GO that is typed, too. */
const unattendedIfAsked = (clerk: ClerkClient, { pause }: RunOptions): ClerkClient => ({
  ...clerk,
  command: (id, command) =>
    clerk.command(id, command.type === "go" ? { ...command, no_pause: pause === false } : command),
});

/** Convenes a round, shows its preflight, and attends it. */
export async function holdRound(clerk: ClerkClient, request: RoundRequest, options: RunOptions): Promise<RoundView> {
  const view = await clerk.convene(request);
  if (options.dryRun) return view;
  if (!options.yes) return attend(clerk, view, options);
  say(situation(view));
  return attend(clerk, await clerk.command(view.id, { type: "go", no_pause: options.pause === false }), options);
}

/** Goes on after a pause, a halt or a crash. Only a local model is called again without the operator's word. */
export async function resumeRound(clerk: ClerkClient, view: RoundView, options: RunOptions): Promise<RoundView> {
  const go = { type: "go", no_pause: options.pause === false } as const;
  const isOwn = (key: string): boolean =>
    view.seats.some((seat) => seat.key === key && seat.kind === "ollama" && seat.local);
  const resends = view.turns.some(({ status, seat }) => status === "interrupted" && !isOwn(seat));
  const needsWord = resends || view.step || view.turns.length === 0;
  if (view.commands.includes("go"))
    return attend(clerk, options.yes || !needsWord ? await clerk.command(view.id, go) : view, options);
  if (go.no_pause && (view.status === "paused" || view.status === "awaiting"))
    return attend(clerk, await clerk.command(view.id, go), options);
  const allRuled = waitsForRulings(view) && view.items.every(({ ruling }) => ruling);
  return attend(clerk, allRuled && options.yes ? await clerk.command(view.id, { type: "minutes" }) : view, options);
}

/** The result on standard output; where the record is, and the next step, on standard error. */
export function printResult(view: RoundView, options: RunOptions): void {
  const waitsForGo = ["preflight", "gated", "interrupted"].includes(view.status) && !options.dryRun;
  if (options.json) printJson(view);
  else if (view.status === "preflight" && options.dryRun) print(situation(view));
  else if (view.report && (options.brief ?? process.stdout.isTTY)) {
    print(briefMarkdown(view.report));
    say(`\nEach model's own words, the cost and the minutes: ${typed(`show ${view.id}`)}`);
  } else if (view.minutes) print(view.minutes);
  if (!isAttended() && !isOver(view) && !(options.dryRun && !options.json)) say(`\n${situation(view, !options.json)}`);
  say(`\n${paragraphs(`Round ${view.id} (${view.status}). Record: ${view.record}`, whatNext(view))}`);
  if (waitsForGo) process.exitCode ||= UNCONFIRMED;
}
