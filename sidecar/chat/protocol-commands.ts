import { Refusal } from "../../base/refusal.js";
import type { RoundView } from "../present/view.js";
import type { Command } from "../protocol/commands.js";
import { HUMAN } from "../protocol/setup.js";
import type { ChatCommand } from "./commands.js";
import { awaitedTurns } from "./next-steps.js";
import { isMarkedPrivate } from "./private-words.js";

/** The hints write "…" where words belong, and a hint can be pasted whole. */
function refusePlaceholder(command: ChatCommand): void {
  const words = "text" in command ? command.text : "note" in command ? command.note : undefined;
  if (words && /^(?:…|\.{3}|-)$/.test(words))
    throw new Refusal("invalid", `Put your own words in place of "${words}". Nothing was recorded.`);
}

/** What a person's command tells the round. Nothing if it is for the door itself, as "help" and "remember" are. */
export function protocolCommands(command: ChatCommand, view: RoundView): Command[] {
  refusePlaceholder(command);
  switch (command.type) {
    case "go":
    case "pause":
    case "stop":
    case "close":
    case "minutes":
    case "retry":
    case "take_seat":
    case "leave_seat":
      return [{ type: command.type }];
    case "wait":
      return [{ type: "go", wait: true }];
    case "another_pass":
      return [{ type: "pass" }];
    case "check":
    case "budget":
      return [command];
    case "rule": {
      const { ruling, items, note, chairOnly } = command;
      return (items === "all" ? [items] : items).map((item) => ({
        type: "rule",
        item,
        ruling,
        note,
        chair_only: chairOnly || isMarkedPrivate(note ?? ""),
      }));
    }
    case "release":
      return [{ type: "release", what: command.what, text: command.text }];
    case "correct":
      if (isMarkedPrivate(command.text))
        throw new Refusal(
          "invalid",
          "Every seat reads a correction, and you marked this one as private. It was not kept.",
        );
      return [{ type: "correct", item: String(command.claim), text: command.text }];
    case "say": {
      const { text, seat } = command;
      const speaker = seat ?? awaitedTurns(view)[0]?.seat;
      // A relayed answer is a model's, so "keep it private" in it is not the operator's order.
      const chairOnly = command.chairOnly || ((speaker ?? HUMAN.key) === HUMAN.key && isMarkedPrivate(text));
      const isTurn = !chairOnly && speaker !== undefined;
      return [isTurn ? { type: "speak", text, seat } : { type: "remark", text, chair_only: chairOnly }];
    }
    default:
      return [];
  }
}
