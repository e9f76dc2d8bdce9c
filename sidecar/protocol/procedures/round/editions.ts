// Which answer is being written, and which text of it stands. All of it follows from the public view alone.
import { isLate } from "../../attendance.js";
import type { Item } from "../../ledger.js";
import { turnId } from "../../procedure.js";
import { HUMAN } from "../../setup.js";
import { actsOf, type PublicView, type Turn, turnsOf, type View } from "../../state.js";
import { standsAlone } from "./chair-draft.js";
import { type Draft, holdsToDraft } from "./draft.js";
import { itemsOf, statementsOf } from "./statements.js";

/** A revision with no points that is less than this share of its draft is a remark on it, and no new answer. */
const LEAST_REVISION = 1 / 3;

/** An answer and its checks. Both numbers come from one count, and are the `pass` of their turns. */
export interface Edition {
  number: number;
  /** The latest round of checks. It is `number` until the operator orders another. */
  check: number;
  /** Where the order that began it stands among the view's events. */
  order: number;
  /** The person or relay seat that the operator asked to check as well. */
  alsoChecks?: string;
}

/** An order for the minutes counts only if it says so: whether any other is recorded can depend on a private pause. */
export function editionOf(view: View): Edition {
  let edition: Edition = { number: 1, check: 1, order: 0 };
  for (const act of actsOf(view, "pass_ordered", "minutes_ordered", "check_ordered")) {
    const next = edition.check + 1;
    if (act.type === "check_ordered") edition = { ...edition, check: next, alsoChecks: act.seat };
    else if (act.type === "pass_ordered" || act.rewrite) edition = { number: next, check: next, order: act.order };
  }
  return edition;
}

export const hasWriter = ({ setup }: View): boolean => setup.depth === "quick" || setup.depth === "full";

/** A text of the answer, with the turn that wrote it. */
export interface Written extends Draft {
  turn: Turn;
  /** A length cap ended it before its points. */
  cut: boolean;
}

function writtenIn(turn: Turn | undefined): Written[] {
  const { lost_code, lost_result } = turn?.reply?.reading ?? {};
  if (!turn?.reply || lost_code || lost_result || !standsAlone(turn.reply.text)) return [];
  const { text, cut = false, reading: { points = [] } = {} } = turn.reply;
  // The cap may have fallen in the middle of the last point.
  return [{ turn, text, points: cut ? points.slice(0, -1) : points, cut: cut && points.length === 0 }];
}

export const attemptsAt = (view: View, edition: number): Turn[] =>
  turnsOf(view, ({ kind, pass }) => kind === "synthesis" && pass === edition);

/** The edition's first whole draft, or else its first. */
export function draftOf(view: View, edition: number): Written | undefined {
  const drafts = attemptsAt(view, edition).flatMap(writtenIn);
  return drafts.find(({ cut }) => !cut) ?? drafts[0];
}

export const revisionTurn = (view: View, { turn }: Written): Turn | undefined =>
  view.turns.get(turnId("revision", turn.pass, turn.seat));

function revisionOf(view: View, draft: Written): Written[] {
  return writtenIn(revisionTurn(view, draft)).filter(({ text, points, cut }) => {
    const isRemark = points.length === 0 && text.length < draft.text.length * LEAST_REVISION;
    return !cut && !isRemark && !holdsToDraft(text) && (text !== draft.text || points.join() !== draft.points.join());
  });
}

/** Each text that has stood as the answer, in order. An edition that no writer finished leaves the last one standing. */
export function textsOf(view: View): Written[] {
  const editions = new Set(turnsOf(view, ({ kind }) => kind === "synthesis").map(({ pass }) => pass));
  return [...editions].flatMap((edition) => {
    const draft = draftOf(view, edition);
    return draft ? [draft, ...revisionOf(view, draft)] : [];
  });
}

/** The text that a check was shown. */
export const textSeenBy = (view: View, check: Turn): Written | undefined =>
  textsOf(view).findLast(({ turn }) => turn.order < check.order);

/** One statement leaves nothing to merge. One that is added, or comes late, counts from the next edition on. */
export function hasEnoughToMerge(view: PublicView, before = editionOf(view).order): boolean {
  const isOnTime = (turn: Turn | undefined): boolean => turn?.kind === "opening" && !isLate(view, turn);
  return statementsOf(view).filter(({ turn, order }) => isOnTime(view.turns.get(turn)) || order < before).length > 1;
}

/** Whether the seat's latest check says that the answer meets what its review held against it. */
export function hasResolved(view: View, seat: string): boolean {
  const last = turnsOf(view, (turn) => turn.seat === seat && turn.kind !== "minutes" && Boolean(turn.reply)).at(-1);
  return last?.reply?.reading?.check?.resolved === true;
}

export const isInAnswer = (view: View, { kind, seat }: Item): boolean =>
  kind === "AMENDMENT" && hasResolved(view, seat);

export const lateTurns = (view: View): Turn[] => turnsOf(view, (turn) => Boolean(turn.reply) && isLate(view, turn));

/** Whether something public has been said or ruled that the writer has not seen. */
export function isOutdated(view: PublicView): boolean {
  if (!hasWriter(view) || !hasEnoughToMerge(view, Number.POSITIVE_INFINITY)) return false;
  const edition = editionOf(view);
  const since =
    (draftOf(view, edition.number)?.turn ?? attemptsAt(view, edition.number).at(-1))?.order ?? edition.order;
  const changes = actsOf(view, "ruled", "remarked", "released", "withdrawn").filter((act) => {
    if (act.type === "withdrawn") return true;
    if (act.type === "released") return act.as !== "minutes";
    if (act.type === "remarked" || act.note || act.wording) return true;
    if (act.ruling !== "accept") return act.ruling !== "defer";
    return !itemsOf(view).some((item) => item.id === act.item && isInAnswer(view, item));
  });
  const spoken = turnsOf(view, ({ seat, kind, reply }) => seat === HUMAN.key && kind !== "check" && Boolean(reply));
  return [...changes, ...spoken, ...lateTurns(view)].some(({ order }) => order > since);
}
