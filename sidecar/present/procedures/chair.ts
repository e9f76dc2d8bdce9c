// The chair's part of a round's result: its private note above the answer, and its lists in the minutes.
import { isSame, noteWords, standsAlone } from "../../protocol/procedures/round/chair-draft.js";
import { hasWriter } from "../../protocol/procedures/round/editions.js";
import { type ChairPart, minutesTurn } from "../../protocol/procedures/round/minutes.js";
import type { View } from "../../protocol/state.js";
import { unseenNote } from "../../protocol/thread.js";
import { noticesOn } from "../accounts.js";
import { nameOf } from "../labels.js";
import { type Block, list, notices, type Section, section, table } from "../sections.js";
import { CUT_SHORT } from "../turns.js";

const UNSEEN = "The other seats answered without the chair's note on the last answer, which they have not seen.";

const chairName = ({ setup }: View): string => nameOf(setup, setup.chair ?? "");

export function quoteChair(view: View, chair: ChairPart, does: string, words = chair.recommendation): Block[] {
  const by = `${chairName(view)}, the chair, ${does}${chair.cut ? ` (${CUT_SHORT})` : ""}`;
  return [{ type: "quote", by, text: words, label: chair.label }];
}

/** What stands above the answer. A note that is missing or unclear is never taken for "nothing to add". */
export function noteSections(view: View, chair: ChairPart | undefined): Section[] {
  const turn = minutesTurn(view);
  // Where the table has a writer, a public chair's part is only its lists, which the minutes say are lacking.
  const failed = turn?.failure && (turn.label === "private" || !hasWriter(view)) ? [turn] : [];
  const memory = view.audience === "operator" && view.memoryProblem;
  const warnings = [
    ...notices(view.audience === "operator" && view.withheld && unseenNote(view) ? [UNSEEN] : [], "private"),
    ...notices(memory ? [`${chairName(view)} had none of your notes. ${memory}`] : [], "private"),
    ...noticesOn(failed, ({ failure }) => `${chairName(view)}, the chair, did not write its part. ${failure?.message}`),
  ];
  if (chair?.label !== "private" || (hasWriter(view) && isSame(chair.recommendation))) return warnings;
  const words = noteWords(chair.recommendation);
  if (!standsAlone(words)) {
    const said =
      words === chair.recommendation
        ? "did not say whether your notes change this"
        : "says that your notes change this, but not how";
    return [...warnings, ...notices(hasWriter(view) ? [`${chairName(view)}, the chair, ${said}.`] : [], "private")];
  }
  return [
    ...warnings,
    ...section("The chair's note", quoteChair(view, chair, "to you alone", words), { role: "notice" }),
  ];
}

export const flagged = ({ flags, label }: ChairPart): Section[] =>
  section("Flagged in the chair's words", list(flags), { label });

/** `isShown` if its recommendation or note stands in the open already. */
export function chairLists(view: View, chair: ChairPart, isShown: boolean): Section[] {
  const { label, recommendation, agreement, questions, actions } = chair;
  const rows = actions.map(({ action, owner, quotation }) => [action, owner, quotation ?? ""]);
  return [
    ...section("The chair's own words", recommendation && !isShown ? quoteChair(view, chair, "wrote") : []),
    ...section("Agreement, as the chair sees it", list(agreement), { label }),
    ...section("Open questions", list(questions), { label }),
    ...section("Actions", table(["Action", "Owner", "Quotation"], rows), { label }),
  ];
}
