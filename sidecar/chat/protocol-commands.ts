import { Refusal } from "../../base/refusal.js";
import { isMarkedPrivate } from "../clerk/private-mark.js";
import type { RoundView } from "../present/view.js";
import type { Command } from "../protocol/commands.js";
import { HUMAN } from "../protocol/setup.js";
import type { ChatCommand } from "./commands.js";
import { awaitedTurns } from "./next-steps.js";

/** The hints write "…" where words belong, and a hint can be pasted whole. */
function refusePlaceholder(command: ChatCommand): void {
  const words = "text" in command ? command.text : "note" in command ? command.note : undefined;
  if (words && /^(?:…|\.{3}|-)$/.test(words))
    throw new Refusal("invalid", `Put your own words in place of "${words}". Nothing was recorded.`);
}

/** With none, the round takes its own failed turn again, as it does for the minutes or a mentor's answer. */
function seatToRetry(named: string | undefined, { seats, commands }: RoundView): string | undefined {
  const able = seats.filter(({ can }) => can.includes("retry")).map(({ key }) => key);
  if (commands.includes("retry")) return able.find((key) => key === named);
  return named ?? (able.length === 1 ? able[0] : undefined);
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
    case "take_seat":
    case "leave_seat":
      return [{ type: command.type }];
    case "retry":
      return [{ type: "retry", seat: seatToRetry(command.seat, view) }];
    case "go_without": {
      const standsStill = (view.outcome === "STOPPED" || view.status === "interrupted") && !view.step;
      return standsStill ? [command, { type: "go" }] : [command];
    }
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
