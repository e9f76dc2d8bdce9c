import { Refusal } from "../../../base/refusal.js";
import { capInWords } from "../../chat/acknowledge.js";
import { type ChatCommand, readCommands } from "../../chat/commands.js";
import { showSteps, waitsForRulings } from "../../chat/next-steps.js";
import { courtesyOf } from "../../chat/phrases.js";
import { protocolCommands } from "../../chat/protocol-commands.js";
import { readPlainWords } from "../../chat/reading.js";
import type { ClerkClient } from "../../clerk/client.js";
import { mustHaveArrived } from "../../clerk/handoff.js";
import { isMarkedPrivate } from "../../clerk/private-mark.js";
import type { RoundView } from "../../present/view.js";
import { say } from "./terminal.js";
import { terminalSteps, whatNext } from "./what-next.js";

export const helpFor = (view: RoundView): string =>
  showSteps(terminalSteps(view)) ?? whatNext(view) ?? `This round is ${view.status === "closed" ? "closed" : "over"}.`;

/** Carries out the chat's plain words, such as "accept 1, then minutes". */
export async function tell(clerk: ClerkClient, round: RoundView, text: string): Promise<RoundView> {
  const target = /^hand[ -]?off(?: to)? (\S+)$/i.exec(text.trim())?.[1];
  if (target) return handOff(clerk, round.id, target);
  if (/^hand[ -]?off$/i.test(text.trim()))
    throw new Refusal("invalid", 'Say where to: "hand off bridge", "hand off telegram" or a webhook\'s name.');
  const said = readCommands(text, { seats: round.seats, targets: [] }) ?? plainWords(text, round);
  let view = round;
  for (const words of said) {
    if (words.type === "help") throw new Refusal("invalid", helpFor(view));
    if (words.type === "fetch")
      throw new Refusal("invalid", "In a terminal, ask again with --url ADDRESS or --search.");
    const commands = protocolCommands(words, view);
    if (commands.length === 0 && words.type !== "status") {
      throw new Refusal("invalid", 'That works only in a chat. For the terminal, see "roundtable --help".');
    }
    for (const command of commands) view = await clerk.command(view.id, command);
    if (words.type === "budget") say(capInWords(words.budget, view));
  }
  return view;
}

/** A terminal holds no words from one line to the next, so where the chat would ask, this refuses. */
function plainWords(text: string, view: RoundView): ChatCommand[] {
  if (courtesyOf(text) === "yes" && !waitsForRulings(view)) return [{ type: "go" }];
  const { commands } = readPlainWords({ text }, { view });
  if (commands) return commands;
  if (isMarkedPrivate(text))
    throw new Refusal(
      "invalid",
      'You marked that as private, so nothing was done. Begin it with "say for the chair only: ".',
    );
  if (waitsForRulings(view))
    throw new Refusal("invalid", `What should I do with that? Nothing was done.\n\n${helpFor(view)}`);
  const mend =
    view.status === "awaiting" ? 'To give it as the awaited turn, begin it with "say: "' : 'Say "help" for the words';
  throw new Refusal("invalid", `That is not a command. ${mend}.`);
}

async function handOff(clerk: ClerkClient, id: string, target: string): Promise<RoundView> {
  const view = await clerk.handOff(id, target);
  say(`The decree was delivered to ${target}. ${mustHaveArrived(view) ?? ""}`);
  return view;
}
