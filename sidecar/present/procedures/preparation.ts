import { summonsOf, turnOfKind } from "../../protocol/procedures/preparation/procedure.js";
import { actsOf, turnsOf } from "../../protocol/state.js";
import { accounts, outcomeLine, outcomeSection, RECORD_FOLD, warnings } from "../accounts.js";
import { nameOf } from "../labels.js";
import type { Reporter } from "../report.js";
import { type Block, foldOf, section, text } from "../sections.js";
import { quoteTurn } from "../turns.js";

export const preparationReport: Reporter = (view, outcome) => {
  const summons = summonsOf(view);
  const [draft, briefing] = (["summons", "briefing"] as const).map((kind) => {
    const turn = turnOfKind(view, kind);
    return turn && quoteTurn(turn, nameOf(view.setup, turn.seat));
  });
  const isWithheld = view.withheld && view.audience === "public";
  const missing = text(isWithheld ? "The summons is WITHHELD until it is released." : "No summons was written.");
  const released = actsOf(view, "released").some((act) => act.as === "summons");
  const shown: Block = released
    ? { type: "quote", by: "As released", text: summons ?? "", label: "public" }
    : (draft ?? missing);
  const heard = turnsOf(view, (turn) => turn.reply !== undefined).length;
  return {
    headline: summons === undefined ? "No summons" : "The summons is ready",
    answer: summons ?? "",
    actions: [],
    sections: [
      ...warnings(view),
      ...section("Summons", [shown]),
      ...section("The bridge's briefing", briefing ? [briefing] : [], { folded: true }),
      ...foldOf(RECORD_FOLD, [
        ...outcomeSection(outcomeLine(outcome, heard, view.setup.seats.length)),
        ...accounts(view),
      ]),
    ],
  };
};
