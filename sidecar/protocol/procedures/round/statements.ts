import type { Item, Statement } from "../../ledger.js";
import { withRulings } from "../../ledger.js";
import { standingTurn } from "../../procedure.js";
import { HUMAN, type Participant } from "../../setup.js";
import { actsOf, isSettled, type Turn, turnsOf, type View } from "../../state.js";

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

/** Whether every public review of the pass has come in or failed. */
export function reviewsAreIn(view: View, pass: number): boolean {
  const waiting = turnsOf(
    view,
    (turn) => turn.stage === `review/${pass}` && turn.label === "public" && !isSettled(turn),
  );
  const heard = (seat: Participant): boolean =>
    sitsOut(view, seat.key, pass) || isSettled(standingTurn(view, "review", pass, seat.key));
  return waiting.every((turn) => turn.seat === HUMAN.key) && publicSeats(view).every(heard);
}

/** Items are numbered by pass and then by seat, once the pass is in, so a number never changes or tells of timing. */
export function itemsOf(view: View): Item[] {
  const items: Item[] = [];
  const counts = { public: 0, private: 0 };
  const seats = seatsOf(view);
  const last = currentPass(view);
  for (let pass = 1; pass <= last; pass++) {
    if (pass === last && !reviewsAreIn(view, pass)) break;
    for (const seat of seats) {
      const turn = standingTurn(view, "review", pass, seat.key);
      const { disposition = "", reason, wording } = turn?.reply?.reading ?? {};
      if (!turn?.reply || !RAISES_ITEM.includes(disposition)) continue;
      const { label } = turn;
      const id = `${label === "private" ? "P" : ""}${++counts[label]}`;
      items.push({
        id,
        seat: seat.key,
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

type Addition = Omit<Lettered, "letter"> & { amends: boolean; replaces: boolean };

/** What the operator has put before the table in public: accepted amendments and released words. */
function additions(view: View): Addition[] {
  const acts = actsOf(view, "ruled", "released").filter((act) => act.label === "public");
  const items = acts.length > 0 ? itemsOf(view) : [];
  return acts.flatMap((act): Addition[] => {
    const shared = { label: "public", order: act.order } as const;
    if (act.type === "released") {
      if (act.as !== "statement" && act.as !== "amendment") return [];
      const seat = view.setup.chair ?? "";
      return [{ ...shared, seat, turn: act.turn, text: act.text, amends: act.as === "amendment", replaces: false }];
    }
    const item = items.find(({ id }) => id === act.item);
    if (act.ruling !== "accept" || item?.kind !== "AMENDMENT") return [];
    const wording = act.wording ?? item.wording;
    const text = wording ?? item.text;
    return [{ ...shared, seat: item.seat, turn: item.turn, text, amends: true, replaces: wording !== undefined }];
  });
}

export function isAmendedSinceReview(view: View): boolean {
  const amendment = additions(view).findLast(({ amends }) => amends);
  if (!amendment) return false;
  return turnsOf(view, (turn) => turn.kind === "review" && turn.order > amendment.order).length === 0;
}

/** The motion as put, then each version. An amendment that gives no whole new wording is added to the old. */
export function versionsOf(view: View): { text: string; order: number }[] {
  if (view.setup.form !== "motion") return [];
  const versions = [{ text: view.setup.agenda, order: 0 }];
  for (const { text, order, replaces } of additions(view).filter((addition) => addition.amends)) {
    versions.push({ text: replaces ? text : `${versions.at(-1)?.text}\n\nAs amended: ${text}`, order });
  }
  return versions;
}

/** Public openings in the seats' order, then later additions. A letter holds for the round. */
export function statementsOf(view: View): Lettered[] {
  const openings = seatsOf(view).flatMap(({ key }) => {
    const turn = openingOf(view, key);
    return turn?.reply
      ? [{ seat: key, turn: turn.turn, text: turn.reply.text, label: turn.label, order: turn.order }]
      : [];
  });
  const added = additions(view)
    .filter(({ amends }) => !(amends && view.setup.form === "motion"))
    .map(({ seat, turn, text, label, order }) => ({ seat, turn, text, label, order }));
  const open = [...openings.filter(({ label }) => label === "public"), ...added];
  // Once its opening is released as written, the chair has one statement and not two.
  const withheld = openings.filter(
    ({ label, text }) => label === "private" && !added.some((other) => other.text === text),
  );
  return [
    ...open.map((statement, index) => ({ ...statement, letter: letterAt(index) })),
    ...withheld.map((statement) => ({ ...statement, letter: PRIVATE_LETTER })),
  ];
}
