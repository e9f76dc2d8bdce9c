import { isLeftOut } from "../protocol/attendance.js";
import { costOf, fullTurn, type Shortfall, type Spending, spendingOf, turnCap } from "../protocol/budget.js";
import type { Outcome, Prompt, TurnName } from "../protocol/events.js";
import type { Item, Standing } from "../protocol/ledger.js";
import { isBlind, type Plan, planOf } from "../protocol/plan.js";
import type { Call } from "../protocol/procedure.js";
import { procedureOf } from "../protocol/procedures/all.js";
import { answerOf } from "../protocol/procedures/round/answer.js";
import { isInAnswer } from "../protocol/procedures/round/editions.js";
import type { NamedError, Point } from "../protocol/procedures/round/stances.js";
import { humanIsSeated, seatsOf } from "../protocol/procedures/round/statements.js";
import { promptRoom, textOf } from "../protocol/prompt.js";
import {
  type Budget,
  type Depth,
  HUMAN,
  hasFirstRules,
  type Label,
  type Participant,
  type Passage,
  type Setup,
} from "../protocol/setup.js";
import { citedPassages } from "../protocol/sources/citations.js";
import {
  type Audience,
  nameOf,
  type OrderedAct,
  type State,
  type Turn,
  turnsOf,
  type View,
} from "../protocol/state.js";
import type { Status } from "../protocol/status.js";
import { threadOf, unseenNote } from "../protocol/thread.js";
import { fitsSeat, roughTokens } from "../protocol/turns.js";
import { overCapWarning, type Unpaid, unpaidIn } from "./cost-cap.js";
import { reportMarkdown } from "./markdown.js";
import { type Possible, type PossibleForSeat, possibleFor, possibleIn } from "./possible.js";
import { reportOf } from "./report.js";
import type { Report } from "./sections.js";
import { citesSources, leavesTextOut, type SourceView, sourceViews, sourceWarnings } from "./sources.js";
import { withMarks } from "./turns.js";

const USUAL_REPLY_TOKENS = 500;

export type SeatState =
  "idle" | "queued" | "speaking" | "awaited" | "done" | "failed" | "interrupted" | "withheld" | "left";

export interface SeatView extends Participant, PossibleForSeat {
  chair: boolean;
  state: SeatState;
  /** Its latest turn's id. */
  turn?: string;
  spent: Spending;
  /** Set by the clerk. AWAKE holds for 30 seconds; a SLEEPING seat is not called before `wakes`. */
  presence: "AWAKE" | "SLEEPING" | "NOT_READY" | "UNKNOWN";
  wakes?: string;
}

/** A turn without its prompt, which can be large. Only a turn that waits for the operator's hand carries it. */
export interface TurnView extends Turn {
  /** Set by the clerk while the turn runs: what has arrived so far. */
  live?: { answer: string; reasoning: string; notice?: string };
}

export interface Upcoming extends TurnName {
  label: Label;
  /** Exactly what will be sent. */
  prompt: Prompt;
  /** False if it is too long for the seat, which then will not be called. */
  fits: boolean;
}

/** All that a door needs to show a round to one audience. The public one holds no private text. */
export interface RoundView
  extends Standing,
    Possible,
    Pick<
      Setup,
      | "procedure"
      | "table"
      | "table_name"
      | "agenda"
      | "form"
      | "options"
      | "memory"
      | "step"
      | "thread"
      | "offer"
      | "deliverable"
    > {
  id: string;
  audience: Audience;
  /** Grows with every event. A command that names it as `seen` is refused if the round has moved on. */
  version: number;
  status: Status;
  phase: string;
  /** Null until the round pauses for rulings, halts or ends. */
  outcome: Outcome | null;
  /** Markdown. Empty while there is no `report`. */
  minutes: string;
  /** The one answer, as Markdown. It is null while there is no `report`, as are the next two where there is none. */
  answer: string | null;
  /** The key of the seat whose words the answer is. */
  writer: string | null;
  /** What a withheld chair adds from the operator's notes. The public view has no such field. */
  note?: string | null;
  /** The chair's note on the thread's last answer, while the other seats lack it. The public view has no such field. */
  unseen_note?: string;
  points: Point[];
  errors: NamedError[];
  report?: Report;
  draft?: { writer: string; text: string; checked: boolean };
  depth: Depth;
  /** Where the budget caps them, how many tokens a seat's turn and the written answer may each take. */
  caps?: { turn: number; answer?: number };
  /** Set by the clerk: the record's path. */
  record: string;
  opened?: string;
  prediction?: string;
  /** PAUSE is in force. */
  held: boolean;
  /** The operator has yet to give their own opening, so the others' words are left out. */
  blind: boolean;
  /** The chair's words are private. */
  withheld: boolean;
  not_before?: string;
  notices: string[];
  budget: Budget;
  /** The limit that allows no further pass. */
  used_up?: Shortfall["limit"];
  /** What the cost cap left out. */
  unpaid?: Unpaid;
  files: SourceView[];
  /** Some seat will get only excerpts of a source. */
  excerpts: boolean;
  /** What the sources say where the answer cites them. */
  cited: { source: number; text: string }[];
  passages: Passage[];
  seats: SeatView[];
  turns: TurnView[];
  /** `in_answer`: the seat that asked for this amendment says that the answer already has it. */
  items: (Item & { in_answer?: boolean })[];
  /** Rulings, remarks, releases and handoffs, in order. */
  acts: OrderedAct[];
  /** The calls that GO would make. Empty while the round runs. */
  upcoming: Upcoming[];
  estimate?: { calls: number; tokens: number; cost?: number; unpriced: string[] };
}

function seatState(view: View, plan: Plan, seat: string, latest: Turn | undefined): SeatState {
  if (view.audience === "public" && view.withheld && seat === view.setup.chair) return "withheld";
  if (seat === HUMAN.key && !humanIsSeated(view)) return "left";
  if (plan.ready.some((call) => call.seat === seat)) return "queued";
  const states = {
    running: "speaking",
    relayed: "awaited",
    finished: "done",
    failed: "failed",
    interrupted: "interrupted",
  } as const;
  return latest ? states[latest.status] : "idle";
}

function estimateOf(state: State, view: View, upcoming: readonly Upcoming[]): RoundView["estimate"] {
  const { setup } = view;
  const reply = fullTurn(view.budget) ?? USUAL_REPLY_TOKENS;
  const rows = setup.seats.map((seat) => {
    const { calls, input: known } = procedureOf(state).forecast(setup, seat, view.withheld);
    const { prompt } = upcoming.find((call) => call.seat === seat.key) ?? upcoming[0] ?? { prompt: { messages: [] } };
    const first = roughTokens(textOf(prompt));
    const later = Math.min(promptRoom(view, seat), first + setup.seats.length * reply);
    const input = known ?? first + (calls - 1) * later;
    return { seat, calls, tokens: input + calls * reply, cost: costOf(seat, input, calls * reply) };
  });
  const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
  const costs = rows.flatMap(({ cost }) => cost ?? []);
  return {
    calls: sum(rows.map(({ calls }) => calls)),
    tokens: sum(rows.map(({ tokens }) => tokens)),
    cost: costs.length > 0 ? sum(costs) : undefined,
    unpriced: rows.filter(({ seat, cost }) => cost === undefined && !seat.local).map(({ seat }) => seat.name),
  };
}

/** A round that ended under the first rules keeps the minutes that it was sealed with. */
function sealedMinutes(state: State, audience: Audience): string | undefined {
  const last =
    state.ended && hasFirstRules(state.public.setup)
      ? state.events.findLast(({ type }) => type !== "closed")
      : undefined;
  return last?.type === "ended" && (audience === "operator" || last.label === "public") ? last.minutes : undefined;
}

/** The text that the writer has finished, while the round goes on. */
function draftOf({ public: view }: State): RoundView["draft"] {
  const answer = view.setup.procedure === "round" ? answerOf(view) : undefined;
  if (!answer?.checking || answer.earlier) return undefined;
  const { writer, text, corrections, checking } = answer;
  const isPending = turnsOf(view, (turn) => turn.kind === "check" && !turn.reply && !turn.failure).length > 0;
  const checked = checking.done.length > 0 && !isPending && !checking.revisedSince;
  return { writer, text: withMarks(view.setup, text, corrections), checked };
}

const shownCalls = new WeakMap<Call, Upcoming>();

/** Each is built when it is first reached. */
export function* upcomingOf(state: State, audience: Audience): Generator<Upcoming> {
  const { status, due, upcoming } = planOf(state);
  if (status === "running" || status === "closed") return;
  // A GO at the preflight also covers the openings that only a larger budget will let start.
  for (const call of status === "preflight" ? due : upcoming) {
    if ((audience === "public" && call.label !== "public") || isLeftOut(state.operator, call.seat)) continue;
    let shown = shownCalls.get(call);
    if (!shown) {
      const prompt = call.prompt();
      shown = { ...nameOf(call), label: call.label, prompt, fits: fitsSeat(state, call, prompt) };
      shownCalls.set(call, shown);
    }
    yield shown;
  }
}

function seatView(state: State, view: View, seat: Participant, turns: readonly Turn[]): SeatView {
  const latest = turns.findLast((turn) => turn.seat === seat.key);
  return {
    chair: seat.key === view.setup.chair,
    state: seatState(view, planOf(state), seat.key, latest),
    turn: latest?.turn,
    spent: spendingOf(view, seat),
    presence: "UNKNOWN",
    ...possibleFor(state, view.audience, seat.key, turns),
    ...seat,
  };
}

function turnView(turn: Turn, blind: boolean): TurnView {
  return {
    ...turn,
    prompt: turn.status === "relayed" ? turn.prompt : undefined,
    reply: blind ? undefined : turn.reply,
  };
}

export function viewOf(state: State, audience: Audience): RoundView {
  const view = state[audience];
  const plan = planOf(state);
  const procedure = procedureOf(state);
  const { setup } = view;
  const blind = isBlind(state) && plan.status !== "closed";
  const concluded = plan.rest === "rulings" || ["halted", "ended", "closed"].includes(plan.status);
  const report = concluded && !blind ? reportOf(state, audience) : undefined;
  const standing = procedure.standing?.(view) ?? { ledger: [], passes: [], statements: [], versions: [] };
  const { depth = "classic" } = setup;
  const turn = turnCap(view);
  const turns = turnsOf(view);
  const upcoming = [...upcomingOf(state, audience)];
  const confided = view.audience === "operator" ? view : { passages: [], memoryProblem: undefined };
  const seats = seatsOf(view).map((seat) => seatView(state, view, seat, turns));
  const possible = possibleIn(state, audience);
  const estimate = turns.length === 0 ? estimateOf(state, view, upcoming) : undefined;
  const tooDear =
    plan.status === "preflight" && (plan.shortfall?.reason ?? overCapWarning(estimate?.cost, view.budget.cost));
  return {
    id: state.opened.id,
    audience,
    version: view.version,
    status: plan.status,
    phase: plan.phase,
    outcome: report?.outcome ?? null,
    minutes: report ? (sealedMinutes(state, audience) ?? reportMarkdown(report)) : "",
    answer: report?.answer ?? null,
    writer: report?.writer ?? null,
    note: audience === "operator" ? (report?.note ?? null) : undefined,
    unseen_note: view.audience === "operator" ? unseenNote(view)?.text : undefined,
    points: report?.points ?? [],
    errors: report?.errors ?? [],
    report,
    draft: report ? undefined : draftOf(state),
    depth,
    caps: turn ? { turn, answer: depth === "classic" ? undefined : turnCap(view, "synthesis") } : undefined,
    record: "",
    procedure: setup.procedure,
    table: setup.table,
    table_name: setup.table_name,
    agenda: setup.agenda,
    form: setup.form,
    options: setup.options,
    memory: setup.memory,
    step: setup.step,
    thread: threadOf(view),
    opened: state.opened.time,
    prediction: state.opened.prediction,
    held: state.gate === "paused",
    blind,
    withheld: view.withheld,
    not_before: state.notBefore,
    notices: [
      ...state.opened.notices,
      ...sourceWarnings(view, plan.status === "preflight" ? upcoming : []),
      ...[confided.memoryProblem, tooDear].flatMap((notice) => notice || []),
    ],
    budget: view.budget,
    used_up: plan.shortfall?.limit,
    unpaid: unpaidIn(state, audience, seats, possible),
    files: sourceViews(view),
    excerpts: leavesTextOut(view, upcoming),
    cited: report && citesSources(view) ? citedPassages(report.answer, setup.files) : [],
    offer: plan.status === "preflight" ? setup.offer : undefined,
    deliverable: setup.deliverable,
    passages: confided.passages,
    seats,
    turns: turns.map((each) => turnView(each, blind)),
    items: (procedure.items?.(view) ?? []).map((item) =>
      isInAnswer(view, item) ? { ...item, in_answer: true } : item,
    ),
    // A seat's address is shown with the seat, where a door can leave it out.
    acts: view.acts.filter(({ type }) => type !== "reseated"),
    upcoming,
    estimate,
    ...possible,
    ...(blind ? { ...standing, statements: [], ballots: undefined } : standing),
  };
}
