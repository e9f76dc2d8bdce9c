import { isLate } from "../../attendance.js";
import type { Item, Statement } from "../../ledger.js";
import { withRulings } from "../../ledger.js";
import { isSecondAsking, standingTurn } from "../../procedure.js";
import { HUMAN, hasFirstRules, type Participant } from "../../setup.js";
import { actsOf, isSettled, type OrderedAct, type Turn, turnsOf, type View } from "../../state.js";

/** The letter of a withheld chair's opening. It is outside the public series, so it shifts no other letter. */
export const PRIVATE_LETTER = "Z";
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXY";
const RAISES_ITEM: readonly string[] = ["AMENDMENT", "REQUEST FOR CLARIFICATION", "POINT OF ORDER"];

export type Lettered = Omit<Statement, "supporters" | "ownSupport" | "bestBy" | "corrections"> & { order: number };

function letterAt(index: number): string {
  const prefix = index < LETTERS.length ? "" : letterAt(Math.floor(index / LETTERS.length) - 1);
  return prefix + LETTERS.charAt(index % LETTERS.length);
}

export const humanIsSeated = (view: View): boolean =>
  actsOf(view, "seat_taken", "seat_left").at(-1)?.type === "seat_taken";

/** The table's seats, then the operator if they sit or have spoken. */
export function seatsOf(view: View): Participant[] {
  const spoke = turnsOf(view, (turn) => turn.seat === HUMAN.key && turn.status === "finished").length > 0;
  return humanIsSeated(view) || spoke ? [...view.setup.seats, HUMAN] : view.setup.seats;
}

/** The models whose turns the public view waits for. */
export const publicSeats = (view: View): Participant[] =>
  view.setup.seats.filter((seat) => !(view.withheld && seat.key === view.setup.chair));

export const openingOf = (view: View, seat: string): Turn | undefined => standingTurn(view, "opening", 0, seat);

/** The review pass that is under way or was last held. It is 0 at `quick`, or if the minutes were ordered before any. */
export const currentPass = (view: View): number =>
  actsOf(view, "pass_ordered", "minutes_ordered").at(-1)?.pass ?? (view.setup.depth === "quick" ? 0 : 1);

/** A seat with no opening sits out the first pass, so that a hung seat costs one deadline and not two. */
export const sitsOut = (view: View, seat: string, pass: number): boolean =>
  pass === 1 && seat !== HUMAN.key && openingOf(view, seat)?.status === "failed";

const opensLate = (view: View, seat: string): boolean => isLate(view, { seat, stage: "opening/0" });

/** Whether every public review of the pass has come in or failed, but for those who come late. */
export function reviewsAreIn(view: View, pass: number): boolean {
  const waiting = turnsOf(
    view,
    (turn) => turn.stage === `review/${pass}` && turn.label === "public" && !isSettled(turn),
  );
  const comesLate = (seat: string): boolean => seat === HUMAN.key || isLate(view, { seat, stage: `review/${pass}` });
  const heard = (seat: Participant): boolean =>
    comesLate(seat.key) || sitsOut(view, seat.key, pass) || isSettled(standingTurn(view, "review", pass, seat.key));
  return waiting.every(({ seat }) => comesLate(seat)) && publicSeats(view).every(heard);
}

/** Reviews that can come after the pass is in follow the rest as they arrive: second askings, the operator's, late ones. */
function inItemOrder(view: View, reviews: readonly Turn[]): Turn[] {
  const canComeAfter = (turn: Turn): boolean =>
    turn.seat === HUMAN.key || isLate(view, turn) || (isSecondAsking(turn) && !hasFirstRules(view.setup));
  const place = (turn: Turn): number => (canComeAfter(turn) ? (turn.replied ?? 0) : 0);
  return reviews.toSorted((a, b) => place(a) - place(b));
}

/** Items are numbered by pass and then by seat, once the pass is in, so that a number never changes. */
export function itemsOf(view: View): Item[] {
  const items: Item[] = [];
  const counts = { public: 0, private: 0 };
  const seats = seatsOf(view);
  const last = currentPass(view);
  for (let pass = 1; pass <= last; pass++) {
    if (pass === last && !reviewsAreIn(view, pass)) break;
    const reviews = seats.flatMap(({ key }) => standingTurn(view, "review", pass, key) ?? []);
    for (const turn of inItemOrder(view, reviews)) {
      const { disposition = "", reason, wording } = turn.reply?.reading ?? {};
      if (!turn.reply || !RAISES_ITEM.includes(disposition)) continue;
      const { label } = turn;
      const id = `${label === "private" ? "P" : ""}${++counts[label]}`;
      items.push({
        id,
        seat: turn.seat,
        turn: turn.turn,
        kind: disposition,
        text: reason || turn.reply.text,
        label,
        wording,
      });
    }
  }
  return withRulings(view, items);
}

type Addition = Omit<Lettered, "letter"> & {
  amends: boolean;
  replaces: boolean;
  /** Where the ruling that took it back stands, if a review had seen it by then. */
  withdrawn?: number;
};

function additionOf(
  view: View,
  items: readonly Item[],
  act: Extract<OrderedAct, { type: "ruled" | "released" }>,
): Addition | undefined {
  const shared = { label: "public", order: act.order } as const;
  if (act.type === "released") {
    if (act.as !== "statement" && act.as !== "amendment") return undefined;
    const seat = view.setup.chair ?? "";
    return { ...shared, seat, turn: act.turn, text: act.text, amends: act.as === "amendment", replaces: false };
  }
  const item = items.find(({ id }) => id === act.item);
  if (act.ruling !== "accept" || item?.kind !== "AMENDMENT") return undefined;
  const wording = act.wording ?? item.wording;
  const text = wording ?? item.text;
  return { ...shared, seat: item.seat, turn: item.turn, text, amends: true, replaces: wording !== undefined };
}

const standsFor =
  (turn: string) =>
  (addition: Addition): boolean =>
    addition.turn === turn && addition.amends && !addition.withdrawn;

/** What the operator has put before the table in public: accepted amendments and released words. */
function additions(view: View): Addition[] {
  const acts = actsOf(view, "ruled", "released", "withdrawn").filter((act) => act.label === "public");
  const items = acts.length > 0 ? itemsOf(view) : [];
  let added: Addition[] = [];
  for (const act of acts) {
    if (act.type === "withdrawn") {
      const takenBack = (addition: Addition): Addition[] => (act.seen ? [{ ...addition, withdrawn: act.order }] : []);
      added = added.flatMap((addition) => (standsFor(act.turn)(addition) ? takenBack(addition) : addition));
      continue;
    }
    const addition = additionOf(view, items, act);
    if (addition && !(act.type === "ruled" && added.some(standsFor(addition.turn)))) added.push(addition);
  }
  return added;
}

/** The amendment of this turn, if it is before the table. */
export const standingAmendment = (view: View, turn: string): Pick<Addition, "text" | "order"> | undefined =>
  additions(view).find(standsFor(turn));

export function isAmendedSinceReview(view: View): boolean {
  const amendment = additions(view).findLast(({ amends, withdrawn }) => amends && !withdrawn);
  if (!amendment) return false;
  return turnsOf(view, (turn) => turn.kind === "review" && turn.order > amendment.order).length === 0;
}

/** The motion as put, then each version. An amendment that gives no whole new wording is added to the old. */
export function versionsOf(view: View): { text: string; order: number }[] {
  if (view.setup.form !== "motion") return [];
  const amendments = additions(view).filter(({ amends }) => amends);
  const changes = amendments.flatMap(({ order, withdrawn }) => (withdrawn ? [order, withdrawn] : order));
  const wordingAt = (at: number): string =>
    amendments
      .filter(({ order, withdrawn }) => order <= at && !(withdrawn && withdrawn <= at))
      .reduce((old, { text, replaces }) => (replaces ? text : `${old}\n\nAs amended: ${text}`), view.setup.agenda);
  return [0, ...changes.sort((a, b) => a - b)].map((order) => ({ text: wordingAt(order), order }));
}

export const hasStatements = (view: View): boolean => statementsOf(view).some(({ label }) => label === "public");

/** Public openings in the seats' order, then later additions and late openings. A letter holds for the round. */
export function statementsOf(view: View): Lettered[] {
  const openings = seatsOf(view).flatMap(({ key }) => {
    const turn = openingOf(view, key);
    return turn?.reply
      ? [{ seat: key, turn: turn.turn, text: turn.reply.text, label: turn.label, order: turn.order }]
      : [];
  });
  const added = additions(view).filter(({ amends }) => !(amends && view.setup.form === "motion"));
  const publicOpenings = (late: boolean): typeof openings =>
    openings.filter(({ label, seat }) => label === "public" && opensLate(view, seat) === late);
  const later = [...added, ...publicOpenings(true)].sort((a, b) => a.order - b.order);
  const open: (Omit<Lettered, "letter"> & Pick<Addition, "withdrawn">)[] = [...publicOpenings(false), ...later];
  // Once its opening is released as written, the chair has one statement and not two.
  const withheld = openings.filter(
    ({ label, text }) => label === "private" && !added.some((other) => other.text === text),
  );
  return [
    ...open.flatMap(({ seat, turn, text, label, order, withdrawn }, index) =>
      withdrawn ? [] : { seat, turn, text, label, order, letter: letterAt(index) },
    ),
    ...withheld.map((statement) => ({ ...statement, letter: PRIVATE_LETTER })),
  ];
}
