import { Refusal } from "../../base/refusal.js";
import type { RoundView } from "../present/view.js";
import type { Command } from "../protocol/commands.js";
import { isOpen } from "../protocol/ledger.js";
import { acknowledgement } from "./acknowledge.js";
import { handOff, remember, rememberMinutes, remove } from "./afterwards.js";
import type { ChatCommand } from "./commands.js";
import type { Exchange } from "./exchange.js";
import { HELP } from "./help.js";
import { isQuestion } from "./open-items.js";
import { agree, fetchOffered, goUnasked, open, openWithoutPrivate, restore } from "./opening.js";
import { courtesyOf } from "./phrases.js";
import { mustTakePrivateWords, toBeRemembered } from "./private-words.js";
import { protocolCommands } from "./protocol-commands.js";
import { atDepth } from "./request.js";

const CALLS_SEATS: readonly Command["type"][] = ["go", "pass", "check", "retry"];
/** No preflight can take these, so at a follow-up's they are meant for the round before. */
const FOR_THE_ROUND_BEFORE: readonly ChatCommand["type"][] = [
  "back",
  "rule",
  "minutes",
  "another_pass",
  "check",
  "retry",
  "go_without",
  "hand_off",
  "remember_minutes",
];

export async function obey(exchange: Exchange, command: ChatCommand): Promise<void> {
  const { message } = exchange.setting;
  switch (command.type) {
    case "help":
      return void exchange.notes.push(HELP);
    case "remember":
      return remember(exchange, command.text);
    case "remember_it": {
      const { text } = exchange.heldWords('"remember: …"');
      return remember(exchange, toBeRemembered(text) ?? text);
    }
    case "new_topic":
      exchange.endThread();
      if (command.text) return open(exchange, { ...message, text: command.text });
      return exchange.note("The thread has ended. Your next question starts clean.");
    case "new_question":
    case "add_it":
    case "ask_everyone":
      return open(exchange, exchange.heldWords('"question: …"'), command.type);
    case "ask_without":
      return openWithoutPrivate(exchange, exchange.heldWords('"question: …"'));
    case "restore":
      return restore(exchange, command.which);
    case "ask_first":
      exchange.agreed = undefined;
      return exchange.note(
        message.confirmed
          ? "This chat is set to skip the confirmation. Turn that off where it was set."
          : "Each question will wait for your go.",
      );
    case "take_up":
      return goUnasked(exchange, await exchange.convene({ from: command.round, table: message.table }), true);
    default:
      if (FOR_THE_ROUND_BEFORE.includes(command.type)) await exchange.goBack();
      return obeyInRound(exchange, command, await exchange.current());
  }
}

async function obeyInRound(exchange: Exchange, command: ChatCommand, view: RoundView): Promise<void> {
  if (command.type === "hand_off") return handOff(exchange, view, command.target);
  if (command.type === "remember_minutes") return rememberMinutes(exchange, view);
  if (command.type === "remove" || command.type === "remove_confirmed")
    return remove(exchange, view, command.type === "remove_confirmed");
  if (command.type === "depth") return void (await exchange.convene(atDepth(view, command.depth)));
  if (command.type === "revise") return revise(exchange, view);
  if (command.type === "fetch") return fetchOffered(exchange, view);
  if (command.type === "always_go") return agree(exchange, view);
  if (command.type === "go" && view.procedure === "preparation" && view.status === "ended")
    return void (await exchange.convene({ from: view.id }));
  for (const order of protocolCommands(withHeldWords(exchange, command), view)) {
    if ("chair_only" in order && order.chair_only) {
      // A refusal stands alone, since the round's own hints would invite the same words again.
      exchange.shows = false;
      mustTakePrivateWords(exchange.setting.reader.caller);
    }
    await (CALLS_SEATS.includes(order.type) ? exchange.sendIfSeen(order) : exchange.send(order));
    const words = acknowledgement(order, exchange.view ?? view, exchange.setting.reader.style);
    if (words) exchange.notes.push(words);
  }
}

/** Words that were asked about can hold an answer as well as a ruling, so a ruling on a change does not use them up. */
export function keepForQuestion(exchange: Exchange, commands: readonly ChatCommand[]): void {
  const message = exchange.setting.held?.message;
  const question = exchange.view?.items.find((item) => isQuestion(item) && isOpen(item) && !item.ruling);
  const leavesWords = commands.every((command) => command.type === "rule" && command.ruling !== "answer");
  if (!message || !question || !leavesWords || courtesyOf(message.text)) return;
  exchange.kept = { message };
  exchange.note(`Your words are kept: "answer ${question.id}" gives them as your answer.`);
}

function withHeldWords(exchange: Exchange, command: ChatCommand): ChatCommand {
  if (command.type === "say" && !command.text) {
    const instead = command.chairOnly ? '"say for the chair only: …"' : '"say: …", which every seat reads';
    return { ...command, text: exchange.heldWords(instead).text };
  }
  const lacksAnswer = command.type === "rule" && command.ruling === "answer" && !command.note;
  return lacksAnswer ? { ...command, note: exchange.setting.held?.message?.text } : command;
}

/** A follow-up that is not yet sent becomes a remark on the round before, whose answer is then written again. */
async function revise(exchange: Exchange, { agenda }: RoundView): Promise<void> {
  if (await exchange.goBack()) await exchange.send({ type: "remark", text: agenda });
  if (!(await exchange.current()).commands.includes("minutes"))
    throw new Refusal("conflict", 'Say first what should change, as in "say: I have six bays".');
  await exchange.send({ type: "minutes" });
}
