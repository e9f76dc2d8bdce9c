import type { Line, Summary } from "../../audit/types.js";
import { titleOf } from "../present/transcript.js";
import { type RoundView, upcomingOf, viewOf } from "../present/view.js";
import type { Event, Recorded } from "../protocol/events.js";
import { planOf } from "../protocol/plan.js";
import { type Audience, type State, turnsOf } from "../protocol/state.js";
import { head } from "../protocol/tokens.js";
import { interruptions } from "../protocol/turns.js";
import type { LiveTurn } from "./live-turn.js";
import type { Ports } from "./ports/ports.js";
import type { Presence } from "./presence.js";

const ANSWER_LENGTH = 500;

/** A round at one moment. `state` holds only what is synced to disk. */
export interface Snapshot {
  state: State;
  path: string;
  live?: ReadonlyMap<string, LiveTurn>;
  /** Why the record could not be written. */
  fault?: string;
}

/** The record's own lines are no part of the round. */
export const eventsOf = (lines: readonly Line[]): Recorded[] =>
  lines.filter(({ type }) => type !== "sealed" && type !== "recovered") as Recorded[];

/** What must be said of a round that was running when its process went away. */
export function crashEvents(state: State): Event[] {
  if (planOf(state).status !== "running") return [];
  return [
    ...interruptions(turnsOf(state.operator, ({ status }) => status === "running")),
    { type: "interrupted", label: "public" },
  ];
}

const views: Record<Audience, WeakMap<State, RoundView>> = { operator: new WeakMap(), public: new WeakMap() };

export function stateView(state: State, audience: Audience): RoundView {
  const view = views[audience].get(state) ?? viewOf(state, audience);
  views[audience].set(state, view);
  return view;
}

/** Builds the prompts that the state's view will show, one at a time, since a long one takes a while to fit. */
export async function prepareView({ giveWay }: Ports, state: State, audience: Audience): Promise<void> {
  for (const _call of upcomingOf(state, audience)) await giveWay?.();
}

export function snapshotView(
  { state, path, live, fault }: Snapshot,
  audience: Audience,
  presence: Presence,
): RoundView {
  const view = stateView(state, audience);
  return {
    ...view,
    record: path,
    notices: fault ? [...view.notices, fault] : view.notices,
    seats: view.seats.map((seat) => ({ ...seat, ...presence.of(seat) })),
    turns: view.turns.map((turn) => {
      const arrived = turn.status === "running" ? live?.get(turn.turn)?.read() : undefined;
      return arrived ? { ...turn, live: view.blind ? { ...arrived, answer: "", reasoning: "" } : arrived } : turn;
    }),
  };
}

/** What a list knows of a round without opening its record. */
export function summaryOf(state: State, view?: RoundView): Summary {
  const { owner, setup } = state.opened;
  return {
    plain: {
      owner,
      procedure: setup.procedure,
      table: setup.table,
      status: view?.status ?? "interrupted",
      ...(view?.outcome ? { outcome: view.outcome } : {}),
      ...(view && !state.events.some(({ type }) => type === "went" || type.startsWith("turn_"))
        ? { unsent: "yes" }
        : {}),
      ...(state.public.withheld ? { withheld: "yes" } : {}),
    },
    text: { title: titleOf(setup.agenda), answer: head(view?.report?.answer ?? "", ANSWER_LENGTH) },
  };
}
