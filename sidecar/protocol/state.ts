import {
  type Act,
  type Failure,
  isPublic,
  type Opened,
  type Prompt,
  type Recorded,
  type Reply,
  type TurnName,
  type TurnNotes,
  type Usage,
} from "./events.js";
import {
  type Budget,
  type EarlierNote,
  type Label,
  type Participant,
  type Passage,
  participant,
  type Setup,
} from "./setup.js";
import type { Source } from "./sources/source.js";

export interface Turn extends TurnName, TurnNotes {
  label: Label;
  status: "running" | "relayed" | "finished" | "failed" | "interrupted";
  /** Where its start falls among the view's events. */
  order: number;
  /** Where its reply falls among them. */
  replied?: number;
  /** Absent if the seat was never called. */
  prompt?: Prompt;
  reply?: Reply;
  failure?: Failure;
  relay?: { message: string; due: string };
  started?: string;
  ended?: string;
}

export type OrderedAct = Act & { label: Label; order: number; notes?: string[] };

interface Proceedings {
  setup: Setup;
  budget: Budget;
  /** Whether the chair's words are private. */
  withheld: boolean;
  /** Nobody is there to rule or relay, so the round does not wait for them. */
  unattended: boolean;
  turns: Map<string, Turn>;
  acts: OrderedAct[];
  /** Every billed call, with its seat as it then was. That of a failed turn stays when it is taken again. */
  bills: readonly { seat: Participant; usage: Usage }[];
  /** How many events this view has seen. */
  version: number;
}

/** Built from public events alone. Other seats' prompts come from this and nothing else. */
export interface PublicView extends Proceedings {
  audience: "public";
}

export interface OperatorView extends Proceedings {
  audience: "operator";
  passages: Passage[];
  memoryProblem?: string;
  earlierNotes: EarlierNote[];
  chairFiles: Source[];
}

export type View = PublicView | OperatorView;
export type Audience = View["audience"];

export interface State {
  opened: Opened & { time?: string };
  events: Recorded[];
  public: PublicView;
  operator: OperatorView;
  gate: "preflight" | "open" | "paused" | "stopped" | "interrupted" | "closed";
  /** In step mode, the turns that the last GO covers. */
  granted: string[];
  notBefore?: string;
  /** Whether the record already holds the end that the round has reached. */
  ended: boolean;
}

export function replay(events: readonly Recorded[]): State {
  const [opened] = events;
  if (opened?.type !== "opened") throw new Error("A record begins with the opening of its round.");
  const { setup } = opened;
  const blank = { setup, budget: setup.budget, withheld: setup.memory, unattended: false, bills: [], version: 0 };
  const start: State = {
    opened,
    events: [],
    public: { ...blank, audience: "public", turns: new Map(), acts: [] },
    operator: {
      ...blank,
      audience: "operator",
      turns: new Map(),
      acts: [],
      passages: [],
      chairFiles: [],
      earlierNotes: [],
    },
    gate: "preflight",
    granted: [],
    ended: false,
  };
  return evolve(start, events);
}

/** Gives a new state and leaves the old one as it was. It copies once, however many events there are. */
export function evolve(state: State, events: readonly Recorded[]): State {
  if (events.length === 0) return state;
  const copy = <V extends View>(view: V): V => ({ ...view, turns: new Map(view.turns), acts: [...view.acts] });
  const next = {
    ...state,
    events: state.events.concat(events),
    public: copy(state.public),
    operator: copy(state.operator),
  };
  for (const event of events) {
    moveGate(next, event);
    apply(next.operator, event);
    if (isPublic(event)) apply(next.public, event);
  }
  return next;
}

function moveGate(state: State, event: Recorded): void {
  switch (event.type) {
    case "went":
      state.gate = "open";
      state.granted = event.turns;
      state.notBefore = event.not_before;
      state.ended = false;
      break;
    case "stopped":
      state.gate = "stopped";
      state.ended = false;
      break;
    case "paused":
    case "interrupted":
    case "closed":
      state.gate = event.type;
      state.granted = [];
      break;
    case "pass_ordered":
    case "minutes_ordered":
    case "check_ordered":
    case "retry_ordered":
    case "turn_reopened":
      state.gate = "open";
      state.granted = [];
      state.notBefore = undefined;
      state.ended = false;
      break;
    // These change the prompts, so a GO given for the old ones no longer holds.
    case "ruled":
    case "remarked":
    case "corrected":
    case "minutes_renewed":
    case "budget_set":
      state.granted = [];
      state.ended = false;
      break;
    case "released":
    case "reseated":
    case "seat_taken":
    case "seat_left":
      state.granted = [];
      break;
    case "turn_started":
    case "turn_failed":
      state.ended = false;
      break;
    case "ended":
      state.ended = true;
      break;
  }
}

function apply(view: View, event: Recorded): void {
  if ("usage" in event && event.usage)
    view.bills = [...view.bills, { seat: participant(view.setup, event.seat), usage: event.usage }];
  // A late bill changes nothing that the operator was shown to agree to, so the version stays.
  if (event.type === "billed") return;
  const order = ++view.version;
  switch (event.type) {
    case "chair_withheld":
      view.withheld = true;
      break;
    case "recalled":
      if (view.audience === "operator") Object.assign(view, { passages: event.passages, memoryProblem: event.problem });
      break;
    case "reminded":
      if (view.audience === "operator") view.earlierNotes = event.earlier;
      break;
    case "confided":
      if (view.audience === "operator") view.chairFiles = event.files;
      break;
    case "went":
      view.unattended = event.unattended;
      break;
    case "budget_set":
      view.budget = event.budget;
      break;
    case "turn_started":
    case "turn_relayed":
    case "turn_finished":
    case "turn_failed":
    case "turn_interrupted":
    case "turn_reopened":
      applyToTurn(view.turns, event, order);
      break;
    case "reseated":
      view.setup = {
        ...view.setup,
        seats: view.setup.seats.map((seat) => (seat.key === event.seat.key ? event.seat : seat)),
      };
      view.acts.push({ ...event, order });
      break;
    case "seat_taken":
      for (const turn of event.reopens ?? []) view.turns.delete(turn);
      view.acts.push({ ...event, order });
      break;
    case "opened":
    case "paused":
    case "stopped":
    case "interrupted":
    case "closed":
    case "ended":
      break;
    default:
      view.acts.push({ ...event, order });
  }
}

function applyToTurn(
  turns: Map<string, Turn>,
  event: Extract<Recorded, { type: `turn_${string}` }>,
  order: number,
): void {
  if (event.type === "turn_reopened") return void turns.delete(event.turn);
  const before = turns.get(event.turn);
  const begins = event.type === "turn_started" || (event.type === "turn_failed" && !isUnderWay(before));
  const turn = begins ? newTurn(event, order) : before && { ...before };
  if (!turn) throw new Error(`The record speaks of a turn, ${event.turn}, that never started.`);
  turns.set(event.turn, turn);
  if (event.type === "turn_started") {
    Object.assign(turn, { prompt: event.prompt, started: event.time });
  } else if (event.type === "turn_relayed") {
    Object.assign(turn, { status: "relayed", relay: { message: event.message, due: event.due } });
  } else if (event.type === "turn_interrupted") {
    Object.assign(turn, { status: "interrupted", ended: event.time });
  } else if (event.type === "turn_failed") {
    const { cause, message, partial, wakes, notes, actions, time } = event;
    Object.assign(turn, { status: "failed", failure: { cause, message, partial, wakes }, notes, actions, ended: time });
  } else {
    const { raw, text, reading, reasoning, cut, tokens, usage, notes, actions, time } = event;
    const reply = { raw, text, reading, reasoning, cut, tokens, usage };
    Object.assign(turn, { status: "finished", reply, replied: order, notes, actions, ended: time });
  }
}

/** Every turn has every field from the start. Objects of one shape are many times quicker to copy and read. */
function newTurn({ turn, seat, kind, pass, stage, label }: TurnName & { label: Label }, order: number): Turn {
  const none = undefined;
  // biome-ignore format: one line for what it is, one for what is yet to come
  return {
    turn, seat, kind, pass, stage, label, order, status: "running",
    prompt: none, reply: none, replied: none, failure: none, relay: none, notes: none, actions: none, started: none, ended: none,
  };
}

export const nameOf = ({ turn, seat, kind, pass, stage }: TurnName): TurnName => ({ turn, seat, kind, pass, stage });

/** A settled turn is never taken again. */
export const isSettled = (turn: Turn | undefined): boolean => turn?.status === "finished" || turn?.status === "failed";

export const isUnderWay = (turn: Turn | undefined): boolean => turn?.status === "running" || turn?.status === "relayed";

/** In the order they started. */
export function turnsOf(view: View, test: (turn: Turn) => boolean = () => true): Turn[] {
  return [...view.turns.values()].filter(test).sort((a, b) => a.order - b.order);
}

export function actsOf<T extends Act["type"]>(view: View, ...types: T[]): Extract<OrderedAct, { type: T }>[] {
  return view.acts.filter((act): act is Extract<OrderedAct, { type: T }> => (types as string[]).includes(act.type));
}
