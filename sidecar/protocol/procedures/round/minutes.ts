// The chair's part of the minutes, as code has checked it.
import { turnId } from "../../procedure.js";
import { HUMAN, hasFirstRules, type Label } from "../../setup.js";
import { actsOf, type Turn, turnsOf, type View } from "../../state.js";
import { type ChairDraft, readDraft } from "./chair-draft.js";
import { hasWriter, lateTurns, textsOf } from "./editions.js";
import { type Action, checkActions, evidenceOf, inventionsIn } from "./inventions.js";
import { roundOutcome } from "./standing.js";

/** The minutes are written afresh after anything that changes what they must say. This counts those changes. */
export const minutesNumber = (view: View): number =>
  actsOf(view, "pass_ordered", "ruled", "minutes_renewed").length +
  turnsOf(view, (turn) => turn.seat === HUMAN.key && turn.status === "finished").length +
  textsOf(view).length;

export function minutesTurn(view: View): Turn | undefined {
  // The public view cannot count private rulings, but any such ruling makes the chair's later minutes private too.
  return view.turns.get(turnId("minutes", minutesNumber(view), view.setup.chair ?? ""));
}

/** Beside a writer, a public chair's minutes are no answer, so they are not worth a call of their own. */
export function isChairBehind(view: View): boolean {
  const turn = minutesTurn(view);
  if (!turn?.reply || hasFirstRules(view.setup) || (hasWriter(view) && !view.withheld)) return false;
  return [...actsOf(view, "remarked"), ...lateTurns(view)].some(({ order }) => order > turn.order);
}

export interface ChairPart extends Omit<ChairDraft, "actions"> {
  turn: string;
  label: Label;
  cut?: boolean;
  /** The chair failed to write them afresh, so these are its minutes from before. */
  earlier?: boolean;
  actions: Action[];
  /** The names, dates, votes and figures in its words that the record does not hold. */
  flags: string[];
}

function chairWords(
  view: View,
): (Pick<ChairPart, "turn" | "label" | "cut" | "earlier"> & { text: string }) | undefined {
  const latest = minutesTurn(view);
  const turn = latest?.failure
    ? turnsOf(view, ({ kind, reply }) => kind === "minutes" && Boolean(reply)).at(-1)
    : latest;
  if (turn?.reply)
    return { turn: turn.turn, text: turn.reply.text, label: turn.label, cut: turn.reply.cut, earlier: turn !== latest };
  const last = actsOf(view, "released", "pass_ordered", "ruled").findLast(
    (act) => act.label === "public" && (act.type !== "released" || act.as === "minutes"),
  );
  return view.audience === "public" && last?.type === "released"
    ? { turn: last.turn, text: last.text, label: "public" }
    : undefined;
}

export function chairPart(view: View): ChairPart | undefined {
  const words = chairWords(view);
  if (!words) return undefined;
  const { text, ...how } = words;
  const draft = readDraft(text);
  const evidence = evidenceOf(view);
  // A note is the chair's own reasoning from the operator's notes, and no account of the round.
  const checked = hasWriter(view) ? { ...draft, recommendation: "" } : draft;
  return {
    ...draft,
    ...how,
    actions: checkActions(draft, evidence),
    flags: inventionsIn(checked, evidence, roundOutcome(view)),
  };
}
